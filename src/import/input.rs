//! The events in a replay that affect the board: keys, and garbage from other players.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::Inexact;
use super::json::Json;
use crate::game::WIDTH;

/// An input, with the frame in which the game received it.
pub struct TimedInput {
    pub frame: u32,
    pub input: ReplayInput,
}

/// Something that reaches a player's game from outside.
pub enum ReplayInput {
    KeyDown(KeyEvent),
    KeyUp(KeyEvent),
    /// An opponent has attacked.
    Announce(GarbageAttack),
    /// An attack in the oldest format, which needs no confirmation.
    Send(GarbageAttack),
    /// The server has confirmed an attack, which now starts to travel.
    Confirm(AttackId),
    /// The player's attacks now go to these players.
    Targets(Vec<PlayerId>),
}

/// A key that goes down or up.
#[derive(Clone, Copy)]
pub struct KeyEvent {
    pub key: TetrioKey,
    /// How far into its frame the event came, from 0 to 1.
    pub subframe: f64,
    /// Whether the key was down before the game began.
    pub hoisted: bool,
}

/// What a key does.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TetrioKey {
    Left,
    Right,
    SoftDrop,
    HardDrop,
    Clockwise,
    Anticlockwise,
    Flip,
    Hold,
    /// A key that does not affect the board, such as chat or retry.
    Other,
}

/// Identifies a player by a hash of the number or text that the file uses, so its size is bounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId(u64);

/// Ties a confirmation to its attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AttackId {
    pub sender: PlayerId,
    number: Option<u64>,
}

/// An attack, as its sender made it.
pub struct GarbageAttack {
    pub id: AttackId,
    pub rows: u8,
    /// The hole's column. Up to replay version 17, the sender chooses it.
    pub hole: Option<u8>,
    /// The number of the last of this player's own attacks that the sender had seen.
    pub acknowledged: u64,
}

/// The inputs among a board's events, up to its end. Each is read only when it is asked for.
pub fn read_inputs(events: Json<'_>) -> impl Iterator<Item = Result<TimedInput, Inexact>> {
    let mut reader = EventReader::default();
    events
        .items()
        .map(|event| event.pick(["frame", "type", "data"]))
        .take_while(|[_, kind, _]| kind.text() != "end")
        .filter_map(move |[frame, kind, data]| reader.read(frame, kind, data).transpose())
}

/// Reads events in order, and remembers what it needs of the earlier ones.
#[derive(Default)]
struct EventReader {
    last_frame: u32,
    /// The ids of the server's messages so far. A message can be recorded twice, and counts once.
    seen_messages: HashSet<u64>,
}

impl EventReader {
    fn read(&mut self, frame: Json, kind: Json, data: Json) -> Result<Option<TimedInput>, Inexact> {
        let last = self.last_frame;
        let frame = frame
            .whole()
            .filter(|&frame| frame >= last)
            .ok_or_else(|| {
                Inexact::Damaged(format!("an event after frame {last} is out of order"))
            })?;
        self.last_frame = frame;
        let key = || {
            KeyEvent::read(data)
                .ok_or_else(|| Inexact::Damaged(format!("a key in frame {frame} cannot be read")))
        };
        let input = match &*kind.text() {
            "keydown" => Some(ReplayInput::KeyDown(key()?)),
            "keyup" => Some(ReplayInput::KeyUp(key()?)),
            "targets" => Some(targets(data.get("data"))),
            "ige" if self.is_new(data) => read_message(data)?,
            _ => None,
        };
        Ok(input.map(|input| TimedInput { frame, input }))
    }

    fn is_new(&mut self, message: Json) -> bool {
        let id = message.get("id").whole();
        id.is_none_or(|id| self.seen_messages.insert(id))
    }
}

impl KeyEvent {
    fn read(data: Json) -> Option<Self> {
        let [key, subframe, hoisted] = data.pick(["key", "subframe", "hoisted"]);
        let key = match &*key.text() {
            "moveLeft" => TetrioKey::Left,
            "moveRight" => TetrioKey::Right,
            "softDrop" => TetrioKey::SoftDrop,
            "hardDrop" => TetrioKey::HardDrop,
            "rotateCW" => TetrioKey::Clockwise,
            "rotateCCW" => TetrioKey::Anticlockwise,
            "rotate180" => TetrioKey::Flip,
            "hold" => TetrioKey::Hold,
            "" => return None,
            _ => TetrioKey::Other,
        };
        let subframe = if subframe.is_null() {
            0.0
        } else {
            subframe.number()?
        };
        (0.0..=1.0).contains(&subframe).then_some(Self {
            key,
            subframe,
            hoisted: hoisted.flag() == Some(true),
        })
    }
}

/// Reads an "in-game event": a message from the server.
fn read_message(mut message: Json) -> Result<Option<ReplayInput>, Inexact> {
    // Up to version 18 the message has one more wrapper, and the sender is beside the attack.
    if matches!(&*message.get("type").text(), "ige" | "") {
        message = message.get("data");
    }
    let [kind, attack] = message.pick(["type", "data"]);
    let field = |name| message.get(name).or(attack.get(name));
    let id = AttackId {
        sender: PlayerId::from_json(field("gameid").or(field("sender_id"))),
        number: field("cid").whole(),
    };
    let is_garbage = attack.get("type").text() == "garbage";
    Ok(Some(match &*kind.text() {
        "target" => targets(field("targets")),
        "interaction" if is_garbage => {
            ReplayInput::Announce(GarbageAttack::read(id, attack, "amt")?)
        }
        "interaction_confirm" if is_garbage => ReplayInput::Confirm(id),
        "attack" => ReplayInput::Send(GarbageAttack::read(id, message, "lines")?),
        _ => return Ok(None),
    }))
}

impl GarbageAttack {
    fn read(id: AttackId, attack: Json, name_of_rows: &str) -> Result<Self, Inexact> {
        let [rows, column, size, acknowledged] =
            attack.pick([name_of_rows, "column", "size", "ackiid"]);
        let impossible =
            |what, value| Inexact::Damaged(format!("an attack has an invalid {what} ({value})"));
        if size.whole::<u64>().is_some_and(|size| size != 1) {
            return Err(Inexact::Unsupported("garbage with wide holes".into()));
        }
        let hole = column.whole().filter(|&x| i32::from(x) < WIDTH);
        if hole.is_none() && !column.is_null() {
            return Err(impossible("column", column));
        }
        Ok(Self {
            id,
            rows: rows
                .whole()
                .ok_or_else(|| impossible("number of rows", rows))?,
            hole,
            acknowledged: acknowledged.whole().unwrap_or(u64::MAX),
        })
    }
}

impl PlayerId {
    fn from_json(id: Json) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(id))
    }
}

fn targets(list: Json) -> ReplayInput {
    /// No room has more players than this.
    const MAX_TARGETS: usize = 256;
    ReplayInput::Targets(
        list.items()
            .take(MAX_TARGETS)
            .map(PlayerId::from_json)
            .collect(),
    )
}
