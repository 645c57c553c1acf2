//! A player's own cases of one habit, from many games, shown one at a time in the review.

use std::rc::Rc;

use super::{ReviewJob, ReviewScreen};
use crate::app::Context;
use crate::app::screens::{Drill, DrillSource};
use crate::coach::Habit;
use crate::coach::summary::{HabitCount, Occurrence};

/// The cases of a habit, the costliest first. It is cheap to clone.
#[derive(Clone)]
pub struct Gallery {
    pub habit: Habit,
    pub cases: Rc<[Occurrence]>,
    /// The index in `cases` of the one that is shown.
    pub index: usize,
    jobs: Rc<[ReviewJob]>,
}

impl Gallery {
    /// `jobs` are the reviews that the habit was counted in.
    pub fn new(count: &HabitCount, jobs: &[ReviewJob]) -> Self {
        Self {
            habit: count.habit,
            cases: count.cases.as_slice().into(),
            index: 0,
            jobs: jobs.iter().map(ReviewJob::fork).collect(),
        }
    }

    /// The review of the case on show.
    pub fn review(self, context: &mut Context) -> ReviewScreen {
        let case = self.cases[self.index];
        let mut screen =
            ReviewScreen::from_job(self.jobs[case.game].fork(), context).at(case.piece);
        screen.gallery = Some(self);
        screen
    }

    /// Starts the habit's drill, with exercises from these games.
    pub fn drill(&self, context: &mut Context) {
        let games = self
            .jobs
            .iter()
            .rev()
            .map(|job| (job.game.clone(), job.review.clone()));
        let (source, seed) = (DrillSource::Report(games.collect()), context.fresh_seed());
        let drill = Drill::with_options(source, self.habit, None, seed, context);
        context.push(drill);
    }
}
