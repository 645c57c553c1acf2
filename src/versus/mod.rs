//! Two games that trade garbage: the referee, the link between two machines, and the bots.

pub mod duel;
mod level;
mod local;
mod match_state;
mod partner;
mod peer;
mod planner;
pub mod protocol;
mod rank;
mod terms;

#[cfg(test)]
mod rule_set_tests;
#[cfg(test)]
mod tests;

pub use level::Level;
pub use match_state::{IllegalMove, MAX_ROUND_EVENTS, Match, MatchMove};
pub use partner::Partner;
pub use peer::Peer;
pub use planner::InputPlanner;
pub use rank::{Rank, Rates};
pub use terms::{FirstTo, MatchTerms};

use crate::game::{GameState, Side};

/// How a round or a duel ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    WonBy(Side),
    Draw,
}

/// The rows of each attack on the opponent, if a piece has locked since `pieces_before`.
/// Under the standard rules there is at most one.
fn attacks_since(pieces_before: u32, state: &GameState) -> impl Iterator<Item = u8> + use<> {
    let landing = state
        .last_landing()
        .filter(|_| state.pieces() > pieces_before);
    let parts = landing
        .map(|landing| landing.sent_parts)
        .unwrap_or_default();
    parts.0.into_iter().filter(|&rows| rows > 0)
}
