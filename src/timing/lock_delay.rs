//! Lock delay: the time for which a piece may rest on the stack before it locks.

use super::Millis;
use crate::game::{GameState, LockResets, Locking};

/// The lock timer of the active piece, and how often moves have reset it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockDelay {
    /// When the piece will lock, if it is resting.
    pub ends: Option<Millis>,
    resets: u32,
    /// Falling below this row gives all the resets back.
    lowest_row: i32,
}

impl LockDelay {
    /// The timer of a piece that has just spawned.
    pub const FRESH: Self = Self {
        ends: None,
        resets: 0,
        lowest_row: i32::MAX,
    };

    /// Starts, resets or stops the timer, after an event that left the game in `state`.
    pub fn update(&mut self, state: &GameState, time: Millis, piece_moved: bool) {
        let Locking::Delayed { resets: limit, .. } = state.rules().locking else {
            return;
        };
        let Some(piece) = state.active_piece() else {
            return;
        };
        if piece.lowest_row() < self.lowest_row {
            *self = Self {
                lowest_row: piece.lowest_row(),
                ..Self::FRESH
            };
        }
        let has_reset_left = match limit {
            LockResets::AtMost(most) => self.resets < most,
            LockResets::Unlimited => true,
        };
        if piece_moved && self.ends.is_some() {
            self.ends = None;
            self.resets = self.resets.saturating_add(1);
        }
        if !state.is_resting() {
            self.ends = None;
        } else if self.ends.is_none() {
            let may_wait = has_reset_left || self.resets == 0;
            let delay = state.rules().lock_delay(state.level()).unwrap_or(0);
            self.ends = Some(if may_wait { time + delay } else { time });
        }
    }
}
