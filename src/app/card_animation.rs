//! The timing of a result card: its score counts up, and a triumph gets confetti.

use super::Context;
use crate::timing::Millis;

const FRAME: Millis = 50;
const COUNT_UP: Millis = 10 * FRAME;
/// How long the confetti takes to fly up and fall out of the window.
pub const CONFETTI: Millis = 64 * FRAME;

/// How good the news on a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Calm,
    /// A new best, a new medal or a win. The card is gold, and has confetti.
    Triumph,
}

/// When a card appeared, and in what mood. Each frame is worked out from these two alone.
#[derive(Clone, Copy, Debug)]
pub struct CardAnimation {
    pub since: Millis,
    pub mood: Mood,
}

impl CardAnimation {
    /// How long it has run. Returns `None` once it is over, or if effects are off.
    fn age(self, context: &Context) -> Option<Millis> {
        let duration = match self.mood {
            Mood::Calm => COUNT_UP,
            Mood::Triumph => CONFETTI,
        };
        let age = context.now.saturating_sub(self.since);
        (context.settings.effects && age < duration).then_some(age)
    }

    /// When to draw the card again, for the screen's deadline.
    pub fn next_frame(self, context: &Context) -> Option<Millis> {
        Some(self.since + (self.age(context)? / FRAME + 1) * FRAME)
    }

    /// How long the celebration has run, while there is one.
    pub fn celebration_age(self, context: &Context) -> Option<Millis> {
        self.age(context).filter(|_| self.mood == Mood::Triumph)
    }

    /// How far the score has counted up, from 0 to 1. It slows down towards the end.
    pub fn counted(self, context: &Context) -> f64 {
        let age = self.age(context).unwrap_or(COUNT_UP).min(COUNT_UP);
        1.0 - (1.0 - age as f64 / COUNT_UP as f64).powi(3)
    }
}
