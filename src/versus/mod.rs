//! Two games that trade garbage: the referee, the link between two machines, and the bots.

pub mod duel;
mod level;
mod local;
mod match_state;
mod peer;
mod planner;
pub mod protocol;

#[cfg(test)]
mod tests;

pub use level::Level;
pub use match_state::{IllegalMove, MAX_ROUND_EVENTS, Match, MatchMove};
pub use peer::Peer;
pub use planner::InputPlanner;

use crate::game::{Event, GameState, Side};

/// How a round or a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    WonBy(Side),
    Draw,
}

/// The attack on the opponent, if a piece has locked since `pieces_before` and sent garbage.
fn attack_since(pieces_before: u32, state: &GameState) -> Option<Event> {
    let landing = state
        .last_landing()
        .filter(|_| state.pieces() > pieces_before)?;
    (landing.sent > 0).then_some(Event::Attack(landing.sent.try_into().unwrap_or(u8::MAX)))
}
