//! The JSON of a `.ttr` or `.ttrm` file, in both of its layouts.
//!
//! Up to version 18 the rounds are in `data`, and each board's options and totals are in its
//! `full` and `end` events. From version 19 the rounds are in `replay`, and those are beside the
//! events.

use serde::Deserialize;
use serde_json::Value;

use super::input::{TimedInput, read_inputs};
use super::{ImportError, Inexact, MAX_REPLAY_BYTES};
use crate::formats::header::MAX_NAME_LENGTH;
use crate::formats::text::excerpt;
use crate::formats::time::Timestamp;
use crate::game::FRAMES_PER_SECOND;

/// The newest version of TETR.IO's rules that is known.
const NEWEST_VERSION: u64 = 19;
/// The newest version of the JSON around the rounds, which has had one since version 19.
const NEWEST_LAYOUT: u64 = 1;
const FRAMES_PER_HOUR: u64 = 3600 * FRAMES_PER_SECOND as u64;
const MAX_GAME_FRAMES: u64 = FRAMES_PER_HOUR;
const MAX_FILE_FRAMES: u64 = 24 * FRAMES_PER_HOUR;
const MAX_GAMES: usize = 1_000;

/// A match, or a solo game as a match of one round and one player.
pub struct ReplayFile {
    pub date: Timestamp,
    pub rounds: Vec<Vec<Seat>>,
}

/// One player in one round.
pub struct Seat {
    pub player: String,
    pub is_in_match: bool,
    /// The length of the game.
    pub frames: u32,
    pub play: Result<Play, Inexact>,
}

/// What a player did, and what came of it.
pub struct Play {
    pub options: Value,
    pub inputs: Vec<TimedInput>,
    pub totals: StatedTotals,
    pub ending: Ending,
}

/// How a game ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Its goal was reached.
    Cleared,
    ToppedOut,
    /// The opponent lost.
    Outlasted,
    /// The player gave up, or was cut off.
    Left,
}

impl Ending {
    /// Whether it came from the player's own board, and so perhaps late in the last frame.
    pub fn is_own_doing(self) -> bool {
        matches!(self, Self::Cleared | Self::ToppedOut)
    }
}

/// The totals as the file names them.
#[derive(Deserialize)]
pub struct StatedTotals {
    pub piecesplaced: u32,
    pub lines: u32,
    pub garbage: Option<StatedGarbage>,
}

/// The totals of garbage. Old files lack some.
#[derive(Clone, Copy, Default, Deserialize)]
pub struct StatedGarbage {
    pub attack: Option<u32>,
    pub sent: Option<u32>,
    pub cleared: Option<u32>,
}

/// Where the parts of one seat are, which depends on the layout.
struct Parts<'a> {
    name: &'a Value,
    events: &'a Value,
    frames: &'a Value,
    options: &'a Value,
    handling: &'a Value,
    totals: &'a Value,
    ending: &'a Value,
}

impl ReplayFile {
    pub fn parse(text: &str) -> Result<Self, ImportError> {
        let json = parse_json(text)?;
        if let Some(layout) = json["version"]
            .as_u64()
            .filter(|&layout| layout > NEWEST_LAYOUT)
            && json["replay"].is_object()
        {
            return Err(ImportError::Newer(format!("file version {layout}")));
        }
        let (rounds, is_match) = find_rounds(&json).ok_or(ImportError::OtherJson)?;
        let seats = || rounds.iter().flatten();
        if !seats().any(|parts| parts.events.is_array()) {
            return Err(ImportError::OtherJson);
        }
        if let Some(version) = seats()
            .filter_map(|parts| parts.options["version"].as_u64())
            .find(|&version| version > NEWEST_VERSION)
        {
            return Err(ImportError::Newer(format!("version {version}")));
        }
        check_limits(seats().map(Parts::frames).collect())?;

        let date = json["ts"].as_str().and_then(Timestamp::from_rfc3339);
        let read_round = |round: &Vec<Parts>| {
            let numbered = round.iter().zip(1..);
            numbered
                .map(|(parts, number)| parts.read(number, is_match))
                .collect()
        };
        Ok(Self {
            date: date.ok_or(ImportError::NoDate)?,
            rounds: rounds.iter().map(read_round).collect(),
        })
    }
}

fn parse_json(text: &str) -> Result<Value, ImportError> {
    if text.len() as u64 > MAX_REPLAY_BYTES {
        return Err(ImportError::TOO_MANY_BYTES);
    }
    if text.trim().is_empty() {
        return Err(ImportError::Empty);
    }
    serde_json::from_str(text).map_err(|error| {
        if error.is_eof() {
            ImportError::CutShort
        } else {
            ImportError::NotJson(error.to_string())
        }
    })
}

/// The seats of each round, and whether they are of a match.
fn find_rounds(json: &Value) -> Option<(Vec<Vec<Parts<'_>>>, bool)> {
    fn list(value: &Value) -> impl Iterator<Item = &Value> {
        value.as_array().into_iter().flatten()
    }
    if let Some(rounds) = json["replay"]["rounds"].as_array() {
        let seats_of = |round| {
            let active = list(round).filter(|seat| seat["active"] != false);
            active
                .map(|seat| Parts::of_new(&seat["replay"], &seat["username"]))
                .collect()
        };
        Some((rounds.iter().map(seats_of).collect(), true))
    } else if json["replay"].is_object() {
        let seat = Parts::of_new(&json["replay"], &json["users"][0]["username"]);
        Some((vec![vec![seat]], false))
    } else if let Some(rounds) = json["data"].as_array() {
        let seats = rounds
            .iter()
            .map(|round| list(&round["replays"]).map(Parts::of_old).collect());
        Some((seats.collect(), true))
    } else if json["data"].is_object() {
        let mut seat = Parts::of_old(&json["data"]);
        seat.name = or(&json["user"]["username"], seat.name);
        Some((vec![vec![seat]], false))
    } else {
        None
    }
}

fn check_limits(frames: Vec<u64>) -> Result<(), ImportError> {
    let cause = if frames.len() > MAX_GAMES {
        "a replay has at most 1,000 games"
    } else if frames.iter().any(|&frames| frames > MAX_GAME_FRAMES) {
        "a game in a replay lasts at most an hour"
    } else if frames.iter().sum::<u64>() > MAX_FILE_FRAMES {
        "the games in a replay last at most 24 hours together"
    } else {
        return Ok(());
    };
    Err(ImportError::TooLarge(cause))
}

impl<'a> Parts<'a> {
    fn of_new(replay: &'a Value, name: &'a Value) -> Self {
        Self {
            name: or(name, &replay["options"]["username"]),
            events: &replay["events"],
            frames: &replay["frames"],
            options: &replay["options"],
            handling: &replay["options"]["handling"],
            totals: &replay["results"]["stats"],
            ending: &replay["results"]["gameoverreason"],
        }
    }

    fn of_old(replay: &'a Value) -> Self {
        let data_of_first = |kind: &str| {
            let mut events = replay["events"].as_array().into_iter().flatten();
            events
                .find(|event| event["type"] == kind)
                .map_or(&Value::Null, |event| &event["data"])
        };
        let start = data_of_first("full");
        let end = data_of_first("end");
        Self {
            name: &start["options"]["username"],
            events: &replay["events"],
            frames: &replay["frames"],
            options: &start["options"],
            handling: or(&start["game"]["handling"], &start["options"]["handling"]),
            totals: &end["export"]["stats"],
            ending: &end["reason"],
        }
    }

    /// The frame of the last event, if that is later than the stated length.
    fn frames(&self) -> u64 {
        let last = self.events.as_array().and_then(|events| events.last());
        let last_frame = last.and_then(|event| event["frame"].as_u64());
        self.frames.as_u64().max(last_frame).unwrap_or(0)
    }

    /// `number` is the seat's place in its round, which names a player who has no name.
    fn read(&self, number: u32, is_in_match: bool) -> Seat {
        let player = match self.name.as_str().map(str::trim) {
            None | Some("") => format!("player {number}"),
            Some(name) => excerpt(name, MAX_NAME_LENGTH),
        };
        Seat {
            player,
            is_in_match,
            frames: self.frames() as u32,
            play: self.play(),
        }
    }

    fn play(&self) -> Result<Play, Inexact> {
        let damaged = |cause: &str| Inexact::Damaged(cause.into());
        let events = self.events.as_array().ok_or(damaged("it has no events"))?;
        let mut options = self
            .options
            .as_object()
            .ok_or(damaged("it has no options"))?
            .clone();
        options.insert("handling".into(), self.handling.clone());
        let totals = StatedTotals::deserialize(self.totals)
            .map_err(|_| damaged("it has no totals to be checked against"))?;
        Ok(Play {
            options: options.into(),
            inputs: read_inputs(events)?,
            totals,
            ending: match self.ending.as_str() {
                Some("clear") => Ending::Cleared,
                Some("topout" | "topout_clear" | "garbagesmash") => Ending::ToppedOut,
                Some("winner") => Ending::Outlasted,
                _ => Ending::Left,
            },
        })
    }
}

/// The first value, unless it is missing.
pub fn or<'a>(first: &'a Value, second: &'a Value) -> &'a Value {
    if first.is_null() { second } else { first }
}
