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
    /// Five lines for each level so far, times this factor, rounded up.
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

/// The level of a game, and how far into it the game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Level {
    /// From 1.
    pub number: u32,
    /// The lines that count towards the next.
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
            // In TETR.IO's order, since a rounding error can decide whether this rounds up.
            Self::Growing(factor) => (f64::from(level) * factor.to_f64() * 5.0).ceil() as u32,
        };
        Some(lines.max(1))
    }
}

impl GravityCurve {
    pub fn seconds_a_row(self, level: u32) -> f64 {
        /// TETR.IO's floor for what is raised to a power, which keeps that positive.
        const MIN_BASE: f64 = 1e-9;
        let gained = f64::from(level.saturating_sub(1));
        let base = self.base.to_f64() - gained * self.step.to_f64();
        base.max(MIN_BASE).powf(gained)
    }
}

impl Level {
    pub fn new(number: u32) -> Self {
        Self { number, lines: 0 }
    }

    /// Once so many more lines are cleared. Lines to spare count towards the next level.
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
