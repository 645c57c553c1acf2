//! Finds the files that some paths stand for, in folders and zips too, and reads them in parallel.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::file_names::FileKind;
use super::reading::{open_named, require_plain_file};
use super::typed::typed_paths;
use super::zips;
use crate::cancel::CancelToken;
use crate::formats::header::EXTENSION;
use crate::formats::text::decode;
use crate::import::{ImportError, ImportedGame, MAX_REPLAY_BYTES, import};
use crate::runtime::files::{self, cause};
use crate::runtime::pool;

/// The number of files that are read in parallel, and then dealt with in order.
const BATCH: usize = 32;
/// A larger file is read by itself, so that the memory in use does not grow with the cores.
const MAX_BATCHED_BYTES: u64 = 2 << 20;

/// What is looked for in a folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileTypes {
    Replays,
    ReplaysAndGames,
}

/// A file to be read.
pub struct Source {
    /// For a file in a zip, this is the zip's path and then the file's name in it.
    pub path: PathBuf,
    /// If not, it was only found in a folder or a zip.
    pub was_named: bool,
    zipped: Option<(PathBuf, zips::Entry)>,
}

/// The files that some paths stand for.
#[derive(Default)]
pub struct Sources {
    pub files: Vec<Source>,
    /// What cannot be read or holds nothing that is wanted, with the cause.
    pub faults: Vec<(PathBuf, String)>,
    /// How many files in the folders and zips were left, since their names are of other kinds.
    pub other_files: usize,
}

/// Whether a file that was only found is a replay, or a zip with one in it.
pub fn holds_replays(path: &Path) -> bool {
    match FileKind::from_path(path) {
        FileKind::Replay => true,
        FileKind::Zip => zips::list(path).is_ok_and(|zip| !zip.replays.is_empty()),
        _ => false,
    }
}

/// The games in the bytes of a replay's file.
pub fn games_in(bytes: &[u8]) -> Result<Vec<ImportedGame>, String> {
    import(&replay_text(bytes)?).map_err(|error| error.to_string())
}

fn replay_text(bytes: &[u8]) -> Result<String, String> {
    decode(bytes).map_err(|_| "it is not a TETR.IO replay, because it is not a text file".into())
}

/// The paths that one argument stands for. It may be a link, or several lines that were pasted.
fn paths_in(argument: &Path) -> Vec<PathBuf> {
    match argument.to_str() {
        _ if argument.exists() => vec![argument.to_owned()],
        Some(text) if text.trim().contains('\n') => typed_paths(text),
        _ => vec![files::expanded(argument)],
    }
}

/// Whether an argument stands for a single file, and not for a folder, a zip of several or a list.
pub fn is_one_file(argument: &Path) -> bool {
    let holds_several =
        |path| zips::list(path).is_ok_and(|zip| zip.replays.len() + zip.inner_zips.len() > 1);
    matches!(&paths_in(argument)[..], [path] if !path.is_dir() && !holds_several(path))
}

impl Source {
    /// Whether it is named like a replay.
    pub fn is_replay(&self) -> bool {
        FileKind::from_path(&self.path) == FileKind::Replay
    }

    /// The games in it, if it is a replay. The error does not have the path.
    pub fn read_replay(&self) -> Result<Vec<ImportedGame>, String> {
        import(&self.read_text()?).map_err(|error| error.to_string())
    }

    /// The text of a replay, which may come from a pipe.
    pub fn read_text(&self) -> Result<String, String> {
        let bytes = match &self.zipped {
            Some((zip, entry)) => zips::read(zip, entry).map(Some),
            None => {
                open_named(&self.path).and_then(|file| files::read_at_most(&file, MAX_REPLAY_BYTES))
            }
        };
        let bytes = bytes.map_err(|error| cause(&error))?;
        replay_text(&bytes.ok_or_else(|| ImportError::TOO_MANY_BYTES.to_string())?)
    }

    /// A pipe gives its bytes only once.
    pub fn can_be_read_twice(&self) -> bool {
        self.zipped.is_some() || self.path.is_file()
    }

    /// A pipe has no size, and may give any amount.
    fn is_large(&self) -> bool {
        match &self.zipped {
            Some((_, entry)) => entry.size > MAX_BATCHED_BYTES,
            None => fs::metadata(&self.path)
                .is_ok_and(|file| !file.is_file() || file.len() > MAX_BATCHED_BYTES),
        }
    }
}

impl Sources {
    /// A file is taken whatever its name. A folder gives what is wanted in it and below it, and a
    /// zip gives its replays.
    pub fn find(arguments: &[PathBuf], wanted: FileTypes, cancel: &CancelToken) -> Self {
        let mut sources = Self::default();
        let mut empty_folders = Vec::new();
        for path in arguments.iter().flat_map(|argument| paths_in(argument)) {
            let found_before = sources.files.len() + sources.faults.len();
            if !path.is_dir() {
                sources.add_named_file(path);
                continue;
            }
            sources.add_folder(&path, wanted, cancel);
            if sources.files.len() + sources.faults.len() == found_before {
                empty_folders.push(path);
            }
        }
        // An import of several places is no failure if one of them has nothing new.
        let kinds = match wanted {
            FileTypes::Replays if !sources.files.is_empty() || cancel.is_cancelled() => {
                return sources;
            }
            FileTypes::Replays => ".ttr or .ttrm".to_owned(),
            FileTypes::ReplaysAndGames => format!(".{EXTENSION}, .ttr or .ttrm"),
        };
        let fault = |folder| (folder, format!("it has no {kinds} files"));
        sources.faults.extend(empty_folders.into_iter().map(fault));
        sources
    }

    fn add_folder(&mut self, folder: &Path, wanted: FileTypes, cancel: &CancelToken) {
        let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name();
        for entry in entries.into_iter().take_while(|_| !cancel.is_cancelled()) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) => self.add_found_file(entry.into_path(), wanted),
                // A link back up leads only to what is being read already, and has no I/O error.
                Err(error) => match (error.path(), error.io_error()) {
                    (Some(path), _) if path.is_symlink() && !path.is_dir() => {
                        self.add_found_file(path.into(), wanted)
                    }
                    (path, Some(error)) => self
                        .faults
                        .push((path.unwrap_or(folder).into(), cause(error))),
                    (_, None) => {}
                },
            }
        }
    }

    fn add_found_file(&mut self, path: PathBuf, wanted: FileTypes) {
        let kind = FileKind::from_path(&path);
        match kind {
            FileKind::MacAttributes => return,
            FileKind::Replay | FileKind::Zip => {}
            FileKind::Game if wanted == FileTypes::ReplaysAndGames => {}
            FileKind::Game | FileKind::Other => return self.other_files += 1,
        }
        if let Err(error) = require_plain_file(&path) {
            self.faults.push((path, cause(&error)));
        } else if kind == FileKind::Zip || zips::is_zip(&path) {
            self.add_zip(path, |sources, _| sources.other_files += 1);
        } else {
            self.files.push(Source {
                path,
                was_named: false,
                zipped: None,
            });
        }
    }

    fn add_named_file(&mut self, path: PathBuf) {
        if zips::is_zip(&path) {
            self.add_zip(path, |sources, path| {
                sources
                    .faults
                    .push((path, "this zip has no .ttr or .ttrm files".into()));
            });
        } else {
            self.files.push(Source {
                path,
                was_named: true,
                zipped: None,
            });
        }
    }

    /// `if_unrelated` deals with a sound zip that holds only other things.
    fn add_zip(&mut self, path: PathBuf, if_unrelated: fn(&mut Self, PathBuf)) {
        let zip = match zips::list(&path) {
            Ok(zip) if zip.may_have_replays() => zip,
            Ok(_) => return if_unrelated(self, path),
            Err(error) => return self.faults.push((path, cause(&error))),
        };
        self.other_files += zip.other_files;
        for name in zip.inner_zips {
            let cause = "it is a zip inside a zip. Unpack the outer one, and use the folder";
            self.faults.push((path.join(name), cause.into()));
        }
        self.files
            .extend(zip.replays.into_iter().map(|entry| Source {
                path: path.join(&entry.name),
                was_named: false,
                zipped: Some((path.clone(), entry)),
            }));
    }

    /// What `read` makes of each file, in order. Files are read a batch at a time, as they are
    /// asked for, until the work is cancelled.
    pub fn read<'a, T: Send + 'a>(
        &'a self,
        cancel: &'a CancelToken,
        read: impl Fn(&Source) -> T + Sync + 'a,
    ) -> impl Iterator<Item = (&'a Source, T)> {
        let small_runs = self
            .files
            .chunk_by(|one, next| !one.is_large() && !next.is_large());
        small_runs
            .flat_map(|run| run.chunks(BATCH))
            .flat_map(move |batch| {
                pool::filter_map(batch.len(), |index| {
                    let source = &batch[index];
                    (!cancel.is_cancelled()).then(|| (source, read(source)))
                })
            })
    }
}
