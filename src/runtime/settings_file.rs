//! Reads the player's settings file, and changes single values in it.

use std::path::Path;

use super::file_lock::lock_beside;
use super::files::{self, cause, fault};
use crate::app::settings::Settings;

/// The settings in the file, or the defaults if there is no file.
pub fn load() -> Result<Settings, String> {
    let Some(path) = files::settings_path() else {
        return Ok(Settings::default());
    };
    match files::read_text_if_any(&path)? {
        Some(text) => Settings::from_toml(&text).map_err(|error| fault(&path, error)),
        None => Ok(Settings::default()),
    }
}

/// Writes the values that differ between `before` and `after`.
///
/// The file is read again first, so that any edits made to it in the meantime are kept.
pub fn save(before: &Settings, after: &Settings) -> Result<(), String> {
    let path = files::settings_path().ok_or("there is no home folder")?;
    save_to(&path, before, after)
}

fn save_to(path: &Path, before: &Settings, after: &Settings) -> Result<(), String> {
    let _lock = lock_beside(path)?;
    let text = files::read_text_if_any(path)?.unwrap_or_else(|| before.to_toml());
    let edited = after
        .edit_toml(before, &text)
        .map_err(|error| fault(path, error))?;
    files::replace_and_sync(path, edited.as_bytes()).map_err(|error| fault(path, cause(&error)))
}

#[cfg(test)]
mod tests {
    //! Two copies of the program that save at once.

    use std::{fs, thread};

    use tempfile::TempDir;

    use super::*;
    use crate::app::settings::{Setting, Switch};

    fn change(path: &Path, setting: Setting) -> Result<(), String> {
        let mut after = Settings::default();
        after.adjust(setting, 1);
        save_to(path, &Settings::default(), &after)
    }

    #[test]
    fn two_changes_at_once_are_both_kept() {
        let changes = [Setting::Theme, Setting::Switch(Switch::Effects)];
        let mut wanted = Settings::default();
        for setting in changes {
            wanted.adjust(setting, 1);
        }
        for _ in 0..40 {
            let folder = TempDir::new().unwrap();
            let path = &folder.path().join("tetroid/config.toml");
            thread::scope(|scope| {
                for setting in changes {
                    scope.spawn(move || change(path, setting).unwrap());
                }
            });
            let text = fs::read_to_string(path).unwrap();
            assert_eq!(Settings::from_toml(&text).unwrap(), wanted);
        }
    }

    #[test]
    fn a_copy_that_keeps_the_lock_gets_a_message_and_no_hang() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("config.toml");
        let _lock = lock_beside(&path).unwrap();
        let message = change(&path, Setting::Theme).unwrap_err();
        assert!(message.contains("another copy"), "{message}");
        assert!(!path.exists());
    }
}
