//! The folder of stored games: [`Archive`] reads it, and [`Journal`] writes the games in play.

mod archive;
mod journal;
mod rounds;

pub use archive::Archive;
pub use journal::Journal;
pub use rounds::remove_earlier_copies;
