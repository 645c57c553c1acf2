//! Finds exercises in the player's stored games.

use std::path::Path;

use super::Archive;
use crate::cancel::CancelToken;
use crate::coach::drill::Kind;
use crate::formats::notes::Notes;
use crate::formats::summary::Mark;
use crate::formats::training::{Card, Source};
use crate::game::Status;
use crate::records::practice::{Assignment, ExerciseQuery, FoundExercise};
use crate::records::{Filter, Listing, LoadedGame, Record, Selection};
use crate::sorting::SortOn;

/// Games further back than this are searched for blunders only if they have been reviewed.
const RECENT_GAMES: usize = 40;
/// Blunders that are fewer pieces apart than this would make much the same exercise.
const SAME_MOMENT: u32 = 4;

impl Archive {
    /// Looks through the user's latest games, and makes an exercise up if they have none.
    pub fn find_exercise(&self, query: &ExerciseQuery, cancel: &CancelToken) -> FoundExercise {
        let listing = self.list_latest(None, &|record| query.admits(record), cancel);
        let games = candidates(&listing, query);
        let assignment = if query.topic.kind == Kind::Mistakes {
            // Only a player who has put right every recent blunder waits for the whole folder.
            self.find_blunder(&games, query, cancel).or_else(|| {
                let all = self.list_while_playing(&[], cancel);
                self.find_blunder(&candidates(&all, query), query, cancel)
            })
        } else {
            self.find_in_reviews(&games.recent(), query, cancel)
        };
        FoundExercise::new(assignment, &listing)
    }

    /// Lost games come first, and then those that have given the fewest exercises.
    fn find_in_reviews(
        &self,
        games: &Selection,
        query: &ExerciseQuery,
        cancel: &CancelToken,
    ) -> Option<Assignment> {
        let mut records: Vec<_> = latest_first(games).collect();
        records.sort_on(|record| {
            let is_lost = record.summary.status == Status::Lost;
            (!is_lost, query.uses_of(&record.file()))
        });
        let reviewed = records.into_iter().filter_map(|record| {
            let studied = self.load_for_study(record)?;
            let review = self.review_part(&studied, cancel, &|_| {})?;
            Some((studied.game, review))
        });
        query.find(reviewed, cancel)
    }

    /// Returns `None` only if the exercise's game was read, and no longer has anything to practise
    /// there. A game that is missing or cut short may be restored, so that is an error.
    pub fn set_again(
        &self,
        card: &Card,
        cancel: &CancelToken,
    ) -> Result<Option<Assignment>, String> {
        match &card.source {
            Source::Made(recipe) => Ok(Assignment::made_up(card.drill, *recipe, cancel)),
            Source::Game { file, piece } => {
                let folder = self.games_folder().ok_or("there is no home folder")?;
                let opened =
                    self.open(&folder.join(Path::new(file).file_name().unwrap_or_default()))?;
                let game = LoadedGame::from_file(&opened).ok_or("it is another kind of game")?;
                let was_rewound = opened.recording.marks.has(Mark::Rewound);
                if game.history.pieces() < *piece as usize && !was_rewound {
                    return Err("its file is cut short".into());
                }
                Ok(Assignment::at(card.drill, &game, *piece))
            }
        }
    }

    /// Finds the latest blunder that the player has not put right.
    fn find_blunder(
        &self,
        games: &Selection,
        query: &ExerciseQuery,
        cancel: &CancelToken,
    ) -> Option<Assignment> {
        let in_game = |(age, record): (usize, &Record)| {
            let saved = self.notes(&record.file()).ok().flatten();
            let is_current = |notes: &&Notes| notes.is_current(record.summary.totals.pieces);
            let (mut blunders, loaded) = match saved.as_ref().filter(is_current) {
                Some(notes) => (notes.blunders.clone(), None),
                None if age < RECENT_GAMES => {
                    let studied = self.load_for_study(record)?;
                    let review = self.review_part(&studied, cancel, &|_| {})?;
                    (review.notes().blunders, Some(studied.game))
                }
                None => return None,
            };
            blunders.dedup_by(|later, first| later.abs_diff(*first) < SAME_MOMENT);
            let mastered = saved.unwrap_or_default().mastered;
            blunders.retain(|piece| !mastered.contains(piece));
            blunders.first()?;
            let game = loaded.or_else(|| self.load(record))?;
            query.among(&game, blunders.into_iter())
        };
        (latest_first(games).enumerate())
            .take_while(|_| !cancel.is_cancelled())
            .find_map(in_game)
    }
}

fn candidates<'a>(listing: &'a Listing, query: &ExerciseQuery) -> Selection<'a> {
    let selection = listing.select(&|record| query.admits(record), &Filter::default());
    selection.or_fragments()
}

/// Leaves out games that were taken over, which would give their originals' exercises again.
fn latest_first<'a>(games: &'a Selection) -> impl Iterator<Item = &'a Record> {
    games.games().rev().filter(|game| !game.is_taken_over())
}
