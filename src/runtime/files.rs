//! Where files are kept, how to read one with a size limit, and how to replace one atomically.

use std::fmt::Display;
use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process;

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use crate::formats::text::decode;

/// The size limit for settings, boards and notes: 1 MiB.
const MAX_TEXT_BYTES: u64 = 1 << 20;

/// The path of the settings file. `None` where there is no home folder.
pub fn settings_path() -> Option<PathBuf> {
    let folders = choose_native_strategy().ok()?;
    Some(folders.config_dir().join("tetroid").join("config.toml"))
}

/// The folder for stored games and their notes. `None` where there is no home folder.
pub fn data_folder() -> Option<PathBuf> {
    let folders = choose_native_strategy().ok()?;
    Some(folders.data_dir().join("tetroid"))
}

/// The whole file, or `None` if it has more than `limit` bytes.
pub fn read_at_most(file: &File, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let length = file.metadata()?.len();
    if length > limit {
        return Ok(None);
    }
    // A device or a pipe has no length, so the limit applies while reading too.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Ok(None);
    }
    Ok(Some(bytes))
}

/// Reads and decodes a small text file.
pub fn read_text(path: &Path) -> io::Result<String> {
    let bytes = read_at_most(&File::open(path)?, MAX_TEXT_BYTES)?
        .ok_or_else(|| io::Error::other("it is larger than 1 MiB"))?;
    decode(&bytes).map_err(io::Error::other)
}

/// Replaces a file completely or not at all, by writing a draft beside it and renaming that.
///
/// A symbolic link is followed, and permissions are kept.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path)
        .map(|metadata| metadata.permissions())
        .ok();
    if permissions.as_ref().is_some_and(Permissions::readonly) {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let draft = path.with_extension(format!("{}.draft", process::id()));
    let replaced = write_draft(&draft, bytes, permissions).and_then(|()| fs::rename(&draft, &path));
    if replaced.is_err() {
        let _ = fs::remove_file(&draft);
    }
    replaced
}

fn write_draft(draft: &Path, bytes: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    fs::write(draft, bytes)?;
    if let Some(permissions) = permissions {
        fs::set_permissions(draft, permissions)?;
    }
    Ok(())
}

/// An error's message without "(os error 2)" at its end, which tells a player nothing.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((message, _)) => message.to_owned(),
        None => text,
    }
}

/// An error message about a file, in the form "path: cause".
pub fn fault(path: &Path, cause: impl Display) -> String {
    format!("{}: {cause}", path.display())
}
