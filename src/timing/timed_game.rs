//! A game with its timers: what is due next, and when.

use std::collections::VecDeque;

use super::frame_timer::{FrameTimer, frames_to_millis, millis_to_frames};
use super::highlights::Highlights;
use super::lock_delay::LockDelay;
use super::{Figures, Millis};
use crate::game::{Event, FRAMES_PER_SECOND, GameState, Hazard, Locking, Spawn, update};

/// How a key came to send an event. It never affects the game. The coach uses it to count presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyOrigin {
    Press,
    /// The key was still down.
    Held,
    /// The same key again, in a terminal that does not report releases: a press or a repeat.
    Unsure,
}

/// An event at a moment of the game's time. Files and the network carry these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedEvent {
    pub at: Millis,
    pub event: Event,
    pub origin: KeyOrigin,
}

impl TimedEvent {
    pub fn new(at: Millis, event: Event) -> Self {
        Self {
            at,
            event,
            origin: KeyOrigin::Press,
        }
    }

    /// The events of one key that is pressed, and held until it has sent `count` of them.
    pub fn from_press(at: Millis, event: Event, count: usize) -> impl Iterator<Item = Self> {
        (0..count).map(move |index| Self {
            at,
            event,
            origin: if index == 0 {
                KeyOrigin::Press
            } else {
                KeyOrigin::Held
            },
        })
    }
}

/// A game and its timers. The timers are also a fold over the events, so a game resumes exactly.
#[derive(Clone, Debug, PartialEq)]
pub struct TimedGame {
    pub state: GameState,
    pub figures: Figures,
    /// The time of the last event.
    pub time: Millis,
    /// The time of the last lock.
    pub locked_at: Millis,
    /// The time of the last lock that cleared a line.
    pub cleared_at: Millis,
    pub highlights: Highlights,
    next_tick: Millis,
    next_rise: Millis,
    /// When each travelling attack will arrive.
    arrivals: VecDeque<Millis>,
    lock_delay: LockDelay,
    /// Under TETR.IO's timing, this takes the place of `next_tick` and `lock_delay`.
    frame_timer: Option<FrameTimer>,
}

impl TimedGame {
    pub fn new(state: GameState) -> Self {
        let rules = state.rules();
        let first_tick = match rules.locking {
            Locking::OnTick => 0,
            _ if ticks_on_spawn(&state) => 0,
            _ => rules.tick_interval(state.level()).unwrap_or(0),
        };
        let mut lock_delay = LockDelay::FRESH;
        let frame_timer = FrameTimer::new(&state);
        if frame_timer.is_none() {
            lock_delay.update(&state, 0, false);
        }
        Self {
            figures: Figures::at_start(&state),
            frame_timer,
            state,
            time: 0,
            locked_at: 0,
            cleared_at: 0,
            highlights: Highlights::default(),
            next_tick: first_tick,
            next_rise: rise_interval(0),
            arrivals: VecDeque::new(),
            lock_delay,
        }
    }

    /// What happens next if no key is pressed. If two timers end together, the first listed wins.
    pub fn due(&self) -> Option<TimedEvent> {
        if self.state.status().is_over() {
            return None;
        }
        let rules = self.state.rules();
        let garbage_rises = rules.hazard == Hazard::RisingGarbage;
        let overtime = self.next_second_of_overtime();
        let by_frames = self.frame_timer.and_then(FrameTimer::due);
        let timers = [
            (rules.time_goal, Event::Win),
            by_frames.map_or((None, Event::Tick), |(at, event)| (Some(at), event)),
            (self.next_arrival(), Event::Arrive),
            (self.time_of_overtime(overtime), Event::Overtime(overtime)),
            (self.lock_delay.ends, Event::Lock),
            (self.needs_ticks().then_some(self.next_tick), Event::Tick),
            (garbage_rises.then_some(self.next_rise), Event::Rise),
        ];
        timers
            .into_iter()
            .filter_map(|(at, event)| Some(TimedEvent::new(at?.max(self.time), event)))
            .min_by_key(|due| due.at)
    }

    /// The next event that is due, if its time is no later than `time`.
    pub fn due_by(&self, time: Millis) -> Option<TimedEvent> {
        self.due().filter(|due| due.at <= time)
    }

    /// The time that a piece now takes to fall one row, if it falls by ticks.
    pub fn tick_interval(&self) -> Option<Millis> {
        let at_start = self.state.rules().tick_interval(self.state.level())?;
        Some(
            self.frame_timer
                .map_or(at_start, |timer| timer.tick_interval()),
        )
    }

    /// The event that brings overtime up to date before `cause` locks a piece, if one is needed.
    /// TETR.IO raises attacks with every frame, while the timer here only wakes once a second.
    pub fn overtime_for_lock(&self, cause: Event, time: Millis) -> Option<Event> {
        self.frame_timer?;
        let frame = match cause {
            Event::Drop => millis_to_frames(time),
            // The lock belongs to the frame that ends at this time.
            Event::Lock => millis_to_frames(time).saturating_sub(1),
            _ => return None,
        };
        let start = self.state.rules().attack.overtime?.after_frames;
        let frames = frame.saturating_sub(start);
        (frames > self.state.overtime()).then_some(Event::Overtime(frames))
    }

    /// Applies [`update`], and sets the timers by what it did.
    pub fn after(mut self, TimedEvent { at, event, .. }: TimedEvent) -> Self {
        let needed_ticks = self.needs_ticks();
        let piece_before = self.state.active_piece();
        let pieces_before = self.state.pieces();
        let level_before = self.state.level();
        let could_hold = self.state.can_hold();

        self.state = update(self.state, event);
        self.time = at;
        self.figures.count(&self.state, at);

        if event == Event::Tick || !needed_ticks {
            self.schedule_tick();
        }
        self.schedule_garbage(event);
        let has_locked = self.state.pieces() > pieces_before;
        if has_locked {
            self.note_lock(level_before);
        }
        let is_new_piece = has_locked || could_hold != self.state.can_hold();
        if let Some(timer) = &mut self.frame_timer {
            timer.advance(at);
            match piece_before {
                Some(before) if !is_new_piece => timer.follow(event, before, &self.state),
                _ => timer.start_piece(&self.state),
            }
            return self;
        }
        if is_new_piece {
            self.lock_delay = LockDelay::FRESH;
            if ticks_on_spawn(&self.state) {
                self.next_tick = at;
            }
        }
        let piece_moved = piece_before != self.state.active_piece() && event != Event::Rise;
        self.lock_delay.update(&self.state, at, piece_moved);
        self
    }

    fn schedule_garbage(&mut self, event: Event) {
        let travel = Millis::from(self.state.rules().garbage.travel);
        match event {
            Event::Rise => self.next_rise = self.time + rise_interval(self.state.rows_raised()),
            _ if event.is_attack() && travel > 0 => {
                self.arrivals.push_back(match self.frame_timer {
                    Some(_) => {
                        let frames = millis_to_frames(travel);
                        frames_to_millis(millis_to_frames(self.time).saturating_add(frames))
                    }
                    None => self.time + travel,
                })
            }
            Event::Arrive => drop(self.arrivals.pop_front()),
            _ => {}
        }
    }

    /// When the next attack arrives. If this game started from a state whose garbage was already
    /// travelling, that garbage has no timer and arrives at once.
    fn next_arrival(&self) -> Option<Millis> {
        let is_overdue = self.state.travelling_garbage() > 0;
        self.arrivals
            .front()
            .copied()
            .or(is_overdue.then_some(self.time))
    }

    /// The next whole second of overtime, in frames.
    fn next_second_of_overtime(&self) -> u32 {
        let seconds = self.state.overtime() / FRAMES_PER_SECOND + 1;
        seconds.saturating_mul(FRAMES_PER_SECOND)
    }

    /// The time at which overtime will have lasted `frames`. A game with no lock timer has no
    /// overtime.
    fn time_of_overtime(&self, frames: u32) -> Option<Millis> {
        let rules = self.state.rules();
        let start = rules.attack.overtime?.after_frames;
        (rules.locking != Locking::Manual)
            .then(|| frames_to_millis(start) + frames_to_millis(frames))
    }

    /// Whether a tick could move or lock the piece. Skipping the other ticks saves wake-ups.
    fn needs_ticks(&self) -> bool {
        let rules = self.state.rules();
        let has_gravity = self.frame_timer.is_none() && rules.tick_interval(1).is_some();
        has_gravity && (rules.locking == Locking::OnTick || !self.state.is_resting())
    }

    /// Moves the next tick past the present by whole intervals, so that keys never shift the beat.
    fn schedule_tick(&mut self) {
        if let Some(interval) = self.state.rules().tick_interval(self.state.level())
            && self.next_tick <= self.time
        {
            let passed = (self.time - self.next_tick) / interval + 1;
            self.next_tick += passed * interval;
        }
    }

    fn note_lock(&mut self, level_before: u32) {
        let Some(landing) = self.state.last_landing() else {
            return;
        };
        self.locked_at = self.time;
        if landing.clear.lines > 0 {
            self.cleared_at = self.time;
        }
        self.highlights
            .add_lock(&self.state, level_before, self.time);
    }
}

/// Whether each new piece gets a tick at once, which also restarts the beat. A piece that spawns
/// high would otherwise hang above the well.
fn ticks_on_spawn(state: &GameState) -> bool {
    state.rules().movement.spawn == Spawn::HighAboveWell
}

/// The time between rising rows. It starts at eight seconds and shrinks by 5% a row, down to one.
fn rise_interval(rows_risen: u32) -> Millis {
    (0..rows_risen.min(50))
        .fold(8_000, |interval, _| interval * 95 / 100)
        .max(1_000)
}
