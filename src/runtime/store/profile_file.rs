//! Reads the player's profile, and saves changes to it.

use std::path::Path;

use crate::formats::profile::{Profile, ProfileChange};
use crate::runtime::file_lock::lock_beside;
use crate::runtime::files::{self, cause, fault};

/// The profile in the file, or an empty one if there is no file.
pub fn load(path: &Path) -> Result<Profile, String> {
    match files::read_text_if_any(path)? {
        Some(text) => Profile::from_json(&text).map_err(|cause| fault(path, cause)),
        None => Ok(Profile::default()),
    }
}

/// A file that cannot be read is left as it is.
pub fn save(path: &Path, change: ProfileChange) -> Result<(), String> {
    let _lock = lock_beside(path)?;
    let mut profile = load(path)?;
    profile.apply(change);
    files::replace(path, profile.to_json().as_bytes()).map_err(|error| fault(path, cause(&error)))
}
