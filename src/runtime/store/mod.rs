//! The folder of stored games.

mod archive;
mod journal;

pub use archive::Archive;
pub use journal::Journal;
