//! The pages of a fumen, each of which keeps the moves that were tried on it.

use std::collections::HashMap;
use std::mem;

use super::{Position, Tree};
use crate::formats::fumen::Page;
use crate::game::Setup;

/// A fumen's pages, and which is open. There are none if the position came from no fumen.
pub struct Pages {
    pub all: Vec<Page>,
    /// The page on show, counted from 0.
    pub index: usize,
    /// The rules for every page, and the pieces for one that has no quiz.
    base: Position,
    /// The trees of the other pages that have been open.
    trees: HashMap<usize, Tree>,
}

impl Pages {
    /// `start` is the position on the open page.
    pub(super) fn new(all: Vec<Page>, index: usize, start: &Position) -> Self {
        let mut base = start.clone();
        if all.get(index).is_some_and(|page| page.quiz().is_some()) {
            base.setup.queue.clear();
            base.setup.held = None;
            base.given = None;
        }
        Self {
            index: index.min(all.len().saturating_sub(1)),
            all,
            base,
            trees: HashMap::new(),
        }
    }

    pub fn open(&self) -> Option<&Page> {
        self.all.get(self.index)
    }

    /// Says so if the only page has a piece, since it is drawn but is no part of the board.
    pub(super) fn note(&self) -> Option<String> {
        let [Page { piece, .. }] = &self.all[..] else {
            return None;
        };
        piece.map(|piece| {
            format!(
                "the {} on this page is shown, but has not been placed",
                piece.kind.letter()
            )
        })
    }

    /// Whether something was tried on a page that is not open.
    pub(super) fn have_moves(&self) -> bool {
        self.trees.values().any(|tree| !tree.is_bare())
    }

    /// Turns `by` pages, and swaps `tree` for the new page's. Returns whether that page exists.
    pub(super) fn turn(&mut self, by: isize, tree: &mut Tree) -> bool {
        let Some(index) = self.index.checked_add_signed(by) else {
            return false;
        };
        let Some(page) = self.all.get(index) else {
            return false;
        };
        let next = match self.trees.remove(&index) {
            Some(tree) => tree,
            None => Tree::new(position_on(page, self.base.setup.clone(), self.base.given)),
        };
        self.trees.insert(self.index, mem::replace(tree, next));
        self.index = index;
        true
    }
}

/// The page's board, with its quiz's pieces if it has one, and all else as in `setup`.
pub(super) fn position_on(page: &Page, mut setup: Setup, mut given: Option<usize>) -> Position {
    setup.board = page.board.clone();
    if let Some(quiz) = page.quiz() {
        given = Some(quiz.queue.len()).filter(|&given| given > 0);
        setup.held = quiz.held.filter(|_| setup.rules().hold);
        setup.queue = quiz.queue;
    }
    Position::new(setup, given)
}
