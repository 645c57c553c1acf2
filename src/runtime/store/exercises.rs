//! Finds exercises in the player's stored games.

use std::path::Path;

use super::Archive;
use crate::cancel::CancelToken;
use crate::coach::check_reviewable;
use crate::coach::drill::Kind;
use crate::formats::notes::Notes;
use crate::formats::training::{Card, Source};
use crate::game::Status;
use crate::records::practice::{Assignment, Wanted};
use crate::records::{PlayedGame, Record};
use crate::runtime::review;

/// Games further back than this are searched only for blunders, and only if they were reviewed.
const RECENT_GAMES: usize = 40;
/// Blunders that are fewer pieces apart than this would make much the same exercise.
const SAME_MOMENT: u32 = 4;

impl Archive {
    /// Lost games come first, and then those that have given the fewest exercises.
    pub fn find_exercise(&self, wanted: &Wanted, cancel: &CancelToken) -> Option<Assignment> {
        let listing = self.list_while_playing(&[], cancel);
        let is_wanted = |record: &&Record| {
            record.header.game.setup().is_some_and(|setup| {
                let played_under = setup.rules().rule_set;
                check_reviewable(setup).is_ok()
                    && wanted.rules.is_none_or(|rules| rules == played_under)
            })
        };
        // A game that was taken over would give its original's exercises again.
        let is_original = |record: &&Record| !record.is_taken_over();
        let records = listing.own().filter(is_wanted).filter(is_original);
        if wanted.kind == Kind::Mistakes {
            let mut records = records.enumerate().take_while(|_| !cancel.is_cancelled());
            return records
                .find_map(|(age, record)| self.find_blunder(record, age, wanted, cancel));
        }
        let mut records: Vec<_> = records.take(RECENT_GAMES).collect();
        records.sort_by_cached_key(|record| {
            (
                record.summary.status != Status::Lost,
                wanted.uses_of(&record.file()),
            )
        });
        let games = records
            .iter()
            .filter_map(|record| self.played(&record.path));
        wanted.find(games, cancel)
    }

    pub fn set_again(&self, card: &Card, cancel: &CancelToken) -> Option<Assignment> {
        match &card.source {
            Source::Made(recipe) => Assignment::made(card.drill, *recipe, cancel),
            Source::Game { file, piece } => {
                let path = self.games_folder()?.join(Path::new(file).file_name()?);
                Assignment::at(card.drill, &self.played(&path)?, *piece)
            }
        }
    }

    fn played(&self, path: &Path) -> Option<PlayedGame> {
        PlayedGame::of(&self.open(path).ok()?)
    }

    /// One that is not yet mastered. A recent game is reviewed if it needs to be.
    fn find_blunder(
        &self,
        record: &Record,
        age: usize,
        wanted: &Wanted,
        cancel: &CancelToken,
    ) -> Option<Assignment> {
        let Notes {
            mut blunders,
            mastered,
            ..
        } = match &record.notes {
            Some(notes) => notes.clone(),
            None if age < RECENT_GAMES => self.review_and_save(record, cancel)?,
            None => return None,
        };
        blunders.dedup_by(|later, first| later.abs_diff(*first) < SAME_MOMENT);
        blunders.retain(|piece| !mastered.contains(piece));
        blunders.first()?;
        wanted.among(&self.played(&record.path)?, blunders.into_iter())
    }

    fn review_and_save(&self, record: &Record, cancel: &CancelToken) -> Option<Notes> {
        let game = self.played(&record.path)?;
        let review = self
            .kept_review(&game)
            .unwrap_or_else(|| review(&game.history, cancel, |_| {}));
        if cancel.is_cancelled() {
            return None;
        }
        // The drill can go on with notes that could not be saved. Saved ones also say what is
        // mastered.
        let _ = self.keep_review(&game, &review);
        let saved = self.notes(&record.file()).ok().flatten();
        Some(saved.unwrap_or_else(|| review.notes()))
    }
}
