//! One player's games, their reviews as they come, and the summary of those so far.

use crate::app::Context;
use crate::app::screens::review::ReviewJob;
use crate::coach::diagnosis::{Diagnosis, Example, Standing};
use crate::coach::summary::{GamesSummary, ReviewedGame};
use crate::records::report::Report;
use crate::records::{ChosenGame, ChosenGames};
use crate::task::Task;

/// What the report shows of one player.
pub struct Sheet {
    pub chosen: ChosenGames,
    /// One for each game. They run one after another.
    pub jobs: Vec<ReviewJob>,
    /// `None` if no game is a round of a match.
    pub report: Option<Report>,
    pub summary: GamesSummary,
    /// `None` until it has been worked out.
    pub diagnosis: Option<Diagnosis>,
    diagnosing: Option<Task<Diagnosis>>,
    /// Of the focus, once every game is reviewed.
    pub examples: Vec<Example>,
}

impl Sheet {
    pub fn new(chosen: ChosenGames, context: &mut Context) -> Self {
        let games = chosen.games.clone();
        let job = |game: &ChosenGame| ReviewJob::new(game.game.clone());
        let mut sheet = Self {
            jobs: chosen.games.iter().map(job).collect(),
            report: Report::of(&chosen.games),
            chosen,
            summary: GamesSummary::default(),
            diagnosis: None,
            diagnosing: Some(context.compute(move |cancel| ChosenGame::diagnose(&games, cancel))),
            examples: Vec::new(),
        };
        sheet.sum_up();
        sheet
    }

    pub fn game(&self, index: usize) -> ReviewedGame<'_> {
        ReviewedGame {
            facts: &self.chosen.games[index].facts,
            review: &self.jobs[index].review,
        }
    }

    /// The costliest gap first.
    pub fn skills(&self) -> &[Standing] {
        self.diagnosis
            .as_ref()
            .map_or(&[], |diagnosis| &diagnosis.skills)
    }

    pub fn is_done(&self) -> bool {
        self.jobs.iter().all(ReviewJob::is_done)
    }

    /// The number of pieces that have been reviewed.
    pub fn reviewed(&self) -> usize {
        self.jobs.iter().map(|job| job.review.done()).sum()
    }

    pub fn update(&mut self, context: &mut Context) {
        let before = self.reviewed();
        for job in &mut self.jobs {
            job.update(context);
            if !job.is_done() {
                break;
            }
        }
        let diagnosis = Task::finish(&mut self.diagnosing);
        if self.reviewed() > before || diagnosis.is_some() {
            self.diagnosis = diagnosis.or(self.diagnosis.take());
            self.sum_up();
        }
    }

    fn sum_up(&mut self) {
        let games: Vec<_> = (0..self.jobs.len()).map(|index| self.game(index)).collect();
        self.summary = GamesSummary::of(&games);
        if let Some(diagnosis) = self.diagnosis.as_ref().filter(|_| self.is_done()) {
            let games = self
                .jobs
                .iter()
                .map(|job| (job.game.setup.mode, &*job.game.history, &job.review));
            self.examples = diagnosis.examples(games);
        }
    }
}
