//! What a game's events say of it, with no search.

use super::death::Ending;
use crate::coach::Opening;
use crate::game::{Millis, Status, update};
use crate::timing::{History, per_second};

/// The facts of one game that a summary uses.
#[derive(Clone, Debug)]
pub struct GameFacts {
    pub status: Status,
    pub totals: Totals,
    pub opening: Option<Opening>,
    /// `None` unless it was lost.
    pub(super) ending: Option<Ending>,
}

/// Counts that add up over games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub pieces: u32,
    pub time: Millis,
    /// In rows, cancelled ones included.
    pub attack: u32,
    /// The rows of garbage that rose, or were there at the start.
    pub garbage_taken: u32,
    pub garbage_dug: u32,
    /// The pieces that were placed while there was garbage to dig.
    pub digging_pieces: u32,
}

impl GameFacts {
    /// `status` is as it was stored, since the winner of a close round may have topped out too.
    pub fn of(history: &History, status: Status, opponent: Option<&History>) -> Self {
        Self {
            status,
            totals: Totals::of(history),
            opening: Opening::of(history),
            ending: (status == Status::Lost).then(|| Ending::of(history, opponent)),
        }
    }
}

impl Totals {
    pub(super) fn of(history: &History) -> Self {
        let mut digging_pieces = 0;
        let mut state = history.after(0).state;
        // The rows that a mode starts with count as raised, but not those of a chosen board.
        let given = state
            .board()
            .garbage_rows()
            .saturating_sub(state.rows_raised());
        for piece in 0..history.pieces() {
            digging_pieces += u32::from(state.board().garbage_rows() > 0);
            let events = history.events_of(piece).iter();
            state = events.map(|timed| timed.event).fold(state, update);
        }
        let end = history.state();
        Self {
            pieces: end.pieces(),
            time: history.latest().time,
            attack: end.attack(),
            garbage_taken: given + end.attack_rows_risen() + end.rows_raised(),
            garbage_dug: end.rows_dug(),
            digging_pieces,
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.pieces += other.pieces;
        self.time += other.time;
        self.attack = self.attack.saturating_add(other.attack);
        self.garbage_taken = self.garbage_taken.saturating_add(other.garbage_taken);
        self.garbage_dug += other.garbage_dug;
        self.digging_pieces += other.digging_pieces;
    }

    pub fn attack_per_piece(self) -> f64 {
        f64::from(self.attack) / f64::from(self.pieces.max(1))
    }

    pub fn pieces_per_second(self) -> f64 {
        per_second(self.pieces, self.time)
    }

    /// `None` if no row was dug.
    pub fn pieces_per_row_dug(self) -> Option<f64> {
        (self.garbage_dug > 0).then(|| f64::from(self.digging_pieces) / f64::from(self.garbage_dug))
    }
}
