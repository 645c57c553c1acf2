//! The person at the other end of a link, which may drop and come back.

use crate::app::Context;
use crate::app::link::{Connection, LinkEvent};
use crate::app::task::Task;
use crate::timing::Millis;
use crate::versus::Peer;
use crate::versus::protocol::{Message, REJOIN_WITHIN};

pub struct Remote {
    events: Task<LinkEvent>,
    connection: Option<Connection>,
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

    /// Takes in what has come. An error says what the other player did to end the match.
    pub fn listen(&mut self, peer: &mut Peer, context: &mut Context) -> Result<(), String> {
        while let Some(event) = self.events.poll() {
            let current = self.connection.as_ref().map(|connection| connection.id);
            match event {
                LinkEvent::Connected(connection) if connection.seed == self.seed => {
                    self.connection = Some(connection);
                    peer.connected();
                }
                LinkEvent::Heard {
                    id,
                    message: Message::Bye,
                } if Some(id) == current => {
                    return Err("left".into());
                }
                LinkEvent::Heard { id, message } if Some(id) == current => {
                    peer.receive(message)
                        .map_err(|foul| format!("broke the rules ({foul})"))?;
                }
                LinkEvent::Dropped { id } if Some(id) == current => {
                    self.connection = None;
                    peer.disconnected();
                }
                LinkEvent::Notice(text) => context.notify(text),
                _ => {}
            }
        }
        self.waiting_since =
            (!peer.is_in_step()).then(|| self.waiting_since.unwrap_or(context.now));
        match self.gives_up_at() {
            Some(at) if at <= context.now => Err(format!(
                "lost the link and did not come back within {} s",
                REJOIN_WITHIN / 1000
            )),
            _ => Ok(()),
        }
    }

    /// A message that cannot be sent is not lost: the peer sends again after the link is back.
    pub fn send(&self, messages: Vec<Message>) {
        if let Some(connection) = &self.connection {
            messages
                .into_iter()
                .for_each(|message| _ = connection.outbox.send(message));
        }
    }
}
