//! How good a move was, by how much it loses against the coach's.

use crate::names::named;

// The least loss of each grade, where 100 is about one row of attack. docs/coach.md has the
// evidence for them.
pub const INACCURACY: i32 = 200;
const MISTAKE: i32 = 500;
const BLUNDER: i32 = 800;
/// No move loses more than this, which is what losing the game costs.
pub const MAX_LOSS: i32 = 3_000;

named! {
    /// How good a move was, from best to worst, in the words of chess analysis.
    #[derive(PartialOrd, Ord)]
    pub enum Grade {
        Best = "best",
        Good = "good",
        Inaccuracy = "inaccuracy",
        Mistake = "mistake",
        Blunder = "blunder",
    }
}

impl Grade {
    pub fn from_loss(loss: i32) -> Self {
        match loss {
            ..=0 => Self::Best,
            1..INACCURACY => Self::Good,
            INACCURACY..MISTAKE => Self::Inaccuracy,
            MISTAKE..BLUNDER => Self::Mistake,
            BLUNDER.. => Self::Blunder,
        }
    }

    /// Whether the move needs no correction.
    pub fn is_sound(self) -> bool {
        self <= Self::Good
    }

    /// Whether the move is a mistake or a blunder.
    pub fn is_mistake_or_blunder(self) -> bool {
        self >= Self::Mistake
    }
}
