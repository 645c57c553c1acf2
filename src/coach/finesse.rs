//! Finesse: a player's key presses, compared with the fewest that reach the same placement.
//!
//! Shifts and rotations count, and a held direction is one press. Drops and holds do not count.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::moment::is_outside_event;
use crate::cancel::CancelToken;
use crate::engine::{Placement, Press, Route};
use crate::game::{Event, GameState, update};
use crate::timing::{History, KeyOrigin, TimedEvent};

/// How efficiently one piece was moved into place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finesse {
    /// The shifts and rotations that the player pressed.
    pub presses: usize,
    /// The fewest shifts and rotations that reach the same placement.
    pub fewest: usize,
    /// Every key that the player pressed, drops and holds included.
    pub keys: usize,
}

/// A piece's finesse, and a route with the fewest presses.
#[derive(Clone, Debug)]
pub struct ShortestRoute {
    pub finesse: Finesse,
    pub route: Route,
}

impl Finesse {
    /// Judges the events from one piece's spawn, in `start`, to its lock.
    pub fn judge(start: &GameState, events: &[TimedEvent]) -> Option<Self> {
        Some(ShortestRoute::find(start, events)?.finesse)
    }

    /// Whether the player pressed more keys than they needed to.
    pub fn is_fault(self) -> bool {
        self.presses > self.fewest
    }
}

impl fmt::Display for Finesse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "That took {} key presses, and {} would do",
            self.presses, self.fewest
        )
    }
}

impl ShortestRoute {
    pub fn find(start: &GameState, events: &[TimedEvent]) -> Option<Self> {
        let mut counter = PressCounter::default();
        let mut at_spawn = start.clone();
        let mut state = start.clone();
        for &timed in events {
            let could_hold = state.can_hold();
            counter.add(timed, &state);
            state = update(state, timed.event);
            if timed.event == Event::Hold && could_hold {
                // A hold spawns another piece, so the count starts again.
                at_spawn = state.clone();
                counter.presses = 0;
            } else if timed.event == Event::Rise {
                at_spawn = update(at_spawn, timed.event);
            }
        }
        if state.pieces() <= start.pieces() {
            return None;
        }
        let route = Route::to(Placement::from(state.last_landing()?), &at_spawn)?;
        let fewest = route
            .presses()
            .filter(|press| counts_for_finesse(press.event()))
            .count();
        let finesse = Finesse {
            presses: counter.presses,
            fewest,
            keys: counter.keys,
        };
        Some(Self { finesse, route })
    }

    /// The presses of the shortest route, with any soft drop but without the final hard drop.
    pub fn presses(&self) -> impl Iterator<Item = Press> {
        self.route
            .presses()
            .filter(|press| press.event() != Event::Drop)
    }
}

/// The finesse of many pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FinesseTotals {
    /// The pieces whose finesse could be judged.
    pub(super) judged: u32,
    /// The pieces that took more presses than they needed.
    pub(super) faults: u32,
    keys: usize,
}

impl FinesseTotals {
    /// This finds a route for every piece, so call it on the thread pool. If it is cancelled, the
    /// totals cover only the pieces so far.
    pub fn from_game(history: &History, cancel: &CancelToken) -> Self {
        let mut totals = Self::default();
        let mut state = history.after(0).state;
        for piece in (0..history.pieces()).take_while(|_| !cancel.is_cancelled()) {
            let events = history.events_of(piece);
            totals.add(Finesse::judge(&state, events));
            state = events.iter().map(|timed| timed.event).fold(state, update);
        }
        totals
    }

    /// Counts one piece, if it could be judged.
    pub(super) fn add(&mut self, piece: Option<Finesse>) {
        if let Some(finesse) = piece {
            self.judged += 1;
            self.faults += u32::from(finesse.is_fault());
            self.keys += finesse.keys;
        }
    }

    /// The percentage of pieces that were placed with the fewest presses, if any was placed.
    pub fn percent(self) -> Option<f64> {
        self.per_piece(100.0 * f64::from(self.judged - self.faults))
    }

    pub fn keys_per_piece(self) -> Option<f64> {
        self.per_piece(self.keys as f64)
    }

    fn per_piece(self, total: f64) -> Option<f64> {
        (self.judged > 0).then(|| total / f64::from(self.judged))
    }
}

fn counts_for_finesse(event: Event) -> bool {
    matches!(
        event,
        Event::Left | Event::Right | Event::Clockwise | Event::Anticlockwise | Event::Flip
    )
}

/// Works out from a piece's events how many keys were really pressed.
#[derive(Default)]
struct PressCounter {
    /// Shifts and rotations.
    presses: usize,
    /// All keys.
    keys: usize,
    /// The latest shifts, while it is not yet known whether they count.
    unsure: Option<UnsureShifts>,
}

/// Shifts in one direction that may be taps, or the terminal's repeats of a held key.
struct UnsureShifts {
    direction: Event,
    count: usize,
}

impl PressCounter {
    /// Counts an event that is about to be applied to `state`.
    fn add(&mut self, timed: TimedEvent, state: &GameState) {
        let TimedEvent { event, origin, .. } = timed;
        if event == Event::Tick || is_outside_event(event) {
            return;
        }
        if let Some(shifts) = self.unsure.take_if(|shifts| shifts.direction != event) {
            self.resolve(shifts, state);
        }
        match (origin, event) {
            (KeyOrigin::Press, _) if counts_for_finesse(event) => {
                self.presses += 1;
                self.keys += 1;
            }
            (KeyOrigin::Press, Event::Down | Event::Drop | Event::Hold) => self.keys += 1,
            (KeyOrigin::Unsure, Event::Left | Event::Right) => {
                let shifts = self.unsure.get_or_insert(UnsureShifts {
                    direction: event,
                    count: 0,
                });
                shifts.count += 1;
            }
            _ => {}
        }
    }

    /// Shifts that ended against a wall or the stack are taken as a held key, and others as taps.
    fn resolve(&mut self, shifts: UnsureShifts, state: &GameState) {
        let dx = match shifts.direction {
            Event::Left => -1,
            _ => 1,
        };
        if state.can_shift(dx, 0) {
            self.presses += shifts.count;
            self.keys += shifts.count;
        }
    }
}
