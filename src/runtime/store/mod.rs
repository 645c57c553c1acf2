//! The folder of stored games: [`Archive`] reads it, and [`Journal`] writes the games in play.

mod archive;
mod journal;

pub use archive::Archive;
pub use journal::Journal;
