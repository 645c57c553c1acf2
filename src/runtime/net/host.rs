//! Listens for one guest, and turns everyone else away without troubling the game.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};
use std::net::{IpAddr, Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::{LinkContext, wire};
use crate::app::link::{Invitation, LinkEvent};
use crate::runtime::entropy;
use crate::runtime::files::cause;
use crate::versus::protocol::{LONGEST_MESSAGE, Message, Refusal, VERSION};

/// No letters that look like digits. Twelve of these are 60 bits.
const CODE_SYMBOLS: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";
/// When more than these wait without a word, the oldest goes, so that silence cannot lock the guest out.
const MOST_CALLERS: usize = 128;
const POLL: Duration = Duration::from_millis(20);

pub struct Host {
    pub invitation: Invitation,
    listener: TcpListener,
}

/// A connection that has not said hello yet.
struct Caller {
    stream: TcpStream,
    heard: Vec<u8>,
    since: Instant,
}

/// The guest's place in the match.
struct Guest {
    name: String,
    token: u64,
    stream: TcpStream,
    /// Alive while its connection is.
    in_use: Weak<()>,
}

impl Host {
    pub fn bind(address: SocketAddr) -> Result<Self, String> {
        let open = || {
            let listener = TcpListener::bind(address)?;
            listener.set_nonblocking(true)?;
            let local = listener.local_addr()?;
            let ip = if local.ip().is_unspecified() {
                own_address()
            } else {
                local.ip()
            };
            Ok(Self {
                invitation: Invitation {
                    address: SocketAddr::new(ip, local.port()).to_string(),
                    code: new_code()?,
                },
                listener,
            })
        };
        open().map_err(|error: io::Error| format!("cannot listen on {address}: {}", cause(&error)))
    }

    /// Until the app no longer wants the link, which closes the port.
    pub(super) fn serve(self, link: &LinkContext) {
        link.sender
            .send(LinkEvent::Listening(self.invitation.clone()));
        let (mut callers, mut seat, seed) = (VecDeque::new(), None, entropy() >> 11);
        let mut ids = 0..;
        while link.sender.is_wanted() {
            let streams = self
                .listener
                .incoming()
                .take(MOST_CALLERS / 2)
                .map_while(Result::ok);
            callers.extend(streams.filter_map(Caller::new));
            callers.drain(..callers.len().saturating_sub(MOST_CALLERS));
            callers.retain_mut(|caller: &mut Caller| match caller.listen() {
                Ok(Some(hello)) => {
                    let _ = self.answer(
                        hello,
                        &caller.stream,
                        &mut seat,
                        (ids.next().unwrap_or(0), seed),
                        link,
                    );
                    false
                }
                waiting => waiting.is_ok(),
            });
            thread::sleep(POLL);
        }
    }

    fn answer(
        &self,
        hello: Message,
        stream: &TcpStream,
        seat: &mut Option<Guest>,
        (id, seed): (u64, u64),
        link: &LinkContext,
    ) -> io::Result<()> {
        let Message::Hello {
            protocol,
            code,
            name,
            token,
        } = hello
        else {
            return Ok(());
        };
        let refuse = |reason| {
            wire::send(
                stream,
                &Message::Refused {
                    protocol: VERSION,
                    reason,
                },
            )
        };
        if !code.eq_ignore_ascii_case(&self.invitation.code) {
            return refuse(Refusal::Code);
        }
        if protocol != VERSION {
            link.sender.send(LinkEvent::Notice(format!(
                "A guest speaks protocol version {protocol}, and you {VERSION}: one of you must upgrade"
            )));
            return refuse(Refusal::Version);
        }
        // The guest may replace its own connection at any time, or come back to an empty seat after a crash.
        if seat.as_ref().is_some_and(|seat| {
            seat.token != token && (seat.in_use.strong_count() > 0 || seat.name != name)
        }) {
            return refuse(Refusal::Busy);
        }
        wire::prepare(stream)?;
        wire::send(
            stream,
            &Message::Welcome {
                name: link.name.clone(),
                seed,
            },
        )?;

        let (in_use, reader, own) = (
            Arc::new(()),
            BufReader::new(stream.try_clone()?),
            link.clone(),
        );
        let taken = Guest {
            name: name.clone(),
            token,
            stream: stream.try_clone()?,
            in_use: Arc::downgrade(&in_use),
        };
        seat.replace(taken)
            .into_iter()
            .for_each(|old| _ = old.stream.shutdown(Shutdown::Both));
        link.inputs.spawn(move |_| {
            wire::converse(reader, (id, &name, seed), &own);
            drop(in_use);
        });
        Ok(())
    }
}

impl Caller {
    fn new(stream: TcpStream) -> Option<Self> {
        stream.set_nonblocking(true).ok().map(|()| Self {
            stream,
            heard: Vec::new(),
            since: Instant::now(),
        })
    }

    /// Its first message, once that is whole. An error means that it should be dropped.
    fn listen(&mut self) -> Result<Option<Message>, ()> {
        let room = (LONGEST_MESSAGE - self.heard.len()) as u64;
        let is_open = (&self.stream)
            .take(room)
            .read_to_end(&mut self.heard)
            .is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock);
        match self.heard.iter().position(|&byte| byte == b'\n') {
            Some(end) => Message::from_line(&self.heard[..end]).map(Some).ok_or(()),
            None if is_open && self.since.elapsed() < wire::SILENCE => Ok(None),
            None => Err(()),
        }
    }
}

/// An address that others on this machine's network can reach, if it has one.
fn own_address() -> IpAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut addresses = interfaces
        .iter()
        .filter(|interface| !interface.is_loopback() && !interface.is_link_local())
        .map(if_addrs::Interface::ip);
    addresses
        .find(IpAddr::is_ipv4)
        .unwrap_or(Ipv4Addr::LOCALHOST.into())
}

fn new_code() -> io::Result<String> {
    let mut bytes = [0; 12];
    getrandom::fill(&mut bytes)
        .map_err(|error| io::Error::other(format!("no random code can be made ({error})")))?;
    Ok(bytes
        .iter()
        .map(|&byte| char::from(CODE_SYMBOLS[usize::from(byte % 32)]))
        .collect())
}
