//! What is remembered between runs that is neither a setting nor found in the stored games.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::progress::{Progress, Track, Update};
use super::time::Timestamp;
use super::training::{Card, Finished, Training, Try};

/// The version of the format that is written, and the newest that can be read. Version 2 added
/// training, and version 3 keeps the progress of drills, openers and lessons together.
const VERSION: u32 = 3;

/// The contents of `profile.json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    version: u32,
    /// The words that have been explained on screen.
    pub explained: BTreeSet<String>,
    /// The file of the latest unfinished game that the player was told of.
    pub mentioned_unfinished: Option<String>,
    /// The progress on each [`Track`], by its key.
    progress: BTreeMap<String, Progress>,
    /// The last custom game that was set up in the menu, as a game's header has it.
    pub custom_game: Option<serde_json::Value>,
    /// The rows that were last chosen for dig in the menu.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dig_rows: Option<u32>,
    /// The size that was last chosen for Tumble in the menu.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tumble_size: Option<usize>,
    /// The size that the player's wins have grown Tumble to, which counts until they choose one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tumble_grown: Option<usize>,
    /// The last rule set of a match against a bot, by its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bot_rules: Option<String>,
    /// The length of a match that was last chosen in the menu, in wins. `None` is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_to: Option<u32>,
    /// The player's own name in imported games, once they have said it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// The sparring partner that was last chosen in the menu, as the menu names it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partner: Option<String>,
    /// The opener that was last chosen for it. `None` leaves it its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partner_opener: Option<String>,
    /// The drill that was last chosen in the menu.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub drill: Option<String>,
    /// The live drill that was last chosen in the menu.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub live_drill: Option<String>,
    pub training: Training,
}

/// Where versions 1 and 2 kept progress.
#[derive(Default, Deserialize)]
#[serde(default)]
struct OlderProgress {
    drill_levels: BTreeMap<String, u32>,
    openers: BTreeMap<String, Progress>,
}

/// One change to a profile. Changes are saved rather than whole profiles, so that two copies of
/// the program do not undo each other's.
#[derive(Clone, Debug)]
pub enum ProfileChange {
    Explained(&'static str),
    MentionedUnfinished(String),
    Progressed(Track, Update),
    CustomGame(serde_json::Value),
    DigRows(u32),
    TumbleSize(usize),
    TumbleGrown(usize),
    BotRules(&'static str),
    FirstTo(Option<u32>),
    Player(String),
    Partner(String),
    PartnerOpener(Option<&'static str>),
    Drill(&'static str),
    LiveDrill(&'static str),
    Tried(Try),
    Finished(Finished),
    /// An exercise can no longer be set, because its game was rewound past it.
    CardLost(Card),
    /// A skill is being trained as the focus at this time.
    Focused {
        skill: &'static str,
        since: Timestamp,
    },
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            version: VERSION,
            explained: BTreeSet::new(),
            mentioned_unfinished: None,
            progress: BTreeMap::new(),
            custom_game: None,
            dig_rows: None,
            tumble_size: None,
            tumble_grown: None,
            bot_rules: None,
            first_to: None,
            player: None,
            partner: None,
            partner_opener: None,
            drill: None,
            live_drill: None,
            training: Training::default(),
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
            ProfileChange::Progressed(track, update) => {
                self.progress.entry(track.key()).or_default().apply(update);
            }
            ProfileChange::CustomGame(header) => self.custom_game = Some(header),
            ProfileChange::DigRows(rows) => self.dig_rows = Some(rows),
            ProfileChange::TumbleSize(size) => self.tumble_size = Some(size),
            ProfileChange::TumbleGrown(size) => self.tumble_grown = Some(size),
            ProfileChange::BotRules(name) => self.bot_rules = Some(name.to_owned()),
            ProfileChange::FirstTo(wins) => self.first_to = wins,
            ProfileChange::Player(name) => self.player = Some(name),
            ProfileChange::Partner(name) => self.partner = Some(name),
            ProfileChange::PartnerOpener(name) => self.partner_opener = name.map(String::from),
            ProfileChange::Drill(name) => self.drill = Some(name.to_owned()),
            ProfileChange::LiveDrill(name) => self.live_drill = Some(name.to_owned()),
            ProfileChange::Tried(one) => self.training.add(one),
            ProfileChange::Finished(step) => self.training.finish(step),
            ProfileChange::CardLost(card) => self.training.forget(&card),
            ProfileChange::Focused { skill, since } => {
                // A beginning that is still to come was taken from a wrong clock or a wrong replay.
                let began = self.training.since.entry(skill.into()).or_insert(since);
                *began = since.min(*began);
            }
        }
    }

    pub fn progress(&self, track: Track) -> Progress {
        self.progress.get(&track.key()).copied().unwrap_or_default()
    }

    pub fn to_json(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    pub fn from_json(text: &str) -> Result<Self, String> {
        // The version comes first, since a newer file may have other fields.
        let json: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        if json["version"].as_u64() > Some(VERSION.into()) {
            return Err(
                "it is from a newer version of tetroid, so please upgrade to use it".into(),
            );
        }
        let older: OlderProgress = serde_json::from_value(json.clone()).map_err(damaged)?;
        let mut profile = Self {
            version: VERSION,
            ..serde_json::from_value(json).map_err(damaged)?
        };
        for (name, level) in older.drill_levels {
            let key = Track::Drill("").key() + &name;
            profile.progress.entry(key).or_default().level = level;
        }
        for (name, progress) in older.openers {
            (profile.progress).insert(Track::Opener("").key() + &name, progress);
        }
        Ok(profile)
    }
}

fn damaged(error: serde_json::Error) -> String {
    format!(
        "it is damaged ({error}). Repair it, or delete it to start a new one. Your games are safe"
    )
}
