//! A stored game as training looks at it: replayed, and reviewed as far back as there is time for.

use std::path::PathBuf;
use std::sync::Arc;

use super::Archive;
use super::reading::read_plain;
use crate::cancel::CancelToken;
use crate::coach::{PieceReview, Review};
use crate::records::{LoadedGame, MAX_STUDIED_PIECES, Record};
use crate::runtime::{files, review};
use crate::timing::{History, TimedEvent};

/// A game, and the part of it that training goes by.
pub struct StudiedGame {
    pub game: LoadedGame,
    /// The whole game or, if that is very long, only its end.
    pub part: Arc<History>,
}

impl StudiedGame {
    /// The number of pieces that come before the part.
    fn skipped_pieces(&self) -> usize {
        self.game.history.pieces() - self.part.pieces()
    }
}

impl Archive {
    /// Returns `None` if the game cannot be read, or has no pieces to place.
    pub(super) fn study(&self, record: &Record) -> Option<StudiedGame> {
        let game = LoadedGame::from_file(&self.open(&record.path).ok()?)?;
        let part = match game
            .history
            .pieces()
            .checked_sub(MAX_STUDIED_PIECES as usize)
        {
            Some(first @ 1..) => Arc::new(from_piece(&game.history, first)),
            _ => Arc::clone(&game.history),
        };
        Some(StudiedGame { game, part })
    }

    /// Reads the part's kept review, or else makes one and tells `progress` how many pieces are
    /// done. Its pieces are numbered as in the whole game. Returns `None` if it is cancelled.
    pub(super) fn review_part(
        &self,
        studied: &StudiedGame,
        cancel: &CancelToken,
        progress: &(dyn Fn(usize) + Sync),
    ) -> Option<Review> {
        let StudiedGame { game, part } = studied;
        let make = || Some(review(part, cancel, progress)).filter(|_| !cancel.is_cancelled());
        // Training can go on with a review that could not be saved, so those errors are ignored.
        let skipped = studied.skipped_pieces();
        if skipped == 0 {
            let keep = |review: &Review| _ = self.save_review(game, review);
            return self.cached_review(game).or_else(|| make().inspect(keep));
        }
        let path = self.end_review_path(game)?;
        let keep = |review: &Review| _ = files::replace(&path, &review.to_json(part));
        let kept = (read_plain(&path).ok()).and_then(|json| Review::from_json(&json, part));
        let review = kept.or_else(|| make().inspect(keep))?;
        let renumber = |reviewed: &PieceReview| PieceReview {
            piece: skipped + reviewed.piece,
            ..reviewed.clone()
        };
        Some(review.moves().map(renumber).collect())
    }

    /// The review of a long game's end has a file of its own, beside that of the whole game.
    fn end_review_path(&self, game: &LoadedGame) -> Option<PathBuf> {
        let reviews = self.folder.as_ref()?.join("reviews");
        let name = game.file.as_deref().unwrap_or("unnamed");
        Some(reviews.join(name).with_extension("end.json"))
    }
}

/// The game from a piece on, as if it had started there.
fn from_piece(history: &History, first: usize) -> History {
    let start = history.at_start_of(first);
    let mut part = History::new(start.state);
    for &timed in &history.events()[history.start_of(first)..] {
        let at = timed.at.saturating_sub(start.time);
        part.push(TimedEvent { at, ..timed });
    }
    part
}
