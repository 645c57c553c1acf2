//! A stored game's result so far, kept at the end of its file so that a list need not replay it.

use super::blocks::SUMMARY_LENGTH;
use crate::game::{GameState, Millis, Status};
use crate::names::{Named, named};
use crate::timing::Totals;
use crate::tumble;

/// The maximum duration of a game: a year. A later time in a file or from a peer is rejected.
pub const MAX_GAME_TIME: Millis = 365 * 24 * 3_600_000;
/// The statuses that a summary can have. The stored byte is the index.
const STATUSES: [Status; 3] = [Status::Playing, Status::Won, Status::Lost];

named! {
    /// Something that the player did which keeps a game out of the rankings.
    ///
    /// Files store these as the bits of [`Marks`], so the order must not change.
    pub enum Mark {
        /// The player chose the seed or the board.
        Chosen = "chosen",
        /// The player rewound, or undid a turn.
        Rewound = "rewound",
        /// The player was shown a hint.
        Hinted = "hinted",
        /// The player took over from a position in another game.
        TakenOver = "taken over",
        /// The round was a draw. Its status is `Lost`, because the format has no status for a draw.
        Drawn = "drawn",
        /// The player left it unfinished to start again.
        Restarted = "restarted",
        /// The game was imported from a TETR.IO replay.
        Imported = "imported",
    }
}

/// A set of marks, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub u8);

impl Marks {
    pub fn with(self, mark: Mark) -> Self {
        Self(self.0 | (1 << mark as u8))
    }

    pub fn without(self, mark: Mark) -> Self {
        Self(self.0 & !(1 << mark as u8))
    }

    pub fn has(self, mark: Mark) -> bool {
        self.with(mark) == self
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Mark::ALL
            .iter()
            .filter(move |&&mark| self.has(mark))
            .map(|mark| mark.name())
    }
}

/// A game's status, marks and totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// This is never `Paused`. An unfinished game is `Playing`.
    pub status: Status,
    pub marks: Marks,
    pub totals: Totals,
}

impl Summary {
    pub fn from_state(state: &GameState, time: Millis, marks: Marks) -> Self {
        let status = match state.status() {
            Status::Paused => Status::Playing,
            status => status,
        };
        Self {
            status,
            marks,
            totals: Totals::from_state(state, time),
        }
    }

    pub fn from_tumble(board: &tumble::Board, turns: usize, time: Millis, marks: Marks) -> Self {
        let status = if board.is_solved() {
            Status::Won
        } else {
            Status::Playing
        };
        Self {
            status,
            marks,
            totals: Totals {
                time,
                pieces: turns as u32,
                ..Totals::default()
            },
        }
    }

    /// The fields of a summary block. Numbers are little-endian.
    pub fn to_bytes(self) -> Vec<u8> {
        let status = STATUSES
            .iter()
            .position(|&status| status == self.status)
            .unwrap_or(0) as u8;
        let mut bytes = vec![status, self.marks.0];
        bytes.extend(self.totals.score.to_le_bytes());
        bytes.extend(self.totals.time.to_le_bytes());
        bytes.extend(self.totals.lines.to_le_bytes());
        bytes.extend(self.totals.pieces.to_le_bytes());
        bytes.extend(self.totals.combo.to_le_bytes());
        bytes
    }

    /// Reads what [`Self::to_bytes`] wrote. Returns `None` if the length, status or time is
    /// invalid.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Self> {
        if bytes.len() != SUMMARY_LENGTH {
            return None;
        }
        let [status, marks] = take(&mut bytes)?;
        let summary = Self {
            status: *STATUSES.get(usize::from(status))?,
            marks: Marks(marks),
            totals: Totals {
                score: u64::from_le_bytes(take(&mut bytes)?),
                time: u64::from_le_bytes(take(&mut bytes)?),
                lines: u32::from_le_bytes(take(&mut bytes)?),
                pieces: u32::from_le_bytes(take(&mut bytes)?),
                combo: u32::from_le_bytes(take(&mut bytes)?),
            },
        };
        (summary.totals.time <= MAX_GAME_TIME).then_some(summary)
    }
}

/// Takes `N` bytes from the front of `bytes`.
fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    let (&first, rest) = bytes.split_first_chunk()?;
    *bytes = rest;
    Some(first)
}
