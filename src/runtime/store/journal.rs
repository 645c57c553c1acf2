//! Appends to the files of games in play. Each is locked for as long as it is open.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use super::Archive;
use super::archive::read_open;
use crate::app::records::{Record, Resumed};
use crate::formats::blocks::LARGEST_FILE;
use crate::formats::recording::{Recording, Writer, glance};
use crate::runtime::files::{cause, fault};

pub struct Journal {
    archive: Archive,
    open: HashMap<String, Open>,
    /// Whether a game was closed with some of it unwritten.
    pub has_lost_play: bool,
}

#[derive(Default)]
struct Open {
    file: Option<File>,
    /// The bytes in the file that are whole.
    length: u64,
    /// Whether there may be more, from a torn write, to cut off.
    may_be_torn: bool,
    /// Kept until the disk takes them, so that a game is whole again once there is room.
    unsent: Vec<u8>,
    is_failing: bool,
}

impl Journal {
    pub fn new(archive: Archive) -> Self {
        Self {
            archive,
            open: HashMap::new(),
            has_lost_play: false,
        }
    }

    pub fn open_files(&self) -> Vec<String> {
        self.open.keys().cloned().collect()
    }

    /// Only the first of a run of failures is reported.
    pub fn append(&mut self, name: &str, bytes: &[u8]) -> Result<(), String> {
        let open = self.open.entry(name.to_owned()).or_default();
        open.unsent.extend(bytes);
        let folder = self
            .archive
            .games_folder()
            .ok_or_else(|| io::Error::other("there is no home folder"));
        let written = folder.and_then(|folder| open.flush(&folder, name));
        let was_failing = std::mem::replace(&mut open.is_failing, written.is_err());
        written.or_else(|error| {
            if was_failing {
                Ok(())
            } else {
                Err(cause(&error))
            }
        })
    }

    pub fn close(&mut self, name: &str) {
        let Some(open) = self.open.remove(name) else {
            return;
        };
        self.has_lost_play |= !open.unsent.is_empty();
        // A file without a whole header would only be reported as damaged.
        if open.file.is_some() && open.length == 0 {
            self.archive
                .games_folder()
                .into_iter()
                .for_each(|folder| _ = fs::remove_file(folder.join(name)));
        }
    }

    /// The latest unfinished game that no other copy has open. Files that cannot be read go to `skipped`.
    pub fn resume_latest(&mut self, mut skipped: impl FnMut(String)) -> Result<Resumed, String> {
        let mut refusal = None;
        for record in self
            .archive
            .records()
            .filter_map(|record| record.map_err(&mut skipped).ok())
            .filter(Record::can_resume)
        {
            if self.open.contains_key(&record.file()) {
                continue;
            }
            match self.resume(&record.path) {
                Ok(resumed) => return Ok(resumed),
                Err(cause) => _ = refusal.get_or_insert(cause),
            }
        }
        Err(refusal.unwrap_or_else(|| "there is no unfinished game to resume".into()))
    }

    pub fn resume(&mut self, path: &Path) -> Result<Resumed, String> {
        // On a read-only disk the game can still be played; the first write will say so.
        let file = File::options()
            .read(true)
            .write(true)
            .open(path)
            .or_else(|_| File::open(path));
        let file = file.map_err(|error| fault(path, cause(&error)))?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(fault(path, "this game is already being played"));
        }
        // Only what is read under the lock counts: another copy may have finished the game meanwhile.
        let bytes = read_open(path, &file)?;
        let read = glance(&bytes).and_then(|(_, summary)| Ok((summary, Recording::read(&bytes)?)));
        let (summary, recording) = read.map_err(|error| fault(path, error))?;
        if summary.status.is_over() {
            return Err(fault(path, "this game is over"));
        }
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let open = Open {
            file: Some(file),
            length: recording.length as u64,
            may_be_torn: true,
            ..Open::default()
        };
        self.open.insert(name.clone(), open);
        Ok(Resumed {
            writer: Writer::continuing(&recording, &bytes),
            recording,
            file: name,
        })
    }
}

impl Open {
    fn flush(&mut self, folder: &Path, name: &str) -> io::Result<()> {
        if self.length + self.unsent.len() as u64 > LARGEST_FILE {
            return Err(io::Error::other("its file is as large as one may be"));
        }
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                fs::create_dir_all(folder)?;
                let file = self.file.insert(File::create_new(folder.join(name))?);
                // Not every file system has locks, and a game is better kept without one than not at all.
                let _ = file.try_lock();
                file
            }
        };
        if std::mem::replace(&mut self.may_be_torn, true) {
            file.set_len(self.length)?;
            file.seek(SeekFrom::Start(self.length))?;
        }
        file.write_all(&self.unsent)?;
        self.length += self.unsent.drain(..).len() as u64;
        self.may_be_torn = false;
        Ok(())
    }
}
