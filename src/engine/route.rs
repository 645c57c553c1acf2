//! The key presses that take a piece to a placement, for bots to play and the coach to show.

use std::iter;

use super::Placement;
use super::movegen::Pathfinder;
use crate::game::{Event, GameState, update};

/// One press of a key. A held key is one press however far it takes the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    /// Sends the event once.
    Tap(Event),
    /// Repeats the event until the piece can go no further.
    Held(Event),
}

impl Press {
    pub fn event(self) -> Event {
        let (Self::Tap(event) | Self::Held(event)) = self;
        event
    }
}

/// The presses that place a piece, from any hold to the hard drop, each with its number of events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Route(Vec<(Press, usize)>);

impl Route {
    /// The cheapest route from where the piece is now. It holds if the target is of another kind.
    pub fn to(target: Placement, state: &GameState) -> Option<Self> {
        let mut presses = Vec::new();
        let mut state = state.clone();
        if state.active_piece()?.kind != target.piece.kind {
            presses.push((Press::Tap(Event::Hold), 1));
            state = update(state, Event::Hold);
        }
        if state.active_piece()?.kind != target.piece.kind {
            return None;
        }

        let mut pathfinder = Pathfinder::new(&state);
        let visit = pathfinder.find(|visit| visit.placement.is_same_as(target))?;
        presses.extend(pathfinder.presses_to(&visit));
        presses.push((Press::Tap(Event::Drop), 1));
        Some(Self(presses))
    }

    pub fn presses(&self) -> impl Iterator<Item = Press> {
        self.counted_presses().map(|(press, _)| press)
    }

    /// Each press, with the number of events that it sends.
    pub fn counted_presses(&self) -> impl Iterator<Item = (Press, usize)> {
        self.0.iter().copied()
    }

    /// The events that the presses send to `update`.
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.counted_presses()
            .flat_map(|(press, events)| iter::repeat_n(press.event(), events))
    }
}
