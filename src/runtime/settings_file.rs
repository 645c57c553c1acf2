//! Reads the player's settings file, and changes single values in it.

use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

use super::files::{self, cause, fault};
use crate::app::settings::Settings;

/// The settings in the file, or the defaults if there is no file.
pub fn load() -> Result<Settings, String> {
    let Some(path) = files::settings_path() else {
        return Ok(Settings::default());
    };
    match read(&path)? {
        Some(text) => Settings::from_toml(&text).map_err(|error| fault(&path, error)),
        None => Ok(Settings::default()),
    }
}

/// Writes the values that differ between `before` and `after`.
///
/// The file is read again first, so that any edits made to it in the meantime are kept.
pub fn save(before: &Settings, after: &Settings) -> Result<(), String> {
    let path = files::settings_path().ok_or("there is no home folder")?;
    let text = read(&path)?.unwrap_or_else(|| before.to_toml());
    let edited = after
        .edit_toml(before, &text)
        .map_err(|error| fault(&path, error))?;
    files::replace(&path, edited.as_bytes()).map_err(|error| fault(&path, cause(&error)))
}

/// The file's text, or `None` if it does not exist.
fn read(path: &Path) -> Result<Option<String>, String> {
    match files::read_text(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        Err(error) => Err(fault(path, cause(&error))),
    }
}
