//! The words of the game that a new player does not know, and what they mean.

use crate::game::{Clear, Spin};
use crate::names::named;

named! {
    /// A word that is explained the first time it shows, and in help. The profile stores its name.
    pub enum Term {
        Finesse = "finesse",
        LongPress = "long ←",
        Flip = "flip",
        Quad = "quad",
        TSpin = "T-spin",
        BackToBack = "back-to-back",
        Combo = "combo",
        PerfectClear = "perfect clear",
        Attack = "attack",
        Garbage = "garbage",
        Crusher = "crusher",
        Par = "par",
        Fumen = "fumen",
    }
}

impl Term {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Finesse => "placing a piece with the fewest keys",
            Self::LongPress => "keep the key down until the piece stops",
            Self::Flip => "a half turn, with one key",
            Self::Quad => "four lines at once",
            Self::TSpin => "a T turned into a tight gap; it scores more",
            Self::BackToBack => "a quad or T-spin, when your last clear was one too",
            Self::Combo => "a line cleared with each piece in a row",
            Self::PerfectClear => "a clear that empties the well",
            Self::Attack => "the rows that your clears send to an opponent",
            Self::Garbage => "grey rows with a hole, which rise from below",
            Self::Crusher => "it eats a block of its colour that lies under it",
            Self::Par => "the fewest turns known to solve a Tumble board",
            Self::Fumen => "a line of text that other tools open as a board",
        }
    }

    /// The words that a clear is announced with.
    pub fn of_clear(clear: Clear) -> impl Iterator<Item = Self> {
        [
            (Self::Quad, clear.lines == 4),
            (Self::TSpin, clear.spin != Spin::None),
            (Self::BackToBack, clear.back_to_back),
            (Self::Combo, clear.combo > 0),
            (Self::PerfectClear, clear.perfect),
        ]
        .into_iter()
        .filter_map(|(term, is_shown)| is_shown.then_some(term))
    }
}
