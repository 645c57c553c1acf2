//! The coach's work on stored games.

use super::parallel;
use super::store::Archive;
use crate::app::records::{Blunder, Record};
use crate::coach::drill::Exercise;
use crate::coach::{Moment, Review, Reviewed};
use crate::formats::notes::Notes;
use crate::game::Side;
use crate::timing::History;

/// Games further back than this are searched for blunders only if they were reviewed.
const RECENT_GAMES: usize = 20;

/// Reviews a game on all cores. `progress` hears how many pieces are done, and returns false to stop.
pub fn review(history: &History, mut progress: impl FnMut(usize) -> bool) -> Review {
    let mut review = Review::default();
    parallel::for_each(
        history.pieces(),
        || |piece| Reviewed::of(history, piece),
        |reviewed| {
            reviewed
                .into_iter()
                .for_each(|reviewed| review.add(reviewed));
            progress(review.done())
        },
    );
    review
}

/// The latest blunder that is neither mastered nor tried. Recent games are reviewed as needed.
pub fn find_blunder(
    archive: &Archive,
    tried: &[Blunder],
    is_wanted: impl Fn() -> bool,
) -> Option<(Blunder, Exercise)> {
    let history_of = |record: &Record| {
        let recording = archive.open(&record.path).ok()?.recording;
        Some(recording.history(recording.header.game.setup()?, Side::Home))
    };
    let review_now = |record: &Record| {
        let notes = review(&history_of(record)?, |_| is_wanted()).notes();
        is_wanted()
            .then(|| archive.save_notes(&record.file(), notes.clone()))?
            .ok();
        Some(
            archive
                .notes(&record.file())
                .ok()
                .flatten()
                .unwrap_or(notes),
        )
    };
    archive
        .list()
        .records
        .iter()
        .enumerate()
        .take_while(|_| is_wanted())
        .find_map(|(age, record)| {
            let current = record
                .notes
                .clone()
                .filter(|notes| notes.pieces == record.summary.pieces);
            let Notes {
                blunders, mastered, ..
            } = current.or_else(|| (age < RECENT_GAMES).then(|| review_now(record))?)?;
            let open = blunders
                .into_iter()
                .filter(|piece| !mastered.contains(piece))
                .map(|piece| Blunder {
                    file: record.file(),
                    piece,
                });
            open.filter(|blunder| !tried.contains(blunder))
                .find_map(|blunder| {
                    let moment = Moment::of(
                        &history_of(record)?,
                        (blunder.piece as usize).checked_sub(1)?,
                    )?;
                    Some((blunder, Exercise::of_mistake(&moment)?))
                })
        })
}

pub fn master(archive: &Archive, blunder: &Blunder) -> Result<(), String> {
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
