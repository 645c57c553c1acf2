//! Reads the games for a summary from files and folders, of our own games or of replays.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Archive;
use super::import::{games_in, has_replay_extension, read_replay};
use super::reading::{open_named, read_game, require_plain_file};
use crate::cancel::CancelToken;
use crate::formats::text::counted;
use crate::import::ImportedGame;
use crate::records::{EXTENSION, FoundGames, Record};
use crate::runtime::files::{cause, fault};
use crate::runtime::pool;

/// The most files that are read for one summary. Those that changed last are taken.
const MAX_FILES: usize = 300;

/// The files that some paths stand for.
#[derive(Default)]
pub struct GameFiles {
    files: Vec<GameFile>,
    /// A sentence for each thing that is left out.
    omissions: Vec<String>,
}

/// A file to be read.
struct GameFile {
    path: PathBuf,
    /// One that was only found in a folder is left out if it cannot be read.
    was_named: bool,
}

/// What a file turned out to hold.
enum Contents {
    Game(Box<Record>, Vec<u8>),
    Replay(Vec<ImportedGame>),
}

impl GameFiles {
    /// A file is taken whatever its name. A folder gives the games and replays in it and below it.
    pub fn of(named: &[PathBuf]) -> Self {
        let mut found = Self::default();
        for path in named {
            if path.is_dir() {
                found.add_folder(path);
            } else {
                found.files.push(GameFile {
                    path: path.clone(),
                    was_named: true,
                });
            }
        }
        if found.files.len() > MAX_FILES {
            let changed = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
            found
                .files
                .sort_by_cached_key(|file| Reverse(changed(&file.path)));
            let older = counted(found.files.drain(MAX_FILES..).count() as u64, "older file");
            let omission = format!("{older}: a summary reads at most {MAX_FILES}");
            found.omissions.insert(0, omission);
        }
        found
    }

    pub fn count(&self) -> usize {
        self.files.len()
    }

    fn add_folder(&mut self, folder: &Path) {
        let before = self.files.len();
        for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => self.add_found_file(entry.into_path()),
                // A link back up leads only to what is being read already, and has no I/O error.
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    let omission = error.io_error().map(|error| fault(path, cause(error)));
                    self.omissions.extend(omission);
                }
            }
        }
        if self.files.len() == before {
            let cause = format!("it has no .{EXTENSION}, .ttr or .ttrm files");
            self.omissions.push(fault(folder, cause));
        }
    }

    fn add_found_file(&mut self, path: PathBuf) {
        let is_game = path.extension().is_some_and(|found| found == EXTENSION);
        if !is_game && !has_replay_extension(&path) {
            return;
        }
        match require_plain_file(&path) {
            Ok(()) => self.files.push(GameFile {
                path,
                was_named: false,
            }),
            Err(error) => self.omissions.push(fault(&path, cause(&error))),
        }
    }

    /// Reads them in parallel, and calls `on_read` after each. It fails if a named one does.
    pub fn read(
        self,
        archive: &Archive,
        cancel: &CancelToken,
        on_read: impl Fn() + Sync,
    ) -> Result<FoundGames, String> {
        let mut found = FoundGames::new(archive.own_name().unwrap_or_default());
        for omission in self.omissions {
            found.omit(omission);
        }
        let files = pool::filter_map(self.files.len(), |index| {
            let file = &self.files[index];
            let contents = (!cancel.is_cancelled()).then(|| read(&file.path))?;
            on_read();
            Some((file, contents))
        });
        for (GameFile { path, was_named }, contents) in files {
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
fn read(path: &Path) -> Result<Contents, String> {
    if has_replay_extension(path) {
        return read_replay(path).map(Contents::Replay);
    }
    let bytes = open_named(path)
        .and_then(|file| read_game(&file))
        .map_err(|error| cause(&error))?;
    match Record::read(path.into(), &bytes) {
        Ok(record) => Ok(Contents::Game(Box::new(record), bytes)),
        Err(fault) => games_in(&bytes)
            .map(Contents::Replay)
            .map_err(|_| fault.to_string()),
    }
}
