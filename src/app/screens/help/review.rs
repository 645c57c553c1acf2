//! What help says about reviews and summaries.

use super::Topic;
use super::rows::{ANALYSE, Keys, Row, fixed};
use crate::app::glossary::Term;

impl Topic {
    pub(super) fn review() -> Self {
        let rows = [
            fixed("Tab 1-3", "costliest moments"),
            fixed("Space ]", "step both lines"),
            fixed("[", "step them back"),
            fixed("O", "where the opener was left"),
            Row::Key(Keys::UpDown, "go to a mistake"),
            Row::Key(Keys::LeftRight, "go a piece"),
            fixed("PgUp PgDn", "go ten pieces"),
            fixed("Home End", "first, last piece"),
            fixed("Enter T", "take over"),
            ANALYSE,
        ];
        let terms = [
            Term::Finesse,
            Term::Attack,
            Term::Garbage,
            Term::Opener,
            Term::Quad,
            Term::TSpin,
        ];
        Self::new("Review", rows, &terms)
    }

    pub(super) fn summary() -> Self {
        let rows = [
            Row::Key(Keys::UpDown, "choose a row"),
            fixed("Enter", "its review or drill"),
            fixed("1 2", "drill a habit"),
            fixed("Tab", "the next player"),
        ];
        let terms = [
            Term::Attack,
            Term::Garbage,
            Term::Spike,
            Term::TopOut,
            Term::Opener,
        ];
        Self::new("Summary", rows, &terms)
    }
}
