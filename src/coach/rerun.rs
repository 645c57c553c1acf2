//! A round played again from one of its pieces, under the attacks that really came.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Standard;
use super::judge::coach_move;
use super::moment::is_outside_event;
use crate::cancel::CancelToken;
use crate::engine::Route;
use crate::game::{Cell, Event, GameState, Holes, Millis, Space, Status, WIDTH};
use crate::timing::{History, TimedEvent};

/// A rerun of the last piece still takes so many, so that there is something to survive.
const MIN_PIECES: usize = 5;
/// The coach's budget for each piece, and the time between its keys.
const COACH_POSITIONS: u64 = 8_000;
const COACH_PRESS: Millis = 150;

/// When the attacks of a rerun come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Each comes with the piece that it really came with, and nothing is timed.
    NoClock,
    /// Each comes at its real time, and pieces fall.
    Real,
}

/// What came from outside in a real round, from one piece on.
#[derive(Clone)]
pub struct Rerun {
    pub pace: Pace,
    real: Arc<History>,
    /// Who played the real round, such as "you".
    player: String,
    /// From 0.
    first_piece: usize,
    /// The real events, with each attack that is still to rise aimed at its real hole.
    events: Arc<[TimedEvent]>,
    /// An index of those: the first that has not been looked at.
    next: usize,
}

impl Rerun {
    pub fn new(real: Arc<History>, first_piece: usize, player: String) -> Self {
        Self {
            pace: Pace::NoClock,
            events: with_attacks_aimed(&real, first_piece).into(),
            next: real.start_of(first_piece),
            real,
            player,
            first_piece,
        }
    }

    /// The same, from its start.
    pub fn again(&self, pace: Pace) -> Self {
        Self {
            pace,
            next: self.opening_events().len(),
            ..self.clone()
        }
    }

    /// The pieces that a game with no clock must place to outlast the real round.
    pub fn pieces(&self) -> usize {
        self.real.pieces().max(self.first_piece + MIN_PIECES)
    }

    /// How long the real round lasted.
    pub fn time(&self) -> Millis {
        self.real.latest().time
    }

    /// What was played before it starts.
    pub fn opening_events(&self) -> &[TimedEvent] {
        &self.events[..self.real.start_of(self.first_piece)]
    }

    /// The next event that a game is due at this time. Once it has outlasted the real round and
    /// all of its garbage, that is a win.
    pub fn take_due(&mut self, state: &GameState, time: Millis) -> Option<Event> {
        if state.status().is_over() {
            return None;
        }
        let pieces = state.pieces() as usize;
        let Some(index) = self.next_index() else {
            // An attack may still have been on its way when the real round ended.
            let is_past_end = self.pace == Pace::NoClock && pieces >= self.real.pieces();
            if is_past_end && state.travelling_garbage() > 0 {
                return Some(Event::Arrive);
            }
            let has_outlasted = match self.pace {
                Pace::NoClock => pieces >= self.pieces(),
                Pace::Real => time >= self.time() && pieces >= self.first_piece + MIN_PIECES,
            };
            return (has_outlasted && state.waiting_garbage() == 0).then_some(Event::Win);
        };
        let is_due = match self.pace {
            Pace::NoClock => self.real.pieces_in(index) <= pieces,
            Pace::Real => self.events[index].at <= time,
        };
        is_due.then(|| {
            self.next = index + 1;
            self.events[index].event
        })
    }

    /// The next time after this one at which something falls due with no key.
    pub fn deadline(&self, time: Millis) -> Option<Millis> {
        let next = self.next_index().map(|index| self.events[index].at);
        Some(next.unwrap_or(self.time())).filter(|&at| self.pace == Pace::Real && at > time)
    }

    /// At the real pace, the game's own timers bring all but the attacks.
    fn next_index(&self) -> Option<usize> {
        (self.next..self.events.len()).find(|&index| match self.events[index].event {
            Event::Attack(_) | Event::AimedAttack { .. } => true,
            event => self.pace == Pace::NoClock && is_outside_event(event),
        })
    }

    /// How a rerun ended, beside how the real round did.
    pub fn verdict(&self, end: &GameState) -> [String; 2] {
        let real = self.real.state();
        let real_end = match (real.status(), self.real.events().last()) {
            (Status::Lost, Some(last)) if last.event != Event::Resign => "topped out",
            (Status::Lost, _) => "lost",
            (Status::Won, _) => "won",
            _ => "stopped",
        };
        [
            match end.status() {
                Status::Lost => format!("Topped out at piece {}.", end.pieces()),
                _ => format!("Survived, at height {}.", end.board().height()),
            },
            format!(
                "In the match {} {real_end} at piece {}.",
                self.player,
                real.pieces()
            ),
        ]
    }

    /// The whole game, with the coach playing the rerun. It is work for the thread pool.
    pub fn played_by_coach(&self, cancel: &CancelToken) -> History {
        let mut rerun = self.again(Pace::NoClock);
        let mut game = History::of(self.real.after(0).state, self.opening_events());
        let weights = Standard::Experienced.weights(game.state().rules());
        while !cancel.is_cancelled() {
            let mut at = game.latest().time;
            while let Some(event) = rerun.take_due(game.state(), at) {
                game.push(TimedEvent::new(at, event));
            }
            let best = coach_move(game.state(), &weights, COACH_POSITIONS);
            let Some(route) = best.and_then(|best| Route::to(best, game.state())) else {
                break;
            };
            for (press, repeats) in route.counted_presses() {
                at += COACH_PRESS;
                TimedEvent::of_press(at, press.event(), repeats).for_each(|timed| game.push(timed));
            }
        }
        game
    }
}

/// Under TETR.IO's rules a hole is drawn as its garbage rises, so cancelling other rows than the
/// player did would move it. An attack that was wholly cancelled never had one.
fn with_attacks_aimed(real: &History, first_piece: usize) -> Vec<TimedEvent> {
    let mut events = real.events().to_vec();
    let mut game = real.after(0);
    if game.state.rules().garbage.holes == Holes::PerAttack {
        return events;
    }
    // For each row that waits, the index of its attack.
    let mut waiting: VecDeque<Option<usize>> =
        vec![None; game.state.waiting_garbage() as usize].into();
    let mut last_risen = None;
    for (index, &timed) in real.events().iter().enumerate() {
        let risen_before = game.state.attack_rows_risen();
        game = game.after(timed);
        let state = &game.state;
        let risen = (state.attack_rows_risen() - risen_before) as usize;
        let left = state.waiting_garbage() as usize;
        waiting.drain(..waiting.len().saturating_sub(left + risen));
        // The row that rose first is the highest.
        for y in (0..risen as i32).rev() {
            let attack = waiting.pop_front().flatten();
            let hole = (0..WIDTH).find(|&x| !state.board().is_blocked(Cell { x, y }));
            if let (Some(attack), Some(hole)) = (attack, hole)
                && last_risen.replace(attack) != Some(attack)
                && state.pieces() as usize > first_piece
                && let Event::Attack(rows) = events[attack].event
            {
                let hole = hole as u8;
                events[attack].event = Event::AimedAttack { rows, hole };
            }
        }
        waiting.resize(left, Some(index));
    }
    events
}
