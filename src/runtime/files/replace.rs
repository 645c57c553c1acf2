//! Replaces a file completely or not at all, by writing a draft beside it and renaming the draft.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process;
use std::sync::{Mutex, PoisonError};

use super::refuse_pipe_or_device;

/// The most symbolic links that are followed in a row, as in Linux.
const MAX_LINKS: usize = 40;
/// How often a draft is written again if another copy of the program removes it as a leftover.
const MAX_RETRIES: u32 = 3;

/// Whether a write waits until the data is on the disk.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Durability {
    Cached,
    Synced,
}

/// Replaces a file without waiting for the disk. Use it for files that can be made again.
///
/// A symbolic link is followed, even to a file that does not exist yet. Permissions are kept.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file(path, bytes, Durability::Cached)
}

/// Like [`replace`], but even a power cut leaves either the old contents or the new ones.
pub fn replace_and_sync(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace_file(path, bytes, Durability::Synced)
}

fn replace_file(path: &Path, bytes: &[u8], durability: Durability) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let target = link_target(path)?;
    refuse_pipe_or_device(&target)?;
    let permissions = fs::metadata(&target).map(|found| found.permissions()).ok();
    if permissions.as_ref().is_some_and(Permissions::readonly) {
        return Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }

    if target != path {
        // The link may lead into any folder, whose other files are not ours to remove.
        remove_leftovers(folder_of(&target), |stem| {
            target.file_stem() == Some(stem.as_ref())
        });
    } else if is_first_write_in(folder_of(path)) {
        remove_leftovers(folder_of(path), |_| true);
    }

    let draft = target.with_extension(format!("{}.draft", process::id()));
    for retries in 0.. {
        let written = write_draft(&draft, bytes, permissions.clone(), durability);
        match written.and_then(|()| fs::rename(&draft, &target)) {
            Ok(()) => break,
            Err(error) if error.kind() == ErrorKind::NotFound && retries < MAX_RETRIES => {}
            Err(error) => {
                let _ = fs::remove_file(&draft);
                return Err(error);
            }
        }
    }
    if durability == Durability::Synced {
        // This makes the rename durable. Windows and some file systems cannot sync a folder.
        let _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Where a chain of symbolic links ends. Unlike `fs::canonicalize`, it needs no file to be there.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path.pop();
        path.push(target);
        // The folder is not created, since it may be on a disk that is not mounted.
        if path.parent().is_some_and(|folder| !folder.exists()) {
            return Err(io::Error::other(format!(
                "it is a link to {}, whose folder does not exist",
                path.display()
            )));
        }
    }
    Err(io::Error::other("it is a link that points back to itself"))
}

fn write_draft(
    draft: &Path,
    bytes: &[u8],
    permissions: Option<Permissions>,
    durability: Durability,
) -> io::Result<()> {
    let mut file = File::create(draft)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.write_all(bytes)?;
    match durability {
        Durability::Cached => Ok(()),
        Durability::Synced => file.sync_all(),
    }
}

/// Whether this is the program's first write in `folder`. An import writes thousands of files, so
/// each folder is searched for leftovers only once.
fn is_first_write_in(folder: &Path) -> bool {
    static WRITTEN_IN: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    let mut folders = WRITTEN_IN.lock().unwrap_or_else(PoisonError::into_inner);
    let is_first = !folders.iter().any(|known| known == folder);
    if is_first {
        folders.push(folder.to_owned());
    }
    is_first
}

/// Removes the drafts that killed processes left behind, which are named `STEM.PID.draft`.
fn remove_leftovers(folder: &Path, is_our_stem: impl Fn(&str) -> bool) {
    let is_leftover = |name: &str| {
        let (stem, id) = name.strip_suffix(".draft")?.rsplit_once('.')?;
        Some(id.parse::<u32>().ok()? != process::id() && is_our_stem(stem))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().and_then(is_leftover) == Some(true) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    /// Makes a folder with an empty file for each name.
    fn folder_with(names: &[&str]) -> TempDir {
        let folder = TempDir::new().unwrap();
        for name in names {
            fs::write(folder.path().join(name), "").unwrap();
        }
        folder
    }

    fn assert_holds_only(folder: &TempDir, names: &[&str]) {
        assert!(names.iter().all(|name| folder.path().join(name).exists()));
        assert_eq!(fs::read_dir(folder).unwrap().count(), names.len());
    }

    #[test]
    fn a_save_removes_the_drafts_that_a_killed_process_left() {
        let folder = folder_with(&["profile.0.draft", "game.0.draft", "my.own.draft"]);
        replace_and_sync(&folder.path().join("profile.json"), b"{}").unwrap();
        assert_holds_only(&folder, &["profile.json", "my.own.draft"]);
    }

    #[cfg(unix)]
    #[test]
    fn behind_a_link_only_the_drafts_of_that_file_are_removed() {
        let (home, dotfiles) = (
            folder_with(&[]),
            folder_with(&["mine.0.draft", "letter.0.draft"]),
        );
        let link = home.path().join("config.toml");
        std::os::unix::fs::symlink(dotfiles.path().join("mine.toml"), &link).unwrap();
        replace_and_sync(&link, b"").unwrap();
        assert_holds_only(&dotfiles, &["mine.toml", "letter.0.draft"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_is_never_replaced_by_a_file() {
        let folder = TempDir::new().unwrap();
        let link = |name: &str, target: &str| {
            let path = folder.path().join(name);
            std::os::unix::fs::symlink(target, &path).unwrap();
            path
        };
        let dangling = link("near", "far");
        link("far", "file");
        replace(&dangling, b"text").unwrap();
        assert!(dangling.is_symlink());
        assert_eq!(fs::read(folder.path().join("file")).unwrap(), b"text");

        for (path, wanted) in [
            (link("lost", "missing/file"), "folder does not exist"),
            (link("loop", "loop"), "back to itself"),
        ] {
            let message = replace(&path, b"text").unwrap_err().to_string();
            assert!(message.contains(wanted), "{message}");
            assert!(path.is_symlink());
        }
    }
}
