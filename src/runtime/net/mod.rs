//! Plain TCP between two players. Nothing listens unless a player hosts.

mod guest;
mod host;
mod wire;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

pub use host::Host;

use super::input_queue::InputSender;
use super::terminal::variable;
use crate::app::TaskSender;
use crate::app::link::{Invitation, LinkEvent};
use crate::formats::header::NAME_LENGTH;
use crate::formats::text::excerpt;
use crate::versus::protocol::DEFAULT_PORT;

pub const EVERY_INTERFACE: SocketAddr =
    SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), DEFAULT_PORT);

#[derive(Default)]
pub struct Network {
    /// A port that was opened before the screen was.
    pub host: Option<Host>,
    /// What to call this player, if not by their login.
    pub name: Option<String>,
    /// Each connection's threads hold a copy.
    alive: Arc<()>,
}

/// What the threads of one link share.
#[derive(Clone)]
struct LinkContext {
    name: String,
    sender: TaskSender<LinkEvent>,
    inputs: InputSender,
    alive: std::sync::Weak<()>,
}

impl Network {
    fn link(&self, sender: TaskSender<LinkEvent>, inputs: &InputSender) -> LinkContext {
        let name = self
            .name
            .clone()
            .or_else(|| variable("USER"))
            .or_else(|| variable("USERNAME"))
            .unwrap_or_default();
        LinkContext {
            name: display_name(&name),
            sender,
            inputs: inputs.clone(),
            alive: Arc::downgrade(&self.alive),
        }
    }

    pub(super) fn host(&mut self, sender: TaskSender<LinkEvent>, inputs: &InputSender) {
        let link = self.link(sender, inputs);
        match self
            .host
            .take()
            .map_or_else(|| Host::bind(EVERY_INTERFACE), Ok)
        {
            Ok(host) => inputs.spawn(move |_| host.serve(&link)),
            Err(cause) => link.sender.send(LinkEvent::Failed(cause)),
        }
    }

    pub(super) fn join(
        &self,
        invitation: Invitation,
        sender: TaskSender<LinkEvent>,
        inputs: &InputSender,
    ) {
        let link = self.link(sender, inputs);
        inputs.spawn(move |_| guest::join(&invitation, &link));
    }

    /// Gives open connections a moment to deliver what they hold.
    pub(super) fn linger(&self) {
        (0..30)
            .take_while(|_| Arc::strong_count(&self.alive) > 1)
            .for_each(|_| thread::sleep(Duration::from_millis(10)));
    }
}

fn display_name(name: &str) -> String {
    Some(excerpt(name.trim(), NAME_LENGTH))
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "friend".into())
}
