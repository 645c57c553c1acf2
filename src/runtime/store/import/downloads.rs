//! Lists the replays in the places where they are usually saved.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{env, fs};

use jiff::tz::TimeZone;
use walkdir::WalkDir;

use crate::formats::time::Timestamp;
use crate::records::imports::FoundReplay;
use crate::runtime::files;
use crate::runtime::store::sources::holds_replays;
use crate::sorting::SortOn;

fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

/// Where a replay is likely to have been saved: the desktop's folder for downloads, the one that
/// browsers use without a desktop, and the current one.
pub fn usual_folders() -> Vec<PathBuf> {
    let plain_downloads = files::expanded(Path::new("~/Downloads"));
    let folders = [
        dirs::download_dir(),
        Some(plain_downloads),
        env::current_dir().ok(),
    ];
    folders.into_iter().flatten().collect()
}

/// The replays directly in these folders, newest first. A folder that cannot be read has none.
pub fn find_replays(folders: &[PathBuf]) -> Vec<FoundReplay> {
    let mut folders: Vec<_> = folders.iter().map(|folder| real_path(folder)).collect();
    folders.sort_on(PathBuf::clone);
    folders.dedup();
    let time_zone = TimeZone::system();
    let mut found = Vec::new();
    for folder in folders {
        let folder_name = folder.file_name().unwrap_or_default().display();
        for entry in WalkDir::new(&folder)
            .max_depth(1)
            .sort_by_file_name()
            .into_iter()
            .flatten()
        {
            let path = entry.into_path();
            if path.is_file() && holds_replays(&path) {
                let saved = date_of(&path).unwrap_or_default();
                let place = format!("{folder_name}  {}", saved.date_and_time(&time_zone));
                found.push((saved, FoundReplay { path, place }));
            }
        }
    }
    found.sort_on(|(saved, _)| Reverse(*saved));
    found.into_iter().map(|(_, replay)| replay).collect()
}

fn date_of(path: &Path) -> Option<Timestamp> {
    let modified = fs::metadata(path).ok()?.modified().ok()?;
    let since_1970 = modified.duration_since(UNIX_EPOCH).ok()?;
    Some(Timestamp(since_1970.as_millis() as u64))
}
