//! Lists only the latest stored games, so that training costs the same however many there are.
//!
//! A file's name starts with its date and says what kind of game it holds. That is enough to choose
//! which files to read.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::Path;

use super::Archive;
use super::archive::{folder_fault, read_record};
use super::file_names::FileKind;
use super::folder::entries;
use crate::cancel::CancelToken;
use crate::formats::time::Timestamp;
use crate::records::{Listing, Player, Record};

/// The files of each kind are read until they hold this many of the user's games.
const ENOUGH_GAMES: usize = 200;

/// The kinds of file, which are read apart so that many games of one do not hide the others.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Imported,
    Versus,
    Solo,
}

impl Origin {
    fn from_name(name: &OsStr) -> Self {
        match name.to_string_lossy() {
            name if name.contains("-round") => Self::Imported,
            name if name.contains("-versus-") => Self::Versus,
            _ => Self::Solo,
        }
    }
}

impl Archive {
    /// Lists at least the user's latest games for which `is_wanted` holds, without their notes.
    /// With `until`, it looks back from that time.
    pub(super) fn list_latest(
        &self,
        until: Option<Timestamp>,
        is_wanted: &dyn Fn(&Record) -> bool,
        cancel: &CancelToken,
    ) -> Listing {
        let folder = self.games_folder().unwrap_or_default();
        let names =
            (self.games_folder()).map_or(Ok(Vec::new()), |folder| newest_first(&folder, until));
        let names = match names {
            Ok(names) => names,
            Err(error) => {
                let fault = Some(folder_fault(&folder, &error));
                return self.listing(Vec::new(), Vec::new(), fault, &[]);
            }
        };
        let own_name = self.own_name().ok().flatten();
        let (mut all, mut faults) = (Vec::new(), Vec::new());
        for origin in [Origin::Imported, Origin::Versus, Origin::Solo] {
            let mut unread = (names.iter()).filter(|name| Origin::from_name(name) == origin);
            let mut records = Vec::new();
            // Batches double, since each one means working out afresh which player is the user.
            let mut batch = ENOUGH_GAMES;
            while !cancel.is_cancelled() {
                let mut read = 0;
                for name in unread.by_ref().take(batch) {
                    read += 1;
                    match read_record(folder.join(name)) {
                        Ok(record) => records.push(record),
                        Err(fault) => faults.push(fault),
                    }
                }
                let user = Player::user(own_name.as_deref(), &[&records]);
                let counts = |record: &&Record| {
                    user.played(record) && record.is_representative() && is_wanted(record)
                };
                let can_be_users = origin != Origin::Imported || user.has_name();
                let has_enough = records.iter().filter(counts).count() >= ENOUGH_GAMES;
                if read < batch || has_enough || !can_be_users {
                    break;
                }
                batch = batch.max(records.len());
            }
            all.append(&mut records);
        }
        self.listing(all, faults, None, &[])
    }
}

/// The names of the games in a folder. A file that was renamed has no date, so it is always there.
fn newest_first(folder: &Path, until: Option<Timestamp>) -> io::Result<Vec<OsString>> {
    let last_date = until.map(Timestamp::compact);
    let mut names = Vec::new();
    for entry in entries(folder)? {
        let name = entry?.file_name();
        let bytes = name.as_encoded_bytes();
        let is_too_late = last_date.as_ref().is_some_and(|last| {
            let date = bytes.get(..last.len()).unwrap_or_default();
            date > last.as_bytes() && date[0].is_ascii_digit()
        });
        if FileKind::from_name(bytes) == FileKind::Game && !is_too_late {
            names.push(name);
        }
    }
    names.sort_unstable();
    names.reverse();
    Ok(names)
}
