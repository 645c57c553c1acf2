//! Reviews a whole game on the thread pool.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::pool;
use crate::cancel::CancelToken;
use crate::coach::{PieceReview, Review};
use crate::timing::History;

/// Reviews a game on the thread pool, and tells `progress` how many pieces are done.
///
/// If it is cancelled, the review has only some of the pieces.
pub fn review(history: &History, cancel: &CancelToken, progress: impl Fn(usize) + Sync) -> Review {
    let done = AtomicUsize::new(0);
    let reviewed = pool::filter_map(history.pieces(), |piece| {
        if cancel.is_cancelled() {
            return None;
        }
        let reviewed = PieceReview::new(history, piece);
        progress(done.fetch_add(1, Ordering::Relaxed) + 1);
        reviewed
    });
    reviewed.into_iter().collect()
}
