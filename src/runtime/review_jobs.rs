//! The coach's work on stored games.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::pool;
use super::store::Archive;
use crate::cancel::CancelToken;
use crate::coach::drill::Exercise;
use crate::coach::{Moment, PieceReview, Review, check_reviewable};
use crate::formats::notes::Notes;
use crate::game::RuleSetName;
use crate::records::{Blunder, PlayedGame, Record};
use crate::timing::History;

/// Games further back than this are searched for blunders only if they were reviewed.
const RECENT_GAMES: usize = 20;

/// Reviews a game on the thread pool, and tells `progress` how many pieces are done.
///
/// If it is cancelled, the review has only some of the pieces.
pub fn review(history: &History, cancel: &CancelToken, progress: impl Fn(usize) + Sync) -> Review {
    let done = AtomicUsize::new(0);
    let reviewed = pool::filter_map(history.pieces(), |piece| {
        if cancel.is_cancelled() {
            return None;
        }
        let reviewed = PieceReview::of(history, piece);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1);
        reviewed
    });
    reviewed.into_iter().collect()
}

/// The latest blunder that is neither mastered nor tried. Recent games are reviewed as needed.
pub fn find_blunder(
    archive: &Archive,
    rules: Option<RuleSetName>,
    tried: &[Blunder],
    cancel: &CancelToken,
) -> Option<(Blunder, Exercise)> {
    let listing = archive.list_while_playing(&[], cancel);
    let is_wanted = |record: &&Record| {
        record.header.game.setup().is_some_and(|setup| {
            let played_under = setup.rules().rule_set;
            check_reviewable(setup).is_ok() && rules.is_none_or(|rules| rules == played_under)
        })
    };
    for (age, record) in listing.records.iter().filter(is_wanted).enumerate() {
        if cancel.is_cancelled() {
            return None;
        }
        let notes = match &record.notes {
            Some(notes) => Some(notes.clone()),
            None if age < RECENT_GAMES => review_and_save(archive, record, cancel),
            None => None,
        };
        let Some(Notes {
            blunders, mastered, ..
        }) = notes
        else {
            continue;
        };
        for piece in blunders {
            let blunder = Blunder {
                file: record.file(),
                piece,
            };
            if mastered.contains(&piece) || tried.contains(&blunder) {
                continue;
            }
            if let Some(exercise) = exercise_of(archive, record, piece, cancel) {
                return Some((blunder, exercise));
            }
        }
    }
    None
}

pub fn mark_mastered(archive: &Archive, blunder: &Blunder) -> Result<(), String> {
    let Some(notes) = archive.notes(&blunder.file)? else {
        return Ok(());
    };
    archive.save_notes(
        &blunder.file,
        Notes {
            mastered: vec![blunder.piece],
            ..notes
        },
    )
}

fn played(archive: &Archive, record: &Record) -> Option<PlayedGame> {
    PlayedGame::of(&archive.open(&record.path).ok()?)
}

fn review_and_save(archive: &Archive, record: &Record, cancel: &CancelToken) -> Option<Notes> {
    let game = played(archive, record)?;
    let review = archive
        .kept_review(&game)
        .unwrap_or_else(|| review(&game.history, cancel, |_| {}));
    if cancel.is_cancelled() {
        return None;
    }
    // The drill can go on with notes that could not be saved. Saved ones also say what is mastered.
    let _ = archive.keep_review(&game, &review);
    let saved = archive.notes(&record.file()).ok().flatten();
    Some(saved.unwrap_or_else(|| review.notes()))
}

/// `piece` counts from 1.
fn exercise_of(
    archive: &Archive,
    record: &Record,
    piece: u32,
    cancel: &CancelToken,
) -> Option<Exercise> {
    let moment = Moment::of(
        &played(archive, record)?.history,
        (piece as usize).checked_sub(1)?,
    )?;
    Exercise::of_mistake(&moment, cancel)
}
