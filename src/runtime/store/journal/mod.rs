//! Appends to the files of games in play. Each is locked for as long as it is open, so that two
//! copies of the program cannot play the same game.

mod locked_file;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::Archive;
use super::archive::read_open;
use crate::app::records::Resumed;
use crate::formats::blocks::MAX_FILE_BYTES;
use crate::formats::recording::{Recording, Writer, read_summary};
use crate::runtime::files::{cause, fault};
use locked_file::LockedFile;

/// The games that this copy of the program is writing. Nothing else changes a game's file.
pub struct Journal {
    archive: Archive,
    /// By file name.
    games: HashMap<String, OpenGame>,
    /// Whether a game was closed with some of it unwritten.
    pub has_unsaved_play: bool,
}

/// One game's file, and what is needed to carry on after a write to it fails.
#[derive(Default)]
struct OpenGame {
    /// `None` until the file could be created.
    file: Option<LockedFile>,
    /// How many bytes at the start of the file are known to be good.
    length: u64,
    /// Whether a partial write may have left more bytes than that, which must be cut off.
    may_be_torn: bool,
    /// Kept until a write succeeds, so that the game is complete again once the disk has room.
    unwritten: Vec<u8>,
    /// Whether the last write failed.
    is_failing: bool,
}

impl Journal {
    pub fn new(archive: Archive) -> Self {
        Self {
            archive,
            games: HashMap::new(),
            has_unsaved_play: false,
        }
    }

    /// The file names of the games in play.
    pub fn open_files(&self) -> Vec<String> {
        self.games.keys().cloned().collect()
    }

    /// Adds to a game's file, and creates it if this is its first part.
    ///
    /// Of several failures in a row, only the first is reported.
    pub fn append(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let game = self.games.entry(name.to_owned()).or_default();
        game.unwritten.extend(bytes);
        let written = match self.archive.games_folder() {
            Some(folder) => game.flush(&folder, name),
            None => Err(io::Error::other("there is no home folder")),
        };
        let was_failing = game.is_failing;
        game.is_failing = written.is_err();
        match written {
            Err(error) if !was_failing => Err(cause(&error)),
            _ => Ok(()),
        }
    }

    /// Unlocks and closes a game's file, so that any copy of the program can resume it.
    pub fn close(&mut self, name: &str) {
        let Some(game) = self.games.remove(name) else {
            return;
        };
        if !game.unwritten.is_empty() {
            self.has_unsaved_play = true;
        }
        // A file without a whole header would only be reported as damaged.
        let lacks_header = game.file.is_some() && game.length == 0;
        if lacks_header && let Some(folder) = self.archive.games_folder() {
            let _ = fs::remove_file(folder.join(name));
        }
    }

    /// Resumes the latest unfinished game that no copy of the program has open.
    ///
    /// `skipped` is given the error of each file that cannot be read.
    pub fn resume_latest(&mut self, mut skipped: impl FnMut(String)) -> Result<Resumed, String> {
        let mut first_error = None;
        for record in self.archive.records() {
            let record = match record {
                Ok(record) => record,
                Err(error) => {
                    skipped(error);
                    continue;
                }
            };
            if !record.can_resume() || self.games.contains_key(&record.file()) {
                continue;
            }
            match self.resume(&record.path) {
                Ok(resumed) => return Ok(resumed),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| "there is no unfinished game to resume".into()))
    }

    /// Locks and reads an unfinished game, and keeps its file open for appending.
    pub fn resume(&mut self, path: &Path) -> Result<Resumed, String> {
        // On a read-only disk the game can still be played; the first write reports the problem.
        let file = File::options()
            .read(true)
            .write(true)
            .open(path)
            .or_else(|_| File::open(path))
            .map_err(|error| fault(path, cause(&error)))?;
        self.resume_from(path, file)
    }

    fn resume_from(&mut self, path: &Path, file: File) -> Result<Resumed, String> {
        let file = LockedFile::lock(file)
            .ok_or_else(|| fault(path, "this game is already being played"))?;
        // Only what is read under the lock counts: another copy may have just finished the game.
        let bytes = read_open(path, &file)?;
        let (_, summary) = read_summary(&bytes).map_err(|error| fault(path, error))?;
        let recording = Recording::read(&bytes).map_err(|error| fault(path, error))?;
        if summary.status.is_over() {
            return Err(fault(path, "this game is over"));
        }

        let name = path.file_name().unwrap_or_default();
        let name = name.to_string_lossy().into_owned();
        let game = OpenGame {
            file: Some(file),
            length: recording.length as u64,
            may_be_torn: true,
            ..OpenGame::default()
        };
        self.games.insert(name.clone(), game);
        Ok(Resumed {
            writer: Writer::continuing(&recording, &bytes),
            recording,
            file: name,
        })
    }
}

impl OpenGame {
    /// Writes everything that is unwritten. After a failure it can be called again.
    fn flush(&mut self, folder: &Path, name: &str) -> io::Result<()> {
        let new_length = self.length + self.unwritten.len() as u64;
        if new_length > MAX_FILE_BYTES {
            return Err(io::Error::other("its file is as large as one may be"));
        }
        let mut file: &File = match &mut self.file {
            Some(file) => file,
            None => {
                fs::create_dir_all(folder)?;
                self.file.insert(LockedFile::create(&folder.join(name))?)
            }
        };
        if self.may_be_torn {
            file.set_len(self.length)?;
            file.seek(SeekFrom::Start(self.length))?;
        }

        // This stays set if the write fails part of the way through.
        self.may_be_torn = true;
        file.write_all(&self.unwritten)?;
        self.may_be_torn = false;
        self.length = new_length;
        self.unwritten.clear();
        Ok(())
    }
}
