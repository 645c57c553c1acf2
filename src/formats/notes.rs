//! The results of a game's review, stored as JSON beside the game for the records and the drills.

use serde::{Deserialize, Serialize};

/// The version of the format that is written, and the newest that can be read. Version 1 also
/// had figures that the game itself gives.
const VERSION: u32 = 2;

/// A short summary of one game's review.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    /// The length of the game when it was reviewed. It may have been resumed since.
    pub pieces: u32,
    /// How good the placements were, from 0 to 100.
    pub accuracy: f64,
    /// The numbers of the pieces that were blunders, counted from 1.
    pub blunders: Vec<u32>,
    /// The blunders that were solved in a drill by older versions. The profile keeps that now.
    pub mastered: Vec<u32>,
}

/// The JSON object: the fields of the notes, and the version of the format.
#[derive(Serialize, Deserialize)]
struct Versioned {
    version: u32,
    #[serde(flatten)]
    notes: Notes,
}

impl Notes {
    /// The value of `pieces` once the game has been rewound.
    pub const OUTDATED: u32 = 0;

    /// Whether the notes still describe their game, which now has this many `pieces`.
    pub fn is_current(&self, pieces: u32) -> bool {
        self.pieces != Self::OUTDATED && self.pieces == pieces
    }

    pub fn to_json(&self) -> String {
        let stored = Versioned {
            version: VERSION,
            notes: self.clone(),
        };
        serde_json::json!(stored).to_string()
    }

    pub fn from_json(json: &[u8]) -> Result<Self, String> {
        // The version is read alone first, since a newer format may have other fields.
        if let Ok(value) = serde_json::from_slice::<serde_json::Value>(json)
            && let Some(version) = value["version"].as_u64()
            && version > u64::from(VERSION)
        {
            return Err("it is from a newer version of tetroid".into());
        }
        let stored: Versioned =
            serde_json::from_slice(json).map_err(|error| format!("it is damaged: {error}"))?;
        Ok(stored.notes)
    }
}
