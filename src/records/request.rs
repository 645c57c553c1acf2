//! What the program can ask of the store that keeps the games, and what it gets back.

use jiff::tz::TimeZone;

use crate::formats::recording::{Recording, Writer};

/// A stored game that has been read whole.
pub struct Opened {
    pub recording: Recording,
    /// Its name in the data folder, if that is where it is.
    pub file: Option<String>,
    /// The player's own, in which its date is shown.
    pub time_zone: TimeZone,
}

/// An unfinished game whose file this program now has to itself.
pub struct Resumed {
    pub recording: Recording,
    pub writer: Writer,
    pub file: String,
}

/// Where in the stored games a blunder is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blunder {
    pub file: String,
    /// From 1.
    pub piece: u32,
}
