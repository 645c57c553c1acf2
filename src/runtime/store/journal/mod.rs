//! Appends to the files of games in play. Each is locked for as long as it is open, so that two
//! copies of the program cannot play the same game.

mod game_file;
mod locked_file;
#[cfg(all(test, unix))]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

use super::Archive;
use super::reading::read_game;
use crate::formats::blocks::MAX_FILE_BYTES;
use crate::formats::recording::{Recording, Writer, read_summary};
use crate::records::{Record, Resumed};
use crate::runtime::files::{cause, fault};
use crate::sorting::SortOn;
use game_file::GameFile;
use locked_file::LockedFile;

/// The room that a file needs for its game to be resumed, if only to end at its limit.
const CLOSING_BYTES: u64 = 64;

/// The games that this copy of the program is writing. Nothing else changes a game's file.
pub struct Journal {
    archive: Archive,
    /// The games that are open, by file name.
    games: BTreeMap<String, OpenGame>,
}

/// A game that is in play, or that was closed before all of it could be saved.
struct OpenGame {
    file: GameFile,
    /// Why the last try to save it failed.
    failure: Option<String>,
    is_in_play: bool,
}

impl OpenGame {
    fn new(file: GameFile) -> Self {
        Self {
            file,
            failure: None,
            is_in_play: true,
        }
    }

    /// If it fails several times in a row, only the first failure is reported.
    fn save(&mut self, archive: &Archive, name: &str) -> Result<(), String> {
        let was_failing = self.failure.is_some();
        let saved = match archive.games_folder() {
            Some(folder) => self.file.save(&folder.join(name)).map_err(|e| cause(&e)),
            None => Err("there is no home folder".into()),
        };
        self.failure = saved.clone().err();
        if was_failing { Ok(()) } else { saved }
    }
}

impl Journal {
    pub fn new(archive: Archive) -> Self {
        Self {
            archive,
            games: BTreeMap::new(),
        }
    }

    /// The file names of the games in play.
    pub fn open_files(&self) -> Vec<String> {
        let in_play = self.games.iter().filter(|(_, game)| game.is_in_play);
        in_play.map(|(name, _)| name.clone()).collect()
    }

    /// Adds to a game's file, and creates it if this is its first part.
    ///
    /// If it fails several times in a row, only the first failure is reported.
    pub fn append(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let game = self.games.entry(name.to_owned());
        let game = game.or_insert_with(|| OpenGame::new(GameFile::new()));
        game.file.add(bytes);
        game.save(&self.archive, name)
    }

    /// Lets any copy of the program resume a game, as soon as all of it is saved.
    pub fn close(&mut self, name: &str) -> Result<(), String> {
        let Some(game) = self.games.get_mut(name) else {
            return Ok(());
        };
        game.is_in_play = false;
        // The file may have been deleted since the last write.
        let saved = game.save(&self.archive, name);
        self.forget_saved_games();
        saved
    }

    /// Why some play is not saved, if any is not.
    pub fn failure(&self) -> Option<&str> {
        self.games.values().find_map(|game| game.failure.as_deref())
    }

    /// Whether the last try to save this game failed.
    pub fn is_failing(&self, name: &str) -> bool {
        let game = self.games.get(name);
        game.is_some_and(|game| game.failure.is_some())
    }

    /// Tries again to save each game that could not be.
    pub fn retry(&mut self) {
        for (name, game) in &mut self.games {
            if game.failure.is_some() {
                // A repeated failure is not reported.
                let _ = game.save(&self.archive, name);
            }
        }
        self.forget_saved_games();
    }

    fn forget_saved_games(&mut self) {
        self.games
            .retain(|_, game| game.is_in_play || game.failure.is_some());
    }

    /// Resumes the latest unfinished game that no copy of the program is playing.
    ///
    /// `skipped` is given the error of each file that cannot be read.
    pub fn resume_latest(&mut self, mut skipped: impl FnMut(String)) -> Result<Resumed, String> {
        if let Some(record) = self.latest_unsaved() {
            return self.resume(&record.path);
        }
        let mut first_error = None;
        for record in self.archive.records()? {
            let record = match record {
                Ok(record) => record,
                Err(error) => {
                    skipped(error);
                    continue;
                }
            };
            if !record.awaits_resume() || self.games.contains_key(&record.file()) {
                continue;
            }
            match self.resume(&record.path) {
                Ok(resumed) => return Ok(resumed),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| "there is no unfinished game to resume".into()))
    }

    /// The latest unfinished game that was closed, and is whole only in memory.
    pub fn latest_unsaved(&self) -> Option<Record> {
        let mut closed: Vec<_> = self.games.iter().collect();
        closed.retain(|(_, game)| !game.is_in_play);
        closed.sort_on(|(_, game)| Reverse(game.file.played()));
        closed
            .into_iter()
            .filter_map(|(name, game)| Record::read(name.into(), game.file.bytes()).ok())
            .find(Record::awaits_resume)
    }

    /// Locks and reads an unfinished game, and keeps its file open for appending.
    pub fn resume(&mut self, path: &Path) -> Result<Resumed, String> {
        if let Some(unsaved) = self.games.get_mut(&file_name(path))
            && !unsaved.is_in_play
        {
            let resumed = read_unfinished(path, unsaved.file.bytes())?;
            unsaved.is_in_play = true;
            return Ok(resumed);
        }
        // On a read-only disk the game can still be played; the first write reports the problem.
        let handle = match LockedFile::open(path) {
            Err(error) if error.kind() != ErrorKind::WouldBlock => LockedFile::open_read_only(path),
            opened => opened,
        };
        self.resume_from(path, handle.map_err(|error| fault(path, cause(&error)))?)
    }

    fn resume_from(&mut self, path: &Path, handle: LockedFile) -> Result<Resumed, String> {
        // Only what is read under the lock counts: another copy may have just finished the game.
        let mut bytes = read_game(&handle).map_err(|error| fault(path, cause(&error)))?;
        let resumed = read_unfinished(path, &bytes)?;
        bytes.truncate(resumed.recording.length);
        let game = OpenGame::new(GameFile::existing(handle, bytes));
        self.games.insert(resumed.file.clone(), game);
        Ok(resumed)
    }
}

/// Decodes the game that belongs at `path`, if it can go on.
fn read_unfinished(path: &Path, bytes: &[u8]) -> Result<Resumed, String> {
    let (_, summary) = read_summary(bytes).map_err(|error| fault(path, error))?;
    let recording = Recording::read(bytes).map_err(|error| fault(path, error))?;
    if summary.status.is_over() {
        return Err(fault(path, "this game is over"));
    }
    if recording.length as u64 + CLOSING_BYTES > MAX_FILE_BYTES {
        return Err(fault(path, "this game's file has reached the size limit"));
    }
    Ok(Resumed {
        writer: Writer::continuing(&recording, bytes),
        recording,
        file: file_name(path),
    })
}

fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}
