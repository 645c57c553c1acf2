//! Joins a board that is played on this machine to its match.

use super::{MAX_ROUND_EVENTS, MatchMove, Peer};
use crate::game::{Event, Millis, Side};
use crate::timing::{GameSession, TimedEvent};

impl Peer {
    /// Reports a board's new events to the match, and applies what the other side has sent to it.
    ///
    /// A board that reaches the match's limits resigns.
    pub fn exchange(&mut self, side: Side, session: &mut GameSession, now: Millis) {
        session.advance(now);
        while self.match_state().is_live(side) {
            if !self.report(side, session) {
                self.end_board(side, Event::Resign);
                *session = GameSession::continuing(self.match_state().board(side).clone(), 0);
            }
            match self.match_state().incoming(side) {
                Some(event) => session.apply(event, now),
                None => return,
            }
        }
    }

    /// Ends a side's board where it stands. If it has ended already, the match ignores this.
    pub fn end_board(&mut self, side: Side, event: Event) {
        let time = self.match_state().board(side).latest().time;
        let _ = self.play(side, MatchMove::Event(TimedEvent::new(time, event)));
    }

    /// Reports the session's new events, and returns whether the match accepted them all.
    fn report(&mut self, side: Side, session: &GameSession) -> bool {
        let reported = self.match_state().board(side).events().len();
        for (index, &event) in session.history().events().iter().enumerate().skip(reported) {
            // The last slot is reserved for the event that ends the board.
            let has_room = index + 1 < MAX_ROUND_EVENTS;
            if !has_room || self.play(side, MatchMove::Event(event)).is_err() {
                return false;
            }
        }
        true
    }
}
