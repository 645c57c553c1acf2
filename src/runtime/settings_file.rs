//! Reads the player's settings file, and changes single values in it.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::files::{self, cause, fault};
use crate::app::settings::Settings;

/// The wait for another copy's save is bounded, since that copy may have been suspended.
const LOCK_ATTEMPTS: u32 = 400;
const LOCK_INTERVAL: Duration = Duration::from_millis(5);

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
    save_to(&path, before, after)
}

fn save_to(path: &Path, before: &Settings, after: &Settings) -> Result<(), String> {
    let _lock = lock(path)?;
    let text = read(path)?.unwrap_or_else(|| before.to_toml());
    let edited = after
        .edit_toml(before, &text)
        .map_err(|error| fault(path, error))?;
    files::replace(path, edited.as_bytes()).map_err(|error| fault(path, cause(&error)))
}

/// Keeps other copies of the program from saving until the result is dropped.
///
/// The lock is on a file beside the settings, because a save replaces the settings file itself.
/// `None` where there can be no lock: the save may still work, and says why if it does not.
fn lock(path: &Path) -> Result<Option<File>, String> {
    if let Some(folder) = path.parent() {
        let _ = fs::create_dir_all(folder);
    }
    let opened = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(path.with_file_name(".lock"));
    let Ok(file) = opened else {
        return Ok(None);
    };
    for _ in 0..LOCK_ATTEMPTS {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_INTERVAL),
            Err(TryLockError::Error(_)) => return Ok(None),
        }
    }
    Err(fault(path, "another copy of tetroid is still saving it"))
}

/// The file's text, or `None` if it does not exist.
fn read(path: &Path) -> Result<Option<String>, String> {
    match files::read_text(path) {
        Ok(text) => Ok(Some(text)),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        Err(error) => Err(fault(path, cause(&error))),
    }
}

#[cfg(test)]
mod tests {
    //! Two copies of the program that save at once.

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
        let _lock = lock(&path).unwrap();
        let message = change(&path, Setting::Theme).unwrap_err();
        assert!(message.contains("another copy"), "{message}");
        assert!(!path.exists());
    }
}
