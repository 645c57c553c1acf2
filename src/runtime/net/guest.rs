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
use crate::versus::MatchTerms;
use crate::versus::protocol::{DEFAULT_PORT, Message, Refusal, VERSION};

const RECONNECT_DELAY: Duration = Duration::from_millis(250);

/// Runs until the app no longer wants the link. Only a failure of the first attempt is final.
///
/// If `wanted` is `None`, the guest accepts whichever rules the host has.
pub(super) fn join(invitation: &Invitation, wanted: Option<RuleSetName>, link: &LinkContext) {
    let address = &invitation.address;
    let rule_sets = wanted.map_or(RuleSetName::ALL.to_vec(), |rules| vec![rules]);
    let hello = Message::Hello {
        protocol: VERSION,
        code: invitation.code.clone(),
        name: link.name.clone(),
        token: entropy(),
        rules: rule_sets.iter().map(ToString::to_string).collect(),
    };
    let mut attempt = 0;
    while link.sender.is_wanted() {
        match handshake(address, &hello, &rule_sets, attempt) {
            Ok(connection) => connection.run(link),
            Err(cause) if attempt == 0 => {
                let message = format!("can't join {address}: {cause}");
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
    rule_sets: &[RuleSetName],
    id: u64,
) -> Result<Established, String> {
    let stream = connect(address).map_err(|error| explain_no_connection(&error))?;
    wire::configure(&stream).map_err(|error| cause(&error))?;
    wire::send(&stream, hello).map_err(|error| cause(&error))?;
    let mut reader = BufReader::new(stream);
    match wire::receive(&mut reader) {
        Some(Message::Welcome {
            name,
            seed,
            rules,
            first_to,
        }) => {
            let rules = RuleSetName::from_name(&rules)
                .ok()
                .filter(|rules| rule_sets.contains(rules))
                .ok_or_else(|| explain_rules(&rules))?;
            Ok(Established {
                reader,
                id,
                peer_name: name,
                seed,
                terms: MatchTerms { rules, first_to },
            })
        }
        Some(Message::Refused {
            reason,
            protocol,
            rules,
        }) => Err(match reason {
            Refusal::Code => "the code is wrong".into(),
            Refusal::Busy => "the host is in a match with someone else".into(),
            Refusal::Rules => explain_rules(&rules),
            Refusal::Version if protocol < VERSION => {
                "the host has an older tetroid, so ask them to upgrade it".into()
            }
            Refusal::Version => "the host has a newer tetroid, so please upgrade yours".into(),
        }),
        _ => Err("something answered, but it is not a tetroid game".into()),
    }
}

fn explain_no_connection(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::ConnectionRefused => {
            "nobody is hosting there. Check that your friend's game is still waiting".into()
        }
        io::ErrorKind::TimedOut => {
            "there was no answer. Check the address, and your friend's firewall".into()
        }
        _ => cause(error),
    }
}

/// Why the guest does not play by the rules that the host named.
fn explain_rules(name: &str) -> String {
    let advice = match RuleSetName::from_name(name) {
        Ok(_) => "leave out --rules to join",
        Err(_) => "upgrade tetroid to join",
    };
    let name = excerpt(name, MAX_NAME_LENGTH);
    format!("the host plays by the {name} rules, so {advice}")
}

/// Tries each address that the name resolves to. The port may be left out.
fn connect(address: &str) -> io::Result<TcpStream> {
    let candidates = address
        .to_socket_addrs()
        .or_else(|_| (address, DEFAULT_PORT).to_socket_addrs())?;
    let mut last_error = io::Error::other("no computer with that name was found");
    for candidate in candidates {
        match TcpStream::connect_timeout(&candidate, wire::TIMEOUT) {
            Ok(stream) => return Ok(stream),
            Err(error) => last_error = error,
        }
    }
    Err(last_error)
}
