//! Lists the folders of games and notes, and puts games in the order in which they were played.

use std::cmp::Reverse;
use std::fs::{self, DirEntry};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::file_names::FileKind;
use super::reading::read_plain;
use crate::cancel::CancelToken;
use crate::formats::recording::read_summary;

/// Some file systems round a file's date up. One that is further ahead than this is wrong.
const DATE_TOLERANCE: Duration = Duration::from_secs(2);

/// What is in a folder. One that has not been made yet is empty.
pub fn entries(folder: &Path) -> io::Result<impl Iterator<Item = io::Result<DirEntry>> + use<>> {
    let listing = match fs::read_dir(folder) {
        Ok(listing) => Some(listing),
        // A link that leads nowhere is a fault: its disk may not be mounted.
        Err(error) if error.kind() == ErrorKind::NotFound && !folder.is_symlink() => None,
        Err(error) => return Err(error),
    };
    Ok(listing.into_iter().flatten())
}

/// The paths of the games in a folder, from the one that was played last.
pub fn games_by_last_play(folder: &Path, cancel: &CancelToken) -> io::Result<Vec<PathBuf>> {
    let mut games = Vec::new();
    for entry in entries(folder)?.take_while(|_| !cancel.is_cancelled()) {
        let path = entry?.path();
        if FileKind::from_path(&path) == FileKind::Game {
            let modified = fs::metadata(&path).and_then(|metadata| metadata.modified());
            let modified = modified.ok();
            games.push(Reverse((last_played(&path, modified), modified, path)));
        }
    }
    games.sort_unstable();
    Ok(games.into_iter().map(|Reverse((.., path))| path).collect())
}

/// The file's date or, if that lies in the future, the time that the game itself gives.
///
/// `None` if neither can be believed, which puts the game after all others.
fn last_played(path: &Path, modified: Option<SystemTime>) -> Option<SystemTime> {
    let is_past = |time: &SystemTime| *time <= SystemTime::now() + DATE_TOLERANCE;
    modified
        .filter(is_past)
        .or_else(|| earliest_end(path).filter(is_past))
}

/// When the game would have been left, had it been played without a pause.
fn earliest_end(path: &Path) -> Option<SystemTime> {
    let (header, summary) = read_summary(&read_plain(path).ok()?).ok()?;
    let millis = header.started.0.checked_add(summary.totals.time)?;
    UNIX_EPOCH.checked_add(Duration::from_millis(millis))
}
