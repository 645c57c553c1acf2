//! The limits at which a game must end, so that its file can always be read.

use crate::formats::blocks::MAX_FILE_BYTES;
use crate::formats::summary::MAX_GAME_TIME;
use crate::game::Millis;

/// A game ends with this many events. Version 1.0 reads no more than 4,000,000, and the step
/// that reaches the limit can add a few.
pub const FULL_EVENTS: usize = 3_999_000;
/// A game ends with a file of this length, which leaves room for its last step and its summary.
pub const FULL_BYTES: u64 = MAX_FILE_BYTES - (64 << 10);

/// What a game has run out of. It prints as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("The game has reached its limit of moves")]
    Events,
    #[error("The game has reached its limit of 16 MiB")]
    Bytes,
    #[error("The game has reached its limit of a year")]
    Time,
}

impl Limit {
    /// The limit that a game has reached, if any. Rewinds take events away, but add bytes.
    pub fn reached(events: usize, bytes: u64, time: Millis) -> Option<Self> {
        if events >= FULL_EVENTS {
            Some(Self::Events)
        } else if bytes >= FULL_BYTES {
            Some(Self::Bytes)
        } else if time >= MAX_GAME_TIME {
            Some(Self::Time)
        } else {
            None
        }
    }
}
