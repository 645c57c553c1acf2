//! The player's keys, and their [`Handling`]. Each key is named by the event that it sends, and
//! does nothing while the clock is stopped.

use super::GameSession;
use crate::game::{Event, Locking};
use crate::timing::handling::MicroTime;
use crate::timing::{Handling, KeyOrigin, Millis, TimedEvent};

impl GameSession {
    /// Sets how held keys repeat, in place of [`Handling::default`].
    pub fn set_handling(&mut self, handling: Handling) {
        self.auto_repeat.handling = handling;
    }

    /// The key that sends `event` went down. It acts at once, and left, right and down then repeat
    /// until [`key_up`](Self::key_up), so leave out the system's own repeats.
    ///
    /// [`Event::Pause`] pauses and resumes. No other key acts in a pause.
    pub fn key_down(&mut self, event: Event, now: Millis) {
        let now = self.catch_up(now);
        if event == Event::Pause {
            return self.toggle_pause(now);
        }
        self.auto_repeat.key_down(event, now, self.acts_from(now));
        self.tap(event, KeyOrigin::Press, now);
    }

    /// Records a key that went down when this game could not act on it, such as during a pause.
    pub(crate) fn key_already_down(&mut self, event: Event, since: Millis, now: Millis) {
        if !self.auto_repeat.is_down(event) {
            self.auto_repeat.key_down(event, since, self.acts_from(now));
        }
    }

    /// The key that sends `event` was let go.
    pub fn key_up(&mut self, event: Event, now: Millis) {
        if self.auto_repeat.is_down(event) {
            let now = self.catch_up(now);
            self.auto_repeat.key_up(event, self.acts_from(now));
        }
    }

    pub(crate) fn release_keys(&mut self) {
        self.auto_repeat.release_all();
    }

    /// Plays a key once. It is recorded even if the piece cannot move, since finesse counts it.
    pub(crate) fn tap(&mut self, event: Event, origin: KeyOrigin, now: Millis) {
        self.advance(now);
        if self.accepts(event, origin, now) {
            self.play(event, origin, now);
            self.make_instant_moves(now);
        }
    }

    /// Plays a key that takes the piece all the way to the wall or the floor, without locking it.
    pub(crate) fn slide(&mut self, event: Event, origin: KeyOrigin, now: Millis) {
        self.advance(now);
        if self.accepts(event, origin, now) && self.can_move(event) {
            self.play(event, KeyOrigin::Press, now);
            self.repeat_all_the_way(event, now);
            self.make_instant_moves(now);
        }
    }

    /// The time from which keys can act: `now`, or the end of the countdown.
    fn acts_from(&self, now: Millis) -> Millis {
        self.clock.running_from().map_or(now, |from| from.max(now))
    }

    /// Whether a key should act. It does not if the clock is stopped, or if it comes so soon after
    /// a lock that it was probably meant for the previous piece.
    fn accepts(&self, event: Event, origin: KeyOrigin, now: Millis) -> bool {
        let handling = self.auto_repeat.handling;
        let guard_ends = match event {
            Event::Drop => self
                .auto_locked_at
                .map(|at| MicroTime::from_millis(at).after(handling.hard_drop_guard)),
            // This may be the terminal's own repeat of a soft drop.
            Event::Down if origin == KeyOrigin::Unsure && self.history.pieces() > 0 => {
                Some(MicroTime::from_millis(self.game().locked_at).after(handling.soft_drop_guard))
            }
            _ => None,
        };
        let time = self.clock.time(now);
        self.clock.is_running(now) && guard_ends.is_none_or(|ends| ends.millis() <= time)
    }

    /// Reacts to a lock. `cause` is the event that locked the piece.
    pub(super) fn on_lock(&mut self, cause: TimedEvent, now: Millis) {
        let was_pressed =
            matches!(cause.event, Event::Drop | Event::Down) && cause.origin == KeyOrigin::Press;
        self.auto_locked_at = (!was_pressed).then_some(cause.at);
        self.on_new_piece(now);
    }

    pub(super) fn on_new_piece(&mut self, now: Millis) {
        self.auto_repeat.cut_das(now);
        self.auto_repeat.guard_soft_drop(now);
        self.apply_initial_keys(now);
    }

    /// Applies initial hold and initial rotation (IHS and IRS). After a hold, this is called again
    /// for the piece that it brings in.
    pub(super) fn apply_initial_keys(&mut self, now: Millis) {
        let handling = self.auto_repeat.handling;
        let wants_hold = handling.initial_hold && self.auto_repeat.is_down(Event::Hold);
        if wants_hold && self.state().can_hold() {
            self.play(Event::Hold, KeyOrigin::Press, now);
        } else if handling.initial_rotation
            && let Some(rotation) = self.auto_repeat.rotation()
        {
            self.play(rotation, KeyOrigin::Press, now);
        }
    }

    /// Plays one repeat of a held key, unless it would do nothing and only fill the history.
    pub(super) fn repeat(&mut self, event: Event, now: Millis) {
        let locks = event == Event::Down && self.state().rules().locking == Locking::OnTick;
        if locks || self.can_move(event) {
            self.play(event, KeyOrigin::Held, now);
        }
    }

    fn repeat_all_the_way(&mut self, event: Event, now: Millis) {
        while self.can_move(event) {
            self.play(event, KeyOrigin::Held, now);
        }
    }

    pub(super) fn make_instant_moves(&mut self, now: Millis) {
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
}
