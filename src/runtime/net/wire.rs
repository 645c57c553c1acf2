//! One connection after its handshake: a thread that reads and one that writes.

use std::io::{self, BufReader, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::{LinkContext, display_name};
use crate::app::link::{Connection, LinkEvent};
use crate::runtime::read_line;
use crate::versus::protocol::{LONGEST_MESSAGE, MOST_MESSAGES_A_SECOND, Message};

const HEARTBEAT: Duration = Duration::from_millis(500);
/// A link that is silent for this long has dropped.
pub const SILENCE: Duration = Duration::from_secs(4);

pub fn prepare(stream: &TcpStream) -> io::Result<()> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(SILENCE))?;
    stream.set_write_timeout(Some(SILENCE))
}

pub fn send(mut stream: &TcpStream, message: &Message) -> io::Result<()> {
    stream.write_all(message.to_line().as_bytes())
}

/// `None` if the connection ended, went silent or sent junk.
pub fn receive(reader: &mut BufReader<TcpStream>) -> Option<Message> {
    Message::from_line(&read_line(reader, LONGEST_MESSAGE).ok()??)
}

/// Hands the connection to the app, and passes on what it hears until it drops.
pub fn converse(
    mut reader: BufReader<TcpStream>,
    (id, name, seed): (u64, &str, u64),
    link: &LinkContext,
) {
    let Ok(stream) = reader.get_ref().try_clone() else {
        return;
    };
    let ((outbox, outgoing), _alive) = (channel(), link.alive.upgrade());
    link.inputs.spawn(move |_| write_all(&stream, &outgoing));
    link.sender.send(LinkEvent::Connected(Connection {
        id,
        outbox,
        name: display_name(name),
        seed,
    }));

    let (mut second, mut heard) = (Instant::now(), 0);
    while let Some(message) = receive(&mut reader) {
        if message != Message::Ping {
            link.sender.send(LinkEvent::Heard { id, message });
        }
        // Over the limit, the sender is made to wait. Nothing is lost, and the game is not swamped.
        heard += 1;
        if heard == MOST_MESSAGES_A_SECOND {
            thread::sleep(Duration::from_secs(1).saturating_sub(second.elapsed()));
            (second, heard) = (Instant::now(), 0);
        }
    }
    let _ = reader.get_ref().shutdown(Shutdown::Both);
    link.sender.send(LinkEvent::Dropped { id });
}

fn write_all(stream: &TcpStream, outgoing: &Receiver<Message>) {
    let closing = loop {
        let message = match outgoing.recv_timeout(HEARTBEAT) {
            Ok(message) => message,
            Err(RecvTimeoutError::Timeout) => Message::Ping,
            // Closing only this half lets the last messages arrive.
            Err(RecvTimeoutError::Disconnected) => break Shutdown::Write,
        };
        if send(stream, &message).is_err() {
            break Shutdown::Both;
        }
    };
    let _ = stream.shutdown(closing);
}
