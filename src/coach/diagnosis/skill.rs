//! The skills that a player is measured in, and how each is put into words.

use crate::coach::Habit;
use crate::coach::drill::Kind;
use crate::coach::summary::{Cause, Death};
use crate::names::named;

/// An opponent with so many times a rate has clearly more of it.
const CLEARLY_MORE: f64 = 1.15;

named! {
    /// Something that a player can get better at.
    #[derive(PartialOrd, Ord)]
    pub enum Skill {
        Pace = "pace",
        Stacking = "clean stacking",
        Attack = "attack",
        Digging = "downstacking",
        Defence = "answering garbage",
        Opener = "opener",
        Finesse = "finesse",
    }
}

impl Skill {
    /// Whether the events that it counts are faults.
    pub(super) fn counts_faults(self) -> bool {
        matches!(self, Self::Stacking | Self::Finesse)
    }

    /// Whether a lower [figure](Self::figure) is a better one.
    pub fn is_better_low(self) -> bool {
        self.counts_faults() || self == Self::Digging
    }

    /// The figure that a player is shown, for a rate of events.
    pub fn figure(self, rate: f64) -> f64 {
        match self {
            Self::Pace | Self::Attack | Self::Opener => rate,
            Self::Stacking | Self::Defence | Self::Finesse => 100.0 * rate,
            Self::Digging => 1.0 / rate,
        }
    }

    pub fn written(self, figure: f64) -> String {
        match self {
            Self::Pace | Self::Attack => format!("{figure:.2}"),
            Self::Stacking | Self::Digging | Self::Opener => format!("{figure:.1}"),
            Self::Defence | Self::Finesse => format!("{figure:.0}%"),
        }
    }

    /// What a player does so much of.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Pace => "place",
            Self::Stacking => "make",
            Self::Attack | Self::Opener => "send",
            Self::Digging | Self::Defence => "take",
            Self::Finesse => "waste keys on",
        }
    }

    /// What follows the figure.
    pub fn unit(self) -> &'static str {
        match self {
            Self::Pace => "pieces a second",
            Self::Stacking => "holes in 100 pieces",
            Self::Attack => "rows a line from a clean stack",
            Self::Digging => "pieces to dig a row",
            Self::Defence => "of the chances to cancel garbage",
            Self::Opener => "rows in the first three bags",
            Self::Finesse => "of your pieces",
        }
    }

    /// The exercises that train it.
    pub fn drill(self) -> Kind {
        match self {
            Self::Opener => Kind::Openers,
            Self::Finesse => Kind::Finesse,
            Self::Pace => Kind::Pace,
            Self::Stacking => Kind::Stacking,
            Self::Attack => Kind::Attack,
            Self::Digging => Kind::Digging,
            Self::Defence => Kind::Defence,
        }
    }

    /// Whether a lack of it had a part in this loss.
    pub(super) fn is_behind(self, death: Death) -> bool {
        let Death { cause, ending, .. } = death;
        let is_behind_in = |[own, theirs]: [f64; 2]| theirs >= CLEARLY_MORE * own && theirs > 0.0;
        match self {
            _ if cause == Cause::GaveUp => false,
            Self::Pace => is_behind_in(ending.speeds),
            Self::Stacking => matches!(cause, Cause::BuriedHole | Cause::SelfTopOut),
            Self::Attack => is_behind_in(ending.attacks_per_piece),
            Self::Digging => matches!(cause, Cause::HighStack | Cause::BuriedHole),
            Self::Defence => cause == Cause::Spike,
            Self::Opener => ending.first_piece < super::counts::OPENER_PIECES,
            Self::Finesse => false,
        }
    }

    /// What those losses have in common, to be followed by their number.
    pub(super) fn losses(self) -> &'static str {
        match self {
            Self::Pace | Self::Finesse => "A faster opponent won",
            Self::Stacking => "Holes or your own stack ended",
            Self::Attack => "More attack a piece won",
            Self::Digging => "A high stack ended",
            Self::Defence => "A spike ended",
            Self::Opener => "An early top out ended",
        }
    }

    /// The skill that a kind of criticism shows a lack of, if it is any one.
    pub fn lacking_in(habit: Habit) -> Option<Self> {
        match habit {
            Habit::CoveringHoles => Some(Self::Stacking),
            Habit::StackingOverHoles | Habit::StackingHigh => Some(Self::Digging),
            Habit::IgnoringGarbage => Some(Self::Defence),
            Habit::MissingClears
            | Habit::BlockingWell
            | Habit::PassingUpSpins
            | Habit::BreakingBackToBack => Some(Self::Attack),
            Habit::RoughSurface | Habit::NotPlanning => None,
        }
    }
}
