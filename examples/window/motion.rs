//! Animation. The game never waits for it: things are only drawn a moment behind where they are.

use tetroid::{Cell, GameState, Landing};

/// The milliseconds in which the drawn piece catches up with a fall.
const FALL_TIME: f32 = 90.0;
/// The milliseconds for which a lock is shown, with its drop and its clear.
const LANDING_TIME: f32 = 260.0;

/// What is still moving, found by comparing each frame's game with the one before.
pub struct Motion {
    before: GameState,
    now: u64,
    /// When the piece last fell, and how many rows too high it was then drawn.
    fell_at: u64,
    fell_from: f32,
    locked_at: u64,
}

impl Motion {
    pub fn new(state: GameState) -> Self {
        Self {
            before: state,
            now: 0,
            fell_at: 0,
            fell_from: 0.0,
            locked_at: 0,
        }
    }

    /// Compares the game in a new frame with the last one, and starts any animation.
    pub fn follow(&mut self, state: &GameState, now: u64) {
        self.now = now;
        if state.pieces() != self.before.pieces() {
            self.locked_at = now;
            self.fell_from = 0.0;
        } else if state.active_piece() != self.before.active_piece() {
            // Any other move is shown at once, so that the piece is never drawn through a block.
            let rows = rows_fallen(&self.before, state);
            self.fell_from = rows.map_or(0.0, |rows| self.piece_lift() + rows as f32);
            self.fell_at = now;
        }
        self.before = state.clone();
    }

    pub fn is_moving(&self) -> bool {
        self.piece_lift() > 0.0 || self.landing().is_some()
    }

    /// How many rows above its place to draw the active piece.
    pub fn piece_lift(&self) -> f32 {
        self.fell_from * self.remaining(self.fell_at, FALL_TIME).powi(2)
    }

    /// The lock that is being shown, and how much of its time remains, from 1 down to 0.
    pub fn landing(&self) -> Option<(Landing, f32)> {
        let remaining = self.remaining(self.locked_at, LANDING_TIME);
        (remaining > 0.0).then_some((self.before.last_landing()?, remaining))
    }

    /// How many rows above its place to draw a row of the stack, as it sinks after a clear.
    pub fn row_lift(&self, y: i32) -> f32 {
        let Some((landing, remaining)) = self.landing() else {
            return 0.0;
        };
        let mut old_y = y;
        for cleared in landing.cleared_rows() {
            if cleared <= old_y {
                old_y += 1;
            }
        }
        // It starts slowly and speeds up, like a weight.
        (old_y - y) as f32 * (1.0 - (1.0 - remaining).powi(3))
    }

    fn remaining(&self, since: u64, duration: f32) -> f32 {
        (1.0 - (self.now - since) as f32 / duration).max(0.0)
    }
}

/// How far the active piece went straight down, if that is all that it did.
fn rows_fallen(before: &GameState, after: &GameState) -> Option<i32> {
    let from = before.active_piece()?.cells();
    let to = after.active_piece()?.cells();
    let rows = from[0].y - to[0].y;
    let lowered = from.map(|Cell { x, y }| Cell { x, y: y - rows });
    (rows > 0 && lowered == to).then_some(rows)
}
