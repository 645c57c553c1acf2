//! Gravity and lock delay in live play under TETR.IO's rules, which count in frames.

use super::Millis;
use super::falling::{Falling, GrowingGravity, LockLimits, Precision};
use crate::game::{
    Event, FRAMES_PER_SECOND, GameState, Gravity, HEIGHT, LockResets, Locking, Piece, Timing,
};

const MILLIS_PER_FRAME: f64 = 1000.0 / FRAMES_PER_SECOND as f64;
/// A file can ask for any speed, and the search for the next tick must end soon.
const MIN_ROWS_PER_FRAME: f64 = 0.005;
/// Faster gravity than this would make no difference.
const MAX_ROWS_PER_FRAME: f64 = 2.0 * HEIGHT as f64;

/// Runs a [`Falling`] piece one frame at a time, as the importer does, to find its next tick or
/// its lock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameTimer {
    falling: Falling,
    gravity: GrowingGravity,
    /// The number of frames that have been run.
    frame: u32,
    /// How far the piece still has to fall in the latest frame.
    rows_left: f64,
    is_resting: bool,
    /// The tick or lock that the latest frame caused, until it is played.
    pending: Option<Event>,
}

impl FrameTimer {
    /// Returns `None` if the game has the standard timers, or none.
    pub fn new(state: &GameState) -> Option<Self> {
        let rules = state.rules();
        (rules.timing == Timing::Tetrio && rules.has_lock_delay()).then(|| Self {
            falling: new_piece(state),
            gravity: starting_gravity(state),
            frame: 0,
            rows_left: 0.0,
            is_resting: state.is_resting(),
            pending: None,
        })
    }

    /// The next tick or lock if no key is pressed, and its time.
    pub fn due(mut self) -> Option<(Millis, Event)> {
        self.run_until(u32::MAX);
        Some((frames_to_millis(self.frame), self.pending?))
    }

    /// The time that the piece now takes to fall one row.
    pub fn tick_interval(&self) -> Millis {
        (MILLIS_PER_FRAME / self.gravity.rows_per_frame) as Millis
    }

    /// Runs the frames up to `time`.
    pub fn advance(&mut self, time: Millis) {
        let frame = millis_to_frames(time);
        self.run_until(frame);
        // An imported game has its own ticks, and may ignore the one that is pending here.
        while self.frame < frame && self.gravity_grows() {
            self.next_frame();
        }
        self.frame = self.frame.max(frame);
    }

    /// Starts again for a piece that has just spawned.
    pub fn start_piece(&mut self, state: &GameState) {
        self.falling = new_piece(state);
        if state.rules().gravity != Gravity::League {
            self.gravity = starting_gravity(state);
        }
        self.rows_left = 0.0;
        self.pending = None;
        self.is_resting = state.is_resting();
    }

    /// Updates the timers after an event that moved the piece from `before` to its place in
    /// `state`.
    pub fn follow(&mut self, event: Event, before: Piece, state: &GameState) {
        let was_ticked = self.pending.take_if(|pending| *pending == event).is_some();
        self.is_resting = state.is_resting();
        let Some(mut after) = state.active_piece().filter(|&after| after != before) else {
            return;
        };
        self.pending = None;
        let mut fallen = before.at.y - after.at.y;
        match event {
            Event::Left | Event::Right => self.falling.shifted(),
            Event::Clockwise | Event::Anticlockwise | Event::Flip => {
                // Only instant gravity makes a piece fall as it turns. Otherwise that was a kick.
                if state.rules().gravity != Gravity::Instant {
                    fallen = 0;
                }
                after = after.offset(0, fallen.max(0));
                self.falling.rotated(before, after);
            }
            _ if was_ticked => fallen = 0,
            Event::Rise => self.falling.lifted(),
            _ => {}
        }
        for _ in 0..fallen {
            self.falling.fall(1.0);
        }
    }

    /// Runs frames until one causes an event, or until frame `last` has been run.
    fn run_until(&mut self, last: u32) {
        while self.pending.is_none() {
            if self.rows_left <= 0.0 {
                if self.frame >= last {
                    return;
                }
                self.rows_left = self.gravity.rows_per_frame + self.falling.stalling_penalty();
                self.next_frame();
            }
            if self.is_resting {
                self.rows_left = 0.0;
                self.pending = self.falling.rest(1.0).then_some(Event::Lock);
            } else {
                let step = self.rows_left.min(1.0);
                self.rows_left -= step;
                self.pending = self.falling.fall(step).then_some(Event::Tick);
            }
        }
    }

    fn next_frame(&mut self) {
        self.frame += 1;
        if self.gravity_grows() {
            self.gravity.enter_frame(self.frame);
        }
    }

    fn gravity_grows(&self) -> bool {
        self.gravity.increase > 0.0 && self.gravity.rows_per_frame < MAX_ROWS_PER_FRAME
    }
}

fn new_piece(state: &GameState) -> Falling {
    let rules = state.rules();
    let limits = LockLimits {
        frames: millis_to_frames(rules.lock_delay(state.level()).unwrap_or(0)).into(),
        resets: match rules.locking {
            Locking::Delayed {
                resets: LockResets::AtMost(limit),
                ..
            } => Some(limit),
            _ => None,
        },
    };
    Falling::new(state.active_piece(), limits, Precision::SixPlaces)
}

/// The league's gravity, or else the mode's own at this level.
fn starting_gravity(state: &GameState) -> GrowingGravity {
    let rules = state.rules();
    if rules.gravity == Gravity::League {
        return GrowingGravity::LEAGUE;
    }
    let rows_per_frame = rules
        .tick_interval(state.level())
        .map_or(MAX_ROWS_PER_FRAME, |tick| MILLIS_PER_FRAME / tick as f64);
    GrowingGravity {
        rows_per_frame: rows_per_frame.max(MIN_ROWS_PER_FRAME),
        increase: 0.0,
        steady_frames: 0,
    }
}

/// The time at which a frame begins, rounded down.
pub fn frames_to_millis(frames: u32) -> Millis {
    Millis::from(frames) * 1000 / Millis::from(FRAMES_PER_SECOND)
}

/// The last frame that has begun by `time`.
pub fn millis_to_frames(time: Millis) -> u32 {
    let frames = ((time + 1) * Millis::from(FRAMES_PER_SECOND) - 1) / 1000;
    frames.try_into().unwrap_or(u32::MAX)
}
