//! What the program can ask of the store that keeps the games, and what it gets back.

use std::path::PathBuf;
use std::sync::Arc;

use jiff::tz::TimeZone;

use super::imports::{FoundReplay, ImportEvent, ImportRequest};
use super::practice::{AssessmentEvent, Assignment, ExerciseQuery, FoundExercise};
use super::stats::Statistics;
use super::{Filter, FoundGames, Listing, LoadedGame, PastGames};
use crate::cancel::CancelToken;
use crate::coach::Review;
use crate::coach::live::Baseline;
use crate::formats::header::Category;
use crate::formats::profile::ProfileChange;
use crate::formats::recording::{Recording, Writer};
use crate::formats::time::Timestamp;
use crate::formats::training::{Card, Training};
use crate::task::{Reply, TaskSender};
use crate::versus::Partner;

/// A read or a write of the player's data folder, as a value. `runtime::store` carries it out.
pub enum Request {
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
    /// List every stored game.
    List(TaskSender<Listing>),
    /// Work out the statistics of each of these categories of the listed games, the first soonest.
    /// `None` stands for all games.
    SumUp {
        listing: Arc<Listing>,
        categories: Vec<Option<Category>>,
        filter: Filter,
        today: Timestamp,
        reply: TaskSender<(Option<Category>, Statistics)>,
    },
    /// List the TETR.IO replays in the folders where they are usually saved.
    FindReplays(TaskSender<Vec<FoundReplay>>),
    /// Store the games in some replays, until the token is cancelled.
    Import(ImportRequest, CancelToken, TaskSender<ImportEvent>),
    /// Read the games in these files, for a report. A bare name is that of a stored game.
    FindGames(Vec<PathBuf>, Reply<FoundGames>),
    /// Read a stored game.
    Open(PathBuf, Reply<OpenedFile>),
    /// Take up this unfinished game, or the latest.
    Resume(Option<PathBuf>, Reply<Resumed>),
    /// Read the review that was kept of a game, if it still holds.
    ReadReview(Box<LoadedGame>, TaskSender<Option<Review>>),
    /// Keep a whole review beside its game, if that is stored.
    SaveReview(Box<LoadedGame>, Review),
    /// Stop showing a review's findings, since its game was rewound.
    OutdateNotes { file: String },
    /// Find a new exercise in the player's own games.
    FindExercise(ExerciseQuery, TaskSender<FoundExercise>),
    /// Set an exercise again. The answer is `None` if its game no longer has that position.
    SetAgain(Card, Reply<Option<Assignment>>),
    /// Work out how the player stands in their real games at this time.
    Assess(Training, Timestamp, TaskSender<AssessmentEvent>),
    /// Measure how the player plays, for a live drill.
    FindBaseline(Reply<Baseline>),
    /// Work out a sparring partner who plays like the player with this name in imported games.
    FindRival(String, Reply<Partner>),
    /// Make a change in the profile's file.
    SaveProfile(ProfileChange),
}

impl Request {
    /// Whether it may take long, and so runs on the thread pool. Writes to a game do not, since
    /// their order matters.
    pub fn is_background(&self) -> bool {
        matches!(
            self,
            Self::FindPastGames { .. }
                | Self::List(_)
                | Self::SumUp { .. }
                | Self::FindReplays(_)
                | Self::Import(..)
                | Self::FindGames(..)
                | Self::ReadReview(..)
                | Self::FindExercise(..)
                | Self::SetAgain(..)
                | Self::Assess(..)
                | Self::FindBaseline(_)
                | Self::FindRival(..)
        )
    }
}

/// A stored game that has been read whole.
pub struct OpenedFile {
    pub recording: Recording,
    /// Its name in the data folder, if that is where it is.
    pub file: Option<String>,
    /// The user's time zone, for showing the date.
    pub time_zone: TimeZone,
}

/// An unfinished game whose file this program now has to itself.
pub struct Resumed {
    pub recording: Recording,
    pub writer: Writer,
    pub file: String,
}
