//! Finds exercises in the player's stored games.

use std::path::Path;

use super::Archive;
use crate::cancel::CancelToken;
use crate::coach::Review;
use crate::coach::drill::Kind;
use crate::formats::notes::Notes;
use crate::formats::summary::Mark;
use crate::formats::training::{Card, Source};
use crate::game::Status;
use crate::records::practice::{Assignment, Wanted};
use crate::records::{Filter, PlayedGame, Record};
use crate::runtime::review;

/// Games further back than this are searched only for blunders, and only if they were reviewed.
const RECENT_GAMES: usize = 40;
/// Training goes by about this many of the latest pieces, since each has to be reviewed once.
pub const RECENT_PIECES: usize = 3_000;
/// Blunders that are fewer pieces apart than this would make much the same exercise.
const SAME_MOMENT: u32 = 4;

impl Archive {
    /// Lost games come first, and then those that have given the fewest exercises.
    pub fn find_exercise(&self, wanted: &Wanted, cancel: &CancelToken) -> Option<Assignment> {
        let listing = self.list_while_playing(&[], cancel);
        let has_wanted_rules = |record: &Record| {
            let played_under = record
                .header
                .game
                .setup()
                .map(|setup| setup.rules().rule_set);
            wanted.rules.is_none_or(|rules| Some(rules) == played_under)
        };
        let selection = listing
            .select(&has_wanted_rules, &Filter::default())
            .or_fragments();
        // A game that was taken over would give its original's exercises again.
        let records = selection
            .games()
            .rev()
            .filter(|record| !record.is_taken_over());
        if wanted.topic.kind == Kind::Mistakes {
            let mut records = records.enumerate().take_while(|_| !cancel.is_cancelled());
            return records
                .find_map(|(age, record)| self.find_blunder(record, age, wanted, cancel));
        }
        let mut pieces = 0;
        let is_recent = |record: &&Record| {
            let later_pieces = pieces;
            pieces += record.summary.totals.pieces as usize;
            later_pieces < RECENT_PIECES
        };
        let mut records: Vec<_> = records.take_while(is_recent).collect();
        records.sort_by_cached_key(|record| {
            (
                record.summary.status != Status::Lost,
                wanted.uses_of(&record.file()),
            )
        });
        let games = records
            .iter()
            .filter_map(|record| self.played(&record.path))
            .filter_map(|game| self.reviewed(&game, cancel).map(|review| (game, review)));
        wanted.find(games, cancel)
    }

    /// Returns `None` only if the exercise's game was read, and no longer has anything to practise
    /// there. A game that is missing or cut short may be restored, so that is an error.
    pub fn set_again(
        &self,
        card: &Card,
        cancel: &CancelToken,
    ) -> Result<Option<Assignment>, String> {
        match &card.source {
            Source::Made(recipe) => Ok(Assignment::made(card.drill, *recipe, cancel)),
            Source::Game { file, piece } => {
                let folder = self.games_folder().ok_or("there is no home folder")?;
                let opened =
                    self.open(&folder.join(Path::new(file).file_name().unwrap_or_default()))?;
                let game = PlayedGame::of(&opened).ok_or("it is another kind of game")?;
                let was_rewound = opened.recording.marks.has(Mark::Rewound);
                if game.history.pieces() < *piece as usize && !was_rewound {
                    return Err("its file is cut short".into());
                }
                Ok(Assignment::at(card.drill, &game, *piece))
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

    /// Saved notes also say what is mastered.
    fn review_and_save(&self, record: &Record, cancel: &CancelToken) -> Option<Notes> {
        let review = self.reviewed(&self.played(&record.path)?, cancel)?;
        let saved = self.notes(&record.file()).ok().flatten();
        Some(saved.unwrap_or_else(|| review.notes()))
    }

    /// A game's kept review, or else a new one. Returns `None` if the work is cancelled.
    pub(super) fn reviewed(&self, game: &PlayedGame, cancel: &CancelToken) -> Option<Review> {
        let review = self
            .kept_review(game)
            .unwrap_or_else(|| review(&game.history, cancel, |_| {}));
        (!cancel.is_cancelled()).then(|| {
            // Practice can go on with a review that could not be saved.
            let _ = self.keep_review(game, &review);
            review
        })
    }
}
