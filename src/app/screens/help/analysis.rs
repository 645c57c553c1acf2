//! What help says about the analysis board.

use super::Topic;
use super::rows::{Keys, Row, bound, fixed, piece_rows};
use crate::app::glossary::Term;
use crate::app::input::{Action, SpareKey};
use crate::game::Rules;

impl Topic {
    pub(super) fn analysis() -> Self {
        let spare = |key, meaning| Row::Key(Keys::Spare(key), meaning);
        let mut rows = vec![
            bound(Action::Hint, "the engine's lines"),
            fixed("1-5", "outline a move"),
            spare(SpareKey::Paint, "paint cells"),
            spare(SpareKey::Pieces, "queue, hold, combo"),
            fixed("[ ]", "turn the page"),
            bound(Action::Rewind, "rewind a move"),
            spare(SpareKey::Forward, "forward again"),
            spare(SpareKey::Branch, "other branch"),
            bound(Action::Restart, "back to the start"),
            spare(SpareKey::PlayOn, "play on from here"),
            spare(SpareKey::Copy, "copy as a fumen"),
            spare(SpareKey::CopyMoves, "copy your moves"),
            fixed("paste", "open a fumen"),
            Row::Heading("IN A LINE"),
            Row::Key(Keys::UpDown, "choose a move"),
            Row::Key(Keys::LeftRight, "step a piece"),
            fixed("Enter", "play it this far"),
            Row::Heading("PAINTING"),
            fixed("Space click", "paint, erase"),
            fixed("Tab 1-8", "choose a colour"),
            fixed("Enter", "fill, erase a row"),
            fixed("Del", "clear the board"),
            Row::Heading("YOUR OWN MOVES"),
        ];
        rows.extend(piece_rows(&Rules::MODERN));
        let terms = [Term::Fumen, Term::PerfectClear, Term::BackToBack];
        Self::new("Analysis board", rows, &terms)
    }
}
