//! The other board's player, and what passes between them and the match.

use super::Versus;
use crate::app::remote::Remote;
use crate::app::{Bot, Context};
use crate::game::{Event, Side};
use crate::timing::{GameSession, Millis};

/// Who plays the other board.
pub(super) enum Opponent {
    Bot(Box<Bot>),
    Person(Remote),
    /// The match is over, for this reason.
    Gone(String),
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
            Opponent::Person(remote) => remote.gives_up_at(),
            _ => None,
        }
    }

    pub fn is_against_person(&self) -> bool {
        matches!(self.opponent, Opponent::Person(_))
    }

    pub(super) fn is_connected(&self) -> bool {
        matches!(self.opponent, Opponent::Bot(_)) || self.peer.is_synchronised()
    }

    /// Does the same to each board that is played on this machine, which keeps their clocks
    /// together.
    pub(super) fn for_each_board(&mut self, change: impl Fn(&mut GameSession)) {
        change(&mut self.session);
        if let Opponent::Bot(bot) = &mut self.opponent {
            change(&mut bot.session);
        }
    }

    /// Lets the opponent play. An error says what they did to end the match.
    pub(super) fn update_opponent(&mut self, context: &mut Context) -> Result<(), String> {
        match &mut self.opponent {
            Opponent::Person(remote) => remote.receive(&mut self.peer, context),
            Opponent::Bot(bot) => bot
                .update(context)
                .map_err(|cause| format!("forfeits: {cause}")),
            Opponent::Gone(_) => Ok(()),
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
            if let Opponent::Bot(bot) = &mut self.opponent {
                self.peer.exchange(Side::Away, &mut bot.session, now);
            }
        }
    }

    /// The opponent is out, and loses any round that is not decided.
    pub(super) fn drop_opponent(&mut self, why: &str) {
        self.end_match(format!("{} {why}", self.name));
        self.peer.end_board(Side::Away, Event::Resign);
    }

    pub(super) fn end_match(&mut self, why: String) {
        self.send();
        self.opponent = Opponent::Gone(why);
        self.peer.disconnected();
    }

    pub(super) fn send(&mut self) {
        if let Opponent::Person(remote) = &self.opponent {
            remote.send(self.peer.take_outbox());
        }
    }
}
