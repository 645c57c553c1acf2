//! The limits at which a game must end, so that its file can always be read.

use crate::formats::blocks::MAX_FILE_BYTES;
use crate::formats::summary::MAX_GAME_TIME;
use crate::game::Millis;

/// A game ends when its file reaches this length, which leaves room for its last events and
/// summary.
pub const FULL_BYTES: u64 = MAX_FILE_BYTES - (64 << 10);

/// What a game has run out of. It prints as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("This game has reached the size limit of 16 MiB")]
    Bytes,
    #[error("This game has reached the time limit of one year")]
    Time,
}

impl Limit {
    /// The limit that a game has reached, if any.
    pub fn reached(bytes: u64, time: Millis) -> Option<Self> {
        if bytes >= FULL_BYTES {
            Some(Self::Bytes)
        } else if time >= MAX_GAME_TIME {
            Some(Self::Time)
        } else {
            None
        }
    }
}
