//! Which keys a guide tells the player to press.

use crate::engine::{Placement, Press, Route};
use crate::game::{Event, GameState, Spin, update};

/// The turns that a beginner knows, the simplest first.
const TURNS: [&[Event]; 4] = [
    &[],
    &[Event::Clockwise],
    &[Event::Anticlockwise],
    &[Event::Clockwise, Event::Clockwise],
];

/// A way of choosing the keys for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Routing {
    /// The fewest presses, which may go to a wall and come back.
    Shortest,
    /// Turn, tap across and drop, wherever that is enough. It is easier to follow.
    Simplest,
}

impl Routing {
    /// The presses from where the piece is now, each with the number of events that it sends.
    pub fn presses(self, target: Placement, state: &GameState) -> Option<Vec<(Press, usize)>> {
        let simple = || TURNS.iter().find_map(|turns| taps(turns, target, state));
        let taps = (self == Self::Simplest && target.spin == Spin::None).then(simple);
        match taps.flatten() {
            Some(events) => Some(
                events
                    .into_iter()
                    .map(|event| (Press::Tap(event), 1))
                    .collect(),
            ),
            None => Some(Route::to(target, state)?.counted_presses().collect()),
        }
    }
}

/// Any hold, these turns, moves to one side and a drop. Returns `None` if they miss the target.
fn taps(turns: &[Event], target: Placement, state: &GameState) -> Option<Vec<Event>> {
    let play = |events: &[Event]| events.iter().copied().fold(state.clone(), update);
    let needs_hold = state.active_piece()?.kind != target.piece.kind;
    let mut events = Vec::from_iter(needs_hold.then_some(Event::Hold));
    events.extend(turns);
    let cells = target.piece.footprint();
    let distance = cells[0].x - play(&events).active_piece()?.footprint()[0].x;
    let side = if distance < 0 {
        Event::Left
    } else {
        Event::Right
    };
    events.extend(vec![side; distance.unsigned_abs() as usize]);
    let lands = play(&events)
        .active_piece()?
        .dropped(state.board())
        .footprint()
        == cells;
    events.push(Event::Drop);
    lands.then_some(events)
}
