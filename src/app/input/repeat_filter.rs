//! Tells a terminal's own repeats from presses, by their pace.
//!
//! A terminal waits 250 to 660 ms, and then repeats every 30 to 85 ms. Its first repeat cannot be
//! told from a second tap, so a held key acts twice.

use std::ops::{Range, RangeInclusive};

use super::Code;
use crate::timing::Millis;

/// The gaps between repeats. Keys that are closer came in one burst, over a slow link.
const REPEAT_GAPS: RangeInclusive<Millis> = 5..=95;
/// Once a key repeats, a link's jitter may stretch a gap this far.
const MAX_GAP_WHILE_REPEATING: Millis = 150;
/// Too slow for repeats and too quick for the wait before them, so the player is tapping.
const TAPPING_GAPS: Range<Millis> = 96..200;
/// No system can be set to wait longer before it repeats.
const MAX_INITIAL_DELAY: Millis = 2_000;

/// Follows the presses of one key that no other key has come between.
#[derive(Debug, Default)]
pub struct RepeatFilter {
    last: Option<Press>,
}

/// The latest press, and what it suggests about the next.
#[derive(Clone, Copy, Debug)]
struct Press {
    code: Code,
    at: Millis,
    guess: Guess,
}

/// What a press seems to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Guess {
    Tap,
    MaybeFirstRepeat,
    Repeat,
}

impl RepeatFilter {
    /// The time since this key was pressed, if it was the last to be.
    pub fn gap(&self, code: Code, now: Millis) -> Option<Millis> {
        let last = self.last.filter(|last| last.code == code)?;
        Some(now - last.at)
    }

    pub fn on_press(&mut self, code: Code, now: Millis) {
        let guess = match (self.last, self.gap(code, now)) {
            (Some(last), Some(gap)) => match last.guess {
                Guess::Repeat if gap <= MAX_GAP_WHILE_REPEATING => Guess::Repeat,
                Guess::MaybeFirstRepeat if REPEAT_GAPS.contains(&gap) => Guess::Repeat,
                _ if TAPPING_GAPS.contains(&gap) || gap > MAX_INITIAL_DELAY => Guess::Tap,
                _ => Guess::MaybeFirstRepeat,
            },
            _ => Guess::Tap,
        };
        self.last = Some(Press {
            code,
            at: now,
            guess,
        });
    }

    /// The key that the terminal was still repeating at `now`, if there is one.
    pub fn repeating_key(&self, now: Millis) -> Option<Code> {
        let last = self.last.filter(|_| self.is_repeating())?;
        (now - last.at <= *REPEAT_GAPS.end()).then_some(last.code)
    }

    /// Whether the latest press was surely a repeat.
    pub fn is_repeating(&self) -> bool {
        self.last.is_some_and(|last| last.guess == Guess::Repeat)
    }
}
