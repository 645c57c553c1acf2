//! A round played again from one of its pieces, under the attacks that really came.

use std::collections::VecDeque;

use super::{Aim, Exercise, Goal, OpponentEvent};
use crate::cancel::CancelToken;
use crate::coach::Standard;
use crate::coach::moment::is_outside_event;
use crate::engine::best_move;
use crate::game::{Cell, Event, Holes, Space, WIDTH};
use crate::timing::{History, TimedEvent};

/// Even a round's last moment takes this many pieces, so that there is something to survive.
pub(super) const MIN_PIECES: usize = 5;
/// The coach's budget for each piece.
const COACH_POSITIONS: u64 = 8_000;

impl Exercise {
    /// The exercise of outlasting a real round from one of its pieces, counted from 0. It has no
    /// clock. The history that comes with it is the round up to that piece.
    pub fn from_round(real: &History, piece: usize) -> (Self, History) {
        let events = with_attacks_aimed(real, piece);
        let first = real.start_of(piece);
        let lead_up = History::from_events(real.after(0).state, &events[..first]);
        let start = lead_up.latest().clone();
        let incoming = |index: usize, TimedEvent { at, event, .. }| OpponentEvent {
            at: at - start.time,
            piece: real.pieces_in(index) - lead_up.pieces(),
            event,
        };
        let mut attacks: Vec<_> = (first..events.len())
            .filter(|&index| is_outside_event(events[index].event))
            .map(|index| incoming(index, events[index]))
            .collect();
        // Attacks may still have been on their way when the real round ended.
        if start.state.rules().garbage.travel > 0 {
            let mut travelling = 0_usize;
            for timed in &events {
                match timed.event {
                    event if event.is_attack() => travelling += 1,
                    Event::Arrive => travelling = travelling.saturating_sub(1),
                    _ => {}
                }
            }
            let arrival = TimedEvent::new(real.latest().time, Event::Arrive);
            attacks.extend(vec![incoming(events.len(), arrival); travelling]);
        }
        let pieces = (real.pieces() - lead_up.pieces()).max(MIN_PIECES);
        let exercise = Self {
            start,
            attacks,
            goal: Goal::unlimited(Aim::Outlast { pieces }),
            guide: None,
            clock: None,
        };
        (exercise, lead_up)
    }

    /// The coach's attempt at it, with no clock. It is work for the thread pool.
    pub fn played_by_coach(mut self, cancel: &CancelToken) -> History {
        self.clock = None;
        let weights = Standard::Experienced.weights(self.start.state.rules());
        self.played(|history| {
            let goes_on = !cancel.is_cancelled() && self.verdict(history).is_none();
            goes_on.then(|| best_move(history.state(), &weights, COACH_POSITIONS))?
        })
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
