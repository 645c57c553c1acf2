//! Stores what the coach found in each game. The notes are small, so lists of games can read them
//! all, and they outlast changes to the coach. The whole review is only a cache.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use super::Archive;
use super::folder::entries;
use super::reading::{open_plain, require_plain_file};
use crate::coach::Review;
use crate::formats::notes::Notes;
use crate::records::{LoadedGame, Record};
use crate::runtime::files::{self, cause, fault};
use crate::timing::History;

/// This holds the review of about 200,000 pieces. A larger review is made again each time.
const MAX_REVIEW_BYTES: u64 = 64 << 20;

impl Archive {
    fn notes_folder(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("notes"))
    }

    fn notes_path(&self, file: &str) -> Option<PathBuf> {
        Some(self.notes_folder()?.join(file).with_extension("json"))
    }

    pub(super) fn reviews_folder(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("reviews"))
    }

    /// `None` unless the game is stored.
    fn review_path(&self, game: &LoadedGame) -> Option<PathBuf> {
        let file = game.file.as_ref()?;
        let path = self.reviews_folder()?.join(file).with_extension("json");
        self.games_folder()?.join(file).is_file().then_some(path)
    }

    pub fn cached_review(&self, game: &LoadedGame) -> Option<Review> {
        read_cache(&self.review_path(game)?, &game.history)
    }

    /// Caches a whole review and saves its notes, if the game is stored.
    pub fn save_review(&self, game: &LoadedGame, review: &Review) -> Result<(), String> {
        let (Some(path), Some(file)) = (self.review_path(game), &game.file) else {
            return Ok(());
        };
        let noted = self.save_notes(file, review.notes());
        write_cache(&path, review, &game.history)?;
        noted
    }

    /// Gives each record its notes, unless its game has changed since the review.
    pub(super) fn add_notes(&self, records: &mut [Record], faults: &mut Vec<String>) {
        let Some(folder) = self.notes_folder() else {
            return;
        };
        let reviewed = match file_stems(&folder) {
            Ok(reviewed) => reviewed,
            Err(error) => return faults.push(fault(&folder, cause(&error))),
        };
        for record in records {
            if !reviewed.contains(record.path.file_stem().unwrap_or_default()) {
                continue;
            }
            let is_current = |notes: &Notes| notes.is_current(record.summary.totals.pieces);
            match self.notes(&record.file()) {
                Ok(notes) => record.notes = notes.filter(is_current),
                Err(fault) => faults.push(fault),
            }
        }
    }

    /// What the coach found in the game with this file name, if it was reviewed.
    pub fn notes(&self, file: &str) -> Result<Option<Notes>, String> {
        let is_missing = |path: &PathBuf| path.try_exists().is_ok_and(|exists| !exists);
        let Some(path) = self.notes_path(file).filter(|path| !is_missing(path)) else {
            return Ok(None);
        };
        let text = require_plain_file(&path)
            .and_then(|()| files::read_text(&path))
            .map_err(|error| fault(&path, cause(&error)))?;
        if files::is_blank(&text) {
            return Ok(None);
        }
        Notes::from_json(text.as_bytes())
            .map(Some)
            .map_err(|cause| fault(&path, cause))
    }

    /// Marks a game's notes as out of date. A game that is rewound and played on could reach the
    /// same length again, so its length alone would not show this.
    pub fn outdate_notes(&self, file: &str) -> Result<(), String> {
        match self.notes(file) {
            Ok(Some(mut notes)) if notes.pieces != Notes::OUTDATED => {
                notes.pieces = Notes::OUTDATED;
                self.save_notes(file, notes)
            }
            // Notes that cannot be read are not shown either.
            _ => Ok(()),
        }
    }

    /// Replaces a game's notes, apart from `mastered`. Notes that can't be read are left untouched.
    pub fn save_notes(&self, file: &str, mut notes: Notes) -> Result<(), String> {
        let old = self.notes(file)?;
        notes.mastered = old.clone().unwrap_or_default().mastered;
        if old.as_ref() == Some(&notes) {
            return Ok(());
        }
        let path = self.notes_path(file).ok_or("there is no home folder")?;
        files::replace_and_sync(&path, notes.to_json().as_bytes())
            .map_err(|error| fault(&path, cause(&error)))
    }
}

/// Reads the cached review of `history`. Errors are ignored, since the review can be made again.
pub(super) fn read_cache(path: &Path, history: &History) -> Option<Review> {
    Review::from_json(verified(&read_bytes(path)?)?, history)
}

/// Caches the review of `history`, unless the file already holds it.
pub(super) fn write_cache(path: &Path, review: &Review, history: &History) -> Result<(), String> {
    let json = with_checksum(&review.to_json(history));
    if read_bytes(path).as_ref() == Some(&json) {
        return Ok(());
    }
    files::replace(path, &json).map_err(|error| fault(path, cause(&error)))
}

fn read_bytes(path: &Path) -> Option<Vec<u8>> {
    files::read_at_most(&open_plain(path).ok()?, MAX_REVIEW_BYTES).ok()?
}

/// Wraps a review's JSON in an object that also holds its CRC-32.
fn with_checksum(review: &[u8]) -> Vec<u8> {
    [envelope_start(review).as_bytes(), review, b"}"].concat()
}

/// Undoes [`with_checksum`]. It compares bytes, so it also notices damage that is still valid JSON.
fn verified(file: &[u8]) -> Option<&[u8]> {
    let (start, rest) = file.split_at_checked(envelope_start(&[]).len())?;
    let review = rest.strip_suffix(b"}")?;
    (start == envelope_start(review).as_bytes()).then_some(review)
}

/// Everything that comes before the review in its file. Its length is always the same.
fn envelope_start(review: &[u8]) -> String {
    format!(
        r#"{{"checksum":"{:08x}","review":"#,
        crc32fast::hash(review)
    )
}

/// The names in a folder, without their extensions.
fn file_stems(folder: &Path) -> io::Result<HashSet<OsString>> {
    let mut stems = HashSet::new();
    for entry in entries(folder)? {
        stems.extend(entry?.path().file_stem().map(OsString::from));
    }
    Ok(stems)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flipped_bit_and_every_cut_is_noticed() {
        let review = br#"{"version":2,"moves":[{"loss":120,"reason":"covers a hole"}]}"#;
        let file = with_checksum(review);
        assert_eq!(verified(&file), Some(&review[..]));
        for bit in 0..8 * file.len() {
            let mut damaged = file.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(verified(&damaged), None, "bit {bit}");
            assert_eq!(verified(&file[..bit / 8]), None);
        }
    }
}
