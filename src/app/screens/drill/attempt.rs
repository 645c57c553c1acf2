//! One try at an exercise, with or without its solution on show.

use crate::app::Context;
use crate::app::glossary::Term;
use crate::app::screens::{Adviser, SideBySide};
use crate::coach::drill::{Aim, Exercise, Verdict};
use crate::coach::{Advice, Stake};
use crate::engine::{Placement, Press, Route};
use crate::game::Event;
use crate::records::practice::Assignment;
use crate::timing::{GameSession, Millis};

/// One try at an exercise.
pub struct Attempt {
    pub assignment: Assignment,
    pub session: GameSession,
    /// `None` while the attempt goes on.
    pub verdict: Option<Verdict>,
    /// After a failure: its line beside the solution, and what it did wrong if that is simple.
    pub comparison: Option<(SideBySide, Option<String>)>,
    /// Whether the exercise is back because it was once missed.
    pub is_due: bool,
    pub(super) shows_solution: bool,
    /// Whether no try at it has yet been judged.
    pub(super) is_first: bool,
    /// It stays at the time of the verdict.
    pub(super) updated_at: Millis,
}

impl Attempt {
    pub(super) fn new(assignment: Assignment, now: Millis) -> Self {
        let mut session = GameSession::new(assignment.exercise.start.clone());
        session.start(now);
        Self {
            assignment,
            session,
            verdict: None,
            comparison: None,
            is_due: false,
            shows_solution: false,
            is_first: true,
            updated_at: now,
        }
    }

    pub fn exercise(&self) -> &Exercise {
        &self.assignment.exercise
    }

    pub(super) fn restart(&mut self, now: Millis) {
        *self = Self {
            is_due: self.is_due,
            shows_solution: self.shows_solution,
            is_first: self.is_first,
            ..Self::new(self.assignment.clone(), now)
        };
    }

    /// Runs the game up to `now`, and judges it.
    pub(super) fn advance(&mut self, now: Millis) {
        self.updated_at = now;
        self.session.advance(now);
        let history = self.session.history();
        self.verdict = self.exercise().verdict(history);
        if let Some(Err(_)) = self.verdict {
            self.comparison = self.exercise().compare(history).map(|comparison| {
                let Advice { text, marks } = comparison.advice.unwrap_or_default();
                let boards = SideBySide {
                    own: comparison.own,
                    was_played: true,
                    advised: comparison.solution,
                    adviser: Adviser::Solution,
                    step: comparison.step,
                    marks: (comparison.step, marks),
                    stake: match self.exercise().goal.aim {
                        Aim::Send(_) => Stake::Attack,
                        Aim::Dig(_) => Stake::Digging,
                        _ => Stake::Lines,
                    },
                };
                (boards, Some(text).filter(|text| !text.is_empty()))
            });
        }
    }

    /// The solution's next placement, if it was asked for.
    pub fn next_solution_move(&self) -> Option<Placement> {
        if !self.shows_solution || self.verdict.is_some() {
            return None;
        }
        self.exercise()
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
