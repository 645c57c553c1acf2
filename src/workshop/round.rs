//! Rounds between two bots as they play on screen, but on a simulated clock.

use crate::engine::Placement;
use crate::game::{Event, GameState, Millis, RuleSetName, Side};
use crate::timing::{GameSession, earliest};
use crate::versus::{InputPlanner, Match, MatchMove, Peer};

/// The usual limit. A round that reaches its limit has no outcome.
pub const MAX_ROUND: Millis = 15 * 60_000;

/// A way to choose moves, which takes no time, and the pace at which they are played.
#[derive(Clone, Copy)]
pub struct Seat<'a> {
    pub choose: &'a (dyn Fn(&GameState) -> Vec<Placement> + Sync),
    pub pace: Millis,
}

impl Seat<'_> {
    /// Two such players. At the same pace they would mirror each other, and cancel every attack.
    pub fn against_itself(self) -> [Self; 2] {
        [97, 103].map(|percent| Self {
            pace: self.pace * percent / 100,
            ..self
        })
    }
}

pub fn play_round(rules: RuleSetName, seed: u64, seats: [Seat; 2], limit: Millis) -> Match {
    let mut peer = Peer::new(seed, rules);
    for side in Side::BOTH {
        let _ = peer.play(side, MatchMove::Ready);
    }
    let mut bots = seats.map(|seat| {
        let mut session = GameSession::new(GameState::new(&peer.match_state().setup()));
        session.start(0);
        (InputPlanner::new(seat.pace), session)
    });
    let mut now = 0;
    while peer.match_state().outcome().is_none() && now < limit {
        // Each pass may give the other board an attack or a win.
        for side in [Side::Home, Side::Away, Side::Home] {
            let (planner, session) = &mut bots[side as usize];
            take_turn(seats[side as usize], planner, session, now);
            peer.exchange(side, session, now);
        }
        let deadlines = bots
            .iter()
            .flat_map(|(planner, session)| [planner.deadline(session), session.deadline()]);
        now = earliest(deadlines).unwrap_or(limit).max(now + 1);
    }
    peer.match_state().clone()
}

/// Presses the keys that are due, and chooses a place for any new piece.
pub fn take_turn(seat: Seat, planner: &mut InputPlanner, session: &mut GameSession, now: Millis) {
    planner.play(session, now);
    while planner.needs_target(session) {
        planner.aim(&(seat.choose)(session.state()), session, now);
        if planner.needs_target(session) {
            session.apply(Event::Drop, now);
        }
    }
}
