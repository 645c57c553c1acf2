//! The person at the other end of a link, which may drop and come back.

use super::Context;
use super::link::{Connection, LinkEvent};
use crate::task::Task;
use crate::timing::Millis;
use crate::versus::Peer;
use crate::versus::protocol::{Message, REJOIN_WITHIN};

/// Why the other player is out of a match.
pub enum Departure {
    /// They give up the round that is being played. The text says what they did, such as
    /// "has left".
    Forfeit(String),
    /// Nobody can tell which end of the link failed, so the round has no winner.
    LinkLost,
}

/// Carries messages between a [`Peer`] and whichever connection is the current one.
pub struct Remote {
    events: Task<LinkEvent>,
    connection: Option<Connection>,
    /// The match's seed, by which a new connection is known to be for the same match.
    seed: u64,
    /// When the match stopped for want of a link.
    waiting_since: Option<Millis>,
}

impl Remote {
    pub fn new(events: Task<LinkEvent>, connection: Connection, peer: &mut Peer) -> Self {
        peer.connected();
        Self {
            events,
            seed: connection.seed,
            connection: Some(connection),
            waiting_since: None,
        }
    }

    /// When the wait for the other side ends.
    pub fn gives_up_at(&self) -> Option<Millis> {
        self.waiting_since.map(|since| since + REJOIN_WITHIN)
    }

    /// Takes in what has come. An error ends the match.
    pub fn receive(&mut self, peer: &mut Peer, context: &mut Context) -> Result<(), Departure> {
        while let Some(event) = self.events.poll() {
            self.on_event(event, peer, context)?;
        }
        if peer.is_synchronised() {
            self.waiting_since = None;
        } else {
            self.waiting_since.get_or_insert(context.now);
        }
        if self.gives_up_at().is_some_and(|at| at <= context.now) {
            return Err(Departure::LinkLost);
        }
        Ok(())
    }

    fn on_event(
        &mut self,
        event: LinkEvent,
        peer: &mut Peer,
        context: &mut Context,
    ) -> Result<(), Departure> {
        let current = self.connection.as_ref().map(|connection| connection.id);
        match event {
            LinkEvent::Connected(connection) if connection.seed == self.seed => {
                self.connection = Some(connection);
                peer.connected();
            }
            LinkEvent::Received { id, message } if Some(id) == current => {
                if message == Message::Bye {
                    return Err(Departure::Forfeit("has left".into()));
                }
                peer.receive(message).map_err(|illegal| {
                    Departure::Forfeit(format!("broke the rules by {illegal}"))
                })?;
            }
            LinkEvent::Dropped { id } if Some(id) == current => {
                self.connection = None;
                peer.disconnected();
            }
            LinkEvent::Notice(text) => context.notify(text),
            _ => {}
        }
        Ok(())
    }

    /// A message that cannot be sent is not lost: the peer sends again after the link is back.
    pub fn send(&self, messages: Vec<Message>) {
        if let Some(connection) = &self.connection {
            for message in messages {
                let _ = connection.outbox.send(message);
            }
        }
    }
}
