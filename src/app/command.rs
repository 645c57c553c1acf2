//! All that the app can ask of the world.

use std::path::PathBuf;
use std::sync::Arc;

use super::TaskSender;
use super::link::{Invitation, LinkEvent};
use super::settings::Settings;
use crate::coach::drill::Exercise;
use crate::engine::Placement;
use crate::formats::header::Category;
use crate::formats::notes::Notes;
use crate::formats::profile::ProfileChange;
use crate::formats::time::Timestamp;
use crate::game::{GameState, RuleSetName};
use crate::records::imports::{FoundReplay, ImportEvent, ImportRequest};
use crate::records::stats::Statistics;
use crate::records::{Blunder, FoundGames, Listing, Opened, PastGames, Resumed};

/// Takes an answer, or a sentence that says why there is none.
pub type Reply<T> = TaskSender<Result<T, String>>;

/// I/O or long work, as a value. The runtime carries it out.
pub enum Command {
    /// Run this on the thread pool.
    Compute(Box<dyn FnOnce() + Send>),
    /// Add to a game's file, which is made if this is its first part.
    Append { file: String, bytes: Vec<u8> },
    /// Let other copies of the program have the file, once all of it is saved.
    Close { file: String },
    /// Delete the other files with this tag in their names, if this one holds the same round.
    RemoveEarlierCopies { file: String, tag: String },
    /// Look through all games but the one in this file.
    FindPastGames {
        category: Category,
        today: Timestamp,
        file: String,
        reply: TaskSender<PastGames>,
    },
    /// Give the path of a game's file, if all of the game is saved there.
    Locate {
        file: String,
        reply: TaskSender<Option<PathBuf>>,
    },
    /// List every stored game.
    List(TaskSender<Listing>),
    /// Work out the statistics of one category of the listed games, or of all.
    SumUp {
        listing: Arc<Listing>,
        category: Option<Category>,
        today: Timestamp,
        reply: TaskSender<Statistics>,
    },
    /// List the TETR.IO replays in the folders where they are usually saved.
    FindReplays(TaskSender<Vec<FoundReplay>>),
    /// Store the games in some replays.
    Import(ImportRequest, TaskSender<ImportEvent>),
    /// Read the games in these files, for a summary.
    FindGames(Vec<PathBuf>, Reply<FoundGames>),
    /// Read a stored game.
    Open(PathBuf, Reply<Opened>),
    /// Take up this unfinished game, or the latest.
    Resume(Option<PathBuf>, Reply<Resumed>),
    /// Keep a review's findings beside its game.
    SaveNotes { file: String, notes: Notes },
    /// Stop showing a review's findings, since its game was rewound.
    OutdateNotes { file: String },
    /// Find a blunder that is not yet mastered, and is none of these.
    FindBlunder {
        /// Only games under these rules are looked through, if any are given.
        rules: Option<RuleSetName>,
        tried: Vec<Blunder>,
        reply: TaskSender<Option<(Blunder, Exercise)>>,
    },
    /// Note that the player has put a blunder right.
    MarkMastered(Blunder),
    /// Write what differs between these two into the settings file.
    SaveSettings {
        before: Box<Settings>,
        after: Box<Settings>,
    },
    /// Make a change in the profile's file.
    SaveProfile(ProfileChange),
    /// Ask the outside bot for its moves.
    AskOutsideBot(Box<GameState>, Reply<Vec<Placement>>),
    /// Wait for a guest, for a match under these rules.
    Host(RuleSetName, TaskSender<LinkEvent>),
    /// Connect to a host.
    Join(Invitation, TaskSender<LinkEvent>),
    /// Ask the terminal to put this on the clipboard.
    Copy(String),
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
        matches!(
            self,
            Self::Compute(_)
                | Self::FindPastGames { .. }
                | Self::List(_)
                | Self::SumUp { .. }
                | Self::FindReplays(_)
                | Self::Import(..)
                | Self::FindGames(..)
                | Self::FindBlunder { .. }
        )
    }
}
