//! The rules in which one family of games differs from another, whatever the mode.
//!
//! A game's header stores these types as they are, so their fields are part of the file format.

use serde::{Deserialize, Serialize};

use super::{
    AttackRules, BackToBack, GarbageRules, Kicks, Mode, PerfectClear, Rules, Setup, SpinRules,
};
use crate::names::{by_name, named};

/// How pieces are dealt, move, lock and attack. It leaves levels and goals to the mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RuleSet {
    /// The name of this set or, if it is a variant from an imported game, of the set that it is
    /// based on.
    #[serde(with = "by_name", default = "RuleSetName::implied")]
    pub name: RuleSetName,
    pub shuffle: Shuffle,
    pub movement: Movement,
    pub attack: AttackRules,
    pub garbage: GarbageRules,
    /// Files from before format version 5 do not have this field.
    #[serde(default)]
    pub timing: Timing,
}

/// Which timers make a piece fall and lock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Timing {
    /// Gravity keeps a steady beat, and only moves on the stack use up lock resets.
    #[default]
    Standard,
    /// TETR.IO's timers, which run frame by frame. A mode whose speed never changes also gets the
    /// gravity of TETR.IO's league.
    Tetrio,
}

named! {
    /// The rule sets that a player can ask for.
    pub(crate) enum RuleSetName {
        /// Each mode's own rules.
        Standard = "standard",
        /// The rules of TETR.IO's league.
        Tetrio = "tetrio",
    }
}

/// How a seed becomes the order of each 7-bag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shuffle {
    Standard,
    Tetrio,
    /// TETR.IO's shuffle, except that the game never starts with an S, Z or O.
    TetrioNoSzo,
}

/// How a piece enters, rotates and locks: all that a move generator needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Movement {
    pub spawn: Spawn,
    /// Whether, straight after a clear, a piece that is blocked spawns higher instead.
    pub clutch: bool,
    #[serde(with = "by_name")]
    pub kicks: Kicks,
    /// Whether there is a 180° rotation.
    pub flips: bool,
    pub spins: SpinRules,
    /// Whether the game is lost when a piece locks wholly above the well and clears nothing.
    pub lock_out: bool,
}

/// Where a new piece appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Spawn {
    /// Just above the well, and then one row lower if it fits there.
    AboveWell,
    /// With one empty row between it and the well.
    HighAboveWell,
    /// With its bounding box in the top rows of the well.
    TopRows,
}

/// A number with six decimal places. Unlike a float, it is `Eq`, and is stored exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Millionths(pub u32);

impl Millionths {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1_000_000);

    /// Rounds `number` to six decimal places, and clamps it to the range.
    pub fn nearest(number: f64) -> Self {
        Self((number * f64::from(Self::ONE.0)).round() as u32)
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ONE.0)
    }
}

impl Movement {
    pub const STANDARD: Self = Self {
        spawn: Spawn::AboveWell,
        clutch: false,
        kicks: Kicks::Srs,
        flips: true,
        spins: SpinRules::T_SPINS,
        lock_out: true,
    };
    pub const CLASSIC: Self = Self {
        spawn: Spawn::TopRows,
        kicks: Kicks::None,
        spins: SpinRules::NONE,
        ..Self::STANDARD
    };
    pub const TETRIO: Self = Self {
        spawn: Spawn::HighAboveWell,
        clutch: true,
        kicks: Kicks::SrsPlus,
        flips: true,
        spins: SpinRules::ALL_MINI,
        lock_out: false,
    };
}

impl RuleSet {
    /// TETR.IO's league, in its second season.
    pub const TETRIO: Self = Self {
        name: RuleSetName::Tetrio,
        shuffle: Shuffle::Standard,
        movement: Movement::TETRIO,
        attack: AttackRules::TETRIO,
        garbage: GarbageRules::TETRIO,
        timing: Timing::Tetrio,
    };

    /// TETR.IO's Blitz. Only a T can spin, and only difficult clears make a back-to-back.
    pub const BLITZ: Self = Self {
        shuffle: Shuffle::TetrioNoSzo,
        movement: Movement {
            spins: SpinRules::T_SPINS,
            ..Movement::TETRIO
        },
        attack: AttackRules {
            back_to_back: BackToBack::Flat,
            perfect_clear: PerfectClear {
                replaces: false,
                ..AttackRules::STANDARD.perfect_clear
            },
            overtime: None,
            ..AttackRules::TETRIO
        },
        // Files do not store a mode's own rules, so saved games of Blitz depend on this.
        timing: Timing::Standard,
        ..Self::TETRIO
    };
}

impl RuleSetName {
    /// Returns `None` for the standard rules, which screens and lists do not mention.
    pub fn unless_standard(self) -> Option<Self> {
        (self != Self::Standard).then_some(self)
    }

    /// The rule set that replaces the mode's own rules, if there is one.
    pub fn rule_set(self) -> Option<RuleSet> {
        match self {
            Self::Standard => None,
            Self::Tetrio => Some(RuleSet::TETRIO),
        }
    }

    /// The rules of a versus game under this set, for callers that have no mode of their own.
    pub fn rules(self) -> Rules {
        Setup::new(Mode::Versus, 0).under(self).rules()
    }

    /// The name of a stored rule set that has no `name` field. Such files were written when
    /// TETR.IO's was the only set that could be stored.
    fn implied() -> Self {
        Self::Tetrio
    }
}
