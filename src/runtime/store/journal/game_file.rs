//! One game's file, and what is needed to put it right after a write fails or it is deleted.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::iter;
use std::path::Path;
use std::time::SystemTime;

use super::locked_file::LockedFile;
use crate::formats::blocks::MAX_FILE_BYTES;
use crate::formats::recording::Recording;
use crate::runtime::store::reading::read_all;

/// All that a game's file should hold, and how much of that it does.
pub struct GameFile {
    /// The whole game, at about a kilobyte a minute, so that the file can be written again.
    bytes: Vec<u8>,
    /// How many of them are known to be in the file.
    saved: usize,
    /// `None` until the file could be created.
    pub(super) handle: Option<LockedFile>,
    /// When it was last added to. Games are ordered by date, so a late write gives the file this.
    played: SystemTime,
}

impl GameFile {
    /// A game that has no file yet.
    pub fn new() -> Self {
        Self {
            bytes: Vec::new(),
            saved: 0,
            handle: None,
            played: SystemTime::now(),
        }
    }

    /// A game whose file starts with `bytes`. Any torn end after them is cut off when it is saved.
    pub fn existing(handle: LockedFile, bytes: Vec<u8>) -> Self {
        Self {
            saved: bytes.len(),
            bytes,
            handle: Some(handle),
            played: SystemTime::now(),
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn played(&self) -> SystemTime {
        self.played
    }

    /// Adds to the game. Nothing is saved yet.
    pub fn add(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.played = SystemTime::now();
    }

    /// Makes the file at `path` hold the whole game. After a failure it can be called again.
    pub fn save(&mut self, path: &Path) -> io::Result<()> {
        if self.bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(io::Error::other("its file has reached the size limit"));
        }
        if self.is_intact(path) && self.write_rest().is_ok() {
            return Ok(());
        }
        // The old handle may be read-only or stale, and its lock would keep a new one out.
        self.handle = None;
        match LockedFile::open(path) {
            Ok(handle) => {
                self.saved = self.bytes_saved_in(&handle)?;
                self.handle = Some(handle);
                self.write_rest()
            }
            Err(error) if error.kind() == ErrorKind::NotFound => self.create(path),
            Err(error) => {
                // Other copies must still not resume the part that is there.
                self.handle = LockedFile::open_read_only(path).ok();
                Err(error)
            }
        }
    }

    /// Whether the open file is still in its place, and has not been cut short.
    fn is_intact(&self, path: &Path) -> bool {
        self.handle.as_ref().is_some_and(|handle| {
            let length = handle.metadata().map_or(0, |metadata| metadata.len());
            handle.is_at(path) && length >= self.saved as u64
        })
    }

    /// How much of the game a file has. It fails if saving would overwrite anything else.
    fn bytes_saved_in(&self, file: &File) -> io::Result<usize> {
        let found = read_all(file)?;
        let shared = iter::zip(&found, &self.bytes)
            .take_while(|(found, own)| found == own)
            .count();
        let has_only_torn_end = || Recording::read(&found).is_ok_and(|game| game.length <= shared);
        if shared == found.len() || has_only_torn_end() {
            return Ok(shared);
        }
        Err(io::Error::other("another program has changed its file"))
    }

    fn create(&mut self, path: &Path) -> io::Result<()> {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)?;
        }
        self.saved = 0;
        self.handle = Some(LockedFile::create(path)?);
        let written = self.write_rest();
        if written.is_err() {
            // It may lack even a header, and the program may be killed before the next try.
            self.handle = None;
            let _ = fs::remove_file(path);
        }
        written
    }

    fn write_rest(&mut self) -> io::Result<()> {
        let mut file: &File = self.handle.as_ref().ok_or(ErrorKind::NotFound)?;
        let saved = self.saved as u64;
        if file.metadata()?.len() > saved {
            file.set_len(saved)?;
        }
        file.seek(SeekFrom::Start(saved))?;
        file.write_all(&self.bytes[self.saved..])?;
        self.saved = self.bytes.len();
        // Where dates cannot be set, that of the write is near enough.
        let _ = file.set_modified(self.played);
        Ok(())
    }
}
