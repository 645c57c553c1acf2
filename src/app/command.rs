//! All that the app can ask of the world.

use super::link::{Invitation, LinkEvent};
use super::settings::Settings;
use crate::engine::Placement;
use crate::game::GameState;
use crate::records::Request;
use crate::task::{Reply, TaskSender};
use crate::versus::MatchTerms;

/// I/O or long work, as a value. The runtime carries it out.
pub enum Command {
    /// Run this on the thread pool.
    Compute(Box<dyn FnOnce() + Send>),
    /// Read or write stored games.
    Store(Request),
    /// Write what differs between these two into the settings file.
    SaveSettings {
        before: Box<Settings>,
        after: Box<Settings>,
    },
    /// Ask the outside bot for its moves.
    AskOutsideBot(Box<GameState>, Reply<Vec<Placement>>),
    /// Wait for a guest, for a match on these terms.
    Host(MatchTerms, TaskSender<LinkEvent>),
    /// Connect to a host.
    Join(Invitation, TaskSender<LinkEvent>),
    /// Ask the terminal to put this on the clipboard.
    Copy(String),
    /// Draw the whole screen again.
    Repaint,
    /// Send the signal for Ctrl-Z, which in raw mode is only a key.
    SuspendJob,
    /// Give the terminal back, and stop until the shell says to go on.
    Suspend,
    /// Set the terminal up again after a stop.
    RetakeTerminal,
}

impl Command {
    /// Whether it runs on the thread pool.
    pub fn is_background(&self) -> bool {
        match self {
            Self::Store(request) => request.is_background(),
            command => matches!(command, Self::Compute(_)),
        }
    }
}

impl From<Request> for Command {
    fn from(request: Request) -> Self {
        Self::Store(request)
    }
}
