//! The named games. A mode is a [`Rules`] value and a way to rank results.

use super::{Gravity, Hazard, LockResets, Locking, Rules};
use crate::names::named;

named! {
    /// A named set of rules.
    #[non_exhaustive]
    pub enum Mode {
        /// Last as long as you can, as the levels speed up.
        Marathon = "marathon",
        /// No hold, previews, kicks or lock delay.
        Classic = "classic",
        /// Clear 40 lines.
        Sprint = "sprint",
        /// Score for two minutes.
        Ultra = "ultra",
        /// Ultra, which the program seeds by the date.
        Daily = "daily",
        /// Clear 18 rows of garbage.
        Dig = "dig",
        /// Outlast rising garbage.
        Survival = "survival",
        /// Clear with every piece in a well four wide.
        Combo = "combo",
        /// Instant gravity.
        Master = "master",
        /// No gravity.
        Practice = "practice",
        /// One side of a match: steady gravity, and no goal of its own.
        Versus = "versus",
    }
}

/// What makes one result better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ranking {
    Score,
    Fastest,
    Longest,
    Combo,
    None,
}

impl Mode {
    /// The rules that it plays by.
    pub fn rules(self) -> Rules {
        let steady = Rules {
            levels_rise: false,
            ..Rules::MODERN
        };
        match self {
            Self::Marathon => Rules::MODERN,
            Self::Classic => Rules::CLASSIC,
            Self::Sprint => Rules {
                line_goal: Some(40),
                ..steady
            },
            Self::Ultra | Self::Daily => Rules {
                time_goal: Some(120_000),
                ..steady
            },
            Self::Dig => Rules {
                hazard: Hazard::Dig { rows: 18, shown: 9 },
                ..steady
            },
            Self::Survival => Rules {
                hazard: Hazard::RisingGarbage,
                ..steady
            },
            Self::Combo => Rules {
                hazard: Hazard::FourWide,
                ..steady
            },
            Self::Master => Rules {
                gravity: Gravity::Instant,
                locking: Locking::Delayed {
                    shrink: 15,
                    resets: LockResets::STANDARD,
                },
                ..Rules::MODERN
            },
            Self::Practice => Rules {
                gravity: Gravity::None,
                locking: Locking::Manual,
                ..steady
            },
            Self::Versus => steady,
        }
    }

    pub(crate) fn ranking(self) -> Ranking {
        match self {
            Self::Marathon | Self::Classic | Self::Ultra | Self::Daily | Self::Master => {
                Ranking::Score
            }
            Self::Sprint | Self::Dig => Ranking::Fastest,
            Self::Survival => Ranking::Longest,
            Self::Combo => Ranking::Combo,
            Self::Practice | Self::Versus => Ranking::None,
        }
    }

    /// The modes that one person can start alone.
    pub(crate) fn solo() -> impl Iterator<Item = Self> + Clone {
        <Self as crate::names::Named>::ALL
            .iter()
            .copied()
            .filter(|&mode| mode != Self::Versus)
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Marathon => "Last as long as you can, as the levels speed up",
            Self::Classic => "The plain game: no hold, previews, kicks or lock delay",
            Self::Sprint => "Clear 40 lines as fast as you can",
            Self::Ultra => "Score all you can in two minutes",
            Self::Daily => "Today's ultra: the same pieces for everyone",
            Self::Dig => "Dig through 18 rows of garbage as fast as you can",
            Self::Survival => "Garbage rises ever faster: outlast it",
            Self::Combo => "A well four wide: clear a line with every piece",
            Self::Master => "Instant gravity, and ever less time to lock",
            Self::Practice => "No gravity and no ranking: rewind and take hints at will",
            Self::Versus => "Two boards that trade garbage",
        }
    }
}
