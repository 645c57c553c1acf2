//! One player's games, their reviews as they come, and the summary of those so far.

use crate::app::Context;
use crate::app::screens::review::ReviewJob;
use crate::coach::summary::{GamesSummary, HabitCount};
use crate::records::report::MatchReport;
use crate::records::{ReportGame, ReportGames, report_text};

/// What the report shows about one player.
pub struct PlayerReport {
    pub chosen: ReportGames,
    /// The review of each game. They run one after another.
    pub jobs: Vec<ReviewJob>,
    /// `None` if no game is a round of a match.
    pub match_report: Option<MatchReport>,
    /// The summary has no habits until every game is reviewed, so that the advice doesn't flicker.
    pub summary: GamesSummary,
    pub paragraphs: Vec<(&'static str, String)>,
}

impl PlayerReport {
    pub fn new(chosen: ReportGames) -> Self {
        let job = |game: &ReportGame| ReviewJob::new(game.game.clone());
        let mut report = Self {
            jobs: chosen.games.iter().map(job).collect(),
            match_report: MatchReport::new(&chosen.games),
            chosen,
            summary: GamesSummary::default(),
            paragraphs: Vec::new(),
        };
        report.sum_up();
        report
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
        self.paragraphs = report_text::paragraphs(
            &self.chosen,
            self.match_report.as_ref(),
            &games,
            &self.summary,
        );
        // The explanation of a match may change to a habit, so it is hidden until the reviews are
        // done.
        let is_done = self.is_done();
        self.paragraphs
            .retain(|(label, _)| is_done || *label != "Match");
    }
}
