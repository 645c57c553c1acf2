//! Wakes the loop to retry a save that failed, whatever is on screen.

use std::cell::Cell;

use super::event_loop::Sources;
use super::input_queue::InputSender;
use super::store::Journal;
use crate::app::Now;
use crate::app::input::{Input, TimedInput};
use crate::timing::{Millis, earliest};

/// The time between two tries.
const RETRY_INTERVAL: Millis = 2_000;

/// When to try again. It is not set while all play is saved, so an idle program stays asleep.
#[derive(Default)]
pub struct RetryTimer {
    due: Cell<Option<Millis>>,
}

impl RetryTimer {
    /// Retries if it is time to, and tells the player once saving works again. The sink calls this
    /// on every turn of the loop.
    pub fn update(&self, journal: &mut Journal, now: Millis, inputs: &InputSender) {
        let was_failing = self.due.get().is_some();
        if self.due.get().is_some_and(|due| due <= now) {
            self.due.set(None);
            journal.retry();
        }
        if journal.failure().is_some() {
            self.due.set(self.due.get().or(Some(now + RETRY_INTERVAL)));
        } else if was_failing {
            self.due.set(None);
            inputs.offer(Input::Notice(
                "Saving works again, and nothing was lost".into(),
            ));
        }
    }

    /// Wraps the loop's sources, so that a wait also ends when this timer is due.
    pub fn waking<'a>(&'a self, sources: &'a mut impl Sources) -> impl Sources + 'a {
        WakingSources {
            timer: self,
            sources,
        }
    }
}

/// The loop's sources, with the timer as one more deadline.
struct WakingSources<'a, S> {
    timer: &'a RetryTimer,
    sources: &'a mut S,
}

impl<S: Sources> Sources for WakingSources<'_, S> {
    fn wait(&mut self, deadline: Option<Millis>) -> Option<TimedInput> {
        self.sources
            .wait(earliest([deadline, self.timer.due.get()]))
    }

    fn poll(&mut self) -> Option<TimedInput> {
        self.sources.poll()
    }

    fn now(&self) -> Now {
        self.sources.now()
    }
}
