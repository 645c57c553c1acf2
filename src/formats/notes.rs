//! What the coach found in a game, kept beside it for the records and the drills.

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notes {
    /// The length of the game when it was reviewed. It may have been resumed since.
    pub pieces: u32,
    /// From 0 to 100.
    pub accuracy: f64,
    pub keys_a_piece: f64,
    /// The share of pieces placed with the fewest presses, from 0 to 100.
    pub finesse: f64,
    /// Pieces, counted from 1.
    pub blunders: Vec<u32>,
    /// The blunders that the player has since put right in a drill.
    pub mastered: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
struct Versioned {
    version: u32,
    #[serde(flatten)]
    notes: Notes,
}

impl Notes {
    pub fn to_json(&self) -> String {
        serde_json::json!(Versioned {
            version: VERSION,
            notes: self.clone()
        })
        .to_string()
    }

    pub fn from_json(json: &[u8]) -> Result<Self, String> {
        let version = serde_json::from_slice::<serde_json::Value>(json)
            .ok()
            .and_then(|value| value["version"].as_u64());
        if version.is_some_and(|version| version > VERSION.into()) {
            return Err("it is from a newer version of tetroid".into());
        }
        let stored: Versioned =
            serde_json::from_slice(json).map_err(|error| format!("it is damaged: {error}"))?;
        Ok(stored.notes)
    }
}
