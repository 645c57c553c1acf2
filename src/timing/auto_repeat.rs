//! DAS and ARR: how held keys repeat, in front ends that report key releases.

use super::handling::{Handling, HandlingTime, MicroTime};
use super::{Millis, earliest};
use crate::game::Event;

/// When a held key next acts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Timer {
    #[default]
    Off,
    At(MicroTime),
    /// The repeat rate is 0, so the key acts after every change to the game and needs no timer.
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

    fn not_before(self, time: MicroTime) -> Self {
        match self {
            Self::Off => Self::Off,
            Self::At(due) => Self::At(due.max(time)),
            Self::Always => Self::At(time),
        }
    }
}

/// A key that is down, identified by the event that it sends.
#[derive(Clone, Copy, Debug)]
struct HeldKey {
    event: Event,
    since: Millis,
}

/// The keys that are down, and their repeat timers. It knows nothing of pieces, so a charged DAS
/// carries over to the next piece.
#[derive(Clone, Debug, Default)]
pub struct AutoRepeat {
    pub handling: Handling,
    /// The keys in the order that they were pressed. Of two directions or rotations, the later
    /// wins.
    held: Vec<HeldKey>,
    shift: Timer,
    soft_drop: Timer,
}

impl AutoRepeat {
    /// Records that a key has been down since the time `since`. A second key for the same event
    /// keeps the first key's DAS charge.
    pub fn key_down(&mut self, event: Event, since: Millis, now: Millis) {
        let direction_before = self.direction();
        let earlier = self.held.iter().position(|held| held.event == event);
        let since = earlier.map_or(since, |index| self.held.remove(index).since);
        self.held.push(HeldKey { event, since });

        let first_repeat = |wait| {
            Timer::At(MicroTime::from_millis(since).after(wait))
                .not_before(MicroTime::from_millis(now))
        };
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
                    let charged = MicroTime::from_millis(other.since).after(self.handling.das);
                    Timer::At(charged.max(MicroTime::from_millis(now).after(self.handling.arr)))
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

    /// Delays any repeat that is due before `from`, so that missed repeats do not come in a burst.
    pub fn delay_until(&mut self, from: Millis) {
        self.shift = self.shift.not_before(MicroTime::from_millis(from));
        self.soft_drop = self.soft_drop.not_before(MicroTime::from_millis(from));
    }

    /// Makes a held direction wait for the DAS cut.
    pub fn cut_das(&mut self, now: Millis) {
        let cut = self.handling.das_cut;
        if !cut.is_zero() {
            self.shift = self
                .shift
                .not_before(MicroTime::from_millis(now).after(cut));
        }
    }

    /// Makes a held soft drop wait, so that the player has time to let go of it.
    pub fn guard_soft_drop(&mut self, now: Millis) {
        let guard = self.handling.soft_drop_guard;
        if !guard.is_zero() {
            self.soft_drop = self
                .soft_drop
                .not_before(MicroTime::from_millis(now).after(guard));
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        earliest([self.shift.deadline(), self.soft_drop.deadline()])
    }

    /// Returns a repeat that is due, if there is one, and schedules the next.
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

    /// The moves of held keys whose repeat rate is 0, which keep the piece at a wall or the floor.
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
