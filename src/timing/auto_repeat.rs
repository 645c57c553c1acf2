//! DAS and ARR: how held keys repeat, where it is known when a key is let go.

use super::handling::{FineTime, Handling, HandlingTime};
use super::{Millis, earliest};
use crate::game::Event;

/// When a held key next acts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Timer {
    #[default]
    Off,
    At(FineTime),
    /// At a rate of 0 it needs no timer: it acts after every change to the game.
    Always,
}

impl Timer {
    fn deadline(self) -> Option<Millis> {
        match self {
            Self::At(due) => Some(due.millis()),
            Self::Off | Self::Always => None,
        }
    }

    fn is_due(self, now: Millis) -> bool {
        self.deadline().is_some_and(|due| due <= now)
    }

    fn after_repeat(self, rate: HandlingTime) -> Self {
        match self {
            Self::At(due) if !rate.is_zero() => Self::At(due.after(rate)),
            _ => Self::Always,
        }
    }

    fn not_before(self, time: FineTime) -> Self {
        match self {
            Self::Off => Self::Off,
            Self::At(due) => Self::At(due.max(time)),
            Self::Always => Self::At(time),
        }
    }
}

/// A key that is down, by the event that it sends.
#[derive(Clone, Copy, Debug)]
struct HeldKey {
    event: Event,
    since: Millis,
}

/// The keys that are down. It knows nothing of pieces, so a charge carries over to the next.
#[derive(Clone, Debug, Default)]
pub struct AutoRepeat {
    pub handling: Handling,
    /// In the order that they were pressed. Of two directions or rotations, the last wins.
    held: Vec<HeldKey>,
    shift: Timer,
    soft_drop: Timer,
}

impl AutoRepeat {
    /// Notes that a key has been down since some time. A second key for the same event keeps the
    /// charge of the first.
    pub fn key_down(&mut self, event: Event, since: Millis, now: Millis) {
        let direction_before = self.direction();
        let earlier = self.held.iter().position(|held| held.event == event);
        let since = earlier.map_or(since, |index| self.held.remove(index).since);
        self.held.push(HeldKey { event, since });

        let first_repeat =
            |wait| Timer::At(FineTime::of(since).after(wait)).not_before(FineTime::of(now));
        if self.direction() != direction_before {
            self.shift = first_repeat(self.handling.das);
        } else if event == Event::Down && earlier.is_none() {
            self.soft_drop = first_repeat(self.handling.soft_drop);
        }
    }

    pub fn key_up(&mut self, event: Event, now: Millis) {
        let was_winning = self.direction() == Some(event);
        self.held.retain(|held| held.event != event);
        if was_winning {
            self.shift = match self.last_of(&[Event::Left, Event::Right]) {
                Some(other) => {
                    let charged = FineTime::of(other.since).after(self.handling.das);
                    Timer::At(charged.max(FineTime::of(now).after(self.handling.arr)))
                }
                None => Timer::Off,
            };
        }
        if event == Event::Down {
            self.soft_drop = Timer::Off;
        }
    }

    pub fn is_down(&self, event: Event) -> bool {
        self.last_of(&[event]).is_some()
    }

    /// The rotation whose key is down.
    pub fn rotation(&self) -> Option<Event> {
        let rotations = [Event::Clockwise, Event::Anticlockwise, Event::Flip];
        self.last_of(&rotations).map(|held| held.event)
    }

    pub fn release_all(&mut self) {
        *self = Self {
            handling: self.handling,
            ..Self::default()
        };
    }

    /// Puts off what would happen before `from`, so that missed repeats do not come in a burst.
    pub fn delay_until(&mut self, from: Millis) {
        self.shift = self.shift.not_before(FineTime::of(from));
        self.soft_drop = self.soft_drop.not_before(FineTime::of(from));
    }

    /// Makes a held direction wait for the DAS cut.
    pub fn cut_das(&mut self, now: Millis) {
        let cut = self.handling.das_cut;
        if !cut.is_zero() {
            self.shift = self.shift.not_before(FineTime::of(now).after(cut));
        }
    }

    /// Makes a held soft drop wait, so that the player has time to let go of it.
    pub fn guard_soft_drop(&mut self, now: Millis) {
        let guard = self.handling.soft_drop_guard;
        if !guard.is_zero() {
            self.soft_drop = self.soft_drop.not_before(FineTime::of(now).after(guard));
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        earliest([self.shift.deadline(), self.soft_drop.deadline()])
    }

    /// A repeat that is due, if any.
    pub fn take_due(&mut self, now: Millis) -> Option<Event> {
        if self.shift.is_due(now) {
            self.shift = self.shift.after_repeat(self.handling.arr);
            self.direction()
        } else if self.soft_drop.is_due(now) {
            self.soft_drop = self.soft_drop.after_repeat(self.handling.soft_drop);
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
        self.last_of(&[Event::Left, Event::Right])
            .map(|held| held.event)
    }

    fn last_of(&self, events: &[Event]) -> Option<HeldKey> {
        self.held
            .iter()
            .rfind(|held| events.contains(&held.event))
            .copied()
    }
}
