//! Reads stored games. It never changes a game's file.

use std::cmp::Reverse;
use std::io;
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;

use super::folder::{entries, games_by_last_play};
use super::profile_file;
use super::reading::read_plain;
use crate::cancel::CancelToken;
use crate::formats::header::Category;
use crate::formats::profile::{Profile, ProfileChange};
use crate::formats::time::Timestamp;
use crate::game::{Millis, Side};
use crate::records::stats::Statistics;
use crate::records::{Filter, Listing, PastGames, Player, Record, find_copies, infer_matches};
use crate::runtime::files::{cause, fault};
use crate::sorting::SortOn;

/// The player's data folder, apart from the games in play. It is cheap to clone for work on another
/// thread.
#[derive(Clone, Debug)]
pub struct Archive {
    /// `None` where there is no home folder.
    pub(super) folder: Option<PathBuf>,
}

impl Archive {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder }
    }

    pub fn games_folder(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("games"))
    }

    pub fn profile_path(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("profile.json"))
    }

    /// The stored profile, or an empty one if there is none.
    pub fn profile(&self) -> Result<Profile, String> {
        let path = self.profile_path();
        path.map_or(Ok(Profile::default()), |path| profile_file::load(&path))
    }

    pub fn save_profile(&self, change: ProfileChange) -> Result<(), String> {
        let path = self.profile_path().ok_or("there is no home folder")?;
        profile_file::save(&path, change)
    }

    /// The player's name in imported games, if they have said it.
    pub fn own_name(&self) -> Result<Option<String>, String> {
        Ok(self.profile()?.player)
    }

    /// Fails if the folder of games cannot be read. It reads none of the games.
    pub fn check_readable(&self) -> Result<(), String> {
        self.games_folder().map_or(Ok(()), |folder| {
            (entries(&folder).map(drop)).map_err(|error| folder_fault(&folder, &error))
        })
    }

    /// Each game, or why its file was skipped, from the one that was played last.
    ///
    /// Files are read as they are needed. It fails if the folder cannot be read.
    pub fn records(&self) -> Result<impl Iterator<Item = Result<Record, String>> + use<>, String> {
        self.records_until(CancelToken::new())
    }

    fn records_until(
        &self,
        cancel: CancelToken,
    ) -> Result<impl Iterator<Item = Result<Record, String>> + use<>, String> {
        let mut paths = Vec::new();
        if let Some(folder) = self.games_folder() {
            paths = games_by_last_play(&folder, &cancel)
                .map_err(|error| folder_fault(&folder, &error))?;
        }
        Ok(paths
            .into_iter()
            .take_while(move |_| !cancel.is_cancelled())
            .map(read_record))
    }

    /// The game with this file name, as the disk has it now.
    pub fn record(&self, file: &str) -> Option<Record> {
        read_record(self.games_folder()?.join(file)).ok()
    }

    pub fn list(&self) -> Listing {
        self.list_while_playing(&[], &CancelToken::new())
    }

    /// `own_files` names the games in play, which are listed but are not offered for resuming.
    pub fn list_while_playing(&self, own_files: &[String], cancel: &CancelToken) -> Listing {
        let mut records = Vec::new();
        let mut faults = Vec::new();
        let mut folder_fault = None;
        match self.records_until(cancel.clone()) {
            Ok(found) => {
                for record in found {
                    match record {
                        Ok(record) => records.push(record),
                        Err(fault) => faults.push(fault),
                    }
                }
            }
            Err(fault) => folder_fault = Some(fault),
        }
        let mut listing = self.listing(records, faults, folder_fault, own_files);
        self.add_notes(&mut listing.records, &mut listing.faults);
        listing
    }

    /// Puts records that have been read into a listing. They get no notes.
    pub(super) fn listing(
        &self,
        mut records: Vec<Record>,
        mut faults: Vec<String>,
        folder_fault: Option<String>,
        own_files: &[String],
    ) -> Listing {
        let mut is_copy = find_copies(&records).into_iter();
        records.retain(|_| is_copy.next() == Some(false));
        infer_matches(&mut records);
        let mut own_name = None;
        if records.iter().any(|record| record.player().is_some()) {
            match self.own_name() {
                Ok(name) => own_name = name,
                Err(fault) => faults.push(fault),
            }
        }
        let user = Player::user(own_name.as_deref(), &[&records]);
        let last_own = records.iter().find(|record| user.played(record));
        let last_played = last_own.or(records.first()).map(Record::category);
        let latest_unfinished = records
            .iter()
            .find(|record| record.awaits_resume() && !own_files.contains(&record.file()))
            .map(Record::category);
        records.sort_on(|record| Reverse(record.header.started));
        Listing {
            records,
            faults,
            folder_fault,
            last_played,
            latest_unfinished,
            user,
            time_zone: TimeZone::system(),
        }
    }

    /// The statistics of one category of the listed games, or of all. It reads a few games again.
    pub fn sum_up(
        &self,
        listing: &Listing,
        category: Option<Category>,
        filter: &Filter,
        today: Timestamp,
    ) -> Statistics {
        Statistics::new(listing, category, filter, today, &|game| {
            Ok(self.open(&game.path)?.recording)
        })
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
        let records = match self.records_until(cancel.clone()) {
            Ok(records) => records,
            Err(fault) => {
                return PastGames {
                    fault: Some(fault),
                    ..past
                };
            }
        };
        for record in records.flatten() {
            if record.path.ends_with(own_file) {
                continue;
            }
            if past.unfinished.is_none() && record.awaits_resume() {
                past.unfinished = Some(record.clone());
            }
            past.daily_days.add(&record);
            if record.category() == category {
                past.top_ten.add(&record, today);
            }
        }
        if let Some(best) = past.top_ten.best() {
            past.line_times = self.line_times(best).unwrap_or_default();
        }
        past
    }

    /// The time of each line in a game, if its mode shows splits.
    fn line_times(&self, record: &Record) -> Option<Vec<Millis>> {
        let setup = record.header.game.setup()?;
        if !setup.mode.traits().shows_splits {
            return None;
        }
        let recording = self.open(&record.path).ok()?.recording;
        Some(recording.history(setup, Side::Home).line_times().to_vec())
    }
}

pub(super) fn folder_fault(folder: &Path, error: &io::Error) -> String {
    format!("cannot read the games in {}", fault(folder, cause(error)))
}

pub(super) fn read_record(path: PathBuf) -> Result<Record, String> {
    let bytes = read_plain(&path).map_err(|error| fault(&path, cause(&error)))?;
    Record::read(path.clone(), &bytes).map_err(|error| fault(&path, error))
}
