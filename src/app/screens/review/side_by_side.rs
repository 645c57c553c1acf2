//! The player's line and the one that it is held against, stepped through together.

use crate::coach::{Lines, Moment, PieceReview, Step};
use crate::engine::Placement;
use crate::timing::History;

/// Whose line is shown beside the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adviser {
    Coach,
    /// The book of openers.
    Book,
    /// That of an exercise.
    Solution,
}

/// What two boards show of one move, or of one exercise.
pub struct SideBySide {
    /// It is empty only if the game has no such piece.
    pub own: Vec<Step>,
    /// If not, its later moves are the best that the coach finds.
    pub was_played: bool,
    /// It is empty if there is no other move to show.
    pub advised: Vec<Step>,
    pub adviser: Adviser,
    /// The step on show, from 0. The one after the last shows how the lines end.
    pub step: usize,
}

impl SideBySide {
    /// A criticised move has two whole lines. Any other has itself, and the coach's if it differs.
    pub fn with_coach(history: &History, piece: usize, reviewed: Option<&PieceReview>) -> Self {
        if let Some(lines) = reviewed.and_then(|reviewed| reviewed.lines(history)) {
            let Lines {
                own,
                was_played,
                coach,
            } = lines;
            return Self {
                own,
                was_played,
                advised: coach,
                adviser: Adviser::Coach,
                step: 0,
            };
        }
        let best = reviewed
            .map(|reviewed| &reviewed.judgement)
            .filter(|judgement| judgement.best != judgement.played)
            .map(|judgement| judgement.best);
        Self::of_one_move(history, piece, best, Adviser::Coach)
    }

    pub fn with_book(history: &History, piece: usize, book_move: Placement) -> Self {
        Self::of_one_move(history, piece, Some(book_move), Adviser::Book)
    }

    fn of_one_move(
        history: &History,
        piece: usize,
        advice: Option<Placement>,
        adviser: Adviser,
    ) -> Self {
        let own = Moment::steps(history, piece, 1);
        let advised = match own.first() {
            Some(played) => Step::along(advice.as_slice(), &played.before),
            None => Vec::new(),
        };
        Self {
            own,
            was_played: true,
            advised,
            adviser,
            step: 0,
        }
    }

    /// The number of pieces in the longer line.
    pub fn steps(&self) -> usize {
        self.own.len().max(self.advised.len())
    }

    /// Whether the boards show how the lines end.
    pub fn is_at_end(&self) -> bool {
        self.step == self.steps()
    }

    pub fn step_back(&mut self) {
        self.step = self.step.saturating_sub(1);
    }

    pub fn step_on(&mut self) {
        self.step = self.steps().min(self.step + 1);
    }

    /// Steps on, and from the end back to the start.
    pub fn step_round(&mut self) {
        self.step = (self.step + 1) % (self.steps() + 1);
    }
}
