//! Reads one game whole: a stored one, or whatever file the player has named.

use std::fs;
use std::path::Path;

use jiff::tz::TimeZone;

use super::reading::{open_named, read_game, read_plain};
use super::sources::games_in;
use super::{Archive, FileTypes, Sources};
use crate::cancel::CancelToken;
use crate::formats::recording::Recording;
use crate::formats::text::decode;
use crate::import::{ImportedGame, looks_like_replay};
use crate::records::{LoadedGame, OpenedFile, Record};
use crate::runtime::files::{cause, expanded, fault};

/// What a file that the player named turned out to hold.
pub enum NamedFile {
    Game(Box<OpenedFile>),
    /// The games of a TETR.IO replay, which are not stored.
    Replay(Vec<ImportedGame>),
}

impl Archive {
    /// Reads a game's file, which must be a plain one.
    pub fn open(&self, path: &Path) -> Result<OpenedFile, String> {
        let bytes = read_plain(path).map_err(|error| fault(path, cause(&error)))?;
        self.decode(path, &bytes)
    }

    /// Reads and replays a listed game. Returns `None` if it can't be read, or is a game of Tumble.
    pub(super) fn load(&self, record: &Record) -> Option<LoadedGame> {
        LoadedGame::from_file(&self.open(&record.path).ok()?)
    }

    /// Reads from wherever the player said, which may be a pipe. A replay is known by its name, or
    /// else by being JSON. A zip must hold just one.
    pub fn open_named(&self, path: &Path) -> Result<NamedFile, String> {
        if path.is_dir() || expanded(path).is_dir() {
            return Err(fault(path, "it is a folder. Choose one of the files in it"));
        }
        let sources = Sources::find(
            &[path.into()],
            FileTypes::ReplaysAndGames,
            &CancelToken::new(),
        );
        let source = match (&sources.files[..], &sources.faults[..]) {
            ([source], []) => source,
            ([] | [_], [(path, cause), ..]) => return Err(fault(path, cause)),
            (files, _) => {
                return Err(fault(
                    path,
                    format!("it contains {} files. Choose one of them", files.len()),
                ));
            }
        };
        let path = &source.path;
        let games = if source.is_replay() {
            source.read_replay()
        } else {
            let bytes = open_named(path)
                .and_then(|file| read_game(&file))
                .map_err(|error| fault(path, cause(&error)))?;
            match self.decode(path, &bytes) {
                Ok(opened) => return Ok(NamedFile::Game(Box::new(opened))),
                Err(_) if is_replay_text(&bytes) => games_in(&bytes),
                Err(fault) => return Err(fault),
            }
        };
        games
            .map(NamedFile::Replay)
            .map_err(|cause| fault(path, cause))
    }

    /// Decodes a game whose bytes came from `path`.
    pub fn decode(&self, path: &Path, bytes: &[u8]) -> Result<OpenedFile, String> {
        Ok(OpenedFile {
            recording: Recording::read(bytes).map_err(|error| fault(path, error))?,
            file: self.name_of(path),
            time_zone: TimeZone::system(),
        })
    }

    /// The file's name, if it is in the folder of games.
    pub(super) fn name_of(&self, path: &Path) -> Option<String> {
        let folder = fs::canonicalize(self.games_folder()?).ok()?;
        let is_ours = fs::canonicalize(path).ok()?.parent() == Some(&folder);
        let name = path.file_name()?.to_string_lossy().into_owned();
        is_ours.then_some(name)
    }
}

pub(super) fn is_replay_text(bytes: &[u8]) -> bool {
    decode(bytes).is_ok_and(|text| looks_like_replay(&text))
}
