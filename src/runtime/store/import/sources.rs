//! Finds the files to import: in the folders that were named, in the usual places, or as typed.

use std::cmp::Reverse;

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{env, fs};

use jiff::tz::TimeZone;
use percent_encoding::percent_decode_str;
use walkdir::WalkDir;

use crate::cancel::CancelToken;
use crate::formats::time::Timestamp;
use crate::records::imports::{FileReport, FoundReplay};
use crate::runtime::files::{self, cause};
use crate::runtime::store::reading::require_plain_file;

/// Of a solo game, and of a match.
const EXTENSIONS: [&str; 2] = ["ttr", "ttrm"];

pub fn has_replay_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS
        .iter()
        .any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

/// The files that some paths stand for.
#[derive(Default)]
pub struct ReplayFiles {
    pub paths: Vec<PathBuf>,
    /// The folders that cannot be read or have no replays, and what in them is no plain file.
    pub(super) faults: Vec<FileReport>,
    pub(super) other_files: usize,
}

impl ReplayFiles {
    /// A file is taken whatever its name. A folder gives the replays in it and below it.
    pub fn of(named: &[PathBuf], cancel: &CancelToken) -> Self {
        let mut files = Self::default();
        let mut folders = Vec::new();
        for path in named {
            if path.is_dir() {
                files.add_folder(path, cancel);
                folders.push(path);
            } else {
                files.paths.push(path.clone());
            }
        }
        if files.paths.is_empty() && files.faults.is_empty() {
            for folder in folders {
                files.add_fault(folder, "it has no .ttr or .ttrm files".into());
            }
        }
        files
    }

    fn add_folder(&mut self, folder: &Path, cancel: &CancelToken) {
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        for entry in entries.into_iter().take_while(|_| !cancel.is_cancelled()) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => self.add_file(entry.into_path()),
                // A link back up leads only to what is being read already, and has no I/O error.
                Err(error) => match (error.path(), error.io_error()) {
                    (Some(path), _) if path.is_symlink() && !path.is_dir() => {
                        self.add_file(path.into())
                    }
                    (path, Some(error)) => self.add_fault(path.unwrap_or(folder), cause(error)),
                    (_, None) => {}
                },
            }
        }
    }

    fn add_file(&mut self, path: PathBuf) {
        if !has_replay_extension(&path) {
            self.other_files += 1;
        } else if let Err(error) = require_plain_file(&path) {
            self.add_fault(&path, cause(&error));
        } else {
            self.paths.push(path);
        }
    }

    fn add_fault(&mut self, path: &Path, cause: String) {
        self.faults.push(FileReport {
            source: path.to_owned(),
            games: Err(cause),
        });
    }
}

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
    folders.sort();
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
            if has_replay_extension(&path) && path.is_file() {
                let saved = date_of(&path).unwrap_or_default();
                let place = format!("{folder_name}  {}", saved.date_and_time(&time_zone));
                found.push((saved, FoundReplay { path, place }));
            }
        }
    }
    found.sort_by_key(|(saved, _)| Reverse(*saved));
    found.into_iter().map(|(_, replay)| replay).collect()
}

fn date_of(path: &Path) -> Option<Timestamp> {
    let modified = fs::metadata(path).ok()?.modified().ok()?;
    let since_1970 = modified.duration_since(UNIX_EPOCH).ok()?;
    Some(Timestamp(since_1970.as_millis() as u64))
}

/// One path as it stands, or else several as a shell reads them, which is how terminals give the
/// files that are dragged in.
pub fn typed_paths(line: &str) -> Vec<PathBuf> {
    let line = line.trim();
    let whole = typed_path(line.trim_matches(['"', '\'']));
    if !whole.exists()
        && let Ok(words) = shell_words::split(line)
    {
        let paths: Vec<_> = words.iter().map(|word| typed_path(word)).collect();
        if paths.iter().any(|path| path.exists()) {
            return paths;
        }
    }
    vec![whole]
}

fn typed_path(text: &str) -> PathBuf {
    match text.strip_prefix("file://") {
        Some(path) => percent_decode_str(path)
            .decode_utf8_lossy()
            .into_owned()
            .into(),
        None => files::expanded(Path::new(text)),
    }
}

#[cfg(test)]
mod tests {
    //! Paths as people type them, and as terminals paste them.

    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_typed_path_may_be_bare_quoted_escaped_or_one_of_several() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my game.ttrm");
        fs::write(&path, "").unwrap();
        let text = path.to_str().unwrap();
        for line in [
            format!(" {text} "),
            format!("'{text}' "),
            format!("\"{text}\""),
            text.replace(' ', "\\ "),
            format!("file://{}", text.replace(' ', "%20")),
        ] {
            assert_eq!(typed_paths(&line), [path.as_path()], "{line}");
        }
        assert_eq!(typed_paths(&format!("'{text}' '{text}'")).len(), 2);
        assert_eq!(typed_paths("no such file"), [Path::new("no such file")]);
        assert_eq!(typed_paths("~"), [dirs::home_dir().unwrap()]);
    }
}
