//! Reads stored games and their notes. It never changes a game's file.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, DirEntry, File};
use std::path::{Path, PathBuf};

use crate::app::records::{EXTENSION, Listing, Opened, PastGames, Record};
use crate::formats::blocks::{FileError, LARGEST_FILE};
use crate::formats::header::Category;
use crate::formats::notes::Notes;
use crate::formats::recording::{Recording, glance};
use crate::formats::time::Timestamp;
use crate::game::{Mode, Side};
use crate::runtime::files::{self, cause, fault};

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

    /// Each game, or why its file was skipped, from the one that was played last. Files are read as needed.
    pub fn records(&self) -> impl Iterator<Item = Result<Record, String>> + use<> {
        let folder = self.games_folder().unwrap_or_default();
        let games = entries(self.games_folder())
            .filter(|entry| Path::new(&entry.file_name()).extension() == Some(EXTENSION.as_ref()));
        let is_file = |entry: &DirEntry| {
            entry
                .file_type()
                .is_ok_and(|kind| kind.is_file() || kind.is_symlink())
        };
        let mut dated: Vec<_> = games
            .filter(is_file)
            .map(|entry| {
                (
                    entry.metadata().and_then(|it| it.modified()).ok(),
                    entry.file_name(),
                )
            })
            .collect();
        dated.sort_unstable_by(|a, b| b.cmp(a));
        dated.into_iter().map(move |(_, name)| {
            let path = folder.join(name);
            let (header, summary) = glance(&read(&path)?).map_err(|error| fault(&path, error))?;
            Ok(Record {
                path,
                header,
                summary,
                notes: None,
            })
        })
    }

    pub fn list(&self) -> Listing {
        self.list_while_playing(&[])
    }

    /// The games in these files are listed, but are not there to be resumed.
    pub fn list_while_playing(&self, own_files: &[String]) -> Listing {
        let with_notes: HashSet<OsString> = entries(self.notes_folder())
            .filter_map(|entry| Some(entry.path().file_stem()?.to_owned()))
            .collect();
        let mut listing = Listing::default();
        for record in self.records() {
            match record {
                Ok(record)
                    if record
                        .path
                        .file_stem()
                        .is_some_and(|stem| with_notes.contains(stem)) =>
                {
                    let notes = self
                        .notes(&record.file())
                        .map_err(|fault| listing.faults.push(fault))
                        .ok()
                        .flatten();
                    listing.records.push(Record { notes, ..record });
                }
                Ok(record) => listing.records.push(record),
                Err(fault) => listing.faults.push(fault),
            }
        }
        let is_waiting =
            |record: &&Record| record.can_resume() && !own_files.contains(&record.file());
        listing.latest_unfinished = listing
            .records
            .iter()
            .find(is_waiting)
            .map(Record::category);
        listing
            .records
            .sort_by_key(|record| Reverse(record.header.started));
        listing
    }

    /// Keeps only what it needs, so that a large folder costs a new game no memory.
    pub fn survey(&self, category: Category, today: Timestamp, own_file: &str) -> PastGames {
        let mut survey = PastGames::default();
        for record in self
            .records()
            .flatten()
            .filter(|record| !record.path.ends_with(own_file))
        {
            survey.unfinished = survey
                .unfinished
                .or(record.can_resume().then(|| record.category()));
            let merit = record
                .merit(today)
                .filter(|_| record.category() == category);
            if merit.is_some() && merit >= survey.best.as_ref().and_then(|best| best.merit(today)) {
                survey.best = Some(record);
            }
        }
        let sprint = survey
            .best
            .as_ref()
            .filter(|_| category == Category::Mode(Mode::Sprint));
        if let Some(Opened { recording, .. }) = sprint.and_then(|best| self.open(&best.path).ok())
            && let Some(setup) = recording.header.game.setup()
        {
            survey.splits = recording.history(setup, Side::Home).splits();
        }
        survey
    }

    pub fn open(&self, path: &Path) -> Result<Opened, String> {
        let recording = Recording::read(&read(path)?).map_err(|error| fault(path, error))?;
        let folder = |path: Option<&Path>| fs::canonicalize(path?).ok();
        let home = folder(self.games_folder().as_deref());
        let is_ours = home.is_some()
            && home.as_deref() == folder(Some(path)).as_deref().and_then(Path::parent);
        Ok(Opened {
            recording,
            file: path
                .file_name()
                .filter(|_| is_ours)
                .map(|name| name.to_string_lossy().into_owned()),
        })
    }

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
        let mastered = self
            .notes(file)?
            .map(|old| old.mastered)
            .unwrap_or_default();
        notes.mastered = notes
            .blunders
            .iter()
            .copied()
            .filter(|piece| mastered.contains(piece) || notes.mastered.contains(piece))
            .collect();
        let path = self.notes_path(file).ok_or("there is no home folder")?;
        files::replace(&path, notes.to_json().as_bytes())
            .map_err(|error| fault(&path, cause(&error)))
    }
}

fn entries(folder: Option<PathBuf>) -> impl Iterator<Item = DirEntry> {
    folder
        .and_then(|folder| fs::read_dir(folder).ok())
        .into_iter()
        .flatten()
        .flatten()
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    read_open(
        path,
        &File::open(path).map_err(|error| fault(path, cause(&error)))?,
    )
}

pub(super) fn read_open(path: &Path, file: &File) -> Result<Vec<u8>, String> {
    let bytes =
        files::read_at_most(file, LARGEST_FILE).map_err(|error| fault(path, cause(&error)))?;
    bytes.ok_or_else(|| fault(path, FileError::TOO_MANY_BYTES))
}
