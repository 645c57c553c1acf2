//! Turns a bot's chosen placement into key presses, spread over time like a person's.

use crate::engine::{Placement, Route};
use crate::game::{Event, Gravity, Millis};
use crate::timing::{GameSession, TimedEvent, TimedGame};

/// The longest gap between presses. With a longer one, the lock delay could run out during a tuck.
const MAX_PRESS_INTERVAL: Millis = 140;
/// When ticks are closer together than this, the piece is moved into place at once.
const FAST_GRAVITY: Millis = 120;

/// Takes the active piece to a target, one key at a time, and drops it at a set pace.
#[derive(Clone, Copy, Debug)]
pub struct InputPlanner {
    /// The time from one lock to the next.
    pub pace: Millis,
    plan: Option<Plan>,
}

/// Where one piece is going.
#[derive(Clone, Copy, Debug)]
struct Plan {
    target: Placement,
    /// The number of the piece that it is for.
    piece: u32,
    /// The game's time of the next key press.
    next_press: Millis,
}

impl InputPlanner {
    pub fn new(pace: Millis) -> Self {
        Self { pace, plan: None }
    }

    /// Whether the piece would fall out of reach between presses.
    pub fn must_hurry(game: &TimedGame) -> bool {
        game.state.rules().gravity == Gravity::Instant
            || game.tick_interval().is_some_and(|tick| tick < FAST_GRAVITY)
    }

    /// Aims for the first of `moves` that can be reached, if any can.
    pub fn aim(&mut self, moves: &[Placement], session: &GameSession, now: Millis) {
        let state = session.state();
        let reachable = moves
            .iter()
            .find(|&&target| Route::to(target, state).is_some());
        self.plan = reachable.map(|&target| Plan {
            target,
            piece: state.pieces(),
            next_press: session.clock().time(now),
        });
    }

    /// Whether it needs a target for the active piece.
    pub fn needs_target(&self, session: &GameSession) -> bool {
        !session.is_over() && self.plan_for(session).is_none()
    }

    /// When it next presses a key.
    pub fn deadline(&self, session: &GameSession) -> Option<Millis> {
        session.clock().when(self.plan_for(session)?.next_press)
    }

    /// Presses every key that is due.
    pub fn play(&mut self, session: &mut GameSession, now: Millis) {
        session.advance(now);
        while self.deadline(session).is_some_and(|due| due <= now) {
            self.plan = self.plan.and_then(|plan| self.press(plan, session, now));
            session.advance(now);
        }
    }

    fn plan_for(&self, session: &GameSession) -> Option<Plan> {
        self.plan
            .filter(|plan| plan.piece == session.state().pieces())
    }

    /// Presses the next key and returns the rest of the plan, or `None` if the target is out of
    /// reach.
    fn press(&self, plan: Plan, session: &mut GameSession, now: Millis) -> Option<Plan> {
        // Gravity moves the piece between presses, so the route is found afresh each time.
        let route = Route::to(plan.target, session.state())?;
        let (press, repeats) = route.counted_presses().next()?;
        let time = session.clock().time(now);
        let time_left = (session.game().locked_at + self.pace).saturating_sub(time);
        if press.event() == Event::Drop && time_left > 0 {
            return Some(Plan {
                next_press: time + time_left,
                ..plan
            });
        }
        let interval = if Self::must_hurry(session.game()) {
            0
        } else {
            (time_left / route.presses().count() as Millis).min(MAX_PRESS_INTERVAL)
        };
        for TimedEvent { event, origin, .. } in TimedEvent::from_press(time, press.event(), repeats)
        {
            session.apply_as(event, origin, now);
        }
        Some(Plan {
            next_press: time + interval,
            ..plan
        })
    }
}
