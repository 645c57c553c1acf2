//! Plain TCP between two players. Nothing listens unless a player hosts.
//!
//! A *link* joins the two players for a whole match. It uses one *connection* at a time, and the
//! guest makes a new one if that drops.

mod guest;
mod host;
mod invitation;
mod pending;
mod wire;

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

pub use host::Host;

use super::input_queue::InputSender;
use super::terminal::variable;
use crate::app::link::{Invitation, LinkEvent};
use crate::formats::header::MAX_NAME_LENGTH;
use crate::formats::text::excerpt;
use crate::game::RuleSetName;
use crate::task::TaskSender;
use crate::versus::MatchTerms;
use crate::versus::protocol::DEFAULT_PORT;

/// Where a host listens unless it is given another address.
pub const DEFAULT_BIND_ADDRESS: SocketAddr =
    SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), DEFAULT_PORT);

/// The name that is shown for a player whose own is empty.
const DEFAULT_NAME: &str = "friend";
/// On exit, the program checks this many times, this far apart, for its connections to close.
const LINGER_CHECKS: u32 = 30;
const LINGER_INTERVAL: Duration = Duration::from_millis(10);

/// The service that starts the threads of a link when the app asks to host or to join.
#[derive(Default)]
pub struct Network {
    /// A port that `tetroid host` opened before the screen was set up.
    pub host: Option<Host>,
    /// This player's name, if it is not their login name.
    pub name: Option<String>,
    /// The only rules that this player will join a match under, if they named any.
    pub wanted_rules: Option<RuleSetName>,
    /// Each open connection holds a clone, so the reference count says whether any is left.
    open_connections: Arc<()>,
}

/// What the threads of one link share.
#[derive(Clone)]
struct LinkContext {
    /// The name of this side's player.
    name: String,
    /// Reports to the screen, and says whether the screen still wants the link.
    sender: TaskSender<LinkEvent>,
    /// The link starts its threads through this.
    inputs: InputSender,
    open_connections: Weak<()>,
}

impl Network {
    /// Starts a thread that listens for a guest.
    pub(super) fn host(
        &mut self,
        terms: MatchTerms,
        sender: TaskSender<LinkEvent>,
        inputs: &InputSender,
    ) {
        let link = self.link_context(sender, inputs);
        let host = match self.host.take() {
            Some(host) => Ok(host),
            None => Host::bind(DEFAULT_BIND_ADDRESS),
        };
        match host {
            Ok(host) => inputs.spawn(move |_| host.serve(terms, &link)),
            Err(cause) => link.sender.send(LinkEvent::Failed(cause)),
        }
    }

    /// Starts a thread that connects to a host.
    pub(super) fn join(
        &self,
        invitation: Invitation,
        sender: TaskSender<LinkEvent>,
        inputs: &InputSender,
    ) {
        let link = self.link_context(sender, inputs);
        let wanted_rules = self.wanted_rules;
        inputs.spawn(move |_| guest::join(&invitation, wanted_rules, &link));
    }

    /// Waits briefly for open connections to deliver their last messages and close.
    pub(super) fn linger(&self) {
        for _ in 0..LINGER_CHECKS {
            if Arc::strong_count(&self.open_connections) == 1 {
                return;
            }
            thread::sleep(LINGER_INTERVAL);
        }
    }

    fn link_context(&self, sender: TaskSender<LinkEvent>, inputs: &InputSender) -> LinkContext {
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
            open_connections: Arc::downgrade(&self.open_connections),
        }
    }
}

/// A player's name as it is shown: trimmed, shortened and never empty.
fn display_name(name: &str) -> String {
    let name = excerpt(name.trim(), MAX_NAME_LENGTH);
    if name.is_empty() {
        return DEFAULT_NAME.into();
    }
    name
}
