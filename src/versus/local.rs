//! Joins a board that is played on this machine to its match.

use super::{MatchMove, Peer};
use crate::game::{Millis, Side};
use crate::timing::{GameSession, KeyOrigin};

impl Peer {
    /// Reports a board's new events to the match, and plays on it what the other side has sent.
    pub fn exchange(&mut self, side: Side, session: &mut GameSession, now: Millis) {
        session.advance(now);
        loop {
            let reported = self.match_state().board(side).events().len();
            for &event in session.history().events().iter().skip(reported) {
                if self.play(side, MatchMove::Event(event)).is_err() {
                    return;
                }
            }
            match self.match_state().incoming(side) {
                Some(event) => session.apply(event, KeyOrigin::Press, now),
                None => return,
            }
        }
    }
}
