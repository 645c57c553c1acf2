//! Plays an exercise's solution slowly, a key at a time, over and over.

use std::collections::VecDeque;

use crate::app::Context;
use crate::app::attempt::Attempt;
use crate::coach::exercise::{Exercise, Routing};
use crate::engine::Press;
use crate::game::Event;
use crate::timing::{KeyOrigin, Millis, earliest};

/// The wait before the first key, and after the last until it starts again.
const OPENING_PAUSE: Millis = 1_500;
const CLOSING_PAUSE: Millis = 2_500;
/// The time from one key to another.
const PRESS_INTERVAL: Millis = 700;
/// The time between two taps of the same key, which is long enough for its light to go out.
const TAP_INTERVAL: Millis = 420;
/// The time between the repeats of a key that is kept down.
const REPEAT_INTERVAL: Millis = 70;
/// A solution of more pieces than this is played faster.
const MAX_SLOW_PIECES: usize = 4;

/// An attempt that plays itself.
pub struct Demo {
    pub attempt: Attempt,
    /// The presses that place the current piece.
    presses: Vec<Press>,
    /// The index of the one that acted last, if any has.
    current_press: Option<usize>,
    /// The press that acted last, even if that was for the piece before.
    pub last_press: Option<Press>,
    /// The piece's events that are still to come, each with the index of its press.
    events: VecDeque<(usize, Event)>,
    next_at: Millis,
}

impl Demo {
    pub fn new(mut exercise: Exercise, routing: Routing, context: &Context) -> Self {
        exercise.clock = None;
        let mut attempt = Attempt::new(exercise, context);
        attempt.shows_guide = true;
        attempt.routing = routing;
        let mut demo = Self {
            attempt,
            presses: Vec::new(),
            current_press: None,
            last_press: None,
            events: VecDeque::new(),
            next_at: context.now + OPENING_PAUSE,
        };
        demo.plan_piece();
        demo
    }

    fn plan_piece(&mut self) {
        let state = self.attempt.session.state();
        let next = self.attempt.shown_move();
        let Some(presses) = next.and_then(|next| self.attempt.routing.presses(next, state)) else {
            return;
        };
        self.presses = presses.iter().map(|&(press, _)| press).collect();
        self.current_press = None;
        for (index, (press, repeats)) in presses.into_iter().enumerate() {
            self.events.extend(vec![(index, press.event()); repeats]);
        }
    }

    pub fn deadline(&self, context: &Context) -> Option<Millis> {
        earliest([Some(self.next_at), self.attempt.deadline(context)])
    }

    pub fn update(&mut self, context: &mut Context) {
        let now = context.now;
        self.attempt.update(context);
        if now < self.next_at {
            return;
        }
        let Some((press, event)) = self.events.pop_front() else {
            *self = Self::new(self.attempt.exercise.clone(), self.attempt.routing, context);
            self.attempt.update(context);
            return;
        };
        let origin = match self.current_press.replace(press) == Some(press) {
            true => KeyOrigin::Held,
            false => KeyOrigin::Press,
        };
        self.last_press = Some(self.presses[press]);
        self.attempt.session.apply_as(event, origin, now);
        self.attempt.update(context);
        let is_long = self.attempt.exercise.solution().len() > MAX_SLOW_PIECES;
        let wait = match self.events.front() {
            Some(&(next, _)) if next == press => REPEAT_INTERVAL,
            Some(&(_, next)) if next == event => TAP_INTERVAL,
            Some(_) => PRESS_INTERVAL,
            None if self.attempt.outcome.is_some() => CLOSING_PAUSE,
            None => {
                self.plan_piece();
                PRESS_INTERVAL * 3 / 2
            }
        };
        self.next_at = now + if is_long { wait * 2 / 3 } else { wait };
    }
}
