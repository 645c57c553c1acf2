//! Key repeat, for terminals that say when a key is let go.

use super::{KeyOrigin, Millis, TimedEvent, earliest};
use crate::game::{Event, GameState, Locking};

/// How held keys repeat. A rate of 0 means all the way at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handling {
    /// From pressing a direction to its first repeat.
    pub das: Millis,
    /// Between repeats of a direction.
    pub arr: Millis,
    /// Between rows of a soft drop.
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

/// What one key, pressed or repeating, asks of the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub event: Event,
    pub origin: KeyOrigin,
    pub reach: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Once,
    /// To the wall or the floor, without locking.
    AllTheWay,
}

impl Stroke {
    /// The next step of this stroke, if it has one after `taken` of them.
    pub fn step(self, taken: usize, state: &GameState, at: Millis) -> Option<TimedEvent> {
        let can_move = match self.event {
            Event::Left => state.can_shift(-1, 0),
            Event::Right => state.can_shift(1, 0),
            Event::Down => state.can_shift(0, -1),
            _ => false,
        };
        // A press counts against the player even if it does nothing; a repeat does not.
        let locks = self.event == Event::Down && state.rules().locking == Locking::OnTick;
        let is_wanted = match self.reach {
            Reach::Once => taken == 0 && (can_move || locks || self.origin != KeyOrigin::Held),
            Reach::AllTheWay => can_move,
        };
        let origin = if taken == 0 {
            self.origin
        } else {
            KeyOrigin::Held
        };
        (is_wanted && state.active_piece().is_some()).then_some(TimedEvent {
            at,
            event: self.event,
            origin,
        })
    }
}

/// The keys that are down. It knows nothing of pieces, so a charge carries over to the next.
#[derive(Clone, Debug, Default)]
pub struct Repeater {
    /// The directions that are down, with the time at which each is charged. The last one wins.
    directions: Vec<(Event, Millis)>,
    next_shift: Option<Millis>,
    next_fall: Option<Millis>,
    /// Strokes at a rate of 0, which need no timer: they follow every change to the game.
    pinned_shift: Option<Event>,
    pinned_fall: bool,
}

impl Repeater {
    pub fn press(&mut self, event: Event, now: Millis, handling: Handling) {
        match event {
            Event::Left | Event::Right => {
                self.directions.retain(|&(held, _)| held != event);
                self.directions.push((event, now + handling.das));
                (self.next_shift, self.pinned_shift) = (Some(now + handling.das), None);
            }
            Event::Down => self.next_fall = Some(now + handling.soft_drop),
            _ => {}
        }
    }

    pub fn release(&mut self, event: Event, now: Millis, handling: Handling) {
        let was_winning = self
            .directions
            .last()
            .is_some_and(|&(held, _)| held == event);
        self.directions.retain(|&(held, _)| held != event);
        if was_winning {
            self.next_shift = self
                .directions
                .last()
                .map(|&(_, charged)| charged.max(now + handling.arr));
            self.pinned_shift = None;
        }
        if event == Event::Down {
            (self.next_fall, self.pinned_fall) = (None, false);
        }
    }

    /// Drops the repeats that fell due before now, so that they do not come in a burst.
    pub fn skip_to(&mut self, now: Millis) {
        for next in [&mut self.next_shift, &mut self.next_fall]
            .into_iter()
            .flatten()
        {
            *next = now.max(*next);
        }
    }

    pub fn deadline(&self) -> Option<Millis> {
        earliest([self.next_shift, self.next_fall])
    }

    /// A repeat that is due, if any.
    pub fn take_due(&mut self, now: Millis, handling: Handling) -> Option<Stroke> {
        let next = |due: Millis, rate: Millis| (rate > 0).then_some(due + rate);
        let event = if let Some(due) = self.next_shift.filter(|&due| due <= now) {
            let (direction, _) = *self.directions.last()?;
            self.next_shift = next(due, handling.arr);
            self.pinned_shift = self.next_shift.is_none().then_some(direction);
            direction
        } else {
            self.next_fall = next(
                self.next_fall.filter(|&due| due <= now)?,
                handling.soft_drop,
            );
            self.pinned_fall = self.next_fall.is_none();
            Event::Down
        };
        Some(Stroke {
            event,
            origin: KeyOrigin::Held,
            reach: Reach::Once,
        })
    }

    /// The strokes that keep the piece against a wall or the floor.
    pub fn pinned(&self) -> impl Iterator<Item = Stroke> + use<> {
        // A fall can open the way sideways, so the shift comes again after it.
        let events = [
            self.pinned_shift,
            self.pinned_fall.then_some(Event::Down),
            self.pinned_shift,
        ];
        events.into_iter().flatten().map(|event| Stroke {
            event,
            origin: KeyOrigin::Held,
            reach: Reach::AllTheWay,
        })
    }
}
