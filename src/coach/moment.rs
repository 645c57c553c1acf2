//! One decision in a stored game, and what the player went on to do.

use std::ops::Range;

use super::Step;
use crate::game::{Event, GameState, Millis, TopOut, update};
use crate::timing::{History, TimedEvent};

/// Once a piece is on its way, an attack that comes this soon before its lock cannot be answered.
const REACTION_TIME: Millis = 250;

/// The position in which a piece was placed.
#[derive(Clone, Debug)]
pub struct Moment {
    /// The game as the piece spawned, plus any garbage that the player saw coming while it fell.
    pub state: GameState,
    /// The events that brought that garbage.
    pub garbage_events: Vec<TimedEvent>,
    /// The game just after the piece locked.
    end: GameState,
}

impl Moment {
    /// The moment of a piece, counted from 0. Returns `None` if it was never placed.
    pub fn at(history: &History, piece: usize) -> Option<Self> {
        Self::from_spawn(history.at_start_of(piece).state, history.events_of(piece))
    }

    /// Up to `count` steps of the game, starting with piece `first`.
    pub fn steps(history: &History, first: usize, count: usize) -> Vec<Step> {
        Self::steps_in(history, first..first.saturating_add(count)).collect()
    }

    /// Every step of the game, one at a time. A step holds two whole game states, so keeping all
    /// those of a long game would take a lot of memory.
    pub fn all_steps(history: &History) -> impl Iterator<Item = Step> {
        Self::steps_in(history, 0..history.pieces())
    }

    fn steps_in(history: &History, pieces: Range<usize>) -> impl Iterator<Item = Step> {
        let start = history.at_start_of(pieces.start).state;
        let placed = pieces.start..pieces.end.min(history.pieces());
        let moments = placed.scan(start, |state, piece| {
            let moment = Self::from_spawn(state.clone(), history.events_of(piece))?;
            *state = moment.end.clone();
            Some(moment)
        });
        moments.filter_map(|moment| Step::between(moment.state, moment.end))
    }

    fn from_spawn(at_spawn: GameState, events: &[TimedEvent]) -> Option<Self> {
        let (start, events) = since_well_cleared(at_spawn, events);
        let play = |events: &[TimedEvent]| {
            events
                .iter()
                .map(|timed| timed.event)
                .fold(start.clone(), update)
        };
        let end = play(events);
        if end.pieces() <= start.pieces() {
            return None;
        }
        let garbage_events = garbage_seen(events);
        Some(Self {
            state: play(&garbage_events),
            garbage_events,
            end,
        })
    }
}

/// Whether the event comes from outside the player's control: it brings garbage, or changes what
/// attacks are worth.
pub fn is_outside_event(event: Event) -> bool {
    matches!(
        event,
        Event::Rise
            | Event::Attack(_)
            | Event::AimedAttack { .. }
            | Event::Arrive
            | Event::CancelInFlight(_)
            | Event::Overtime(_)
    )
}

/// The events of one piece that brought garbage in time for the player to answer it.
fn garbage_seen(events: &[TimedEvent]) -> Vec<TimedEvent> {
    let locked_at = events.last().map_or(0, |lock| lock.at);
    let mut is_moving = false;
    let mut seen = Vec::new();
    for &timed in events {
        match timed.event {
            event if event.is_attack() && is_moving && timed.at + REACTION_TIME > locked_at => {}
            event if is_outside_event(event) => seen.push(timed),
            Event::Tick => {}
            _ => is_moving = true,
        }
    }
    seen
}

/// The position that a piece was placed in, and its events from there. In zen, a hold that tops
/// out clears the well in the middle of a turn, and what came before has no bearing on the move.
fn since_well_cleared(at_spawn: GameState, events: &[TimedEvent]) -> (GameState, &[TimedEvent]) {
    if at_spawn.rules().top_out == TopOut::ClearsWell && !at_spawn.board().is_empty() {
        let mut state = at_spawn.clone();
        for (index, timed) in events.iter().enumerate() {
            state = update(state, timed.event);
            if state.board().is_empty() && state.pieces() == at_spawn.pieces() {
                return (state, &events[index + 1..]);
            }
        }
    }
    (at_spawn, events)
}
