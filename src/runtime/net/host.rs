//! The host's side of a link: admits one guest, and refuses others without disturbing the game.

use std::io::{self, BufReader};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use super::LinkContext;
use super::invitation::invitation_to;
use super::pending::{FirstMessage, PendingConnections};
use super::wire::{self, Established};
use crate::app::link::{Invitation, LinkEvent};
use crate::rng::short_seed;
use crate::runtime::entropy;
use crate::runtime::files::cause;
use crate::versus::MatchTerms;
use crate::versus::protocol::{Message, Refusal, VERSION};

/// How often the listener and the pending connections are checked.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// An open port, and the invitation that a guest needs in order to join through it.
pub struct Host {
    pub invitation: Invitation,
    listener: TcpListener,
}

/// Decides who may join one match, and remembers who did.
struct Admission<'a> {
    link: &'a LinkContext,
    /// The secret code in the invitation.
    code: &'a str,
    /// The seed of the match. Every connection is given the same one.
    seed: u64,
    terms: MatchTerms,
    guest: Option<Guest>,
    next_connection_id: u64,
}

/// The player who was admitted. Kept after the connection drops, so that only they can rejoin.
struct Guest {
    name: String,
    /// A random number that identifies one run of the guest's program.
    token: u64,
    /// Kept so that the connection can be shut down when a new one replaces it.
    stream: TcpStream,
    /// The thread that reads the connection holds the only strong reference.
    reader_thread: Weak<()>,
}

impl Host {
    /// Opens the port. Connections are not answered until the app asks to host.
    pub fn bind(address: SocketAddr) -> Result<Self, String> {
        Self::listen(address)
            .map_err(|error| format!("can't host a match on {address}: {}", cause(&error)))
    }

    fn listen(address: SocketAddr) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        Ok(Self {
            invitation: invitation_to(listener.local_addr()?)?,
            listener,
        })
    }

    /// Answers connections until the app no longer wants the link, and then closes the port.
    pub(super) fn serve(self, terms: MatchTerms, link: &LinkContext) {
        link.sender
            .send(LinkEvent::Listening(self.invitation.clone()));
        let mut admission = Admission {
            link,
            code: &self.invitation.code,
            seed: short_seed(entropy()),
            terms,
            guest: None,
            next_connection_id: 0,
        };
        let mut pending = PendingConnections::default();
        while link.sender.is_wanted() {
            pending.accept_from(&self.listener);
            for first in pending.take_first_messages() {
                // An error only closes that connection.
                let _ = admission.answer(first);
            }
            thread::sleep(POLL_INTERVAL);
        }
    }
}

impl Admission<'_> {
    /// Admits or refuses a `hello`. Any other first message gets no answer.
    fn answer(&mut self, FirstMessage { stream, message }: FirstMessage) -> io::Result<()> {
        let Message::Hello {
            protocol,
            code,
            name,
            token,
            rules,
        } = message
        else {
            return Ok(());
        };
        if !code.eq_ignore_ascii_case(self.code) {
            return self.refuse(&stream, Refusal::Code);
        }
        if protocol != VERSION {
            let notice = if protocol < VERSION {
                "Your friend has an older tetroid. Ask them to upgrade it."
            } else {
                "Your friend has a newer tetroid. Upgrade yours to play them."
            };
            self.link.sender.send(LinkEvent::Notice(notice.into()));
            return self.refuse(&stream, Refusal::Version);
        }
        if let Some(guest) = &self.guest
            && !guest.is_same_player(&name, token)
        {
            return self.refuse(&stream, Refusal::Busy);
        }
        if !rules.contains(&self.terms.rules.to_string()) {
            self.link.sender.send(LinkEvent::Notice(format!(
                "Your friend asked for different rules. This match has the {} rules.",
                self.terms.rules
            )));
            return self.refuse(&stream, Refusal::Rules);
        }
        self.admit(stream, name, token)
    }

    fn refuse(&self, stream: &TcpStream, reason: Refusal) -> io::Result<()> {
        let rules = (reason == Refusal::Rules).then(|| self.terms.rules.to_string());
        let refusal = Message::Refused {
            protocol: VERSION,
            reason,
            rules: rules.unwrap_or_default(),
        };
        wire::send(stream, &refusal)
    }

    /// Sends `welcome`, closes any earlier connection, and starts a thread for the new one.
    fn admit(&mut self, stream: TcpStream, name: String, token: u64) -> io::Result<()> {
        wire::configure(&stream)?;
        let welcome = Message::Welcome {
            name: self.link.name.clone(),
            seed: self.seed,
            rules: self.terms.rules.to_string(),
            first_to: self.terms.first_to,
        };
        wire::send(&stream, &welcome)?;

        let connection = Established {
            reader: BufReader::new(stream.try_clone()?),
            id: self.next_connection_id,
            peer_name: name.clone(),
            seed: self.seed,
            terms: self.terms,
        };
        self.next_connection_id += 1;

        let reader_thread = Arc::new(());
        let guest = Guest {
            name,
            token,
            stream,
            reader_thread: Arc::downgrade(&reader_thread),
        };
        if let Some(earlier) = self.guest.replace(guest) {
            let _ = earlier.stream.shutdown(Shutdown::Both);
        }
        let link = self.link.clone();
        self.link.inputs.spawn(move |_| {
            connection.run(&link);
            drop(reader_thread);
        });
        Ok(())
    }
}

impl Guest {
    /// Whether a `hello` is from this guest. The same token may replace its own connection at any
    /// time. After a crash the token is new, so the same name is enough once the old connection has
    /// dropped.
    fn is_same_player(&self, name: &str, token: u64) -> bool {
        let is_connected = self.reader_thread.strong_count() > 0;
        self.token == token || (!is_connected && self.name == name)
    }
}
