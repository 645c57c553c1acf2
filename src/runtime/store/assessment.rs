//! Measures how the user plays in their latest games, for training and for the live drills.

use std::collections::HashMap;
use std::path::PathBuf;

use super::Archive;
use super::studied::StudiedGame;
use crate::cancel::CancelToken;
use crate::coach::Review;
use crate::coach::live::Baseline;
use crate::coach::summary::{GameFacts, GamesSummary, ReviewedGame};
use crate::formats::time::Timestamp;
use crate::formats::training::Training;
use crate::records::practice::{Assessment, SkillChange, TrainedSkill};
use crate::records::session::is_worth_replaying;
use crate::records::{Filter, Listing, Record, Scope, Selection};

/// The most changes that are worked out, which is as many as the screen shows.
const MAX_CHANGES: usize = 3;
/// Progress is reported each time that this many more pieces have been reviewed.
const PROGRESS_STEP: usize = 25;

/// What the coach makes of each game, by its path, so that no game is read twice.
type Findings = HashMap<PathBuf, (GameFacts, Review)>;

impl Archive {
    /// Works out how the user stands in the games that count. While it has to review any, it tells
    /// `progress` what percentage of their pieces is done. That starts again from 0 if it also has
    /// to review the games from before a skill was trained.
    pub fn assess(
        &self,
        training: &Training,
        now: Timestamp,
        cancel: &CancelToken,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Assessment {
        let listing = self.list_latest(None, &|_| true, cancel);
        let selection = listing.select(&|_| true, &Filter::default());
        let recent = selection.clone().recent();
        let games = self.load_all(recent.games(), cancel);
        let mut findings = self.examine(&games, cancel, progress);

        let latest_first = games.iter().rev().map(|(_, studied)| &studied.game);
        let is_whole = recent.games().count() == selection.games().count();
        let mut assessment = Assessment {
            summary: GamesSummary::new(&reviewed_games(&recent, &findings)),
            games: (!games.is_empty()).then(|| match is_whole {
                true => recent.description(),
                false => format!("your latest {}", recent.description()),
            }),
            has_past_game: selection.games().any(|game| game.header.started <= now),
            baseline: baseline(&games),
            lost_games: (latest_first
                .filter(|game| is_worth_replaying(game))
                .cloned())
            .collect(),
            next_bot: listing.ladder().next_level(),
            changes: Vec::new(),
            needs_own_name: listing.needs_own_name(),
            fault: listing.first_fault(),
        };
        for (skill, since) in TrainedSkill::trained(training, &assessment.summary) {
            // A game with a date in the future is neither before nor after.
            let after = selection.between(since, now).recent();
            if assessment.changes.len() == MAX_CHANGES || after.games().next().is_none() {
                continue;
            }
            // If the user has been renamed, the earlier games alone may not show who they are.
            let earlier = Listing {
                user: listing.user.clone(),
                ..self.list_latest(Some(since), &|_| true, cancel)
            };
            let before = last_games_before(since, &earlier, after.scope());
            let unread = (before.games().chain(after.games()))
                .filter(|record| !findings.contains_key(&record.path));
            let unread = self.load_all(unread, cancel);
            findings.extend(self.examine(&unread, cancel, progress));
            let [before, after] = [&before, &after].map(|games| reviewed_games(games, &findings));
            let change = SkillChange::new(skill, [&before, &after]);
            assessment.changes.extend(change);
        }
        assessment
    }

    /// Measures how the user plays in the games that count. It needs no review.
    pub fn baseline(&self, cancel: &CancelToken) -> Result<Baseline, String> {
        let listing = self.list_latest(None, &|_| true, cancel);
        if let Some(fault) = &listing.folder_fault {
            return Err(fault.clone());
        }
        let recent = listing.select(&|_| true, &Filter::default()).recent();
        Ok(baseline(&self.load_all(recent.games(), cancel)))
    }

    fn load_all<'a>(
        &self,
        records: impl Iterator<Item = &'a Record>,
        cancel: &CancelToken,
    ) -> Vec<(&'a Record, StudiedGame)> {
        records
            .take_while(|_| !cancel.is_cancelled())
            .filter_map(|record| Some((record, self.load_for_study(record)?)))
            .collect()
    }

    /// Reviews the games, and tells `progress` what percentage of their pieces is done.
    fn examine(
        &self,
        games: &[(&Record, StudiedGame)],
        cancel: &CancelToken,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Findings {
        let all_pieces: usize = games.iter().map(|(_, game)| game.part.pieces()).sum();
        let (mut findings, mut earlier_pieces) = (Findings::new(), 0);
        for (record, game) in games {
            let report = |done: usize| {
                if done % PROGRESS_STEP == 1 {
                    progress(100 * (earlier_pieces + done) / all_pieces);
                }
            };
            if let Some(review) = self.review_part(game, cancel, &report) {
                let facts = GameFacts::new(&game.part, record.summary.status, None);
                findings.insert(record.path.clone(), (facts, review));
            }
            earlier_pieces += game.part.pieces();
        }
        findings
    }
}

/// Selects the user's last games of one kind from before training began at `since`.
fn last_games_before(since: Timestamp, listing: &Listing, scope: Scope) -> Selection<'_> {
    let filter = Filter {
        scope: Some(scope),
        ..Filter::default()
    };
    let selection = listing.select(&|_| true, &filter);
    selection.between(Timestamp(0), since).recent()
}

fn reviewed_games<'a>(selection: &Selection, findings: &'a Findings) -> Vec<ReviewedGame<'a>> {
    (selection.games())
        .filter_map(|record| findings.get(&record.path))
        .map(|(facts, review)| ReviewedGame { facts, review })
        .collect()
}

fn baseline(games: &[(&Record, StudiedGame)]) -> Baseline {
    let parts = (games.iter()).map(|(record, game)| (&*game.part, record.is_round()));
    Baseline::new(&parts.collect::<Vec<_>>())
}
