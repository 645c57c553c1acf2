//! Plain TCP between two players. Nothing listens unless a player hosts.

mod guest;
mod host;
mod wire;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

pub use host::Host;

use super::inbox::Post;
use super::terminal::variable;
use crate::app::Reporter;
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
struct Link {
    name: String,
    reporter: Reporter<LinkEvent>,
    post: Post,
    alive: std::sync::Weak<()>,
}

impl Network {
    fn link(&self, reporter: Reporter<LinkEvent>, post: &Post) -> Link {
        let name = self
            .name
            .clone()
            .or_else(|| variable("USER"))
            .or_else(|| variable("USERNAME"))
            .unwrap_or_default();
        Link {
            name: display_name(&name),
            reporter,
            post: post.clone(),
            alive: Arc::downgrade(&self.alive),
        }
    }

    pub(super) fn host(&mut self, reporter: Reporter<LinkEvent>, post: &Post) {
        let link = self.link(reporter, post);
        match self
            .host
            .take()
            .map_or_else(|| Host::bind(EVERY_INTERFACE), Ok)
        {
            Ok(host) => post.spawn(move |_| host.serve(&link)),
            Err(cause) => link.reporter.report(LinkEvent::Failed(cause)),
        }
    }

    pub(super) fn join(&self, invitation: Invitation, reporter: Reporter<LinkEvent>, post: &Post) {
        let link = self.link(reporter, post);
        post.spawn(move |_| guest::join(&invitation, &link));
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
