//! The player's line and a better one, which are stepped through together.

use crate::coach::{Moment, Objective, PieceReview, Step};
use crate::engine::Placement;
use crate::game::Cell;
use crate::records::LoadedGame;

/// Whose line is shown beside the player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adviser {
    Coach,
    /// The book of openers.
    Book,
    /// The solution of an exercise.
    Solution,
}

/// What two boards show of one move, or of one exercise.
pub struct SideBySide {
    /// The player's line. It is empty only if the game has no such piece.
    pub own: Vec<Step>,
    /// Whether the player really played all of `own`. If not, its later moves are the coach's.
    pub was_played: bool,
    /// The adviser's line. It is empty if there is no other move to show.
    pub advised: Vec<Step>,
    pub adviser: Adviser,
    /// The step on show, from 0. The one after the last shows how the lines end.
    pub step: usize,
    /// A step of the player's line, and the cells of its board that the advice is about.
    pub marks: (usize, Vec<Cell>),
    /// What the totals under the boards count.
    pub objective: Objective,
}

impl SideBySide {
    /// For a criticised move, this shows both whole lines. Otherwise it shows just the move, and
    /// the coach's move if that differs.
    pub fn with_coach(game: &LoadedGame, piece: usize, reviewed: Option<&PieceReview>) -> Self {
        let judgement = reviewed.map(|reviewed| &reviewed.judgement);
        let other = judgement.filter(|judgement| judgement.best != judgement.played);
        let best = other.map(|judgement| judgement.best);
        let mut boards = Self::with_move(game, piece, best, Adviser::Coach);
        if let Some(reviewed) = reviewed
            && let Some(lines) = reviewed.lines(&game.history)
        {
            boards.marks.1 = reviewed.advice(&game.history, boards.objective).marks;
            (boards.own, boards.advised) = (lines.own, lines.coach);
            boards.was_played = lines.was_played;
        }
        boards
    }

    /// One of the player's moves, beside the adviser's if there is one.
    pub fn with_move(
        game: &LoadedGame,
        piece: usize,
        advice: Option<Placement>,
        adviser: Adviser,
    ) -> Self {
        let own = Moment::steps(&game.history, piece, 1);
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
            marks: (0, Vec::new()),
            objective: Objective::new(&game.setup),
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

    pub fn step_forward(&mut self) {
        self.step = self.steps().min(self.step + 1);
    }

    /// Steps forward, and wraps round from the end to the start.
    pub fn step_wrapping(&mut self) {
        self.step = (self.step + 1) % (self.steps() + 1);
    }
}
