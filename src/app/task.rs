//! Answers that come later, from work done off the loop.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};

/// Tells the loop that a task has something.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// The screen's end. Dropping it calls the work off.
pub struct Task<T> {
    answers: Receiver<T>,
    _wanted: Arc<()>,
}

/// The worker's end.
pub struct Reporter<T> {
    answers: Sender<T>,
    wanted: Weak<()>,
    waker: Waker,
}

impl<T> Task<T> {
    pub fn new(waker: Waker) -> (Self, Reporter<T>) {
        let ((sender, receiver), wanted) = (channel(), Arc::new(()));
        let reporter = Reporter { answers: sender, wanted: Arc::downgrade(&wanted), waker };
        (Self { answers: receiver, _wanted: wanted }, reporter)
    }

    /// The next answer, if one has come. It never waits.
    pub fn poll(&self) -> Option<T> {
        self.answers.try_recv().ok()
    }

    /// The answer of a task that has only one, after which the task is gone.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        slot.as_ref()?.poll().inspect(|_| *slot = None)
    }
}

impl<T> Reporter<T> {
    pub fn report(&self, answer: T) {
        if self.answers.send(answer).is_ok() {
            (self.waker)();
        }
    }

    pub fn is_wanted(&self) -> bool {
        self.wanted.strong_count() > 0
    }
}

impl<T> Clone for Reporter<T> {
    fn clone(&self) -> Self {
        Self { answers: self.answers.clone(), wanted: self.wanted.clone(), waker: self.waker.clone() }
    }
}
