//! A network link as the app sees it. The runtime's threads do the reading and writing.

use std::fmt;
use std::sync::mpsc::Sender;

use crate::versus::MatchTerms;
use crate::versus::protocol::Message;

/// What a guest needs in order to join.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub address: String,
    pub code: String,
}

impl Invitation {
    /// Takes the line that a host passes on, with or without its first two words.
    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<_> = line
            .split_whitespace()
            .map(|word| word.trim_matches('\''))
            .collect();
        let ([address, code] | ["tetroid", "join", address, code]) = words[..] else {
            return None;
        };
        Some(Self {
            address: address.into(),
            code: code.into(),
        })
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Some shells take the brackets of an IPv6 address for a pattern.
        let quote = if self.address.contains('[') { "'" } else { "" };
        write!(
            f,
            "tetroid join {quote}{}{quote} {}",
            self.address, self.code
        )
    }
}

/// One connection that has passed its handshake. Dropping it hangs up.
#[derive(Debug)]
pub struct Connection {
    /// Tells it from earlier connections, whose last events may still be on the way.
    pub id: u64,
    /// Takes messages to the thread that writes to the socket.
    pub outbox: Sender<Message>,
    /// The other player's name.
    pub name: String,
    /// The host chooses the seed and the terms of the match.
    pub seed: u64,
    pub terms: MatchTerms,
}

/// What the runtime reports about a link.
#[derive(Debug)]
pub enum LinkEvent {
    /// The host's port is open.
    Listening(Invitation),
    Connected(Connection),
    Received {
        id: u64,
        message: Message,
    },
    Dropped {
        id: u64,
    },
    /// Worth telling the player; the link goes on.
    Notice(String),
    /// There will be no connection.
    Failed(String),
}
