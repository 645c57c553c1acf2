//! The review of one game, as it is worked out on the thread pool.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::app::Context;
use crate::coach::{PieceReview, Review};
use crate::records::Request;
use crate::task::Task;
use crate::timing::History;

/// Only so many pieces wait on the thread pool at a time, so that a hint need not wait for all.
const MAX_TASKS: usize = 16;

/// A review that grows with each [`update`](Self::update). Dropping it stops the work.
pub struct ReviewJob {
    pub history: Arc<History>,
    pub review: Review,
    /// One for each piece that is being reviewed, in order.
    tasks: VecDeque<Task<Option<PieceReview>>>,
    /// The first piece that has not been given a task.
    next_piece: usize,
    /// Where the notes go once it is done.
    file: Option<String>,
}

impl ReviewJob {
    /// `file` is the game's name in the data folder, if it is there.
    pub fn new(history: Arc<History>, file: Option<String>) -> Self {
        Self {
            history,
            review: Review::default(),
            tasks: VecDeque::new(),
            next_piece: 0,
            file,
        }
    }

    /// Another job for the same game, which starts with what this one has found.
    pub fn branch(&self) -> Self {
        Self {
            review: self.review.clone(),
            next_piece: self.next_piece - self.tasks.len(),
            ..Self::new(Arc::clone(&self.history), self.file.clone())
        }
    }

    /// Frees the thread pool. The next update takes the work up again.
    pub fn pause(&mut self) {
        self.next_piece -= self.tasks.len();
        self.tasks.clear();
    }

    pub fn is_done(&self) -> bool {
        self.tasks.is_empty() && self.next_piece == self.history.pieces()
    }

    /// Takes in the pieces that have been judged, and starts on more.
    pub fn update(&mut self, context: &mut Context) {
        while let Some(answer) = self.tasks.front().and_then(Task::poll) {
            self.tasks.pop_front();
            if let Some(reviewed) = answer {
                self.review.add(reviewed);
            }
        }
        while self.tasks.len() < MAX_TASKS && self.next_piece < self.history.pieces() {
            let history = Arc::clone(&self.history);
            let piece = self.next_piece;
            self.tasks
                .push_back(context.compute(move |_| PieceReview::of(&history, piece)));
            self.next_piece += 1;
        }
        if self.is_done()
            && let Some(file) = self.file.take()
        {
            let notes = self.review.notes();
            context.submit(Request::SaveNotes { file, notes });
        }
    }
}
