//! Puts an imported game in the folder of games, unless it is there already.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use crate::formats::blocks::FileError;
use crate::formats::header::{EXTENSION, Header};
use crate::import::GameFile;
use crate::records::Record;
use crate::records::imports::ImportOutcome;
use crate::runtime::files::{self, cause, fault};
use crate::runtime::store::Archive;
use crate::runtime::store::file_names::FileKind;
use crate::runtime::store::folder::entries;
use crate::runtime::store::reading::{open_plain, read_all};

/// The imported games in the folder of games.
pub struct ImportedFiles {
    folder: PathBuf,
    /// Copies of one game can have different dates and players' names, so they are looked up by the
    /// part of their file names that they all share.
    by_seed_and_round: HashMap<String, Vec<PathBuf>>,
    /// The files of the replay's games so far. None of them is a copy of its next game.
    in_this_replay: HashSet<PathBuf>,
}

/// How a stored file compares with a game that is being imported.
enum Comparison {
    SameGame,
    /// It is this game, but an older release stored less of it, or by rules that have been mended.
    Outdated,
    /// It has the name that this game was stored under, but is damaged or cut short.
    Damaged,
    OtherGame,
}

impl ImportedFiles {
    pub fn list(archive: &Archive) -> Result<Self, String> {
        let folder = archive.games_folder().ok_or("there is no home folder")?;
        let failure = |error| format!("cannot write in {}", fault(&folder, cause(&error)));
        let mut by_seed_and_round = HashMap::<_, Vec<_>>::new();
        for entry in entries(&folder).map_err(failure)? {
            let path = entry.map_err(failure)?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if let Some(key) =
                seed_and_round(&name).filter(|_| FileKind::from_path(&path) == FileKind::Game)
            {
                by_seed_and_round.entry(key).or_default().push(path);
            }
        }
        Ok(Self {
            folder,
            by_seed_and_round,
            in_this_replay: HashSet::new(),
        })
    }

    /// Call this before storing the games of each replay.
    pub fn start_replay(&mut self) {
        self.in_this_replay.clear();
    }

    /// A copy that is brought up to date keeps its name, because notes and exercises refer to it.
    pub fn store_once(&mut self, game: &GameFile) -> Result<ImportOutcome, String> {
        let stem = game.header.imported_stem();
        let key = seed_and_round(&stem).unwrap_or_default();
        let known = self.by_seed_and_round.entry(key).or_default();
        let mut outcome = None;
        for path in known.iter() {
            if self.in_this_replay.contains(path) {
                continue;
            }
            let comparison = compare(path, game).map_err(|error| fault(path, cause(&error)))?;
            let found = match comparison {
                Comparison::OtherGame => continue,
                Comparison::SameGame => ImportOutcome::AlreadyStored,
                Comparison::Outdated => write(path, game).map(|()| ImportOutcome::Updated)?,
                Comparison::Damaged => write(path, game).map(|()| ImportOutcome::Stored)?,
            };
            outcome.get_or_insert((found, path));
        }
        if let Some((found, path)) = outcome {
            self.in_this_replay.insert(path.clone());
            return Ok(found(path.clone()));
        }
        // Two players in one round can have the same name, once long names are cut.
        let mut path = self.folder.join(format!("{stem}.{EXTENSION}"));
        for number in 2.. {
            if !known.contains(&path) {
                break;
            }
            path.set_file_name(format!("{stem}-{number}.{EXTENSION}"));
        }
        write(&path, game)?;
        known.push(path.clone());
        self.in_this_replay.insert(path.clone());
        Ok(ImportOutcome::Stored(path))
    }
}

/// Such as "6a2a2ad2-round1", from the name of an imported game's file.
fn seed_and_round(name: &str) -> Option<String> {
    let (before, after) = name.split_once("-round")?;
    Some(format!(
        "{}-round{}",
        before.rsplit('-').next()?,
        after.split('-').next()?
    ))
}

/// Results are compared rather than bytes, which differ between releases and between copies.
fn compare(path: &Path, game: &GameFile) -> io::Result<Comparison> {
    let record = &Record::read(PathBuf::new(), &game.bytes).map_err(io::Error::other)?;
    let bytes = read_all(&open_plain(path)?)?;
    let older_header = Header {
        started: record.start_in_older_releases(),
        ..game.header.clone()
    };
    let has_its_name = [&game.header, &older_header].iter().any(|header| {
        header
            .imported_file()
            .is_some_and(|file| path.ends_with(file))
    });
    let is_cut_short = bytes.len() < game.bytes.len() && game.bytes.starts_with(&bytes);
    let rules = |record: &Record| record.header.game.setup().map(|setup| setup.rules());
    Ok(match Record::read(path.into(), &bytes) {
        _ if is_cut_short && has_its_name => Comparison::Damaged,
        Ok(stored) if stored.is_copy_of(record) => {
            if stored.header.lacks_import_details() || rules(&stored) != rules(record) {
                Comparison::Outdated
            } else {
                Comparison::SameGame
            }
        }
        _ if !has_its_name => Comparison::OtherGame,
        Ok(stored) if stored.is_finished() => Comparison::OtherGame,
        Err(FileError::Newer(_)) => Comparison::SameGame,
        Ok(_) | Err(_) => Comparison::Damaged,
    })
}

fn write(path: &Path, game: &GameFile) -> Result<(), String> {
    let folder = path.parent().unwrap_or(path);
    files::replace(path, &game.bytes)
        .map_err(|error| format!("cannot write in {}", fault(folder, cause(&error))))?;
    // If this fails, the game only comes earlier in `last`.
    let _ = date_as_played(path, &game.header);
    Ok(())
}

/// `last` goes by the files' dates, and an old match is not the game that was played last.
fn date_as_played(path: &Path, header: &Header) -> io::Result<()> {
    let date = UNIX_EPOCH.checked_add(Duration::from_millis(header.started.0));
    let file = File::options().write(true).open(path)?;
    file.set_modified(date.ok_or(ErrorKind::InvalidInput)?)
}
