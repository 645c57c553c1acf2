//! Keeps a game's result on screen until the player means to leave it.

use super::input::{Action, Phase, Pressed};
use crate::timing::Millis;

/// How long the hard drop key must rest after the end, before it starts the next game.
const REST: Millis = 500;
/// A press that may be the terminal's first repeat waits this long for a second one.
const REPEAT_WAIT: Millis = 100;

/// Decides when the hard drop key, which may have been mashed or held through a top-out, asks for
/// the next game.
#[derive(Debug, Default)]
pub struct ResultGuard {
    /// `None` while the game goes on.
    ended_at: Option<Millis>,
    last_drop_key: Millis,
    leaves_at: Option<Millis>,
}

impl ResultGuard {
    pub fn end(&mut self, now: Millis) {
        self.ended_at.get_or_insert(now);
    }

    pub fn ended_at(&self) -> Option<Millis> {
        self.ended_at
    }

    pub fn has_ended(&self) -> bool {
        self.ended_at.is_some()
    }

    /// Whether the end is long enough ago that a key is no longer meant for the game.
    pub fn has_settled(&self, now: Millis) -> bool {
        self.ended_at.is_some_and(|ended_at| now >= ended_at + REST)
    }

    /// Sees every key.
    pub fn on_key(&mut self, pressed: Pressed, now: Millis) {
        if pressed.action != Some(Action::HardDrop) || pressed.key.phase == Phase::Release {
            return;
        }
        let has_rested = self
            .ended_at
            .is_some_and(|ended_at| now >= ended_at.max(self.last_drop_key) + REST);
        let wait = if pressed.may_be_repeat {
            REPEAT_WAIT
        } else {
            0
        };
        self.leaves_at = (has_rested && pressed.key.phase == Phase::Press).then_some(now + wait);
        self.last_drop_key = now;
    }

    pub fn deadline(&self) -> Option<Millis> {
        self.leaves_at
    }

    /// True once for each time that the player asks for the next game.
    pub fn take_request(&mut self, now: Millis) -> bool {
        self.leaves_at.take_if(|at| *at <= now).is_some()
    }

    pub fn cancel_request(&mut self) {
        self.leaves_at = None;
    }
}
