//! One player's games, their reviews as they come, and the summary of those so far.

use crate::app::Context;
use crate::app::screens::review::ReviewJob;
use crate::coach::summary::{GamesSummary, HabitCount};
use crate::records::report::Report;
use crate::records::{ChosenGame, ChosenGames, story};

/// What the report shows about one player.
pub struct Sheet {
    pub chosen: ChosenGames,
    /// One for each game. They run one after another.
    pub jobs: Vec<ReviewJob>,
    /// `None` if no game is a round of a match.
    pub report: Option<Report>,
    /// It has no habits until every game is reviewed, so that the advice does not flicker.
    pub summary: GamesSummary,
    pub story: Vec<(&'static str, String)>,
}

impl Sheet {
    pub fn new(chosen: ChosenGames) -> Self {
        let job = |game: &ChosenGame| ReviewJob::new(game.game.clone());
        let mut sheet = Self {
            jobs: chosen.games.iter().map(job).collect(),
            report: Report::new(&chosen.games),
            chosen,
            summary: GamesSummary::default(),
            story: Vec::new(),
        };
        sheet.sum_up();
        sheet
    }

    /// The costliest habits.
    pub fn habits(&self) -> &[HabitCount] {
        self.summary.listed_habits()
    }

    pub fn is_done(&self) -> bool {
        self.jobs.iter().all(ReviewJob::is_done)
    }

    pub fn update(&mut self, context: &mut Context) {
        let was_done = self.is_done();
        for job in &mut self.jobs {
            job.update(context);
            if !job.is_done() {
                return;
            }
        }
        if !was_done {
            self.sum_up();
        }
    }

    fn sum_up(&mut self) {
        let games = self
            .chosen
            .with_reviews(self.jobs.iter().map(|job| &job.review));
        self.summary = GamesSummary::new(&games);
        self.story = story::paragraphs(&self.chosen, self.report.as_ref(), &games, &self.summary);
        // The explanation of a match may yet turn out to be a habit.
        let is_done = self.is_done();
        self.story.retain(|(label, _)| is_done || *label != "Match");
    }
}
