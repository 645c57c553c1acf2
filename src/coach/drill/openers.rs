//! One try at building an opener.

use crate::coach::opener::{Guide, Lesson, Standing};
use crate::game::Tetromino;
use crate::timing::{GameSession, Millis};

/// A lesson in play.
pub struct OpenerAttempt {
    pub lesson: Lesson,
    pub session: GameSession,
    pub standing: Standing,
    pub shows_outlines: bool,
    /// Whether the next move is on show, as it is until the piece locks.
    pub shows_move: bool,
    /// Whether any move was shown.
    pub was_helped: bool,
    /// Only the first try at a lesson's pieces counts for the success rate.
    pub is_retry: bool,
    /// The pieces placed and the piece in hold when `standing` was worked out.
    judged_at: (usize, Option<Tetromino>),
}

impl OpenerAttempt {
    pub fn new(lesson: Lesson, shows_outlines: bool, now: Millis) -> Self {
        let mut session = GameSession::new(lesson.start.clone());
        session.start(now);
        Self {
            standing: lesson.standing(session.history()),
            lesson,
            session,
            shows_outlines,
            shows_move: false,
            was_helped: false,
            is_retry: false,
            judged_at: (0, None),
        }
    }

    /// Starts again with the same pieces, and with the outlines on show.
    pub fn retry(&mut self, now: Millis) {
        *self = Self {
            is_retry: true,
            ..Self::new(self.lesson.clone(), true, now)
        };
    }

    /// `None` once the attempt is over.
    pub fn guide(&self) -> Option<&Guide> {
        match &self.standing {
            Standing::Building(guide) => Some(guide),
            _ => None,
        }
    }

    pub fn show_move(&mut self) {
        self.shows_move = true;
        self.was_helped = true;
    }

    /// Runs the game up to `now`, and judges any new lock or hold.
    pub fn advance(&mut self, now: Millis) {
        self.session.advance(now);
        let history = self.session.history();
        let reached = (history.pieces(), history.state().held());
        if reached != self.judged_at {
            self.shows_move &= reached.0 == self.judged_at.0;
            self.judged_at = reached;
            self.standing = self.lesson.standing(history);
        }
    }
}
