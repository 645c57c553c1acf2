//! A guard for a file lock.

use std::fs::{File, TryLockError};
use std::io;
use std::ops::Deref;
use std::path::Path;

/// An open file with an exclusive lock, which is released when this is dropped.
///
/// Closing the file is not enough. The lock lasts until every duplicate of the handle is closed,
/// and a child process that any thread starts has one between its `fork` and its `exec`.
///
/// Not every file system has locks. There the file is used without one, since it is better to
/// store a game unlocked than not at all.
pub struct LockedFile(File);

impl LockedFile {
    /// Creates a file that does not exist yet, and locks it.
    pub fn create(path: &Path) -> io::Result<Self> {
        let file = File::create_new(path)?;
        let _ = file.try_lock();
        Ok(Self(file))
    }

    /// Locks an open file without waiting. `None` if it is locked already.
    pub fn lock(file: File) -> Option<Self> {
        match file.try_lock() {
            Ok(()) | Err(TryLockError::Error(_)) => Some(Self(file)),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}

impl Deref for LockedFile {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl Drop for LockedFile {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
