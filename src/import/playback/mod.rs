//! TETR.IO's timing layer: runs a replay frame by frame, and sends `update` the events that result.
//!
//! It decides only *when* a piece moves, falls or locks. The core decides what happens then.

mod gravity;
mod keys;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

pub use gravity::{INSTANT_SDF, MIN_SOFT_DROP_GRAVITY};

use super::attacks::Attacks;
use super::auto_shift::{AutoShift, Initial};
use super::input::{GarbageAttack, ReplayInput, TetrioKey, read_inputs};
use super::options::Options;
use super::replay_file::{Ending, SeatPlay};
use super::{Inexact, ReplayedBoard};
use crate::game::{Event, FRAMES_PER_SECOND, GameState, Millis, Setup, update};
use crate::timing::{Falling, GrowingGravity, KeyOrigin, TimedEvent, frames_to_millis};

/// A limit on events that no real game reaches.
const MAX_EVENTS: usize = 500_000;
/// A limit on waiting rows and attacks that no real game reaches.
const MAX_WAITING: usize = 1_000;

/// One board of a replay, part of the way through.
pub struct FrameRunner<'a> {
    options: &'a Options,
    setup: Setup,
    state: GameState,
    events: Vec<TimedEvent>,
    /// The rows sent so far.
    sent: u32,
    frame: u32,
    /// The part of the frame that has passed.
    subframe: f64,
    gravity: GrowingGravity,
    keys_down: HashSet<TetrioKey>,
    auto_shift: AutoShift,
    falling: Falling,
    /// Whether the piece's last attempt to move sideways failed.
    is_at_wall: bool,
    attacks: Attacks,
    /// The number of steps for which a hard drop is still ignored.
    safe_lock: u32,
}

impl<'a> FrameRunner<'a> {
    pub fn new(setup: Setup, options: &'a Options) -> Self {
        let state = GameState::new(&setup);
        let level = state.level();
        Self {
            options,
            falling: options.new_piece(&state),
            state,
            setup,
            events: Vec::new(),
            sent: 0,
            frame: 0,
            subframe: 0.0,
            gravity: options.gravity_at(level),
            keys_down: HashSet::new(),
            auto_shift: AutoShift::new(options.handling),
            is_at_wall: false,
            attacks: Attacks::new(options),
            safe_lock: 0,
        }
    }

    /// Plays a game to its end.
    pub fn run(mut self, play: &SeatPlay) -> Result<ReplayedBoard, Inexact> {
        let mut inputs = read_inputs(play.events);
        let mut next = inputs.next().transpose()?;
        while !self.state.status().is_over() {
            while let Some(timed) = next.take_if(|timed| timed.frame == self.frame) {
                self.take(&timed.input);
                self.check_limits()?;
                next = inputs.next().transpose()?;
            }
            if self.frame >= play.frames {
                if play.ending.is_caused_by_own_board() && !self.is_time_up() {
                    self.step_to(1.0);
                }
                break;
            }
            self.finish_frame();
            self.check_limits()?;
        }
        // Damage after the end, such as an event out of order, may be why the game ended there.
        inputs.try_for_each(|timed| timed.map(drop))?;
        self.send(match play.ending {
            Ending::Cleared | Ending::Outlasted => Event::Win,
            Ending::ToppedOut | Ending::Left => Event::Resign,
        });
        Ok(ReplayedBoard {
            setup: self.setup,
            events: self.events,
            end: self.state,
            sent: self.sent,
        })
    }

    fn is_time_up(&self) -> bool {
        let goal = self.state.rules().time_goal;
        goal.is_some_and(|goal| frames_to_millis(self.frame) >= goal)
    }

    fn check_limits(&self) -> Result<(), Inexact> {
        let cause = if self.events.len() > MAX_EVENTS {
            "it has more than 500,000 moves"
        } else if self.attacks.attacks_made() > MAX_EVENTS as u64 {
            "it sends more than 500,000 attacks"
        } else if self
            .attacks
            .travelling()
            .max(self.state.waiting_garbage() as usize)
            > MAX_WAITING
        {
            "it has more than 1,000 rows of garbage waiting"
        } else {
            return Ok(());
        };
        Err(Inexact::TooLarge(cause))
    }

    fn take(&mut self, input: &ReplayInput) {
        match input {
            ReplayInput::KeyDown(key) => self.key_down(*key),
            ReplayInput::KeyUp(key) => self.key_up(*key),
            ReplayInput::Announce(garbage) => self.announce(garbage),
            ReplayInput::Send(garbage) => {
                self.announce(garbage);
                self.attacks.confirm(&garbage.id, self.frame);
            }
            ReplayInput::Confirm(id) => self.attacks.confirm(id, self.frame),
            ReplayInput::Targets(targets) => self.attacks.aim_at(targets),
        }
    }

    fn announce(&mut self, garbage: &GarbageAttack) {
        for event in self.attacks.announce(garbage) {
            self.send(event);
        }
    }

    fn finish_frame(&mut self) {
        self.step_to(1.0);
        self.frame += 1;
        self.subframe = 0.0;
        for event in self.attacks.arrivals(self.frame) {
            self.send(event);
        }
        self.gravity.enter_frame(self.frame);
    }

    /// Runs one step, which is the time up to a key event or to the end of the frame.
    fn step_to(&mut self, subframe: f64) {
        if subframe <= self.subframe {
            return;
        }
        let frames = subframe - self.subframe;
        self.subframe = subframe;
        if let Some((direction, repeats)) = self.auto_shift.advance(frames) {
            for _ in 0..repeats {
                if !self.shift(direction, KeyOrigin::Held) {
                    break;
                }
            }
        }
        self.apply_gravity(frames);
    }

    /// Locks the piece by a hard drop, or where it rests.
    fn lock(&mut self, event: Event) {
        if let Some(overtime) = self.state.rules().attack.overtime
            && self.frame > overtime.after_frames
        {
            self.send(Event::Overtime(self.frame - overtime.after_frames));
        }
        let pieces_before = self.state.pieces();
        let level_before = self.state.level();
        self.send(event);
        if self.options.levels.is_some() && self.state.level() > level_before {
            self.gravity = self.options.gravity_at(self.state.level());
        }
        if let Some(landing) = self.state.last_landing()
            && self.state.pieces() > pieces_before
        {
            self.sent += landing.sent;
            self.attacks.send(landing.sent_parts);
            self.start_piece();
        }
    }

    fn start_piece(&mut self) {
        if self.is_at_wall {
            self.auto_shift.cut();
        }
        if self.state.active_piece().is_none() {
            return;
        }
        self.falling = self.options.new_piece(&self.state);
        self.is_at_wall = false;

        let handling = self.options.handling;
        if handling.ihs == Initial::Hold
            && self.keys_down.contains(&TetrioKey::Hold)
            && self.state.can_hold()
        {
            return self.hold();
        }
        if handling.irs == Initial::Hold
            && let Some(rotation) = self.held_rotation()
        {
            self.rotate(rotation);
        }
        self.apply_instant_gravity();
    }

    fn send(&mut self, event: Event) {
        self.send_from(KeyOrigin::Press, event);
    }

    fn send_from(&mut self, origin: KeyOrigin, event: Event) {
        if self.state.status().is_over() {
            return;
        }
        let frames = f64::from(self.frame) + self.subframe;
        let at = (frames * 1000.0 / f64::from(FRAMES_PER_SECOND)) as Millis;
        self.state = update(self.state.clone(), event);
        self.events.push(TimedEvent { at, event, origin });
    }
}
