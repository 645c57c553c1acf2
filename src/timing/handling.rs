//! The player's handling settings: how held keys repeat, and the guards against misdrops.

use std::fmt;

use super::Millis;
use crate::game::FRAMES_PER_SECOND;

const MICROS_PER_MILLI: u64 = 1_000;

/// How keys act on the piece. A repeat rate of 0 moves it all the way at once, and any other time
/// of 0 turns that setting off.
///
/// ```
/// use tetroid::{Handling, HandlingTime};
///
/// let mut handling = Handling::default();
/// handling.das = HandlingTime::millis(100);
/// handling.arr = HandlingTime::millis(0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Handling {
    /// Delayed auto shift: the time from pressing a direction to its first repeat.
    pub das: HandlingTime,
    /// Auto repeat rate: the time between repeats of a direction.
    pub arr: HandlingTime,
    /// The time between rows of a soft drop.
    pub soft_drop: HandlingTime,
    /// How long a held direction waits after a rotation or a new piece.
    pub das_cut: HandlingTime,
    /// Whether a rotation key that is down rotates each new piece (IRS).
    pub initial_rotation: bool,
    /// Whether a hold key that is down holds each new piece (IHS).
    pub initial_hold: bool,
    /// How long a hard drop is ignored after a lock that the player did not make.
    pub hard_drop_guard: HandlingTime,
    /// How long a held soft drop waits after a new piece.
    pub soft_drop_guard: HandlingTime,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das: HandlingTime::millis(150),
            arr: HandlingTime::millis(33),
            soft_drop: HandlingTime::millis(25),
            das_cut: HandlingTime::millis(0),
            initial_rotation: false,
            initial_hold: false,
            hard_drop_guard: HandlingTime::millis(100),
            soft_drop_guard: HandlingTime::millis(150),
        }
    }
}

/// The unit in which a [`HandlingTime`] is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUnit {
    Milliseconds,
    Frames,
}

impl TimeUnit {
    fn per_second(self) -> u64 {
        match self {
            Self::Milliseconds => 1_000,
            Self::Frames => FRAMES_PER_SECOND.into(),
        }
    }
}

/// A length of time in a [`Handling`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandlingTime {
    /// The length, in thousandths of `unit`.
    thousandths: u64,
    /// The unit is kept so that the time is shown as the player wrote it.
    pub(crate) unit: TimeUnit,
}

impl HandlingTime {
    /// A time of `millis` milliseconds.
    pub fn millis(millis: u16) -> Self {
        Self {
            thousandths: u64::from(millis) * 1_000,
            unit: TimeUnit::Milliseconds,
        }
    }

    /// Rounds `amount` to three decimals. Returns `None` unless the time is from 0 to one second.
    pub(crate) fn new(amount: f64, unit: TimeUnit) -> Option<Self> {
        let is_in_range = (0.0..=unit.per_second() as f64).contains(&amount);
        is_in_range.then(|| Self {
            thousandths: (amount * 1_000.0).round() as u64,
            unit,
        })
    }

    /// The length, in its own unit.
    pub(crate) fn amount(self) -> f64 {
        self.thousandths as f64 / 1_000.0
    }

    /// Adds `amount` of its own unit, which may be negative, and clamps the result to the range.
    pub(crate) fn plus(self, amount: f64) -> Self {
        let sum = (self.amount() + amount).clamp(0.0, self.unit.per_second() as f64);
        Self::new(sum, self.unit).unwrap_or(self)
    }

    pub(crate) fn is_zero(self) -> bool {
        self.thousandths == 0
    }

    fn micros(self) -> u64 {
        self.thousandths * 1_000 / self.unit.per_second()
    }
}

impl fmt::Display for HandlingTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.unit {
            TimeUnit::Milliseconds => write!(f, "{} ms", self.amount()),
            TimeUnit::Frames => write!(f, "{}f", self.amount()),
        }
    }
}

/// A moment in microseconds, so that the fractions of many repeats add up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MicroTime(u64);

impl MicroTime {
    pub fn from_millis(time: Millis) -> Self {
        Self(time * MICROS_PER_MILLI)
    }

    pub fn after(self, wait: HandlingTime) -> Self {
        Self(self.0 + wait.micros())
    }

    /// The time rounded up to a whole millisecond.
    pub fn millis(self) -> Millis {
        self.0.div_ceil(MICROS_PER_MILLI)
    }
}
