//! A game with its timers: what is due next, and when.

use super::{Millis, per_second};
use crate::game::{Clear, Event, GameState, Hazard, LockResets, Locking, Piece, update};

/// How a key came to send an event. It never changes the game; the coach counts presses by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyOrigin {
    Press,
    /// The key was still down.
    Held,
    /// The same key again, in a terminal that cannot say whether it was let go.
    Unsure,
}

/// An event at a moment of the game's time.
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

    /// The steps of one key that is pressed, and held until it has sent `count` events.
    pub fn of_press(at: Millis, event: Event, count: usize) -> impl Iterator<Item = Self> {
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

/// A game and its timers. Like the game, it is a fold over the steps, so a resumed one is exact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimedGame {
    pub state: GameState,
    /// The time of the last step.
    pub time: Millis,
    /// The time of the last lock.
    pub locked_at: Millis,
    /// The time of the last lock that cleared a line.
    pub cleared_at: Millis,
    /// The last lock that was worth a name.
    pub last_clear: Option<Clear>,
    next_tick: Millis,
    next_rise: Millis,
    delay: LockDelay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct LockDelay {
    ends: Option<Millis>,
    restarts: u32,
    lowest_row: i32,
}

impl LockDelay {
    const FRESH: Self = Self {
        ends: None,
        restarts: 0,
        lowest_row: i32::MAX,
    };
}

impl TimedGame {
    pub fn new(state: GameState) -> Self {
        let rules = state.rules();
        let first_tick = rules
            .tick_interval(state.level())
            .filter(|_| rules.locking != Locking::OnTick);
        let mut run = Self {
            time: 0,
            locked_at: 0,
            cleared_at: 0,
            last_clear: None,
            next_tick: first_tick.unwrap_or(0),
            next_rise: rise_interval(0),
            delay: LockDelay::FRESH,
            state,
        };
        run.watch_for_rest(false);
        run
    }

    pub fn pieces_a_second(&self) -> f64 {
        per_second(self.state.pieces(), self.time)
    }

    /// What happens next if no key is pressed.
    pub fn due(&self) -> Option<TimedEvent> {
        let rules = self.state.rules();
        self.state.active_piece()?;
        let timers = [
            (rules.time_goal, Event::Win),
            (self.delay.ends, Event::Lock),
            (self.ticks_matter().then_some(self.next_tick), Event::Tick),
            (
                (rules.hazard == Hazard::RisingGarbage).then_some(self.next_rise),
                Event::Rise,
            ),
        ];
        let steps = timers
            .into_iter()
            .filter_map(|(at, event)| Some(TimedEvent::new(at?.max(self.time), event)));
        steps.min_by_key(|step| step.at)
    }

    /// What is due, if its time has come.
    pub fn due_by(&self, time: Millis) -> Option<TimedEvent> {
        self.due().filter(|step| step.at <= time)
    }

    pub fn after(mut self, step: TimedEvent) -> Self {
        let ticks_mattered = self.ticks_matter();
        let (piece, pieces, could_hold) = (
            self.state.active_piece(),
            self.state.pieces(),
            self.state.can_hold(),
        );
        self.state = update(self.state, step.event);
        self.time = step.at;

        // Ticks keep to one grid, whatever the keys do. Those that would do nothing are skipped.
        if let Some(interval) = self.state.rules().tick_interval(self.state.level())
            && (step.event == Event::Tick || !ticks_mattered)
            && self.next_tick <= step.at
        {
            self.next_tick += ((step.at - self.next_tick) / interval + 1) * interval;
        }
        if step.event == Event::Rise {
            self.next_rise = step.at + rise_interval(self.state.rows_raised());
        }
        if let Some(landing) = self
            .state
            .last_landing()
            .filter(|_| self.state.pieces() > pieces)
        {
            self.locked_at = step.at;
            self.cleared_at = if landing.clear.lines > 0 {
                step.at
            } else {
                self.cleared_at
            };
            self.last_clear = Some(landing.clear)
                .filter(|clear| clear.name().is_some())
                .or(self.last_clear);
        }
        if (pieces, could_hold) != (self.state.pieces(), self.state.can_hold()) {
            self.delay = LockDelay::FRESH;
        }
        self.watch_for_rest(piece != self.state.active_piece() && step.event != Event::Rise);
        self
    }

    fn ticks_matter(&self) -> bool {
        let rules = self.state.rules();
        rules.tick_interval(1).is_some()
            && (rules.locking == Locking::OnTick || !self.state.is_resting())
    }

    /// Starts, restarts or stops the lock delay.
    fn watch_for_rest(&mut self, moved: bool) {
        let (rules, delay) = (self.state.rules(), &mut self.delay);
        let (Locking::Delayed { resets, .. }, Some(row)) = (
            rules.locking,
            self.state.active_piece().map(Piece::lowest_row),
        ) else {
            return;
        };
        if row < delay.lowest_row {
            *delay = LockDelay {
                lowest_row: row,
                ..LockDelay::FRESH
            };
        }
        let may_restart = match resets {
            LockResets::AtMost(most) => delay.restarts < most,
            LockResets::Unlimited => true,
        };
        if moved && delay.ends.take().is_some() {
            delay.restarts = delay.restarts.saturating_add(1);
        }
        let may_wait = may_restart || delay.restarts == 0;
        let wait = rules
            .lock_delay(self.state.level())
            .filter(|_| may_wait)
            .unwrap_or(0);
        delay.ends = self
            .state
            .is_resting()
            .then(|| delay.ends.unwrap_or(self.time + wait));
    }
}

/// Eight seconds, then a twentieth less for each row, down to one.
fn rise_interval(rows_risen: u32) -> Millis {
    (0..rows_risen.min(50))
        .fold(8_000, |interval, _| interval * 95 / 100)
        .max(1_000)
}
