//! A game being played or replayed.

mod keys;

use std::sync::Arc;

use super::auto_repeat::AutoRepeat;
use super::playback::Playback;
use super::{Clock, History, KeyOrigin, Millis, TimedEvent, TimedGame, earliest};
use crate::game::{Event, GameState, Piece, Status, update};

/// Later times are clamped to this one, about 9,000 years in, so that sums cannot overflow.
const END_OF_TIME: Millis = 1 << 48;

/// A game in real time, with gravity, lock delay, time goals, rising garbage and key repeat.
///
/// It reads no clock. A front end tells it when keys go down and up, and calls
/// [`advance`](Self::advance) at each [`deadline`](Self::deadline) or for each frame. `now` is in
/// milliseconds, from any start, and never goes back. The same keys at the same times give the
/// same game, however seldom it is woken.
///
/// ```
/// use tetroid::{Event, GameSession, GameState, Mode, Setup};
///
/// let mut session = GameSession::new(GameState::new(&Setup::new(Mode::Marathon, 7)));
/// session.start(0);
/// session.advance(0);
/// assert_eq!(session.deadline(), Some(300)); // The first tick.
///
/// // A key that is held repeats, and takes the piece to the wall.
/// session.key_down(Event::Left, 100);
/// session.key_up(Event::Left, 500);
///
/// // Left alone, the piece falls and locks.
/// while session.state().pieces() == 0 {
///     let now = session.deadline().expect("gravity never sleeps");
///     session.advance(now);
/// }
/// assert!(session.state().board().blocks().any(|(cell, _)| cell.x == 0));
/// ```
#[derive(Clone, Debug)]
pub struct GameSession {
    /// Any review of the game shares this. It is copied if play goes on while a review is open.
    history: Arc<History>,
    /// In a replay, events come from the history instead of from keys and timers.
    playback: Option<Playback>,
    clock: Clock,
    auto_repeat: AutoRepeat,
    /// Whether initial hold and rotation have yet to be applied to the first piece.
    awaits_first_piece: bool,
    /// The game's time of the last lock, unless a key press caused it.
    auto_locked_at: Option<Millis>,
    /// Whether gravity and the game's other timers run.
    has_timers: bool,
}

impl GameSession {
    /// A new game. Its clock does not run until [`start`](Self::start) is called.
    pub fn new(mut start: GameState) -> Self {
        // A session pauses by stopping its clock, so the state itself must not be paused.
        if start.status() == Status::Paused {
            start = update(start, Event::Pause);
        }
        Self::continuing(History::new(start), 0)
    }

    /// A game that continues from the end of a history, at `time` or at its last event if later.
    pub(crate) fn continuing(history: History, time: Millis) -> Self {
        Self {
            clock: Clock::stopped_at(time.max(history.latest().time)),
            awaits_first_piece: history.events().is_empty(),
            auto_locked_at: None,
            has_timers: true,
            history: Arc::new(history),
            playback: None,
            auto_repeat: AutoRepeat::default(),
        }
    }

    /// A game that plays a history back from its start.
    pub(crate) fn replaying(history: History) -> Self {
        Self {
            playback: Some(Playback::new(&history)),
            clock: Clock::stopped_at(0),
            awaits_first_piece: false,
            ..Self::continuing(history, 0)
        }
    }

    /// The same game without gravity or any other timer.
    pub(crate) fn without_timers(self) -> Self {
        Self {
            has_timers: false,
            ..self
        }
    }

    /// The next event from the game's timers.
    fn timer(&self) -> Option<TimedEvent> {
        self.game().due().filter(|_| self.has_timers)
    }

    pub(crate) fn history(&self) -> &Arc<History> {
        &self.history
    }

    /// The game as it is now, with its timers.
    pub(crate) fn game(&self) -> &TimedGame {
        match &self.playback {
            Some(playback) => &playback.game,
            None => self.history.latest(),
        }
    }

    /// The game as it is now. Its status is never paused: ask [`is_paused`](Self::is_paused).
    pub fn state(&self) -> &GameState {
        &self.game().state
    }

    /// The number of events played so far.
    pub(crate) fn position(&self) -> usize {
        match &self.playback {
            Some(playback) => playback.position,
            None => self.history.events().len(),
        }
    }

    pub(crate) fn clock(&self) -> Clock {
        self.clock
    }

    /// The milliseconds that have been played, without pauses.
    pub fn time(&self, now: Millis) -> Millis {
        self.clock.time(now.min(END_OF_TIME))
    }

    /// Whether it waits for [`start`](Self::start) after a [`pause`](Self::pause).
    pub fn is_paused(&self) -> bool {
        self.clock.is_paused()
    }

    pub(crate) fn is_over(&self) -> bool {
        self.state().status().is_over()
    }

    /// Whether a live game is over. A replay never finishes, because its clock runs on past the end
    /// of a board and can be moved back.
    fn has_finished(&self) -> bool {
        self.playback.is_none() && self.is_over()
    }

    /// Starts the clock, or resumes after a pause. It does nothing if the clock is running.
    pub fn start(&mut self, now: Millis) {
        self.start_after(0, now.min(END_OF_TIME));
    }

    /// Like [`start`](Self::start), but with a countdown first.
    pub(crate) fn start_after(&mut self, countdown: Millis, now: Millis) {
        if !self.has_finished() && self.clock.running_from().is_none() {
            self.clock.start(now, countdown);
            self.auto_repeat.delay_until(now + countdown);
        }
    }

    /// Plays everything that is due by `now`, then stops the clock and releases all keys.
    pub fn pause(&mut self, now: Millis) {
        let now = self.catch_up(now);
        if !self.has_finished() {
            self.clock.pause(now);
            self.release_keys();
        }
    }

    /// Stops the clock to wait for something other than the player, such as a connection.
    pub(crate) fn stop(&mut self, now: Millis) {
        self.advance(now);
        self.clock.stop(now);
    }

    /// When something next happens by itself. With `None`, only a key can change the game.
    pub fn deadline(&self) -> Option<Millis> {
        let from = self.clock.running_from()?;
        let next_event = match &self.playback {
            Some(playback) => self.history.events().get(playback.position).copied(),
            None => self.timer(),
        };
        earliest([
            self.awaits_first_piece.then_some(from),
            next_event.and_then(|next| self.clock.when(next.at)),
            self.auto_repeat.deadline().map(|due| due.max(from)),
        ])
    }

    /// Plays everything that is due by `now`, in order. Afterwards the deadline is in the future.
    pub fn advance(&mut self, now: Millis) {
        self.catch_up(now);
    }

    /// Does the work of [`Self::advance`], and returns `now` clamped to [`END_OF_TIME`].
    fn catch_up(&mut self, now: Millis) -> Millis {
        let now = now.min(END_OF_TIME);
        while let Some(due) = self.deadline().filter(|&due| due <= now) {
            if let Some(playback) = &mut self.playback {
                playback.seek(&self.history, self.history.events_by(self.clock.time(now)));
            } else if self.awaits_first_piece {
                self.awaits_first_piece = false;
                self.apply_initial_keys(due);
            } else if let Some(timer) = self
                .timer()
                .filter(|timer| timer.at <= self.clock.time(due))
            {
                self.push(timer, due);
            } else if let Some(event) = self.auto_repeat.take_due(due) {
                self.repeat(event, due);
            }
            self.make_instant_moves(due);
        }
        now
    }

    /// Takes back the last piece that locked, even after a game over. Returns false if none has.
    pub(crate) fn rewind(&mut self, now: Millis) -> bool {
        let Some(last_piece) = self.history.pieces().checked_sub(1) else {
            return false;
        };
        let kept = self.history.start_of(last_piece);
        Arc::make_mut(&mut self.history).truncate(kept);
        self.auto_locked_at = None;
        self.clock.set(self.game().time, now);
        if !self.is_paused() {
            self.start(now);
            // Held keys wait for the next `advance`, so that the caller sees the shorter history
            // first.
            self.auto_repeat.delay_until(now);
        }
        true
    }

    /// Drops all events so far, for a game that is neither stored nor rewound and may never end.
    pub(crate) fn forget_history(&mut self) {
        self.history = Arc::new(History::starting_at(self.game().clone()));
    }

    /// Moves a replay to a time.
    pub(crate) fn seek(&mut self, time: Millis, now: Millis) {
        self.clock.set(time, now);
        self.seek_event(self.history.events_by(time));
    }

    /// Moves a replay to an exact event, since several may share a millisecond. The clock stays
    /// where it is.
    pub(crate) fn seek_event(&mut self, position: usize) {
        if let Some(playback) = &mut self.playback {
            playback.seek(&self.history, position);
        }
    }

    /// Sets a replay's speed, in percent.
    pub(crate) fn set_speed(&mut self, percent: u64, now: Millis) {
        self.clock.set_speed(percent, now);
    }

    /// Plays an event that comes from no key: a bot's move, an opponent's attack or a resignation.
    /// It acts even in a pause.
    pub fn apply(&mut self, event: Event, now: Millis) {
        self.apply_as(event, KeyOrigin::Press, now);
    }

    /// Like [`apply`](Self::apply), for a bot that holds a key down as a person would.
    pub(crate) fn apply_as(&mut self, event: Event, origin: KeyOrigin, now: Millis) {
        let now = self.catch_up(now);
        if event == Event::Pause {
            self.toggle_pause(now);
        } else {
            self.play(event, origin, now);
        }
    }

    pub(crate) fn toggle_pause(&mut self, now: Millis) {
        if self.is_paused() {
            self.start(now);
        } else {
            self.pause(now);
        }
    }

    /// Plays an event at the game's present time.
    fn play(&mut self, event: Event, origin: KeyOrigin, now: Millis) {
        let at = self.clock.time(now);
        self.push(TimedEvent { at, event, origin }, now);
    }

    /// Adds an event to the history. Every event that a session plays goes through here.
    fn push(&mut self, timed: TimedEvent, now: Millis) {
        if self.is_over() {
            return;
        }
        if let Some(overtime) = self.game().overtime_for_lock(timed.event, timed.at) {
            Arc::make_mut(&mut self.history).push(TimedEvent::new(timed.at, overtime));
        }
        let pieces_before = self.state().pieces();
        let piece_before = self.state().active_piece();
        let could_hold = self.state().can_hold();
        Arc::make_mut(&mut self.history).push(timed);

        let orientation = |piece: Option<Piece>| piece.map(Piece::orientation);
        if self.is_over() {
            self.clock = Clock::stopped_at(timed.at);
        } else if self.state().pieces() > pieces_before {
            self.on_lock(timed, now);
        } else if could_hold && !self.state().can_hold() {
            self.on_new_piece(now);
        } else if orientation(piece_before) != orientation(self.state().active_piece()) {
            self.auto_repeat.cut_das(now);
        }
    }
}
