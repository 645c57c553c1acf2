//! Reads the games for a report from files and folders, of our own games or of replays.

use std::cmp::Reverse;
use std::path::PathBuf;

use jiff::tz::TimeZone;

use super::import::games_in;
use super::opening::looks_like_json;
use super::reading::{open_named, read_game};
use super::sources::{Source, has_replay_extension};
use super::{Archive, Sources, Wanted};
use crate::cancel::CancelToken;
use crate::formats::text::counted;
use crate::import::ImportedGame;
use crate::records::{FoundGames, Record};
use crate::runtime::files::{cause, fault};

/// The most files that are read for one report. Those that changed last are taken.
const MAX_FILES: usize = 300;

/// The files of a report.
pub struct GameFiles {
    sources: Sources,
    /// How many were left out for being too old.
    older: usize,
}

/// What a file turned out to hold.
enum Contents {
    Game(Box<Record>, Vec<u8>),
    Replay(Vec<ImportedGame>),
}

impl Archive {
    /// What the games of a report are added to.
    pub fn no_games_found(&self) -> FoundGames {
        FoundGames::new(self.own_name().unwrap_or_default(), TimeZone::system())
    }
}

impl GameFiles {
    pub fn of(named: &[PathBuf]) -> Self {
        let mut sources = Sources::of(named, Wanted::ReplaysAndGames, &CancelToken::new());
        let older = sources.files.len().saturating_sub(MAX_FILES);
        if older > 0 {
            sources
                .files
                .sort_by_cached_key(|file| Reverse(file.modified()));
            sources.files.truncate(MAX_FILES);
        }
        Self { sources, older }
    }

    pub fn count(&self) -> usize {
        self.sources.files.len()
    }

    /// Reads them in parallel, and calls `on_read` after each. It fails if a named one does, unless
    /// that is a zip.
    pub fn read(
        self,
        archive: &Archive,
        cancel: &CancelToken,
        on_read: impl Fn() + Sync,
    ) -> Result<FoundGames, String> {
        let mut found = archive.no_games_found();
        if self.older > 0 {
            let older = counted(self.older as u64, "older file");
            found.omit(format!("{older}: a report reads at most {MAX_FILES}"));
        }
        for (path, cause) in &self.sources.faults {
            found.omit(fault(path, cause));
        }
        let files = self.sources.read(cancel, |source| {
            let contents = read(source);
            on_read();
            contents
        });
        for (
            Source {
                path, was_named, ..
            },
            contents,
        ) in files
        {
            match contents {
                Ok(Contents::Game(record, bytes)) => {
                    found.add(*record, bytes, archive.name_of(path));
                }
                Ok(Contents::Replay(games)) => found.add_replay(path, games),
                Err(cause) if *was_named => return Err(fault(path, cause)),
                Err(cause) => found.omit(fault(path, cause)),
            }
        }
        Ok(found)
    }
}

/// The error does not have the path.
fn read(source: &Source) -> Result<Contents, String> {
    let path = &source.path;
    if has_replay_extension(path) {
        return source.read_replay().map(Contents::Replay);
    }
    let bytes = open_named(path)
        .and_then(|file| read_game(&file))
        .map_err(|error| cause(&error))?;
    match Record::read(path.into(), &bytes) {
        Ok(record) => Ok(Contents::Game(Box::new(record), bytes)),
        Err(_) if looks_like_json(&bytes) => games_in(&bytes).map(Contents::Replay),
        Err(fault) => Err(fault.to_string()),
    }
}
