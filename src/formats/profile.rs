//! What is remembered between runs that is neither a setting nor found in the stored games.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

/// The version of the format that is written, and the newest that can be read.
const VERSION: u32 = 1;

/// The contents of `profile.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    version: u32,
    /// The words that have been explained on screen.
    pub explained: BTreeSet<String>,
    /// The file of the latest unfinished game that the player was told of.
    pub mentioned_unfinished: Option<String>,
    /// The level that each drill has reached, by the drill's name.
    pub drill_levels: BTreeMap<String, u32>,
    /// The last custom game that was set up in the menu, as a game's header has it.
    pub custom_game: Option<serde_json::Value>,
    /// The player's own name in imported games, once they have said it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
}

/// One change to a profile. Changes are saved rather than whole profiles, so that two copies of
/// the program do not undo each other's.
#[derive(Clone, Debug)]
pub enum ProfileChange {
    Explained(&'static str),
    MentionedUnfinished(String),
    DrillLevel { drill: &'static str, level: u32 },
    CustomGame(serde_json::Value),
    Player(String),
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            version: VERSION,
            explained: BTreeSet::new(),
            mentioned_unfinished: None,
            drill_levels: BTreeMap::new(),
            custom_game: None,
            player: None,
        }
    }
}

impl Profile {
    pub fn apply(&mut self, change: ProfileChange) {
        match change {
            ProfileChange::Explained(word) => {
                self.explained.insert(word.to_owned());
            }
            ProfileChange::MentionedUnfinished(file) => self.mentioned_unfinished = Some(file),
            ProfileChange::DrillLevel { drill, level } => {
                self.drill_levels.insert(drill.to_owned(), level);
            }
            ProfileChange::CustomGame(header) => self.custom_game = Some(header),
            ProfileChange::Player(name) => self.player = Some(name),
        }
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        // The version comes first, since a newer file may have other fields.
        let json: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        if json["version"].as_u64() > Some(VERSION.into()) {
            return Err("it is from a newer version of tetroid; upgrade to use it".into());
        }
        serde_json::from_value(json).map_err(damaged)
    }
}

fn damaged(error: serde_json::Error) -> String {
    format!("it is damaged: {error}")
}
