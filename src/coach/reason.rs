//! The explanations that the coach gives for a grade. [`wording`](super::wording) words them.

use super::Step;
use super::deed::Deed;
use super::gain::Gain;
use crate::engine::Weights;
use crate::game::Tetromino;
use crate::names::named;

/// Why a move got its grade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Best,
    NearlyBest,
    LedToPerfectClear,
    /// It is a move of the opener with this name.
    Opener(&'static str),
    /// The game was lost or all but lost, with so many rows of garbage waiting.
    Hopeless {
        garbage: u32,
    },
    /// It ended the game only because of so many rows that came too late to be seen.
    Ambushed {
        garbage: u32,
    },
    Worse(Criticism),
    /// Any of those, as a kept review has it.
    Kept {
        words: String,
        habit: Option<Habit>,
    },
}

/// What a move does, and what the better one gains.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Criticism {
    pub deed: Deed,
    /// Whether every line after the move loses, which the better line does not.
    pub is_fatal: bool,
    /// The rows of garbage that were waiting.
    pub garbage: u32,
    /// `None` if no simple difference between the lines explains the loss.
    pub gain: Option<Gain>,
}

named! {
    /// A kind of criticism.
    #[derive(PartialOrd, Ord)]
    pub enum Habit {
        StackingHigh = "stacking too high",
        IgnoringGarbage = "not answering garbage",
        MissingClears = "missing ready clears",
        CoveringHoles = "covering holes",
        BlockingWell = "blocking the well",
        PassingUpSpins = "passing up T-spins",
        BreakingBackToBack = "breaking back-to-back",
        StackingOverHoles = "stacking over holes",
        RoughSurface = "leaving a rough surface",
        NotPlanning = "not planning for the next pieces",
    }
}

impl Reason {
    pub fn habit(&self) -> Option<Habit> {
        match self {
            Self::Kept { habit, .. } => *habit,
            Self::Worse(criticism) => Some(criticism.habit()),
            _ => None,
        }
    }
}

impl Criticism {
    /// Of the first move of the `worse` line. Both start in one position, and have a step.
    pub fn of(worse: &[Step], is_fatal: bool, better: &[Step], weights: &Weights) -> Self {
        let pieces = if is_fatal {
            better.len()
        } else {
            better.len().min(worse.len())
        };
        let (worse, better) = (&worse[..pieces.min(worse.len())], &better[..pieces]);
        let for_attack = weights.rewards_difficult_clears();
        let deed = Deed::of(&worse[0], better, for_attack);
        Self {
            // Beside a lost game, holes are no reason.
            gain: Gain::of(worse, better, deed, for_attack)
                .filter(|gain| !(is_fatal && matches!(gain, Gain::Holes(_)))),
            deed,
            is_fatal,
            garbage: worse[0].before.waiting_garbage(),
        }
    }

    fn habit(&self) -> Habit {
        match (self.deed, &self.gain) {
            (Deed::LetsIn(_) | Deed::TopsOut { garbage: 1.. }, _) => Habit::IgnoringGarbage,
            (Deed::CoversHoles(_), _) => Habit::CoveringHoles,
            (Deed::BuriesGarbage, _) => Habit::StackingOverHoles,
            (Deed::BlocksWell, _) => Habit::BlockingWell,
            (Deed::BreaksBackToBack, _) => Habit::BreakingBackToBack,
            (Deed::MakesPit, _) => Habit::RoughSurface,
            (_, Some(Gain::Clear { clear, .. })) if clear.spun == Some(Tetromino::T) => {
                Habit::PassingUpSpins
            }
            (Deed::EndsCombo, _) | (_, Some(Gain::Clear { .. } | Gain::Lines(_))) => {
                Habit::MissingClears
            }
            (_, Some(Gain::Digging(_) | Gain::Height(_))) => Habit::StackingHigh,
            _ if self.is_fatal => Habit::StackingHigh,
            _ => Habit::NotPlanning,
        }
    }
}
