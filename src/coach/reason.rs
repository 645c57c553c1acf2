//! The explanations that the coach gives for a grade. [`wording`](super::wording) words them.

use crate::game::{Clear, Tetromino};
use crate::names::named;

/// Why a move got its grade.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    Best,
    NearlyBest,
    /// The engine prefers another move, but its line is no better in any way that shows.
    CameOutAsWell,
    LedToPerfectClear,
    /// It is a move of the opener with this name.
    Opener(&'static str),
    /// No line survives the pieces in view, with so many rows of garbage waiting.
    Hopeless {
        garbage: u32,
    },
    /// The player's line tops out, but the engine's barely survives.
    AllButLost {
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

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Criticism {
    pub fault: Option<Fault>,
    pub cost: Cost,
    /// The rows of garbage that were waiting.
    pub garbage: u32,
}

/// What a move itself does that the engine's does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It covers so many empty cells.
    CoversHoles(u32),
    /// There was a T-spin slot, and it is gone.
    SpoilsSlot,
    BlocksWell,
    BreaksBackToBack,
    /// It stacks over the next hole to dig out.
    BuriesHole,
    /// It places a T that makes no spin clear.
    SpendsT,
    MakesPit,
}

/// How the player's line turns out worse than the engine's. `away` is the number of pieces after
/// this one at which something happens, and `pieces` the number in each line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    TopsOut {
        away: usize,
    },
    /// In a game where every piece must clear.
    EndsCombo {
        away: usize,
    },
    /// The engine makes this perfect or difficult clear, and the player has none like it.
    MissedClear {
        clear: Clear,
        away: usize,
    },
    /// The rows of the waiting garbage that rise.
    TakesGarbage(Counts),
    /// The rows of garbage cleared.
    DigsLess(Counts),
    /// The rows of attack.
    AttacksLess(Counts),
    /// The lines cleared.
    ClearsLess(Counts),
    /// The player has to cover a cell with this piece, and the engine does not.
    NoFlatPlace {
        kind: Tetromino,
        away: usize,
    },
    /// The player's clear ends the back-to-back chain, which the engine keeps.
    LosesChain {
        away: usize,
    },
    /// The cells that the move covers are open again so many pieces later.
    Uncovered {
        away: usize,
    },
    /// They are not, at the end of a line of so many pieces.
    StillCovered {
        pieces: usize,
    },
    /// The covered cells at the end, leaving out those of garbage that rose on the way.
    MoreHoles(Counts),
    /// Only the engine ends with a T-spin slot that clears so many lines.
    NoSlot {
        lines: u32,
        pieces: usize,
    },
    /// Only the engine ends with four rows ready for an I.
    NoQuadReady {
        pieces: usize,
    },
    /// The height of the stack at the end.
    Higher(Counts),
    /// The blocks over the next hole to dig out, at the end.
    DeeperHole(Counts),
    /// Only the player ends with a pit that needs an I.
    Pit {
        pieces: usize,
    },
    /// The sum of the steps in the surface at the end.
    Rougher(Counts),
}

/// One measure of both lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counts {
    pub own: u32,
    pub engine: u32,
    pub pieces: usize,
}

named! {
    /// A kind of mistake that a player can work on.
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
    /// The habit that a review names if many moves have this reason.
    pub fn habit(&self) -> Option<Habit> {
        match *self {
            Self::Kept { habit, .. } => habit,
            Self::Worse(criticism) => Some(criticism.habit()),
            _ => None,
        }
    }
}

impl Criticism {
    fn habit(self) -> Habit {
        match (self.fault, self.cost) {
            (_, Cost::TakesGarbage(_)) => Habit::IgnoringGarbage,
            (_, Cost::TopsOut { .. }) if self.garbage > 0 => Habit::IgnoringGarbage,
            (Some(Fault::CoversHoles(_)), _) => Habit::CoveringHoles,
            (Some(Fault::SpoilsSlot | Fault::SpendsT), _) => Habit::PassingUpSpins,
            (Some(Fault::BlocksWell), _) => Habit::BlockingWell,
            (Some(Fault::BreaksBackToBack), _) => Habit::BreakingBackToBack,
            (Some(Fault::BuriesHole), _) => Habit::StackingOverHoles,
            (Some(Fault::MakesPit), _) => Habit::RoughSurface,
            (None, cost) => cost.habit(),
        }
    }
}

impl Cost {
    fn habit(self) -> Habit {
        match self {
            Self::TopsOut { .. } | Self::Higher(_) => Habit::StackingHigh,
            Self::TakesGarbage(_) => Habit::IgnoringGarbage,
            Self::MissedClear { clear, .. } if clear.spun.is_some() => Habit::PassingUpSpins,
            Self::NoSlot { .. } => Habit::PassingUpSpins,
            Self::EndsCombo { .. } | Self::MissedClear { .. } | Self::ClearsLess(_) => {
                Habit::MissingClears
            }
            Self::DigsLess(_) | Self::DeeperHole(_) => Habit::StackingOverHoles,
            Self::Uncovered { .. } | Self::StillCovered { .. } => Habit::CoveringHoles,
            Self::LosesChain { .. } => Habit::BreakingBackToBack,
            Self::AttacksLess(_)
            | Self::NoFlatPlace { .. }
            | Self::MoreHoles(_)
            | Self::NoQuadReady { .. } => Habit::NotPlanning,
            Self::Pit { .. } | Self::Rougher(_) => Habit::RoughSurface,
        }
    }
}
