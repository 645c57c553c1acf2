//! Measures how the user plays in their latest games, for training and for the live drills.

use std::collections::HashMap;
use std::path::PathBuf;

use super::Archive;
use super::studied::{studied_part, studied_pieces};
use crate::cancel::CancelToken;
use crate::coach::Review;
use crate::coach::live::Baseline;
use crate::coach::summary::{GameFacts, GamesSummary, ReviewedGame};
use crate::formats::time::Timestamp;
use crate::formats::training::Training;
use crate::records::practice::{Assessment, SkillChange, TrainedSkill};
use crate::records::session::is_worth_replaying;
use crate::records::{Filter, Listing, LoadedGame, Player, Record, Selection};

/// The most changes that are worked out, which is as many as the screen shows.
const MAX_CHANGES: usize = 3;
/// Progress is reported each time that this many more pieces have been reviewed.
const PROGRESS_STEP: usize = 25;

/// What the coach makes of each game, by its path, so that no game is read twice.
type Findings = HashMap<PathBuf, (GameFacts, Review)>;

impl Archive {
    /// Works out how the user stands in the games that count. While it has to review any, it tells
    /// `progress` what percentage of their pieces is done.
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
        let games = self.load_all(&recent, cancel);

        let all_pieces: usize = games.iter().map(|(_, game)| studied_pieces(game)).sum();
        let (mut findings, mut earlier_pieces) = (Findings::new(), 0);
        for (record, game) in &games {
            let report = |done: usize| {
                if done % PROGRESS_STEP == 1 {
                    progress(100 * (earlier_pieces + done) / all_pieces);
                }
            };
            findings.extend(self.examine(record, game, cancel, &report));
            earlier_pieces += studied_pieces(game);
        }

        let latest_first = games.iter().rev().map(|(_, game)| game);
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
            if assessment.changes.len() < MAX_CHANGES && after.games().next().is_some() {
                let change =
                    self.change(skill, since, &listing.user, &after, &mut findings, cancel);
                assessment.changes.extend(change);
            }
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
        Ok(baseline(&self.load_all(&recent, cancel)))
    }

    /// Compares the games `after` training began with the last ones of the same kind before it.
    fn change(
        &self,
        skill: TrainedSkill,
        since: Timestamp,
        user: &Player,
        after: &Selection,
        findings: &mut Findings,
        cancel: &CancelToken,
    ) -> Option<SkillChange> {
        // The earlier games alone may not show who the user is, if they have been renamed since.
        let earlier = Listing {
            user: user.clone(),
            ..self.list_latest(Some(since), &|_| true, cancel)
        };
        let filter = Filter {
            scope: Some(after.scope()),
            ..Filter::default()
        };
        let before = earlier.select(&|_| true, &filter);
        let before = before.between(Timestamp(0), since).recent();
        for record in before.games().chain(after.games()) {
            if !findings.contains_key(&record.path)
                && !cancel.is_cancelled()
                && let Some(game) = self.load(record)
            {
                findings.extend(self.examine(record, &game, cancel, &|_| {}));
            }
        }
        let [before, after] = [&before, after].map(|games| reviewed_games(games, findings));
        SkillChange::new(skill, [&before, &after])
    }

    fn load_all<'a>(
        &self,
        selection: &Selection<'a>,
        cancel: &CancelToken,
    ) -> Vec<(&'a Record, LoadedGame)> {
        (selection.games())
            .take_while(|_| !cancel.is_cancelled())
            .filter_map(|record| Some((record, self.load(record)?)))
            .collect()
    }

    /// Makes a game's entry in the [`Findings`].
    fn examine(
        &self,
        record: &Record,
        game: &LoadedGame,
        cancel: &CancelToken,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Option<(PathBuf, (GameFacts, Review))> {
        let review = self.review_part(game, cancel, progress)?;
        let facts = GameFacts::new(&studied_part(game), record.summary.status, None);
        Some((record.path.clone(), (facts, review)))
    }
}

fn reviewed_games<'a>(selection: &Selection, findings: &'a Findings) -> Vec<ReviewedGame<'a>> {
    (selection.games())
        .filter_map(|record| findings.get(&record.path))
        .map(|(facts, review)| ReviewedGame { facts, review })
        .collect()
}

fn baseline(games: &[(&Record, LoadedGame)]) -> Baseline {
    let parts: Vec<_> = games.iter().map(|(_, game)| studied_part(game)).collect();
    let games = parts.iter().zip(games);
    let games = games.map(|(part, (record, _))| (&**part, record.is_round()));
    Baseline::new(&games.collect::<Vec<_>>())
}
