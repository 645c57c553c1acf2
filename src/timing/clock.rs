//! A game's own time, which stands still in a pause.

use super::Millis;

/// Maps the program's time to a game's.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// The game's time when the clock last stopped.
    elapsed: Millis,
    /// When it started again, or will.
    running_from: Option<Millis>,
}

impl Clock {
    pub fn stopped_at(elapsed: Millis) -> Self {
        Self {
            elapsed,
            running_from: None,
        }
    }

    pub fn time(self, now: Millis) -> Millis {
        self.elapsed + self.running_from.map_or(0, |from| now.saturating_sub(from))
    }

    /// Lets it run from a moment that may be yet to come.
    pub fn start(&mut self, from: Millis) {
        self.running_from.get_or_insert(from);
    }

    pub fn stop(&mut self, now: Millis) {
        *self = Self::stopped_at(self.time(now));
    }

    pub fn is_running(self, now: Millis) -> bool {
        self.running_from.is_some_and(|from| from <= now)
    }

    pub fn is_stopped(self) -> bool {
        self.running_from.is_none()
    }

    /// How long until it runs, if it is about to.
    pub fn starts_in(self, now: Millis) -> Option<Millis> {
        self.running_from
            .filter(|&from| from > now)
            .map(|from| from - now)
    }

    /// The program's time at which the game's reaches `time`; never while it is stopped.
    pub fn when(self, time: Millis) -> Option<Millis> {
        self.running_from
            .map(|from| from + time.saturating_sub(self.elapsed))
    }
}
