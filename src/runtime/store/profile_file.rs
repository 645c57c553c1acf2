//! Reads the player's profile, and saves changes to it.

use std::path::Path;

use crate::formats::profile::{Profile, ProfileChange};
use crate::runtime::file_lock::lock_beside;
use crate::runtime::files::{self, cause, fault};

/// The profile in the file, or an empty one if the file is missing or blank.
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
    files::replace_and_sync(path, profile.to_json().as_bytes())
        .map_err(|error| fault(path, cause(&error)))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use tempfile::TempDir;

    use super::*;

    #[test]
    fn a_blank_profile_starts_afresh_and_a_damaged_one_is_kept_with_advice() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("profile.json");
        let save_over = |text| {
            fs::write(&path, text).unwrap();
            save(&path, ProfileChange::Player("ada".into()))
        };
        for blank in ["", "\n", "\0\0\0\0"] {
            save_over(blank).unwrap();
            assert_eq!(load(&path).unwrap().player.unwrap(), "ada");
        }
        let message = save_over("{\"player").unwrap_err();
        assert!(message.contains("delete it"), "{message}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "{\"player");
    }
}
