//! The guest's side of a link: connects to a host, and reconnects whenever the connection drops.

use std::io::{self, BufReader};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::Duration;

use super::LinkContext;
use super::wire::{self, Established};
use crate::app::link::{Invitation, LinkEvent};
use crate::formats::header::MAX_NAME_LENGTH;
use crate::formats::text::excerpt;
use crate::game::RuleSetName;
use crate::names::Named;
use crate::runtime::entropy;
use crate::runtime::files::cause;
use crate::versus::protocol::{DEFAULT_PORT, Message, Refusal, version_for};

const RECONNECT_DELAY: Duration = Duration::from_millis(250);

/// The matches that a guest will join.
struct Terms {
    /// The oldest version that it can play, since a host refuses any that is newer than its own.
    protocol: u32,
    rule_sets: Vec<RuleSetName>,
}

/// Runs until the app no longer wants the link. Only a failure of the first attempt is final.
///
/// With no `wanted` rules, the guest takes the host's.
pub(super) fn join(invitation: &Invitation, wanted: Option<RuleSetName>, link: &LinkContext) {
    let address = &invitation.address;
    let terms = Terms {
        protocol: version_for(wanted.unwrap_or(RuleSetName::Standard)),
        rule_sets: wanted.map_or(RuleSetName::ALL.to_vec(), |rules| vec![rules]),
    };
    let hello = Message::Hello {
        protocol: terms.protocol,
        code: invitation.code.clone(),
        name: link.name.clone(),
        token: entropy(),
        rules: terms.rule_sets.iter().map(ToString::to_string).collect(),
    };
    let mut attempt = 0;
    while link.sender.is_wanted() {
        match handshake(address, &hello, &terms, attempt) {
            Ok(connection) => connection.run(link),
            Err(cause) if attempt == 0 => {
                let message = format!("cannot join {address}: {cause}");
                link.sender.send(LinkEvent::Failed(message));
                return;
            }
            Err(_) => {}
        }
        attempt += 1;
        thread::sleep(RECONNECT_DELAY);
    }
}

/// Connects, sends `hello` and reads the host's reply. The connection is given the number `id`.
fn handshake(
    address: &str,
    hello: &Message,
    terms: &Terms,
    id: u64,
) -> Result<Established, String> {
    let stream = connect(address).map_err(|error| cause(&error))?;
    wire::configure(&stream).map_err(|error| cause(&error))?;
    wire::send(&stream, hello).map_err(|error| cause(&error))?;
    let mut reader = BufReader::new(stream);
    match wire::receive(&mut reader) {
        Some(Message::Welcome { name, seed, rules }) => Ok(Established {
            reader,
            id,
            peer_name: name,
            seed,
            rules: RuleSetName::from_name(&rules)
                .ok()
                .filter(|rules| terms.rule_sets.contains(rules))
                .ok_or_else(|| explain_rules(&rules))?,
        }),
        Some(Message::Refused {
            reason,
            protocol,
            rules,
        }) => Err(match reason {
            Refusal::Code => "the code is wrong".into(),
            Refusal::Busy => "the host is in a match with someone else".into(),
            Refusal::Rules => explain_rules(&rules),
            Refusal::Version => format!(
                "the host speaks protocol version {protocol}, and you {}: one of you must upgrade",
                terms.protocol
            ),
        }),
        _ => Err("what answered is not a tetroid host".into()),
    }
}

/// Why the guest does not play by the rules that the host named.
fn explain_rules(name: &str) -> String {
    let advice = match RuleSetName::from_name(name) {
        Ok(_) => "leave --rules out to take them",
        Err(_) => "upgrade to play them",
    };
    let name = excerpt(name, MAX_NAME_LENGTH);
    format!("the host has the {name} rules: {advice}")
}

/// Tries each address that the name resolves to. The port may be left out.
fn connect(address: &str) -> io::Result<TcpStream> {
    let candidates = address
        .to_socket_addrs()
        .or_else(|_| (address, DEFAULT_PORT).to_socket_addrs())?;
    let mut last_error = io::Error::other("that name has no address");
    for candidate in candidates {
        match TcpStream::connect_timeout(&candidate, wire::TIMEOUT) {
            Ok(stream) => return Ok(stream),
            Err(error) => last_error = error,
        }
    }
    Err(last_error)
}
