//! A game's own time, which stands still in a pause.

use super::Millis;

/// Converts between the program's time and a game's.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// The game's time when the clock last stopped or was set.
    elapsed: Millis,
    state: State,
    /// The speed as a percentage of real time. Only replays change it.
    speed: u64,
    /// The length of the latest countdown.
    countdown: Millis,
}

/// A countdown says 3, 2, 1, however long it is.
const COUNTS: Millis = 3;

/// One number of a countdown, and the time until which it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub number: u64,
    pub ends: Millis,
}

/// Whether a clock runs and, if not, what will start it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    /// It runs from the time `from`, which is in the future during a countdown.
    Running { from: Millis },
    /// It starts when the player says so.
    Paused,
    /// The game is over, or waits for something other than the player.
    Stopped,
}

impl Clock {
    /// The speed of real time.
    pub const NORMAL_SPEED: u64 = 100;

    pub(super) fn stopped_at(elapsed: Millis) -> Self {
        Self {
            elapsed,
            state: State::Stopped,
            speed: Self::NORMAL_SPEED,
            countdown: 0,
        }
    }

    /// The game's time when the program's time is `now`.
    pub fn time(self, now: Millis) -> Millis {
        let running_for = self
            .running_from()
            .map_or(0, |from| now.saturating_sub(from));
        self.elapsed + running_for * self.speed / Self::NORMAL_SPEED
    }

    /// The program's time at which the game's time reaches `time`, or `None` if the clock is not
    /// started.
    pub fn when(self, time: Millis) -> Option<Millis> {
        let to_go = time.saturating_sub(self.elapsed);
        Some(self.running_from()? + (to_go * Self::NORMAL_SPEED).div_ceil(self.speed))
    }

    /// When the clock started, or when it will start if it is counting down.
    pub fn running_from(self) -> Option<Millis> {
        match self.state {
            State::Running { from } => Some(from),
            State::Paused | State::Stopped => None,
        }
    }

    pub fn is_running(self, now: Millis) -> bool {
        self.running_from().is_some_and(|from| from <= now)
    }

    pub fn is_paused(self) -> bool {
        self.state == State::Paused
    }

    /// The number to show, during a countdown.
    pub fn count(self, now: Millis) -> Option<Count> {
        let from = self.running_from().filter(|&from| from > now)?;
        let step = self.countdown.div_ceil(COUNTS).max(1);
        let number = (from - now).div_ceil(step);
        Some(Count {
            number,
            ends: from - (number - 1) * step,
        })
    }

    pub fn speed(self) -> u64 {
        self.speed
    }

    pub(super) fn start(&mut self, now: Millis, countdown: Millis) {
        self.state = State::Running {
            from: now + countdown,
        };
        self.countdown = countdown;
    }

    pub(super) fn pause(&mut self, now: Millis) {
        self.elapsed = self.time(now);
        self.state = State::Paused;
    }

    /// Stops the clock. A paused clock stays paused.
    pub(super) fn stop(&mut self, now: Millis) {
        if !self.is_paused() {
            self.elapsed = self.time(now);
            self.state = State::Stopped;
        }
    }

    /// Sets the game's time. A clock that has been started runs on at once, without a countdown.
    pub(super) fn set(&mut self, time: Millis, now: Millis) {
        self.elapsed = time;
        if let State::Running { from } = &mut self.state {
            *from = now;
        }
    }

    pub(super) fn set_speed(&mut self, percent: u64, now: Millis) {
        self.set(self.time(now), now);
        self.speed = percent;
    }
}
