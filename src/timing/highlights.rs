//! The latest clears and spins of a game, which the view celebrates with effects.

use super::Millis;
use crate::game::{GameState, Landing};

/// Flashes are further apart than this, so that no second has more than three. More can cause
/// seizures.
const MIN_FLASH_INTERVAL: Millis = 400;

/// A lock that cleared a line or was a spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub landing: Landing,
    pub at: Millis,
    /// The height of the stack after the lock.
    pub stack_height: i32,
    /// The new level, if the lock raised it.
    pub new_level: Option<u32>,
}

/// What the effects are drawn from. It is part of the fold, so a replay has the same ones.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Highlights {
    pub latest: Option<Highlight>,
    /// The latest highlight that came long enough after the previous flash to get its own.
    pub flashed: Option<Highlight>,
    /// When the level last rose.
    pub level_rose_at: Option<Millis>,
}

impl Highlights {
    /// Records the lock that led to `state`.
    pub(super) fn add_lock(&mut self, state: &GameState, level_before: u32, at: Millis) {
        let is_special =
            |landing: &Landing| landing.clear.lines > 0 || landing.clear.spun.is_some();
        let Some(landing) = state.last_landing().filter(is_special) else {
            return;
        };
        let highlight = Highlight {
            landing,
            at,
            stack_height: state.board().height(),
            new_level: Some(state.level()).filter(|&level| level > level_before),
        };
        self.latest = Some(highlight);
        if self
            .flashed
            .is_none_or(|last| at >= last.at + MIN_FLASH_INTERVAL)
        {
            self.flashed = Some(highlight);
        }
        if highlight.new_level.is_some() {
            self.level_rose_at = Some(at);
        }
    }
}
