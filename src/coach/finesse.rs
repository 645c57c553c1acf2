//! Key presses against the fewest that reach the same place.
//!
//! Moves and turns count; a held direction is one press. Drops and holds do not count.

use crate::engine::{Placement, Press, Route};
use crate::game::{Event, GameState, update};
use crate::timing::{KeyOrigin, TimedEvent};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finesse {
    pub presses: usize,
    pub fewest: usize,
    /// A way to do it in the fewest.
    pub route: Route,
    /// Every key, drops and holds included.
    pub keys: usize,
}

impl Finesse {
    /// Judges the steps from one piece's spawn, in `start`, to its lock.
    pub fn of(start: &GameState, steps: &[TimedEvent]) -> Option<Self> {
        let mut count = Count::default();
        // A hold brings a fresh piece, and with it a fresh count.
        let (mut spawned, mut state) = (start.clone(), start.clone());
        for step in steps {
            let could_hold = state.can_hold();
            count.before(*step, &state);
            state = update(state, step.event);
            if step.event == Event::Hold && could_hold {
                (spawned, count.presses) = (state.clone(), 0);
            } else if step.event == Event::Rise {
                spawned = update(spawned, step.event);
            }
        }
        let landing = state
            .last_landing()
            .filter(|_| state.pieces() > start.pieces())?;
        let route = Route::to(Placement::from(landing), &spawned)?;
        let fewest = route
            .presses()
            .filter(|press| counts(press.event()))
            .count();
        Some(Self {
            presses: count.presses,
            fewest,
            route,
            keys: count.keys,
        })
    }

    pub fn is_fault(&self) -> bool {
        self.presses > self.fewest
    }

    /// The presses of the shorter way that count, and any soft drop between them.
    pub fn shorter_way(&self) -> impl Iterator<Item = Press> {
        self.route
            .presses()
            .filter(|press| press.event() != Event::Drop)
    }
}

fn counts(event: Event) -> bool {
    matches!(
        event,
        Event::Left | Event::Right | Event::Clockwise | Event::Anticlockwise | Event::Flip
    )
}

#[derive(Default)]
struct Count {
    presses: usize,
    keys: usize,
    /// The direction of the latest moves, and how many of them may have been the terminal's repeats.
    run: Option<(Event, usize)>,
}

impl Count {
    fn before(&mut self, step: TimedEvent, state: &GameState) {
        if matches!(step.event, Event::Tick | Event::Rise | Event::Attack(_)) {
            return;
        }
        if self
            .run
            .is_some_and(|(direction, _)| direction != step.event)
        {
            self.end_run(state);
        }
        let is_shift = matches!(step.event, Event::Left | Event::Right);
        match step.origin {
            KeyOrigin::Press if counts(step.event) => {
                (self.presses, self.keys) = (self.presses + 1, self.keys + 1)
            }
            KeyOrigin::Press => {
                self.keys += usize::from(matches!(
                    step.event,
                    Event::Down | Event::Drop | Event::Hold
                ))
            }
            KeyOrigin::Unsure if is_shift => self.run.get_or_insert((step.event, 0)).1 += 1,
            KeyOrigin::Unsure | KeyOrigin::Held => {}
        }
    }

    /// Repeats that ended against something were surely a held key. Any others were taps.
    fn end_run(&mut self, state: &GameState) {
        if let Some((direction, unsure)) = self.run.take()
            && state.can_shift(if direction == Event::Left { -1 } else { 1 }, 0)
        {
            self.presses += unsure;
            self.keys += unsure;
        }
    }
}
