//! Answers that come later, from work done off the loop.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// Tells the loop that a task has something.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The screen's end. Dropping it calls the work off.
pub struct Task<T>(Arc<Mutex<VecDeque<T>>>);

/// The worker's end.
pub struct TaskSender<T> {
    answers: Weak<Mutex<VecDeque<T>>>,
    waker: Waker,
}

impl<T> Task<T> {
    pub fn new(waker: Waker) -> (Self, TaskSender<T>) {
        let answers = Arc::default();
        let sender = TaskSender {
            answers: Arc::downgrade(&answers),
            waker,
        };
        (Self(answers), sender)
    }

    /// The next answer, if one has come. It never waits for one.
    pub fn poll(&self) -> Option<T> {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop_front()
    }

    /// The answer of a task that has only one, after which the task is gone.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        slot.as_ref()?.poll().inspect(|_| *slot = None)
    }
}

impl<T> TaskSender<T> {
    pub fn send(&self, answer: T) {
        if let Some(answers) = self.answers.upgrade() {
            answers
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push_back(answer);
            (self.waker)();
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.answers.strong_count() > 0
    }
}

impl<T> Clone for TaskSender<T> {
    fn clone(&self) -> Self {
        Self {
            answers: self.answers.clone(),
            waker: self.waker.clone(),
        }
    }
}
