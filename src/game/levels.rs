//! How lines raise the level, and how TETR.IO's levels speed up gravity.
//!
//! A game's header stores these types as they are, so their fields are part of the file format.

use serde::{Deserialize, Serialize};

use super::Millionths;

/// How many lines a level lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum LevelLength {
    /// The level never rises.
    Endless,
    /// The same number at every level.
    Lines(u32),
    /// Five lines times the level times this factor, rounded up.
    Growing(Millionths),
}

/// TETR.IO's gravity: a row takes (`base` − `step` × n)ⁿ seconds, n levels after the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct GravityCurve {
    pub base: Millionths,
    pub step: Millionths,
}

/// Levels as TETR.IO has them. A game with these also scores TETR.IO's points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct TetrioLevels {
    pub length: LevelLength,
    pub gravity: GravityCurve,
}

/// The current level, and the progress towards the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LevelProgress {
    /// The first level is 1.
    pub number: u32,
    /// The lines cleared towards the next level.
    lines: u32,
}

impl TetrioLevels {
    pub const BLITZ: Self = Self {
        length: LevelLength::Growing(Millionths(420_000)),
        gravity: GravityCurve {
            base: Millionths(650_000),
            step: Millionths(7_000),
        },
    };
}

impl LevelLength {
    fn lines_to_leave(self, level: u32) -> Option<u32> {
        let lines = match self {
            Self::Endless => return None,
            Self::Lines(lines) => lines,
            // This multiplies in the same order as TETR.IO, since a rounding error can decide
            // whether the result rounds up.
            Self::Growing(factor) => (f64::from(level) * factor.to_f64() * 5.0).ceil() as u32,
        };
        Some(lines.max(1))
    }
}

impl GravityCurve {
    pub fn seconds_per_row(self, level: u32) -> f64 {
        /// TETR.IO's lower limit for the base of the power, which keeps it positive.
        const MIN_BASE: f64 = 1e-9;
        let gained = f64::from(level.saturating_sub(1));
        let base = self.base.to_f64() - gained * self.step.to_f64();
        base.max(MIN_BASE).powf(gained)
    }
}

impl LevelProgress {
    pub fn new(number: u32) -> Self {
        Self { number, lines: 0 }
    }

    /// The level after `lines` more lines are cleared. Spare lines count towards the next level.
    pub fn after(mut self, lines: u32, length: LevelLength) -> Self {
        self.lines += lines;
        while let Some(needed) = length.lines_to_leave(self.number)
            && self.lines >= needed
        {
            self.lines -= needed;
            self.number += 1;
        }
        self
    }
}
