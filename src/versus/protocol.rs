//! The messages of a network match, sent as one JSON object a line. docs/network.md has the rules.

use serde::{Deserialize, Serialize};

use super::{FirstTo, MatchMove};
use crate::formats::event_code::EventCode;
use crate::game::Millis;

/// Both players' programs must speak the same version of the protocol.
pub const VERSION: u32 = 3;
pub const DEFAULT_PORT: u16 = 7438;
/// The maximum length of a message in bytes, with its line break.
pub const MAX_MESSAGE_BYTES: usize = 4096;
/// Beyond this rate the reader waits, so nothing is lost.
pub const MAX_MESSAGES_PER_SECOND: u32 = 500;
/// Few enough that a message of moves is never too long.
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
        /// The same in each connection of one running guest, so that it can replace a dead one.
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
        /// It is left out for a match with no limit.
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
    /// The sender's next moves or, to a guest that has lost them, the guest's own.
    Moves {
        #[serde(default)]
        yours: bool,
        moves: Vec<WireMove>,
    },
    /// All that the other side lacked has been sent.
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

/// A [`MatchMove`] as it is sent. One that arrives may hold a code that means nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WireMove {
    /// The sender is ready for the next round.
    Ready,
    /// A timed event: its time, then the two fields of its [`EventCode`].
    Step(Millis, u8, u32),
}

impl WireMove {
    /// `None` for a pause, which has no code.
    pub fn of(played: MatchMove) -> Option<Self> {
        match played {
            MatchMove::Ready => Some(Self::Ready),
            MatchMove::Event(timed) => {
                let EventCode { code, number } = EventCode::of(timed)?;
                Some(Self::Step(timed.at, code, number))
            }
        }
    }

    /// `None` if its code is unknown.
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

    /// `None` if the line is not a valid message.
    pub fn from_line(line: &[u8]) -> Option<Self> {
        serde_json::from_slice(line).ok()
    }
}
