//! Measures one player over their latest stored games: the user, or a rival.

use super::Archive;
use super::exercises::RECENT_PIECES;
use crate::cancel::CancelToken;
use crate::coach::Review;
use crate::coach::live::Baseline;
use crate::coach::opener::Repertoire;
use crate::coach::summary::GamesSummary;
use crate::formats::text::{counted, plain};
use crate::formats::time::Timestamp;
use crate::formats::training::Training;
use crate::names::did_you_mean;
use crate::records::practice::{Change, Form, Subject};
use crate::records::session::is_worth_replaying;
use crate::records::{ChosenGames, Filter, Player, Record, Selection};
use crate::timing::Figures;
use crate::versus::{Partner, Rates};

impl Archive {
    /// How the user stands in the games that count.
    pub fn form(&self, training: &Training, now: Timestamp, cancel: &CancelToken) -> Form {
        let listing = self.list_while_playing(&[], cancel);
        let selection = listing.select(&|_| true, &Filter::default());
        let (chosen, reviews) = self.load_reviewed(selection.clone(), cancel);
        let summary = GamesSummary::new(&chosen.with_reviews(&reviews));
        let mut trained: Vec<_> = training.since.iter().collect();
        trained.sort_by_key(|&(_, since)| *since);
        let mut changes: Vec<Change> = Vec::new();
        for (name, &since) in trained {
            let is_new = |subject: &Subject| changes.iter().all(|known| known.subject != *subject);
            // A game with a date in the future is neither before nor after.
            let parts =
                [(Timestamp(0), since), (since, now)].map(|(from, to)| selection.between(from, to));
            if let Some(subject) = Subject::from_name(name, &summary).filter(is_new)
                && parts[1].games().next().is_some()
            {
                let parts = parts.map(|part| self.load_reviewed(part, cancel));
                let [before, after] = parts
                    .each_ref()
                    .map(|(chosen, reviews)| chosen.with_reviews(reviews));
                changes.extend(Change::new(subject, [&before, &after]));
            }
        }
        let has_past_game = selection.games().any(|game| game.header.started <= now);
        let latest_first = chosen.games.iter().rev().map(|one| &one.game);
        Form {
            summary,
            has_past_game,
            baseline: baseline(&chosen),
            lost_games: latest_first
                .filter(|game| is_worth_replaying(game))
                .cloned()
                .collect(),
            next_bot: listing.ladder().next_level(),
            games: (!chosen.games.is_empty()).then(|| match selection.games().count() {
                all if all == chosen.games.len() => chosen.description,
                _ => format!(
                    "the latest {} of {}",
                    counted(chosen.games.len() as u64, "game"),
                    chosen.description
                ),
            }),
            changes,
            needs_own_name: listing.needs_own_name(),
            fault: listing.first_fault(),
        }
    }

    /// How the user plays in the games that count. It needs no review.
    pub fn baseline(&self, cancel: &CancelToken) -> Result<Baseline, String> {
        let listing = self.list_while_playing(&[], cancel);
        if let Some(fault) = &listing.folder_fault {
            return Err(fault.clone());
        }
        let selection = listing.select(&|_| true, &Filter::default());
        Ok(baseline(&self.load_recent(selection, cancel)))
    }

    /// The error lists the names that there are.
    pub fn rival(&self, name: &str, cancel: &CancelToken) -> Result<Partner, String> {
        let listing = self.list_while_playing(&[], cancel);
        let rival = Player::named(name, &[&listing.records]);
        let is_theirs = |record: &Record| record.is_round() && rival.played(record);
        let selection = Selection::new(
            &listing.records,
            &is_theirs,
            &Filter::default(),
            &listing.time_zone,
        );
        let games = self.load(selection.or_fragments(), cancel).games;
        let mut figures = Figures::default();
        for game in &games {
            figures.add(game.facts.figures);
        }
        if let Some(game) = games.last().filter(|_| figures.totals.time > 0) {
            return Ok(Partner::like_player(
                game.game.player(),
                Rates::from_figures(&figures),
                Repertoire::from_rounds(games.iter().map(|game| game.facts.opening)),
            ));
        }
        let rivals = listing.rivals();
        let advice = match listing.folder_fault {
            Some(fault) => fault,
            None if rivals.is_empty() => "you can add your matches with `tetroid import`".into(),
            None => did_you_mean(name, rivals.iter().map(String::as_str)),
        };
        Err(plain(&format!(
            "no imported match has a player called \"{name}\"; {advice}"
        )))
    }

    /// The latest games of a selection, as many as can be reviewed in a few seconds.
    fn load_recent(&self, selection: Selection, cancel: &CancelToken) -> ChosenGames {
        let mut chosen = self.load(selection, cancel);
        let mut pieces = 0;
        let too_old = chosen.games.iter().rposition(|one| {
            pieces += one.game.history.pieces();
            pieces >= RECENT_PIECES
        });
        chosen.games.drain(..too_old.unwrap_or(0));
        chosen
    }

    fn load_reviewed(
        &self,
        selection: Selection,
        cancel: &CancelToken,
    ) -> (ChosenGames, Vec<Review>) {
        let chosen = self.load_recent(selection, cancel);
        let reviews = chosen
            .games
            .iter()
            .map(|one| self.reviewed(&one.game, cancel));
        let reviews = reviews.map(Option::unwrap_or_default).collect();
        (chosen, reviews)
    }

    /// Replays the latest games of a selection from the stored ones.
    fn load(&self, selection: Selection, cancel: &CancelToken) -> ChosenGames {
        let open = |place| self.open(&selection.record(place).path);
        ChosenGames::load(selection.clone(), &open, cancel)
    }
}

fn baseline(chosen: &ChosenGames) -> Baseline {
    let games = (chosen.games.iter()).map(|one| (&*one.game.history, one.record.is_round()));
    Baseline::new(&games.collect::<Vec<_>>())
}
