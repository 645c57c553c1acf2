//! Makes copies of the program take turns to change a file.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::files::fault;

/// The wait for another copy's save is bounded, since that copy may have been suspended.
const LOCK_ATTEMPTS: u32 = 400;
const LOCK_INTERVAL: Duration = Duration::from_millis(5);

/// Keeps other copies of the program from saving until the result is dropped.
///
/// The lock is on a separate file in the same folder, because a save replaces the file itself.
/// Returns `None` if locking is not possible. The save may still work, and reports its own error if
/// not.
pub fn lock_beside(path: &Path) -> Result<Option<File>, String> {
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
