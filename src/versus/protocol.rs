//! The messages of a network match, sent as one JSON object per line. See docs/network.md.

use serde::{Deserialize, Serialize};

use super::{FirstTo, MatchMove};
use crate::formats::event_code::EventCode;
use crate::game::Millis;

/// Both players' programs must speak the same version of the protocol.
pub const VERSION: u32 = 3;
pub const DEFAULT_PORT: u16 = 7438;
/// The maximum length of a message in bytes, with its line break.
pub const MAX_MESSAGE_BYTES: usize = 4096;
/// The reader waits when messages come faster than this, so none is lost.
pub const MAX_MESSAGES_PER_SECOND: u32 = 500;
/// The most moves in one message. It keeps the message within [`MAX_MESSAGE_BYTES`].
pub const MAX_MOVES_PER_MESSAGE: usize = 64;
/// How long a match waits for a connection that dropped.
pub const REJOIN_WITHIN: Millis = 30_000;

/// One line of the protocol, in either direction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    /// The guest's first message. `protocol` and `code` keep their meaning in every version, and
    /// the other fields may be missing, so that any version can be told why it is refused.
    Hello {
        protocol: u32,
        code: String,
        #[serde(default)]
        name: String,
        /// A number that stays the same while the guest's program runs, so that a new connection
        /// can replace a dead one.
        #[serde(default)]
        token: u64,
        /// The names of the rule sets that the guest will play by.
        #[serde(default)]
        rules: Vec<String>,
    },
    /// The host accepts the guest.
    Welcome {
        name: String,
        seed: u64,
        /// The name of the match's rule set.
        rules: String,
        /// The number of wins that takes the match. It is left out if there is no limit.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        first_to: Option<FirstTo>,
    },
    /// The host rejects the guest.
    Refused {
        protocol: u32,
        reason: Refusal,
        /// The name of the host's rule set, if that is the reason.
        #[serde(default, skip_serializing_if = "String::is_empty")]
        rules: String,
    },
    /// How many of each side's moves the sender has, since the match began.
    Have { mine: usize, yours: usize },
    /// The sender's next moves. With `yours`, they are the receiver's own moves, sent back to a
    /// guest that has lost them.
    Moves {
        #[serde(default)]
        yours: bool,
        moves: Vec<WireMove>,
    },
    /// The sender has sent every move that the other side lacked.
    CaughtUp,
    /// Shows that the connection is alive when there is nothing else to send.
    Ping,
    /// The sender has left the match.
    Bye,
}

/// Why a host rejects a guest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    /// The join code is wrong.
    Code,
    /// The match already has a guest.
    Busy,
    /// The guest will not play by the host's rule set.
    Rules,
    /// The protocol versions differ. An unknown reason is read as this one too.
    #[serde(other)]
    Version,
}

/// A [`MatchMove`] as it is sent. A received one may hold an unknown code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WireMove {
    /// The sender is ready for the next round.
    Ready,
    /// A timed event: its time, then the two fields of its [`EventCode`].
    Step(Millis, u8, u32),
}

impl WireMove {
    /// Returns `None` for a pause, which has no code.
    pub fn from_move(played: MatchMove) -> Option<Self> {
        match played {
            MatchMove::Ready => Some(Self::Ready),
            MatchMove::Event(timed) => {
                let EventCode { code, number } = EventCode::from_event(timed)?;
                Some(Self::Step(timed.at, code, number))
            }
        }
    }

    /// Returns `None` if its code is unknown.
    pub fn to_move(self) -> Option<MatchMove> {
        match self {
            Self::Ready => Some(MatchMove::Ready),
            Self::Step(at, code, number) => {
                let timed = EventCode { code, number }.to_event(at)?;
                Some(MatchMove::Event(timed))
            }
        }
    }
}

impl Message {
    /// Its JSON, with a line break.
    pub fn to_line(&self) -> String {
        serde_json::to_string(self).expect("it has only strings, numbers and lists") + "\n"
    }

    /// Returns `None` if the line is not a valid message.
    pub fn from_line(line: &[u8]) -> Option<Self> {
        serde_json::from_slice(line).ok()
    }
}
