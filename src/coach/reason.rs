//! The explanations that the coach gives for a grade, and their wording.

use std::fmt;

use crate::game::Clear;

/// Why a move got its grade, in terms of what a player can see on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Best,
    NearlyBest,
    TopsOut,
    EndsCombo,
    /// The best move makes this perfect or difficult clear.
    MissedClear(Clear),
    /// The move covers so many empty cells.
    CoversHoles(u32),
    BlocksWell,
    /// There was a T-spin slot, and the move destroys it.
    SpoilsSlot,
    /// The best move builds a T-spin slot.
    MissedSlot,
    BreaksBackToBack,
    /// The best move clears so many lines.
    MissedLines(u32),
    BuriesHole,
    /// The stack is so many rows higher than after the best move.
    Higher(u32),
    MakesPit,
    Rougher,
    SpendsT,
    /// The two boards look alike, but the next pieces fit this one worse.
    WorseFit,
}

impl Reason {
    /// The bad habit that a review names if many moves have this reason.
    pub fn habit(self) -> Option<&'static str> {
        Some(match self {
            Self::Best | Self::NearlyBest => return None,
            Self::TopsOut | Self::Higher(_) => "stacking too high",
            Self::EndsCombo | Self::MissedClear(_) | Self::MissedLines(_) => "missing ready clears",
            Self::CoversHoles(_) => "covering holes",
            Self::BlocksWell => "blocking the well",
            Self::SpoilsSlot | Self::MissedSlot | Self::SpendsT => "passing up T-spins",
            Self::BreaksBackToBack => "breaking back-to-back",
            Self::BuriesHole => "stacking over holes",
            Self::MakesPit | Self::Rougher => "leaving a rough surface",
            Self::WorseFit => "not planning for the next pieces",
        })
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Best => write!(f, "as good as the engine's move"),
            Self::NearlyBest => write!(f, "nearly as good as the engine's move"),
            Self::TopsOut => write!(f, "blocks the way in for the next piece"),
            Self::EndsCombo => write!(f, "ends the combo, when a clear was there"),
            Self::MissedClear(clear) if clear.perfect => write!(f, "a perfect clear was ready"),
            Self::MissedClear(clear) => {
                let name = clear.name().unwrap_or_default();
                // The names of these letters start with a vowel.
                let article = if name.starts_with(['I', 'L', 'O', 'S']) {
                    "an"
                } else {
                    "a"
                };
                write!(f, "{article} {name} was ready")
            }
            Self::CoversHoles(holes) => write!(f, "covers {}", spelled(holes, "hole")),
            Self::BlocksWell => write!(f, "blocks the well"),
            Self::SpoilsSlot => write!(f, "spoils the T-spin slot"),
            Self::MissedSlot => write!(f, "a T-spin could be set up"),
            Self::BreaksBackToBack => write!(f, "breaks the back-to-back chain"),
            Self::MissedLines(lines) => write!(f, "{} could be cleared", spelled(lines, "line")),
            Self::BuriesHole => write!(f, "stacks over the next hole to dig"),
            Self::Higher(rows) => write!(f, "leaves the stack {} higher", spelled(rows, "row")),
            Self::MakesPit => write!(f, "makes a pit that only an I can fill"),
            Self::Rougher => write!(f, "leaves a rougher surface"),
            Self::SpendsT => write!(f, "spends a T that could be kept for a spin"),
            Self::WorseFit => write!(f, "the pieces to come fit worse after it"),
        }
    }
}

/// Such as "a hole", "two holes" or "7 holes".
fn spelled(count: u32, noun: &str) -> String {
    match ["no", "a", "two", "three", "four", "five", "six"].get(count as usize) {
        Some(&"a") => format!("a {noun}"),
        Some(word) => format!("{word} {noun}s"),
        None => format!("{count} {noun}s"),
    }
}
