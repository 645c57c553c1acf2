//! Reviews stored games for training, which has time for only the end of a very long one.

use std::sync::Arc;

use super::Archive;
use super::reviews::{read_cache, write_cache};
use crate::cancel::CancelToken;
use crate::coach::{PieceReview, Review};
use crate::records::{LoadedGame, MAX_STUDIED_PIECES, Record};
use crate::runtime::review;
use crate::timing::{History, TimedEvent};

/// A game, and the part of it that training looks at.
pub struct StudiedGame {
    pub game: LoadedGame,
    /// The whole game or, if that is very long, only its end, as if the game had started there.
    pub part: Arc<History>,
}

fn studied_part(history: &Arc<History>) -> Arc<History> {
    let first = history.pieces().saturating_sub(MAX_STUDIED_PIECES as usize);
    if first == 0 {
        return Arc::clone(history);
    }
    let start = history.at_start_of(first);
    let mut part = History::new(start.state);
    for &timed in &history.events()[history.start_of(first)..] {
        let at = timed.at.saturating_sub(start.time);
        part.push(TimedEvent { at, ..timed });
    }
    Arc::new(part)
}

impl Archive {
    /// Like [`Self::load`], but also replays the part of the game that training looks at.
    pub(super) fn load_for_study(&self, record: &Record) -> Option<StudiedGame> {
        let game = self.load(record)?;
        let part = studied_part(&game.history);
        Some(StudiedGame { game, part })
    }

    /// Reads the cached review of a game's studied part, or else makes one and tells `progress` how
    /// many pieces are done. Its pieces are numbered as in the whole game. Returns `None` if it is
    /// cancelled.
    pub(super) fn review_part(
        &self,
        StudiedGame { game, part }: &StudiedGame,
        cancel: &CancelToken,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Option<Review> {
        let make = || Some(review(part, cancel, progress)).filter(|_| !cancel.is_cancelled());
        // Training can go on with a review that could not be saved, so those errors are ignored.
        let skipped = game.history.pieces() - part.pieces();
        if skipped == 0 {
            let save = |review: &Review| _ = self.save_review(game, review);
            return self.cached_review(game).or_else(|| make().inspect(save));
        }
        // The review of a long game's end has a file of its own, beside that of the whole game.
        let name = game.file.as_deref().unwrap_or("unnamed");
        let path = self.reviews_folder()?.join(name).with_extension("end.json");
        let save = |review: &Review| _ = write_cache(&path, review, part);
        let review = read_cache(&path, part).or_else(|| make().inspect(save))?;
        let renumber = |reviewed: &PieceReview| PieceReview {
            piece: skipped + reviewed.piece,
            ..reviewed.clone()
        };
        Some(review.moves().map(renumber).collect())
    }
}
