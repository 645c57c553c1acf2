//! The steady speeds that a player can choose in zen mode.

use std::ops::RangeInclusive;

use super::Millis;

/// The time between ticks at each speed, from speed 1.
const TICK_INTERVALS: [Millis; 10] = [2000, 1400, 1000, 700, 500, 300, 200, 120, 70, 40];

/// How fast a piece falls, from 1 to 10. Speed 6 is that of marathon's first level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Speed(u8);

impl Speed {
    pub const NUMBERS: RangeInclusive<u8> = 1..=TICK_INTERVALS.len() as u8;
    /// One row per second.
    pub const DEFAULT: Self = Self(3);

    pub fn new(number: u8) -> Option<Self> {
        Self::NUMBERS.contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// The speed that is `steps` faster, or slower if that is negative. It stops at each end.
    pub fn stepped(self, steps: isize) -> Self {
        let number = isize::from(self.0) + steps;
        Self(number.clamp(1, TICK_INTERVALS.len() as isize) as u8)
    }

    pub fn tick_interval(self) -> Millis {
        TICK_INTERVALS[usize::from(self.0) - 1]
    }
}
