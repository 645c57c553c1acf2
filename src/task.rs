//! Tasks: work that runs outside the event loop, and sends its answers back to a screen.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::cancel::CancelToken;

/// Runs a piece of long work.
pub type Executor = fn(Box<dyn FnOnce() + Send>);

/// Wakes the loop when a task has an answer.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The sender for work that can fail. The error is a message for the player.
pub type Reply<T> = TaskSender<Result<T, String>>;

/// Nothing ever blocks on an answer, so a plain queue is enough. A channel is compiled again for
/// each type of answer, which would add a tenth to the size of the program.
type Answers<T> = Arc<Mutex<VecDeque<T>>>;

/// The screen's end of a queue of answers. Dropping it cancels the work.
pub struct Task<T> {
    answers: Answers<T>,
    cancel: CancelToken,
}

/// The worker's end of a [`Task`].
pub struct TaskSender<T> {
    answers: Answers<T>,
    cancel: CancelToken,
    waker: Waker,
}

impl<T> Task<T> {
    pub fn new(waker: Waker) -> (Self, TaskSender<T>) {
        let answers = Answers::default();
        let cancel = CancelToken::new();
        let sender = TaskSender {
            answers: Arc::clone(&answers),
            cancel: cancel.clone(),
            waker,
        };
        (Self { answers, cancel }, sender)
    }

    /// The next answer, if one has come. It never waits for one.
    pub fn poll(&self) -> Option<T> {
        self.answers.lock().ok()?.pop_front()
    }

    /// Polls a task that has only one answer, and empties `slot` once that has come.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let answer = slot.as_ref()?.poll()?;
        *slot = None;
        Some(answer)
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

impl<T> TaskSender<T> {
    pub fn send(&self, answer: T) {
        if self.is_wanted()
            && let Ok(mut answers) = self.answers.lock()
        {
            answers.push_back(answer);
            drop(answers);
            (self.waker)();
        }
    }

    /// Sends what `work` returns. It is not started if the task has been dropped already.
    pub fn answer_with(self, work: impl FnOnce(&CancelToken) -> T) {
        if self.is_wanted() {
            self.send(work(&self.cancel));
        }
    }

    pub fn is_wanted(&self) -> bool {
        !self.cancel.is_cancelled()
    }
}

/// This is written by hand because a derive would require `T: Clone`.
impl<T> Clone for TaskSender<T> {
    fn clone(&self) -> Self {
        Self {
            answers: self.answers.clone(),
            cancel: self.cancel.clone(),
            waker: self.waker.clone(),
        }
    }
}
