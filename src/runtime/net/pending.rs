//! Connections that a host has accepted, and whose first message has not arrived yet.
//!
//! Anyone can connect, so these get no threads, and their number, size and time are limited.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::mem;
use std::net::{TcpListener, TcpStream};
use std::time::Instant;

use super::wire;
use crate::versus::protocol::{MAX_MESSAGE_BYTES, Message};

/// The most pending connections. Beyond this the oldest is dropped, so that silent connections
/// cannot lock the guest out.
const MAX_PENDING: usize = 128;
/// This is less than [`MAX_PENDING`], so that every connection is read before newer ones can push
/// it out.
const MAX_ACCEPTED_AT_ONCE: usize = MAX_PENDING / 2;

/// The connections that are waiting, oldest first.
#[derive(Default)]
pub struct PendingConnections(VecDeque<Pending>);

/// A connection, and the first message that came over it.
pub struct FirstMessage {
    pub stream: TcpStream,
    pub message: Message,
}

/// One non-blocking connection, and what it has sent so far.
struct Pending {
    stream: TcpStream,
    received: Vec<u8>,
    accepted_at: Instant,
}

/// How far a connection has got with its first message.
enum ReadProgress {
    Incomplete,
    Complete(Message),
    /// It closed, timed out, sent too much or sent something that is not a message.
    Failed,
}

impl PendingConnections {
    /// Takes the new connections of a non-blocking listener.
    pub fn accept_from(&mut self, listener: &TcpListener) {
        for _ in 0..MAX_ACCEPTED_AT_ONCE {
            let Ok((stream, _)) = listener.accept() else {
                break;
            };
            if let Ok(pending) = Pending::new(stream) {
                self.0.push_back(pending);
            }
        }
        while self.0.len() > MAX_PENDING {
            self.0.pop_front();
        }
    }

    /// Removes and returns the connections whose first message is complete, and drops failed ones.
    pub fn take_first_messages(&mut self) -> Vec<FirstMessage> {
        let mut messages = Vec::new();
        for mut pending in mem::take(&mut self.0) {
            match pending.read() {
                ReadProgress::Incomplete => self.0.push_back(pending),
                ReadProgress::Complete(message) => messages.push(FirstMessage {
                    stream: pending.stream,
                    message,
                }),
                ReadProgress::Failed => {}
            }
        }
        messages
    }
}

impl Pending {
    fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(true)?;
        Ok(Self {
            stream,
            received: Vec::new(),
            accepted_at: Instant::now(),
        })
    }

    /// Reads what has arrived, without waiting.
    fn read(&mut self) -> ReadProgress {
        let room = (MAX_MESSAGE_BYTES - self.received.len()) as u64;
        let read = (&self.stream).take(room).read_to_end(&mut self.received);
        let may_send_more = read.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock);
        let has_time = self.accepted_at.elapsed() < wire::TIMEOUT;
        match self.received.iter().position(|&byte| byte == b'\n') {
            Some(end) => match Message::from_line(&self.received[..end]) {
                Some(message) => ReadProgress::Complete(message),
                None => ReadProgress::Failed,
            },
            None if may_send_more && has_time => ReadProgress::Incomplete,
            None => ReadProgress::Failed,
        }
    }
}
