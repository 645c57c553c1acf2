//! All that the app can ask of the world. The runtime carries these out.

use std::path::PathBuf;
use std::sync::Arc;

use super::TaskSender;
use super::link::{Invitation, LinkEvent};
use super::records::{Blunder, Listing, Opened, PastGames, Resumed};
use super::settings::Settings;
use crate::coach::drill::Exercise;
use crate::engine::Placement;
use crate::formats::header::Category;
use crate::formats::notes::Notes;
use crate::formats::time::Timestamp;
use crate::game::GameState;

/// An answer, or a sentence that says why there is none.
pub type Answer<T> = TaskSender<Result<T, String>>;

pub enum Command {
    /// Run this on a thread of its own.
    Compute(Box<dyn FnOnce() + Send>),
    /// Run this once on every core.
    ComputeOnAllCores(Arc<dyn Fn() + Send + Sync>),

    /// Add to a game's file, which is made if this is its first part.
    Append {
        file: String,
        bytes: Vec<u8>,
    },
    /// Let other copies of the program have the file.
    Close {
        file: String,
    },
    /// Look through all games but the one in this file.
    PastGames {
        category: Category,
        today: Timestamp,
        file: String,
        reply: TaskSender<PastGames>,
    },
    List(TaskSender<Listing>),
    Open(PathBuf, Answer<Opened>),
    /// Take up this unfinished game, or the latest.
    Resume(Option<PathBuf>, Answer<Resumed>),
    SaveNotes {
        file: String,
        notes: Notes,
    },
    /// Find a blunder that is not yet mastered, and is none of these.
    FindBlunder {
        tried: Vec<Blunder>,
        reply: TaskSender<Option<(Blunder, Exercise)>>,
    },
    Master(Blunder),
    SaveSettings {
        before: Box<Settings>,
        after: Box<Settings>,
    },

    /// Ask the outside engine for its move.
    AskOutsideBot(Box<GameState>, Answer<Vec<Placement>>),
    Host(TaskSender<LinkEvent>),
    Join(Invitation, TaskSender<LinkEvent>),

    /// Give the terminal back, and stop until the shell says to go on.
    Suspend,
    RetakeTerminal,
}
