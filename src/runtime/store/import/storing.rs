//! Puts an imported game in the folder of games, unless it is there already.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use crate::formats::blocks::FileError;
use crate::formats::header::{EXTENSION, Header};
use crate::formats::recording::read_summary;
use crate::import::GameFile;
use crate::records::imports::ImportOutcome;
use crate::runtime::files::{self, cause, fault};
use crate::runtime::store::Archive;
use crate::runtime::store::reading::{open_plain, read_all};

/// What the folder has under a name that a game might take.
enum Occupant {
    /// Nothing, or a damaged or outdated copy.
    Vacant,
    SameGame,
    /// Such as the side of a second player with the same name.
    OtherGame,
}

pub fn store_once(archive: &Archive, game: &GameFile) -> Result<ImportOutcome, String> {
    let folder = archive.games_folder().ok_or("there is no home folder")?;
    let stem = game.header.imported_stem();
    let mut path = folder.join(format!("{stem}.{EXTENSION}"));
    for next_number in 2.. {
        match occupant(&path, game).map_err(|error| fault(&path, cause(&error)))? {
            Occupant::Vacant => break,
            Occupant::SameGame => return Ok(ImportOutcome::AlreadyStored(path)),
            Occupant::OtherGame => path.set_file_name(format!("{stem}-{next_number}.{EXTENSION}")),
        }
    }
    files::replace(&path, &game.bytes)
        .map_err(|error| format!("cannot write in {}", fault(&folder, cause(&error))))?;
    // With today's date it would only come earlier in `last`.
    let _ = date_as_played(&path, &game.header);
    Ok(ImportOutcome::Stored(path))
}

/// Results are compared, and not bytes, which another release may write differently.
fn occupant(path: &Path, game: &GameFile) -> io::Result<Occupant> {
    let stored = match open_plain(path) {
        Ok(file) => read_all(&file)?,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Occupant::Vacant),
        Err(error) => return Err(error),
    };
    let is_cut_short = stored.len() < game.bytes.len() && game.bytes.starts_with(&stored);
    if is_cut_short {
        return Ok(Occupant::Vacant);
    }
    // An older release passed over some rules, such as hidden previews.
    let rules = |bytes| Some(read_summary(bytes).ok()?.0.game.setup()?.rules());
    let is_outdated = rules(&stored).is_some_and(|old| Some(old) != rules(&game.bytes));
    let result = |bytes| {
        let (_, summary) = read_summary(bytes)?;
        Ok((summary.status, summary.totals.pieces, summary.totals.lines))
    };
    Ok(match result(&stored) {
        Ok(stored) if result(&game.bytes).is_ok_and(|new| new != stored) => Occupant::OtherGame,
        Ok(_) if is_outdated => Occupant::Vacant,
        Ok(_) | Err(FileError::Newer(_)) => Occupant::SameGame,
        Err(_) => Occupant::Vacant,
    })
}

/// `last` goes by the files' dates, and an old match is not the game that was played last.
fn date_as_played(path: &Path, header: &Header) -> io::Result<()> {
    let date = UNIX_EPOCH.checked_add(Duration::from_millis(header.started.0));
    let file = File::options().write(true).open(path)?;
    file.set_modified(date.ok_or(ErrorKind::InvalidInput)?)
}
