//! A bot's hands: they take the piece to a chosen place, a key at a time, at a set pace.

use crate::engine::{Placement, Route};
use crate::game::{Event, GameState, Gravity, Millis};
use crate::timing::TimedEvent;

/// Slower than this, the lock delay could run out in the middle of a tuck.
const SLOWEST_PRESS: Millis = 140;
/// With ticks closer than this, the piece is put in place at once.
const FAST_GRAVITY: Millis = 120;

#[derive(Clone, Copy, Debug)]
pub struct InputPlanner {
    /// The time from one lock to the next.
    pub pace: Millis,
    aim: Option<Aim>,
}

#[derive(Clone, Copy, Debug)]
struct Aim {
    target: Placement,
    /// The number of the piece that it is for.
    piece: u32,
    next_press: Millis,
}

impl InputPlanner {
    pub fn new(pace: Millis) -> Self {
        Self { pace, aim: None }
    }

    /// Whether the piece would fall out of reach between presses.
    pub fn must_hurry(state: &GameState) -> bool {
        let rules = state.rules();
        rules.gravity == Gravity::Instant
            || rules
                .tick_interval(state.level())
                .is_some_and(|tick| tick < FAST_GRAVITY)
    }

    /// Takes the first of `moves` that can be reached, and says whether there was one.
    pub fn aim(&mut self, moves: &[Placement], state: &GameState, time: Millis) -> bool {
        let target = moves
            .iter()
            .copied()
            .find(|&target| Route::to(target, state).is_some());
        self.aim = target.map(|target| Aim {
            target,
            piece: state.pieces(),
            next_press: time,
        });
        self.aim.is_some()
    }

    /// When it next presses a key. `None` if it needs a new aim.
    pub fn deadline(&self, state: &GameState) -> Option<Millis> {
        self.aim
            .filter(|aim| aim.piece == state.pieces())
            .map(|aim| aim.next_press)
    }

    /// The steps of the press that is due, for a piece that came into play at `spawned`.
    pub fn press(&mut self, state: &GameState, spawned: Millis, time: Millis) -> Vec<TimedEvent> {
        let Some(aim) = self
            .aim
            .as_mut()
            .filter(|aim| aim.piece == state.pieces() && aim.next_press <= time)
        else {
            return Vec::new();
        };
        // Gravity moves the piece between presses, so the route is found afresh each time.
        let route: Vec<_> = Route::to(aim.target, state)
            .iter()
            .flat_map(Route::counted_presses)
            .collect();
        let Some(&(press, events)) = route.first() else {
            self.aim = None;
            return Vec::new();
        };
        let time_left = (spawned + self.pace).saturating_sub(time);
        if press.event() == Event::Drop && time_left > 0 {
            aim.next_press = time + time_left;
            return Vec::new();
        }
        aim.next_press = time
            + if Self::must_hurry(state) {
                0
            } else {
                (time_left / route.len() as Millis).min(SLOWEST_PRESS)
            };
        TimedEvent::of_press(time, press.event(), events).collect()
    }
}
