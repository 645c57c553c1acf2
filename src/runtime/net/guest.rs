//! Connects to a host, and again whenever the link drops.

use std::io::{self, BufReader};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::Duration;

use super::{LinkContext, wire};
use crate::app::link::{Invitation, LinkEvent};
use crate::runtime::entropy;
use crate::runtime::files::cause;
use crate::versus::protocol::{DEFAULT_PORT, Message, Refusal, VERSION};

const RETRY: Duration = Duration::from_millis(250);

pub(super) fn join(invitation: &Invitation, link: &LinkContext) {
    let hello = Message::Hello {
        protocol: VERSION,
        code: invitation.code.clone(),
        name: link.name.clone(),
        token: entropy(),
    };
    for id in (0..).take_while(|_| link.sender.is_wanted()) {
        match greet(&invitation.address, &hello) {
            Ok((reader, name, seed)) => wire::converse(reader, (id, &name, seed), link),
            Err(cause) if id == 0 => {
                return link.sender.send(LinkEvent::Failed(format!(
                    "cannot join {}: {cause}",
                    invitation.address
                )));
            }
            Err(_) => {}
        }
        thread::sleep(RETRY);
    }
}

/// Returns the connection, the host's name and the match's seed.
fn greet(address: &str, hello: &Message) -> Result<(BufReader<TcpStream>, String, u64), String> {
    let stream = connect(address).map_err(|error| cause(&error))?;
    wire::prepare(&stream)
        .and_then(|()| wire::send(&stream, hello))
        .map_err(|error| cause(&error))?;
    let mut reader = BufReader::new(stream);
    match wire::receive(&mut reader) {
        Some(Message::Welcome { name, seed }) => Ok((reader, name, seed)),
        Some(Message::Refused {
            reason: Refusal::Code,
            ..
        }) => Err("the code is wrong".into()),
        Some(Message::Refused {
            reason: Refusal::Busy,
            ..
        }) => Err("the host is in a match with someone else".into()),
        Some(Message::Refused { protocol, .. }) => Err(format!(
            "the host speaks protocol version {protocol}, and you {VERSION}: one of you must upgrade"
        )),
        _ => Err("what answered is not a tetroid host".into()),
    }
}

fn connect(address: &str) -> io::Result<TcpStream> {
    let addresses = address
        .to_socket_addrs()
        .or_else(|_| (address, DEFAULT_PORT).to_socket_addrs())?;
    let unknown = Err(io::Error::other("that name has no address"));
    addresses.fold(unknown, |connected, address| {
        connected.or_else(|_| TcpStream::connect_timeout(&address, wire::SILENCE))
    })
}
