//! Two games that trade garbage.

mod contest;
pub mod duel;
mod level;
mod peer;
mod pilot;
pub mod protocol;

#[cfg(test)]
mod tests;

pub use contest::{Contest, Foul, Move};
pub use level::Level;
pub use peer::Peer;
pub use pilot::Pilot;

use crate::game::{Event, GameState, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    WonBy(Side),
    Draw,
}

/// The event that the opponent gets, if a piece has locked since `pieces_before` and sent anything.
fn attack_since(pieces_before: u32, state: &GameState) -> Option<Event> {
    let landing = state
        .last_landing()
        .filter(|_| state.pieces() > pieces_before)?;
    (landing.sent > 0).then_some(Event::Attack(landing.sent as u8))
}
