//! Reads stored games and their notes. It never changes a game's file.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, DirEntry, File};
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;

use crate::app::records::{EXTENSION, Listing, Opened, PastGames, Record};
use crate::cancel::CancelToken;
use crate::formats::blocks::{FileError, MAX_FILE_BYTES};
use crate::formats::header::Category;
use crate::formats::notes::Notes;
use crate::formats::recording::{Recording, read_summary};
use crate::formats::time::Timestamp;
use crate::game::{Millis, Side};
use crate::runtime::files::{self, cause, fault};

/// The player's data folder, for reading. It is cheap to clone for work on another thread.
#[derive(Clone, Debug)]
pub struct Archive {
    /// `None` where there is no home folder.
    folder: Option<PathBuf>,
}

impl Archive {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder }
    }

    pub fn games_folder(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("games"))
    }

    fn notes_folder(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("notes"))
    }

    fn notes_path(&self, file: &str) -> Option<PathBuf> {
        Some(self.notes_folder()?.join(file).with_extension("json"))
    }

    /// Each game, or why its file was skipped, from the one that was played last.
    ///
    /// Files are read as they are needed.
    pub fn records(&self) -> impl Iterator<Item = Result<Record, String>> + use<> {
        self.records_until(CancelToken::new())
    }

    fn records_until(
        &self,
        cancel: CancelToken,
    ) -> impl Iterator<Item = Result<Record, String>> + use<> {
        let mut dated = Vec::new();
        for entry in entries(self.games_folder()).take_while(|_| !cancel.is_cancelled()) {
            if is_game(&entry) {
                let modified = entry.metadata().and_then(|metadata| metadata.modified());
                dated.push((modified.ok(), entry.file_name()));
            }
        }
        dated.sort_unstable();
        let folder = self.games_folder().unwrap_or_default();
        dated
            .into_iter()
            .rev()
            .take_while(move |_| !cancel.is_cancelled())
            .map(move |(_, name)| read_record(folder.join(name)))
    }

    pub fn list(&self) -> Listing {
        self.list_while_playing(&[], &CancelToken::new())
    }

    /// The games in `own_files` are listed, but are not there to be resumed.
    pub fn list_while_playing(&self, own_files: &[String], cancel: &CancelToken) -> Listing {
        let with_notes: HashSet<OsString> = entries(self.notes_folder())
            .filter_map(|entry| Some(entry.path().file_stem()?.to_owned()))
            .collect();
        let mut records = Vec::new();
        let mut faults = Vec::new();
        for record in self.records_until(cancel.clone()) {
            let mut record = match record {
                Ok(record) => record,
                Err(fault) => {
                    faults.push(fault);
                    continue;
                }
            };
            if record
                .path
                .file_stem()
                .is_some_and(|stem| with_notes.contains(stem))
            {
                match self.notes(&record.file()) {
                    Ok(notes) => record.notes = notes,
                    Err(fault) => faults.push(fault),
                }
            }
            records.push(record);
        }
        let latest_unfinished = records
            .iter()
            .find(|record| record.can_resume() && !own_files.contains(&record.file()))
            .map(Record::category);
        records.sort_by_key(|record| Reverse(record.header.started));
        Listing {
            records,
            faults,
            latest_unfinished,
            time_zone: TimeZone::system(),
        }
    }

    /// Keeps only what it needs, so that a large folder costs a new game no memory.
    pub fn past_games(
        &self,
        category: Category,
        today: Timestamp,
        own_file: &str,
        cancel: &CancelToken,
    ) -> PastGames {
        let mut past = PastGames::default();
        for record in self.records_until(cancel.clone()).flatten() {
            if record.path.ends_with(own_file) {
                continue;
            }
            if record.can_resume() {
                past.unfinished.get_or_insert(record.category());
            }
            let merit = record.merit(today);
            let best = past.best.as_ref().and_then(|best| best.merit(today));
            if record.category() == category && merit.is_some() && merit >= best {
                past.best = Some(record);
            }
        }
        if let Some(best) = &past.best {
            past.splits = self.splits(best).unwrap_or_default();
        }
        past
    }

    /// The time of each line in a game, if its mode shows splits.
    fn splits(&self, record: &Record) -> Option<Vec<Millis>> {
        let setup = record.header.game.setup()?;
        if !setup.mode.traits().shows_splits {
            return None;
        }
        let recording = self.open(&record.path).ok()?.recording;
        Some(recording.history(setup, Side::Home).splits())
    }

    /// Reads a game's file, wherever it is.
    pub fn open(&self, path: &Path) -> Result<Opened, String> {
        let recording = Recording::read(&read(path)?).map_err(|error| fault(path, error))?;
        Ok(Opened {
            recording,
            file: self.name_of(path),
        })
    }

    /// The file's name, if it is in the folder of games.
    fn name_of(&self, path: &Path) -> Option<String> {
        let folder = fs::canonicalize(self.games_folder()?).ok()?;
        let is_ours = fs::canonicalize(path).ok()?.parent() == Some(&folder);
        let name = path.file_name()?.to_string_lossy().into_owned();
        is_ours.then_some(name)
    }

    /// What the coach found in the game with this file name, if it was reviewed.
    pub fn notes(&self, file: &str) -> Result<Option<Notes>, String> {
        let Some(path) = self.notes_path(file).filter(|path| path.exists()) else {
            return Ok(None);
        };
        let text = files::read_text(&path).map_err(|error| fault(&path, cause(&error)))?;
        Notes::from_json(text.as_bytes())
            .map(Some)
            .map_err(|cause| fault(&path, cause))
    }

    /// What the player has mastered is kept. Notes that cannot be read are left as they are.
    pub fn save_notes(&self, file: &str, mut notes: Notes) -> Result<(), String> {
        let mut mastered = self
            .notes(file)?
            .map(|old| old.mastered)
            .unwrap_or_default();
        mastered.append(&mut notes.mastered);
        notes.mastered = notes.blunders.clone();
        notes.mastered.retain(|piece| mastered.contains(piece));
        let path = self.notes_path(file).ok_or("there is no home folder")?;
        files::replace(&path, notes.to_json().as_bytes())
            .map_err(|error| fault(&path, cause(&error)))
    }
}

fn entries(folder: Option<PathBuf>) -> impl Iterator<Item = DirEntry> {
    let listing = folder.and_then(|folder| fs::read_dir(folder).ok());
    listing.into_iter().flatten().flatten()
}

fn is_game(entry: &DirEntry) -> bool {
    let has_extension = Path::new(&entry.file_name()).extension() == Some(EXTENSION.as_ref());
    has_extension
        && entry
            .file_type()
            .is_ok_and(|kind| kind.is_file() || kind.is_symlink())
}

fn read_record(path: PathBuf) -> Result<Record, String> {
    let (header, summary) = read_summary(&read(&path)?).map_err(|error| fault(&path, error))?;
    Ok(Record {
        path,
        header,
        summary,
        notes: None,
    })
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let file = File::open(path).map_err(|error| fault(path, cause(&error)))?;
    read_open(path, &file)
}

/// The bytes of a game's file that is open already.
pub(super) fn read_open(path: &Path, file: &File) -> Result<Vec<u8>, String> {
    let bytes =
        files::read_at_most(file, MAX_FILE_BYTES).map_err(|error| fault(path, cause(&error)))?;
    bytes.ok_or_else(|| fault(path, FileError::TOO_MANY_BYTES))
}
