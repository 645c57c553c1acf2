//! The named games. A mode is data: its [`Rules`], and its [`ModeTraits`].

use super::{
    Gravity, Hazard, LevelLength, LockResets, Locking, RuleSet, Rules, Speed, TetrioLevels, TopOut,
};
use crate::names::{Named, named};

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
        /// Ultra, with the same pieces for everyone on the same day.
        Daily = "daily",
        /// Clear 18 rows of garbage.
        Dig = "dig",
        /// Outlast rising garbage.
        Survival = "survival",
        /// Clear with every piece in a well four wide.
        Combo = "combo",
        /// Instant gravity (20G).
        Master = "master",
        /// No gravity.
        Practice = "practice",
        /// One side of a match: steady gravity, and no goal of its own.
        Versus = "versus",
        /// A steady, slow speed, and no way to lose.
        Zen = "zen",
        /// TETR.IO's Blitz: score for two minutes, as the levels speed up.
        Blitz = "blitz",
    }
}

/// What a mode does differently outside the rules: how it is seeded, shown and ranked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ModeTraits {
    /// A one-line description for menus.
    pub description: &'static str,
    pub ranking: Ranking,
    pub seed_source: SeedSource,
    pub hint_key: HintKey,
    /// Whether each cleared line is timed against the best game.
    pub shows_splits: bool,
    /// Whether finesse faults are shown as they happen.
    pub shows_finesse: bool,
    /// Whether it is only one side of a match, and so cannot be started alone.
    pub needs_opponent: bool,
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

/// Where the seed comes from when the player does not choose one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SeedSource {
    Random,
    /// The date in UTC, so that everyone gets the same pieces.
    Date,
}

/// What the hint key does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HintKey {
    AsksOnce,
    /// It turns hints for every piece on or off.
    Toggles,
}

impl Mode {
    /// The rows of garbage in dig, unless the player chooses.
    pub(crate) const USUAL_DIG_ROWS: u32 = 18;
    /// The numbers of rows with which dig is ranked. Each has its own personal best.
    pub(crate) const RANKED_DIG_ROWS: [u32; 3] = [10, Self::USUAL_DIG_ROWS, 100];

    /// The rules that it plays by.
    pub fn rules(self) -> Rules {
        let steady = Rules {
            level_length: LevelLength::Endless,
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
                hazard: Hazard::Dig {
                    rows: Self::USUAL_DIG_ROWS,
                    shown: 9,
                },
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
            Self::Zen => Rules {
                gravity: Gravity::Steady(Speed::DEFAULT),
                top_out: TopOut::ClearsWell,
                ..steady
            },
            Self::Blitz => Self::Ultra
                .rules()
                .under(RuleSet::BLITZ)
                .with_levels(TetrioLevels::BLITZ),
        }
    }

    pub(crate) fn traits(self) -> ModeTraits {
        let ranked_by = |ranking, description| ModeTraits {
            description,
            ranking,
            seed_source: SeedSource::Random,
            hint_key: HintKey::AsksOnce,
            shows_splits: false,
            shows_finesse: false,
            needs_opponent: false,
        };
        match self {
            Self::Marathon => ranked_by(
                Ranking::Score,
                "Clear lines and score points while the pieces fall faster and faster",
            ),
            Self::Classic => ranked_by(
                Ranking::Score,
                "The old-school game, with no hold or previews, and pieces that stick fast",
            ),
            Self::Sprint => ModeTraits {
                shows_splits: true,
                shows_finesse: true,
                ..ranked_by(Ranking::Fastest, "Clear 40 lines as fast as you can")
            },
            Self::Ultra => ranked_by(
                Ranking::Score,
                "Score as many points as you can in two minutes",
            ),
            Self::Daily => ModeTraits {
                seed_source: SeedSource::Date,
                ..ranked_by(
                    Ranking::Score,
                    "Score for two minutes, with the same pieces as everyone else today",
                )
            },
            Self::Dig => ranked_by(
                Ranking::Fastest,
                "Dig through rows of garbage as fast as you can",
            ),
            Self::Survival => ranked_by(
                Ranking::Longest,
                "Hold out for as long as you can while garbage rises from below",
            ),
            Self::Combo => ranked_by(
                Ranking::Combo,
                "Clear a line with every piece, in a well that is four blocks wide",
            ),
            Self::Master => ranked_by(
                Ranking::Score,
                "Pieces hit the stack instantly, and stick sooner each level",
            ),
            Self::Practice => ModeTraits {
                hint_key: HintKey::Toggles,
                shows_finesse: true,
                ..ranked_by(
                    Ranking::None,
                    "Pieces wait for you, and you can rewind or take hints whenever you like",
                )
            },
            Self::Versus => ModeTraits {
                needs_opponent: true,
                ..ranked_by(
                    Ranking::None,
                    "Clear lines to send garbage to your opponent",
                )
            },
            Self::Zen => ranked_by(
                Ranking::None,
                "Relax at a speed that you choose. You can't lose",
            ),
            Self::Blitz => ranked_by(
                Ranking::Score,
                "Score for two minutes. Each level is faster and worth more, as in TETR.IO",
            ),
        }
    }

    /// The modes that one person can start alone.
    pub(crate) fn solo() -> impl Iterator<Item = Self> + Clone {
        Self::ALL
            .iter()
            .copied()
            .filter(|mode| !mode.traits().needs_opponent)
    }
}
