//! The other board's player, and what passes between them and the match.

use super::{Versus, VersusKind};
use crate::app::remote::{Departure, Remote};
use crate::app::{Bot, Context};
use crate::game::{Event, Side, Status};
use crate::timing::{GameSession, Millis};

/// Who plays the other board.
pub(super) enum Opponent {
    Bot(Box<Bot>),
    Remote(Remote),
    /// The board of player 2, at the same keyboard.
    Local(Box<GameSession>),
    /// The match is over, for this reason.
    Gone(String),
}

impl Opponent {
    /// Its board, if that is played on this machine.
    fn session(&mut self) -> Option<&mut GameSession> {
        match self {
            Self::Bot(bot) => Some(&mut bot.session),
            Self::Local(session) => Some(session),
            Self::Remote(_) | Self::Gone(_) => None,
        }
    }
}

impl Versus {
    /// Why there will be no more rounds, if there will not.
    pub fn end_reason(&self) -> Option<&str> {
        match &self.opponent {
            Opponent::Gone(why) => Some(why),
            _ => None,
        }
    }

    /// When the wait for a dropped link ends, while there is one.
    pub fn gives_up_at(&self) -> Option<Millis> {
        match &self.opponent {
            Opponent::Remote(remote) => remote.gives_up_at(),
            _ => None,
        }
    }

    /// Whether the opponent is on the network, and still in the match.
    pub fn is_online(&self) -> bool {
        matches!(self.opponent, Opponent::Remote(_))
    }

    pub(super) fn is_against_bot(&self) -> bool {
        matches!(self.kind, VersusKind::Bot(_))
    }

    /// Whether both boards are played on this machine.
    pub(super) fn is_played_here(&self) -> bool {
        matches!(self.opponent, Opponent::Bot(_) | Opponent::Local(_))
    }

    pub(super) fn is_connected(&self) -> bool {
        self.is_played_here() || self.peer.is_synchronised()
    }

    /// Does the same to each board that is played on this machine, which keeps their clocks
    /// together.
    pub(super) fn for_each_board(&mut self, change: impl Fn(&mut GameSession)) {
        change(&mut self.session);
        if let Some(session) = self.opponent.session() {
            change(session);
        }
    }

    /// Lets the opponent play. An error ends the match.
    pub(super) fn update_opponent(&mut self, context: &mut Context) -> Result<(), Departure> {
        match &mut self.opponent {
            Opponent::Remote(remote) => remote.receive(&mut self.peer, context),
            Opponent::Bot(bot) => bot
                .update(context)
                .map_err(|cause| Departure::Forfeit(format!("forfeits: {cause}"))),
            Opponent::Local(_) | Opponent::Gone(_) => Ok(()),
        }
    }

    /// Passes events between the match and the boards that are played on this machine.
    pub(super) fn exchange(&mut self, now: Millis) {
        if self.round != self.match_state().round() {
            return;
        }
        // Twice, since what the second board reports may be an attack or a win for the first.
        for _ in 0..2 {
            self.peer.exchange(Side::Home, &mut self.session, now);
            if let Some(session) = self.opponent.session() {
                self.peer.exchange(Side::Away, session, now);
            }
        }
    }

    pub(super) fn drop_opponent(&mut self, departure: Departure) {
        match departure {
            Departure::Forfeit(why) => {
                self.end_match(format!("{} {why}", self.title(Side::Away)));
                self.peer.end_board(Side::Away, Event::Resign);
            }
            Departure::LinkLost => self.abandon_round(),
        }
    }

    /// Ends the match after the link has failed. A round that is under way gets no result, unless
    /// the opponent is already known to have outlasted the player.
    pub(super) fn abandon_round(&mut self) {
        self.end_match(format!("Lost the connection to {}", self.name));
        let match_state = self.match_state();
        let [home, away] = Side::BOTH.map(|side| match_state.board(side).latest());
        if home.state.status() == Status::Lost && away.time > home.time {
            self.peer.end_board(Side::Away, Event::Win);
        }
    }

    /// Whether the match ended with no result for its last round, or before its first.
    pub fn is_abandoned(&self) -> bool {
        self.end_reason().is_some() && self.match_state().outcome().is_none()
    }

    pub(super) fn end_match(&mut self, why: String) {
        self.send();
        self.opponent = Opponent::Gone(why);
        self.peer.disconnected();
    }

    pub(super) fn send(&mut self) {
        if let Opponent::Remote(remote) = &self.opponent {
            remote.send(self.peer.take_outbox());
        }
    }
}
