//! One try at an exercise, with or without its solution on show.

use crate::app::Context;
use crate::app::glossary::Term;
use crate::coach::drill::{Exercise, Verdict};
use crate::engine::{Placement, Press, Route};
use crate::game::Event;
use crate::timing::{GameSession, Millis};

/// One try at an exercise.
pub struct Attempt {
    pub exercise: Exercise,
    pub session: GameSession,
    /// `None` while the attempt goes on.
    pub verdict: Option<Verdict>,
    pub(super) shows_solution: bool,
}

impl Attempt {
    pub(super) fn new(exercise: Exercise, now: Millis) -> Self {
        let mut session = GameSession::new(exercise.start.clone());
        session.start(now);
        Self {
            exercise,
            session,
            verdict: None,
            shows_solution: false,
        }
    }

    pub(super) fn restart(&mut self, now: Millis) {
        *self = Self {
            shows_solution: self.shows_solution,
            ..Self::new(self.exercise.clone(), now)
        };
    }

    /// The solution's next placement, if it was asked for.
    pub fn next_solution_move(&self) -> Option<Placement> {
        if !self.shows_solution || self.verdict.is_some() {
            return None;
        }
        self.exercise
            .solution
            .get(self.session.history().pieces())
            .copied()
    }

    /// Has the words explained that the solution's keys are given in.
    pub(super) fn explain_solution(&self, context: &mut Context) {
        let Some(placement) = self.next_solution_move() else {
            return;
        };
        let Some(route) = Route::to(placement, self.session.state()) else {
            return;
        };
        for press in route.presses() {
            match press {
                Press::Held(_) => context.explain(Term::LongPress),
                Press::Tap(Event::Flip) => context.explain(Term::Flip),
                Press::Tap(_) => {}
            }
        }
    }
}
