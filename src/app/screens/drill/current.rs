//! One exercise of a drill, with what the drill remembers about it.

use crate::app::Context;
use crate::app::attempt::Attempt;
use crate::app::screens::{Adviser, SideBySide};
use crate::coach::exercise::{Aim, Exercise, Measure};
use crate::coach::{Advice, Habit, Objective};
use crate::formats::training::Card;
use crate::records::practice::Assignment;

/// The exercise that a drill has set, and the player's try at it.
pub struct CurrentExercise {
    pub attempt: Attempt,
    /// How to set it again. An opener has none, since it is dealt afresh each time.
    pub card: Option<Card>,
    /// The habit that it works on, if it comes from one of the coach's findings.
    pub habit: Option<Habit>,
    /// The game and the piece that it comes from, in words.
    pub origin: Option<String>,
    /// After a failure: its line beside the solution, and what it did wrong if that is simple.
    pub comparison: Option<(SideBySide, Option<String>)>,
    /// Whether the exercise is back because it was once missed.
    pub is_due: bool,
    /// Whether no try at it has been judged yet.
    pub(super) is_first: bool,
}

impl CurrentExercise {
    pub(super) fn new(exercise: Exercise, context: &mut Context) -> Self {
        let attempt = Attempt::new(exercise, context);
        attempt.explain_goal(context);
        Self {
            attempt,
            card: None,
            habit: None,
            origin: None,
            comparison: None,
            is_due: false,
            is_first: true,
        }
    }

    pub(super) fn from_assignment(assignment: Assignment, context: &mut Context) -> Self {
        Self {
            card: Some(assignment.card),
            habit: assignment.habit,
            origin: assignment.origin,
            ..Self::new(assignment.exercise, context)
        }
    }

    /// The opener's name, if the exercise is one.
    pub fn opener(&self) -> Option<&'static str> {
        match self.attempt.exercise.goal.aim {
            Aim::Opener(name) => Some(name),
            _ => None,
        }
    }

    pub(super) fn restart(&mut self, context: &Context) {
        self.comparison = None;
        self.attempt.restart(context);
    }

    /// Puts the failed attempt beside the solution.
    pub(super) fn compare(&mut self) {
        let Attempt {
            exercise, session, ..
        } = &self.attempt;
        self.comparison = exercise.compare(session.history()).map(|comparison| {
            let Advice { text, marks } = comparison.advice.unwrap_or_default();
            let boards = SideBySide {
                own: comparison.own,
                was_played: true,
                advised: comparison.solution,
                adviser: Adviser::Solution,
                step: comparison.step,
                marks: (comparison.step, marks),
                objective: match exercise.goal.measure() {
                    Some(Measure::Attack) => Objective::Attack,
                    Some(Measure::Dug) => Objective::Digging,
                    _ => Objective::Lines,
                },
            };
            (boards, Some(text).filter(|text| !text.is_empty()))
        });
    }
}
