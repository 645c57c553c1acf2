//! A game's file that one copy of the program has to itself, and that any can still read.

use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind};
use std::ops::Deref;
use std::path::Path;

use crate::runtime::store::reading::require_plain_file;

/// An open file with an exclusive lock, which is released when this is dropped.
///
/// Closing the file is not enough. The lock lasts until every duplicate of the handle is closed,
/// and a child process that any thread starts has one between its `fork` and its `exec`.
pub struct LockedFile(File);

impl LockedFile {
    /// Creates a file that does not exist yet.
    pub fn create(path: &Path) -> io::Result<Self> {
        open_locked(path, File::options().write(true).create_new(true))
    }

    /// Opens a file to read and write. If it is locked already, the error is `WouldBlock`.
    pub fn open(path: &Path) -> io::Result<Self> {
        require_plain_file(path)?;
        open_locked(path, File::options().read(true).write(true))
    }

    /// Opens and locks a file that cannot be written at present.
    pub fn open_read_only(path: &Path) -> io::Result<Self> {
        require_plain_file(path)?;
        open_locked(path, File::options().read(true))
    }

    /// Whether the path still leads to this file, which may have been deleted or replaced.
    #[cfg(unix)]
    pub fn is_at(&self, path: &Path) -> bool {
        use std::os::unix::fs::MetadataExt;

        match (self.metadata(), path.metadata()) {
            (Ok(open), Ok(named)) => open.dev() == named.dev() && open.ino() == named.ino(),
            _ => false,
        }
    }

    /// Windows lets nobody delete or replace the file while it is open.
    #[cfg(windows)]
    pub fn is_at(&self, _: &Path) -> bool {
        true
    }
}

/// Not every file system has locks. There the file is used without one, since it is better to
/// store a game unlocked than not at all.
#[cfg(unix)]
fn open_locked(path: &Path, options: &mut OpenOptions) -> io::Result<LockedFile> {
    use std::fs::TryLockError;

    let file = options.open(path)?;
    match file.try_lock() {
        Ok(()) | Err(TryLockError::Error(_)) => Ok(LockedFile(file)),
        Err(TryLockError::WouldBlock) => Err(already_locked()),
    }
}

/// A lock on Windows would keep readers out too. So the file is shared with readers alone.
#[cfg(windows)]
fn open_locked(path: &Path, options: &mut OpenOptions) -> io::Result<LockedFile> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;

    let options = options.share_mode(FILE_SHARE_READ);
    match options.open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => {
            Err(already_locked())
        }
        opened => opened.map(LockedFile),
    }
}

fn already_locked() -> io::Error {
    io::Error::new(
        ErrorKind::WouldBlock,
        "this game is already being played in another window",
    )
}

impl Deref for LockedFile {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

#[cfg(unix)]
impl Drop for LockedFile {
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
