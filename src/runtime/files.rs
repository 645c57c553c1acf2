//! Where files are kept, and careful ways to read and replace one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process;

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use crate::formats::text::decode;

/// For settings, boards and notes.
const LARGEST_TEXT: u64 = 1 << 20;

/// `None` where there is no home folder.
pub fn settings_path() -> Option<PathBuf> {
    Some(
        choose_native_strategy()
            .ok()?
            .config_dir()
            .join("tetroid")
            .join("config.toml"),
    )
}

pub fn data_folder() -> Option<PathBuf> {
    Some(choose_native_strategy().ok()?.data_dir().join("tetroid"))
}

/// The whole file, or `None` at once if it has more than `limit` bytes.
pub fn read_at_most(file: &File, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let length = file.metadata()?.len();
    if length > limit {
        return Ok(None);
    }
    // A device or a pipe has no length, so the limit is kept while reading too.
    let mut bytes = Vec::with_capacity(length as usize + 1);
    file.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= limit))
}

pub fn read_text(path: &Path) -> io::Result<String> {
    let bytes = read_at_most(&File::open(path)?, LARGEST_TEXT)?
        .ok_or_else(|| io::Error::other("it is larger than 1 MiB"))?;
    decode(&bytes).map_err(io::Error::other)
}

/// Replaces a file whole or not at all. A link is followed, and permissions are kept.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let permissions = fs::metadata(&path)
        .map(|metadata| metadata.permissions())
        .ok();
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_extension(format!("{}.draft", process::id()));
    let replaced = fs::write(&draft, bytes)
        .and_then(|()| {
            permissions.map_or(Ok(()), |permissions| {
                fs::set_permissions(&draft, permissions)
            })
        })
        .and_then(|()| fs::rename(&draft, &path));
    replaced.inspect_err(|_| _ = fs::remove_file(&draft))
}

/// An error without its number, which tells a player nothing.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}

/// "path: cause".
pub fn fault(path: &Path, cause: impl std::fmt::Display) -> String {
    format!("{}: {cause}", path.display())
}
