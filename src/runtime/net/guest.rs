//! The guest's side of a link: connects to a host, and reconnects whenever the connection drops.

use std::io::{self, BufReader};
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::Duration;

use super::LinkContext;
use super::wire::{self, Established};
use crate::app::link::{Invitation, LinkEvent};
use crate::runtime::entropy;
use crate::runtime::files::cause;
use crate::versus::protocol::{DEFAULT_PORT, Message, Refusal, VERSION};

const RECONNECT_DELAY: Duration = Duration::from_millis(250);

/// Runs until the app no longer wants the link. Only a failure of the first attempt is final.
pub(super) fn join(invitation: &Invitation, link: &LinkContext) {
    let address = &invitation.address;
    let hello = Message::Hello {
        protocol: VERSION,
        code: invitation.code.clone(),
        name: link.name.clone(),
        token: entropy(),
    };
    let mut attempt = 0;
    while link.sender.is_wanted() {
        match handshake(address, &hello, attempt) {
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
fn handshake(address: &str, hello: &Message, id: u64) -> Result<Established, String> {
    let stream = connect(address).map_err(|error| cause(&error))?;
    wire::configure(&stream).map_err(|error| cause(&error))?;
    wire::send(&stream, hello).map_err(|error| cause(&error))?;
    let mut reader = BufReader::new(stream);
    match wire::receive(&mut reader) {
        Some(Message::Welcome { name, seed }) => Ok(Established {
            reader,
            id,
            peer_name: name,
            seed,
        }),
        Some(Message::Refused { reason, protocol }) => Err(explain_refusal(reason, protocol)),
        _ => Err("what answered is not a tetroid host".into()),
    }
}

fn explain_refusal(reason: Refusal, protocol: u32) -> String {
    match reason {
        Refusal::Code => "the code is wrong".into(),
        Refusal::Busy => "the host is in a match with someone else".into(),
        Refusal::Version => format!(
            "the host speaks protocol version {protocol}, and you {VERSION}: \
             one of you must upgrade"
        ),
    }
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
