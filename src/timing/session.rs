//! A game being played or replayed.

use std::sync::Arc;

use super::auto_repeat::AutoRepeat;
use super::playback::Playback;
use super::{Clock, Handling, History, KeyOrigin, Millis, TimedEvent, TimedGame, earliest};
use crate::game::{Event, GameState, Locking};

/// One board in motion: its history, its clock, the keys that are down, and what is due next.
///
/// Every screen that shows a moving game has one. It is given keys with their times, and
/// [`advance`](Self::advance) is called at each [`deadline`](Self::deadline).
#[derive(Clone, Debug)]
pub struct GameSession {
    /// Shared with any review of the game, and copied if play goes on while one is open.
    history: Arc<History>,
    /// In a replay, events come from the history instead of from keys and timers.
    playback: Option<Playback>,
    clock: Clock,
    auto_repeat: AutoRepeat,
}

impl GameSession {
    /// A new game. Its clock stands until [`start`](Self::start).
    pub fn new(start: GameState) -> Self {
        Self::continuing(History::new(start), 0)
    }

    /// A game that goes on from the end of a history, at `time` or at its last event if later.
    pub fn continuing(history: History, time: Millis) -> Self {
        Self {
            clock: Clock::stopped_at(time.max(history.latest().time)),
            history: Arc::new(history),
            playback: None,
            auto_repeat: AutoRepeat::default(),
        }
    }

    /// A game that plays a history back from its start.
    pub fn replaying(history: History) -> Self {
        Self {
            playback: Some(Playback::new(&history)),
            clock: Clock::stopped_at(0),
            ..Self::continuing(history, 0)
        }
    }

    pub fn history(&self) -> &Arc<History> {
        &self.history
    }

    /// The game as it is now.
    pub fn game(&self) -> &TimedGame {
        match &self.playback {
            Some(playback) => &playback.game,
            None => self.history.latest(),
        }
    }

    pub fn state(&self) -> &GameState {
        &self.game().state
    }

    /// The number of events played so far.
    pub fn position(&self) -> usize {
        match &self.playback {
            Some(playback) => playback.position,
            None => self.history.events().len(),
        }
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    pub fn is_paused(&self) -> bool {
        self.clock.is_paused()
    }

    pub fn is_over(&self) -> bool {
        self.state().status().is_over()
    }

    /// A replay's clock runs on past the end of a board, and can be moved back.
    fn has_finished(&self) -> bool {
        self.playback.is_none() && self.is_over()
    }
}

/// Time.
impl GameSession {
    /// Lets the game run from `from`, which lies ahead if there is a countdown. It ends a pause.
    pub fn start(&mut self, from: Millis) {
        if !self.has_finished() && self.clock.running_from().is_none() {
            self.clock.start(from);
            self.auto_repeat.delay_until(from);
        }
    }

    pub fn pause(&mut self, now: Millis) {
        self.advance(now);
        if !self.has_finished() {
            self.clock.pause(now);
            self.release_keys();
        }
    }

    /// Stops the clock to wait for something other than the player, such as a link.
    pub fn stop(&mut self, now: Millis) {
        self.advance(now);
        self.clock.stop(now);
    }

    /// When something next happens by itself.
    pub fn deadline(&self) -> Option<Millis> {
        let from = self.clock.running_from()?;
        let next_event = match &self.playback {
            Some(playback) => self.history.events().get(playback.position).copied(),
            None => self.game().due(),
        };
        earliest([
            next_event.and_then(|next| self.clock.when(next.at)),
            self.auto_repeat.deadline().map(|due| due.max(from)),
        ])
    }

    /// Plays all that is due by `now`, in order. Afterwards the deadline lies in the future.
    pub fn advance(&mut self, now: Millis) {
        while let Some(due) = self.deadline().filter(|&due| due <= now) {
            if let Some(playback) = &mut self.playback {
                playback.seek(&self.history, self.history.events_by(self.clock.time(now)));
            } else if let Some(timer) = self.game().due_by(self.clock.time(due)) {
                self.push(timer);
            } else if let Some(event) = self.auto_repeat.take_due(due) {
                self.repeat(event, due);
            }
            self.make_instant_moves(due);
        }
    }

    /// Takes back the last piece that locked, even after a game over. False if there is none.
    pub fn rewind(&mut self, now: Millis) -> bool {
        let Some(last_piece) = self.history.pieces().checked_sub(1) else {
            return false;
        };
        let kept = self.history.start_of(last_piece);
        Arc::make_mut(&mut self.history).truncate(kept);
        self.clock.set(self.game().time, now);
        if !self.is_paused() {
            self.start(now);
            // A held key acts after the caller has seen the shorter history.
            self.auto_repeat.delay_until(now);
        }
        true
    }

    /// Moves a replay to a time.
    pub fn seek(&mut self, time: Millis, now: Millis) {
        self.clock.set(time, now);
        self.seek_event(self.history.events_by(time));
    }

    /// Moves a replay's board, and not its clock, since several events may share a millisecond.
    pub fn seek_event(&mut self, position: usize) {
        if let Some(playback) = &mut self.playback {
            playback.seek(&self.history, position);
        }
    }

    /// Sets a replay's speed, in percent.
    pub fn set_speed(&mut self, percent: u64, now: Millis) {
        self.clock.set_speed(percent, now);
    }
}

/// Keys. Each is named by the event that it sends, and does nothing while the clock stands.
impl GameSession {
    pub fn set_handling(&mut self, handling: Handling) {
        self.auto_repeat.handling = handling;
    }

    /// A key that acts at once, and then repeats until [`key_up`](Self::key_up).
    pub fn key_down(&mut self, event: Event, now: Millis) {
        self.advance(now);
        self.auto_repeat.key_down(event, now);
        self.tap(event, KeyOrigin::Press, now);
    }

    /// A key that has been down since before this game could act on it. It only repeats.
    pub fn key_already_down(&mut self, event: Event, since: Millis, now: Millis) {
        if !self.auto_repeat.is_down(event) {
            self.auto_repeat.key_down(event, since);
            self.auto_repeat.delay_until(now);
        }
    }

    pub fn key_up(&mut self, event: Event, now: Millis) {
        self.advance(now);
        self.auto_repeat.key_up(event, now);
    }

    pub fn release_keys(&mut self) {
        self.auto_repeat.release_all();
    }

    /// A key that acts once. It is recorded even if the piece cannot move, since finesse counts it.
    pub fn tap(&mut self, event: Event, origin: KeyOrigin, now: Millis) {
        self.advance(now);
        if self.clock.is_running(now) {
            self.push_key(event, origin, now);
            self.make_instant_moves(now);
        }
    }

    /// A key that takes the piece to the wall or the floor, without locking it.
    pub fn slide(&mut self, event: Event, now: Millis) {
        self.advance(now);
        if self.clock.is_running(now) && self.can_move(event) {
            self.push_key(event, KeyOrigin::Press, now);
            self.repeat_all_the_way(event, now);
            self.make_instant_moves(now);
        }
    }

    /// An event that is no key, such as an attack. It applies even while the clock stands.
    pub fn apply(&mut self, event: Event, now: Millis) {
        self.advance(now);
        self.push(TimedEvent::new(self.clock.time(now), event));
    }

    /// A repeat that would do nothing is left out, so that a held key does not fill the history.
    fn repeat(&mut self, event: Event, now: Millis) {
        let locks = event == Event::Down && self.state().rules().locking == Locking::OnTick;
        if locks || self.can_move(event) {
            self.push_key(event, KeyOrigin::Held, now);
        }
    }

    fn repeat_all_the_way(&mut self, event: Event, now: Millis) {
        while self.can_move(event) {
            self.push_key(event, KeyOrigin::Held, now);
        }
    }

    fn make_instant_moves(&mut self, now: Millis) {
        for event in self.auto_repeat.instant_moves() {
            self.repeat_all_the_way(event, now);
        }
    }

    fn can_move(&self, event: Event) -> bool {
        match event {
            Event::Left => self.state().can_shift(-1, 0),
            Event::Right => self.state().can_shift(1, 0),
            Event::Down => self.state().can_shift(0, -1),
            _ => false,
        }
    }

    fn push_key(&mut self, event: Event, origin: KeyOrigin, now: Millis) {
        let at = self.clock.time(now);
        self.push(TimedEvent { at, event, origin });
    }

    /// The one way from a session to `update`.
    fn push(&mut self, event: TimedEvent) {
        if self.is_over() {
            return;
        }
        Arc::make_mut(&mut self.history).push(event);
        if self.is_over() {
            self.clock = Clock::stopped_at(event.at);
        }
    }
}
