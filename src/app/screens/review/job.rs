//! The review of one game, as it is worked out on the thread pool.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;

use crate::app::Context;
use crate::coach::{PieceReview, Review};
use crate::records::{LoadedGame, Request};
use crate::task::Task;

/// At most this many pieces are queued on the thread pool, so that a hint needn't wait behind them.
const MAX_TASKS: usize = 16;

/// How far the lookup of a cached review has got.
enum Lookup {
    Unasked,
    Asked(Task<Option<Review>>),
    Answered,
}

/// A review that grows with each [`update`](Self::update). Dropping it stops the work.
pub struct ReviewJob {
    pub game: LoadedGame,
    pub review: Review,
    lookup: Lookup,
    /// A task for each piece that is being reviewed, in order.
    tasks: VecDeque<Task<Option<PieceReview>>>,
    /// The first piece that has not been given a task.
    next_piece: usize,
    /// Whether the finished review has yet to be sent to the store.
    needs_saving: bool,
}

impl ReviewJob {
    pub fn new(game: LoadedGame) -> Self {
        Self {
            review: Review::default(),
            lookup: if game.file.is_some() {
                Lookup::Unasked
            } else {
                Lookup::Answered
            },
            tasks: VecDeque::new(),
            next_piece: 0,
            needs_saving: game.file.is_some(),
            game,
        }
    }

    /// Another job for the same game, which starts with what this one has found.
    pub fn fork(&self) -> Self {
        Self {
            review: self.review.clone(),
            next_piece: self.next_piece - self.tasks.len(),
            needs_saving: self.needs_saving,
            ..Self::new(self.game.clone())
        }
    }

    /// Frees the thread pool. The next update takes the work up again.
    pub fn pause(&mut self) {
        self.next_piece -= self.tasks.len();
        self.tasks.clear();
    }

    pub fn is_done(&self) -> bool {
        self.tasks.is_empty() && self.next_piece == self.game.history.pieces()
    }

    /// Takes in the pieces that have been judged, and starts on more.
    pub fn update(&mut self, context: &mut Context) {
        if !self.is_done() && self.awaits_cache(context) {
            return;
        }
        while let Some(answer) = self.tasks.front().and_then(Task::poll) {
            self.tasks.pop_front();
            if let Some(reviewed) = answer {
                self.review.add(reviewed);
            }
        }
        while self.tasks.len() < MAX_TASKS && self.next_piece < self.game.history.pieces() {
            let history = Arc::clone(&self.game.history);
            let piece = self.next_piece;
            self.tasks
                .push_back(context.compute(move |_| PieceReview::new(&history, piece)));
            self.next_piece += 1;
        }
        if self.is_done() && mem::take(&mut self.needs_saving) {
            context.submit(Request::SaveReview(
                Box::new(self.game.clone()),
                self.review.clone(),
            ));
        }
    }

    /// Asks the store for a cached review, and uses it once it comes. Returns whether it is still
    /// waiting for the answer.
    fn awaits_cache(&mut self, context: &mut Context) -> bool {
        if let Lookup::Unasked = self.lookup {
            let game = Box::new(self.game.clone());
            self.lookup = Lookup::Asked(context.request(|reply| Request::ReadReview(game, reply)));
        }
        if let Lookup::Asked(task) = &self.lookup {
            let Some(cached) = task.poll() else {
                return true;
            };
            self.lookup = Lookup::Answered;
            if let Some(review) = cached {
                self.review = review;
                self.next_piece = self.game.history.pieces();
            }
        }
        false
    }
}
