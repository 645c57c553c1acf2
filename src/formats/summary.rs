//! How a stored game stands, kept at the end of its file so that a list need not replay it.

use super::blocks::SUMMARY_LENGTH;
use crate::game::{GameState, Millis, Status};
use crate::names::{Named, named};
use crate::timing::per_second;
use crate::tumble;

named! {
    /// Something that the player did which keeps a game out of the rankings.
    pub enum Mark {
        Chosen = "chosen",
        Rewound = "rewound",
        Hinted = "hinted",
        TakenOver = "taken over",
    }
}

/// A set of marks, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks(pub u8);

impl Marks {
    pub fn with(self, mark: Mark) -> Self {
        Self(self.0 | 1 << mark as u8)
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// Never `Paused`: an unfinished game is `Playing`.
    pub status: Status,
    pub marks: Marks,
    pub score: u64,
    pub time: Millis,
    pub lines: u32,
    /// In Tumble, the turns.
    pub pieces: u32,
    pub combo: u32,
}

const STATUSES: [Status; 3] = [Status::Playing, Status::Won, Status::Lost];

impl Summary {
    pub fn of(state: &GameState, time: Millis, marks: Marks) -> Self {
        Self {
            status: if state.status().is_over() {
                state.status()
            } else {
                Status::Playing
            },
            marks,
            score: state.score(),
            time,
            lines: state.lines(),
            pieces: state.pieces(),
            combo: state.best_combo(),
        }
    }

    pub fn of_tumble(board: &tumble::Board, turns: usize, time: Millis, marks: Marks) -> Self {
        let status = if board.is_solved() {
            Status::Won
        } else {
            Status::Playing
        };
        Self {
            status,
            marks,
            score: 0,
            time,
            lines: 0,
            pieces: turns as u32,
            combo: 0,
        }
    }

    pub fn pieces_a_second(&self) -> f64 {
        per_second(self.pieces, self.time)
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let status = STATUSES
            .iter()
            .position(|&status| status == self.status)
            .unwrap_or(0) as u8;
        let long = [self.score, self.time]
            .into_iter()
            .flat_map(u64::to_le_bytes);
        let short = [self.lines, self.pieces, self.combo]
            .into_iter()
            .flat_map(u32::to_le_bytes);
        [status, self.marks.0]
            .into_iter()
            .chain(long)
            .chain(short)
            .collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let bytes: &[u8; SUMMARY_LENGTH] = bytes.try_into().ok()?;
        let number = |from: usize, length: usize| {
            bytes[from..from + length]
                .iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | u64::from(byte))
        };
        Some(Self {
            status: *STATUSES.get(usize::from(bytes[0]))?,
            marks: Marks(bytes[1]),
            score: number(2, 8),
            time: Some(number(10, 8)).filter(|&time| time <= LONGEST_GAME)?,
            lines: number(18, 4) as u32,
            pieces: number(22, 4) as u32,
            combo: number(26, 4) as u32,
        })
    }
}

/// A year.
pub const LONGEST_GAME: Millis = 365 * 24 * 3_600_000;
