//! DAS and ARR: how held keys repeat, where it is known when a key is let go.

use super::{Millis, earliest};
use crate::game::Event;

/// How held keys repeat. A rate of 0 means all the way at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    /// Delayed auto shift: the time from pressing a direction to its first repeat.
    pub das: Millis,
    /// Auto repeat rate: the time between repeats of a direction.
    pub arr: Millis,
    /// The time between rows of a soft drop.
    pub soft_drop: Millis,
}

impl Default for Handling {
    fn default() -> Self {
        Self {
            das: 150,
            arr: 33,
            soft_drop: 25,
        }
    }
}

/// When a held key next acts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Timer {
    #[default]
    Off,
    At(Millis),
    /// At a rate of 0 it needs no timer: it acts after every change to the game.
    Always,
}

impl Timer {
    fn deadline(self) -> Option<Millis> {
        match self {
            Self::At(due) => Some(due),
            Self::Off | Self::Always => None,
        }
    }

    fn is_due(self, now: Millis) -> bool {
        self.deadline().is_some_and(|due| due <= now)
    }

    fn after_repeat(now: Millis, rate: Millis) -> Self {
        if rate == 0 {
            Self::Always
        } else {
            Self::At(now + rate)
        }
    }
}

/// A left or right key that is down.
#[derive(Clone, Copy, Debug)]
struct Direction {
    event: Event,
    /// When its DAS ends.
    charged_at: Millis,
}

/// The keys that are down. It knows nothing of pieces, so a charge carries over to the next.
#[derive(Clone, Debug, Default)]
pub struct AutoRepeat {
    pub handling: Handling,
    /// In the order that they were pressed. The last one wins.
    directions: Vec<Direction>,
    shift: Timer,
    soft_drop: Timer,
}

impl AutoRepeat {
    /// Notes that a key has been down since some time. Only moves and the soft drop repeat.
    pub fn key_down(&mut self, event: Event, since: Millis) {
        match event {
            Event::Left | Event::Right => {
                let charged_at = since + self.handling.das;
                self.directions.retain(|held| held.event != event);
                self.directions.push(Direction { event, charged_at });
                self.shift = Timer::At(charged_at);
            }
            Event::Down => self.soft_drop = Timer::At(since + self.handling.soft_drop),
            _ => {}
        }
    }

    pub fn key_up(&mut self, event: Event, now: Millis) {
        let was_winning = self.direction() == Some(event);
        self.directions.retain(|held| held.event != event);
        if was_winning {
            self.shift = match self.directions.last() {
                Some(other) => Timer::At(other.charged_at.max(now + self.handling.arr)),
                None => Timer::Off,
            };
        }
        if event == Event::Down {
            self.soft_drop = Timer::Off;
        }
    }

    pub fn is_down(&self, event: Event) -> bool {
        match event {
            Event::Down => self.soft_drop != Timer::Off,
            _ => self.directions.iter().any(|held| held.event == event),
        }
    }

    pub fn release_all(&mut self) {
        *self = Self {
            handling: self.handling,
            ..Self::default()
        };
    }

    /// Puts off what would happen before `from`, so that missed repeats do not come in a burst.
    pub fn delay_until(&mut self, from: Millis) {
        for timer in [&mut self.shift, &mut self.soft_drop] {
            *timer = match *timer {
                Timer::Off => Timer::Off,
                Timer::At(due) => Timer::At(due.max(from)),
                Timer::Always => Timer::At(from),
            };
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        earliest([self.shift.deadline(), self.soft_drop.deadline()])
    }

    /// A repeat that is due, if any.
    pub fn take_due(&mut self, now: Millis) -> Option<Event> {
        if self.shift.is_due(now) {
            self.shift = Timer::after_repeat(now, self.handling.arr);
            self.direction()
        } else if self.soft_drop.is_due(now) {
            self.soft_drop = Timer::after_repeat(now, self.handling.soft_drop);
            Some(Event::Down)
        } else {
            None
        }
    }

    /// The moves that keep the piece against a wall or the floor, at rates of 0.
    pub fn instant_moves(&self) -> impl Iterator<Item = Event> + use<> {
        let shift = self.direction().filter(|_| self.shift == Timer::Always);
        let soft_drop = (self.soft_drop == Timer::Always).then_some(Event::Down);
        // A fall can open the way sideways, so the shift comes again after it.
        [shift, soft_drop, shift].into_iter().flatten()
    }

    fn direction(&self) -> Option<Event> {
        self.directions.last().map(|held| held.event)
    }
}
