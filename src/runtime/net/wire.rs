//! Messages over one TCP connection. After the handshake, one thread reads and another writes.

use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::{LinkContext, display_name};
use crate::app::link::{Connection, LinkEvent};
use crate::runtime::read_line;
use crate::versus::MatchTerms;
use crate::versus::protocol::{MAX_MESSAGE_BYTES, MAX_MESSAGES_PER_SECOND, Message};

/// A ping is sent when there has been nothing else to send for this long.
const PING_INTERVAL: Duration = Duration::from_millis(500);
/// A connection that is silent for this long counts as dropped.
pub const TIMEOUT: Duration = Duration::from_secs(4);

/// Makes a stream blocking, with time-outs, and makes it send small messages at once.
pub fn configure(stream: &TcpStream) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))
}

pub fn send(mut stream: &TcpStream, message: &Message) -> io::Result<()> {
    stream.write_all(message.to_line().as_bytes())
}

/// The next message, or `None` if the connection closed, timed out or sent something else.
pub fn receive(reader: &mut BufReader<TcpStream>) -> Option<Message> {
    match read_line(reader, MAX_MESSAGE_BYTES) {
        Ok(Some(line)) => Message::from_line(&line),
        Ok(None) | Err(_) => None,
    }
}

/// A connection whose handshake has succeeded. From here on, host and guest do the same.
pub struct Established {
    pub reader: BufReader<TcpStream>,
    /// Lets the app tell this connection's events from late ones of an earlier connection.
    pub id: u64,
    /// The other player's name, as they sent it.
    pub peer_name: String,
    /// The seed of the match.
    pub seed: u64,
    pub terms: MatchTerms,
}

impl Established {
    /// Starts the writing thread, and passes incoming messages to the app until the connection
    /// drops.
    pub fn run(mut self, link: &LinkContext) {
        let id = self.id;
        let Ok(stream) = self.reader.get_ref().try_clone() else {
            return;
        };
        let _counted_as_open = link.open_connections.upgrade();
        let (outbox, outgoing) = channel();
        link.inputs
            .spawn(move |_| write_messages(&stream, &outgoing));
        link.sender.send(LinkEvent::Connected(Connection {
            id,
            outbox,
            name: display_name(&self.peer_name),
            seed: self.seed,
            terms: self.terms,
        }));

        let mut rate_limit = RateLimit::new();
        while let Some(message) = receive(&mut self.reader) {
            if message != Message::Ping {
                link.sender.send(LinkEvent::Received { id, message });
            }
            rate_limit.count_and_wait();
        }
        let _ = self.reader.get_ref().shutdown(Shutdown::Both);
        link.sender.send(LinkEvent::Dropped { id });
    }
}

/// Pauses reading when messages come too fast. TCP then makes the sender wait, so nothing is lost
/// and the game is not overloaded.
struct RateLimit {
    counting_since: Instant,
    messages: u32,
}

impl RateLimit {
    fn new() -> Self {
        Self {
            counting_since: Instant::now(),
            messages: 0,
        }
    }

    /// Counts a message. At the limit, sleeps for what is left of the second.
    fn count_and_wait(&mut self) {
        self.messages += 1;
        if self.messages == MAX_MESSAGES_PER_SECOND {
            thread::sleep(Duration::from_secs(1).saturating_sub(self.counting_since.elapsed()));
            *self = Self::new();
        }
    }
}

/// Sends the app's messages, and pings between them, until the app hangs up or a write fails.
fn write_messages(stream: &TcpStream, outgoing: &Receiver<Message>) {
    let halves_to_close = loop {
        let message = match outgoing.recv_timeout(PING_INTERVAL) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => Message::Ping,
            // Closing only this half lets the last messages arrive.
            Err(RecvTimeoutError::Disconnected) => break Shutdown::Write,
        };
        if send(stream, &message).is_err() {
            break Shutdown::Both;
        }
    };
    let _ = stream.shutdown(halves_to_close);
}
