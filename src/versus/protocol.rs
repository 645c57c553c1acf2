//! What two machines say to each other: one JSON message a line. docs/network.md has the rules.

use serde::{Deserialize, Serialize};

use super::MatchMove;
use crate::formats::event_code;
use crate::game::Millis;

pub const VERSION: u32 = 1;
pub const DEFAULT_PORT: u16 = 7438;
/// In bytes, with its line break.
pub const LONGEST_MESSAGE: usize = 4096;
pub const MOST_MESSAGES_A_SECOND: u32 = 500;
pub const MOST_MOVES_A_MESSAGE: usize = 64;
/// How long a match waits for a link that dropped.
pub const REJOIN_WITHIN: Millis = 30_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// The guest's first message. `protocol` and `code` keep their meaning in every version.
    Hello {
        protocol: u32,
        code: String,
        #[serde(default)]
        name: String,
        /// The same in each connection of one running guest, so that it can replace a dead one.
        #[serde(default)]
        token: u64,
    },
    Welcome {
        name: String,
        seed: u64,
    },
    Refused {
        protocol: u32,
        reason: Refusal,
    },
    /// How many of each side's moves the sender has, since the match began.
    Have {
        mine: usize,
        yours: usize,
    },
    /// The sender's next moves or, to a guest that has lost them, the guest's own.
    Moves {
        #[serde(default)]
        yours: bool,
        moves: Vec<WireMove>,
    },
    /// All that the other side lacked has been sent.
    CaughtUp,
    Ping,
    Bye,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Code,
    Busy,
    #[serde(other)]
    Version,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WireMove {
    Ready,
    /// The time, the code, and the rows of an attack.
    Step(Millis, u8, u8),
}

impl WireMove {
    pub fn of(played: MatchMove) -> Option<Self> {
        match played {
            MatchMove::Ready => Some(Self::Ready),
            MatchMove::Step(step) => {
                event_code::encode(step).map(|(code, rows)| Self::Step(step.at, code, rows))
            }
        }
    }

    pub fn to_move(self) -> Option<MatchMove> {
        match self {
            Self::Ready => Some(MatchMove::Ready),
            Self::Step(at, code, rows) => event_code::decode(at, code, rows).map(MatchMove::Step),
        }
    }
}

impl Message {
    pub fn to_line(&self) -> String {
        serde_json::json!(self).to_string() + "\n"
    }

    pub fn from_line(line: &[u8]) -> Option<Self> {
        serde_json::from_slice(line).ok()
    }
}
