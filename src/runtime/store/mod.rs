//! The folder of stored games: [`Archive`] reads it, and [`Journal`] writes the games in play.

mod archive;
mod assessment;
mod exercises;
mod file_names;
mod folder;
mod gathering;
pub mod import;
mod journal;
mod latest;
mod opening;
pub mod profile_file;
mod reading;
mod reviews;
mod rival;
mod rounds;
mod serve;
mod sources;
mod studied;
mod typed;
mod zips;

pub use archive::Archive;
pub use gathering::GameFiles;
pub use journal::Journal;
pub use opening::NamedFile;
pub use serve::Store;
pub use sources::{FileTypes, Sources, is_one_file};
