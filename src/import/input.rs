//! The events in a replay that affect the board: keys, and garbage from other players.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::Value;

use super::Inexact;
use super::replay_file::or;
use crate::formats::text::excerpt;
use crate::game::WIDTH;

/// The most events of one game: over ten keys a second, for an hour.
const MAX_EVENTS: usize = 200_000;

/// An input, in the frame in which the game took it.
pub struct TimedInput {
    pub frame: u32,
    pub input: Input,
}

/// Something that reaches a player's game from outside.
pub enum Input {
    KeyDown(KeyEvent),
    KeyUp(KeyEvent),
    /// An opponent has attacked.
    Announce(Garbage),
    /// The server has confirmed an attack, which now starts to travel.
    Confirm(AttackId),
    /// The player's attacks now go to these players.
    Targets(Vec<PlayerId>),
}

/// A key that goes down or up.
#[derive(Clone, Copy, Deserialize)]
pub struct KeyEvent {
    pub key: Key,
    /// How far into its frame it came, from 0 to 1.
    #[serde(default)]
    pub subframe: f64,
    /// Whether the key was down before the game began.
    #[serde(default)]
    pub hoisted: bool,
}

/// What a key does.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub enum Key {
    #[serde(rename = "moveLeft")]
    Left,
    #[serde(rename = "moveRight")]
    Right,
    #[serde(rename = "softDrop")]
    SoftDrop,
    #[serde(rename = "hardDrop")]
    HardDrop,
    #[serde(rename = "rotateCW")]
    Clockwise,
    #[serde(rename = "rotateCCW")]
    Anticlockwise,
    #[serde(rename = "rotate180")]
    Flip,
    #[serde(rename = "hold")]
    Hold,
    /// Chat, retry and the like.
    #[serde(other)]
    Other,
}

/// A player, by whatever number or text the file uses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId(String);

/// Ties a confirmation to its attack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttackId {
    pub sender: PlayerId,
    number: Option<u64>,
}

/// An attack, as its sender made it.
pub struct Garbage {
    pub id: AttackId,
    pub rows: u8,
    /// Up to version 17 the sender chooses.
    pub hole: Option<u8>,
    /// The number of the last of this player's own attacks that the sender had seen.
    pub acknowledged: u64,
}

/// The inputs among a board's events, up to its end.
pub fn read_inputs(events: &[Value]) -> Result<Vec<TimedInput>, Inexact> {
    if events.len() > MAX_EVENTS {
        return Err(Inexact::Damaged("it has more than 200,000 events".into()));
    }
    let mut inputs = Vec::new();
    // A message from the server can be recorded twice, and counts once.
    let mut seen_messages = HashSet::new();
    let mut last_frame = 0;
    for event in events {
        let frame = u32::deserialize(&event["frame"])
            .ok()
            .filter(|&frame| frame >= last_frame)
            .ok_or_else(|| {
                Inexact::Damaged(format!("an event after frame {last_frame} is out of order"))
            })?;
        last_frame = frame;
        let data = &event["data"];
        let key = || {
            KeyEvent::deserialize(data)
                .ok()
                .filter(|key| (0.0..=1.0).contains(&key.subframe))
                .ok_or_else(|| Inexact::Damaged(format!("a key in frame {frame} cannot be read")))
        };
        let mut push = |input| inputs.push(TimedInput { frame, input });
        match event["type"].as_str() {
            Some("keydown") => push(Input::KeyDown(key()?)),
            Some("keyup") => push(Input::KeyUp(key()?)),
            Some("targets") => push(targets(&data["data"])),
            Some("ige")
                if data["id"]
                    .as_u64()
                    .is_none_or(|id| seen_messages.insert(id)) =>
            {
                for input in read_message(data)? {
                    push(input);
                }
            }
            Some("end") => break,
            _ => {}
        }
    }
    Ok(inputs)
}

/// Reads an "in-game event": a message from the server.
fn read_message(mut message: &Value) -> Result<Vec<Input>, Inexact> {
    // Up to version 18 it is wrapped once more, and has the sender beside the attack.
    if message["type"] == "ige" || message["type"].is_null() {
        message = &message["data"];
    }
    let attack = &message["data"];
    let field = |name| or(&message[name], &attack[name]);
    let id = AttackId {
        sender: PlayerId(or(field("gameid"), field("sender_id")).to_string()),
        number: field("cid").as_u64(),
    };
    Ok(match (message["type"].as_str(), attack["type"].as_str()) {
        (Some("target"), _) => vec![targets(field("targets"))],
        (Some("interaction"), Some("garbage")) => vec![announce(id, &attack["amt"], attack)?],
        (Some("interaction_confirm"), Some("garbage")) => vec![Input::Confirm(id)],
        // The oldest kind of attack has no confirmation.
        (Some("attack"), _) => vec![
            announce(id.clone(), &message["lines"], message)?,
            Input::Confirm(id),
        ],
        _ => Vec::new(),
    })
}

fn announce(id: AttackId, rows: &Value, attack: &Value) -> Result<Input, Inexact> {
    let impossible = |what, value: &Value| {
        Inexact::Damaged(format!(
            "an attack has {} as its {what}",
            excerpt(&value.to_string(), 20)
        ))
    };
    if attack["size"].as_u64().is_some_and(|size| size != 1) {
        return Err(Inexact::Unsupported("garbage with wide holes".into()));
    }
    let column = &attack["column"];
    let hole = Option::<u8>::deserialize(column)
        .ok()
        .filter(|hole| hole.is_none_or(|x| i32::from(x) < WIDTH))
        .ok_or_else(|| impossible("column", column))?;
    Ok(Input::Announce(Garbage {
        id,
        rows: u8::deserialize(rows).map_err(|_| impossible("rows", rows))?,
        hole,
        acknowledged: attack["ackiid"].as_u64().unwrap_or(u64::MAX),
    }))
}

fn targets(list: &Value) -> Input {
    /// No room is larger.
    const MAX_TARGETS: usize = 256;
    let ids = list.as_array().into_iter().flatten().take(MAX_TARGETS);
    Input::Targets(ids.map(|id| PlayerId(id.to_string())).collect())
}
