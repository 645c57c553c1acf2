//! Every way in which the journal gives up a file releases its lock.
//!
//! Each test keeps a duplicate of the journal's handle, as a forked child process would.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Archive, Journal};

const NAME: &str = "game.tetroid";
const UNFINISHED: &[u8] = include_bytes!("../../../../tests/fixtures/v1/marathon.tetroid");
const FINISHED: &[u8] = include_bytes!("../../../../tests/fixtures/v1/classic.tetroid");

fn journal_in(folder: &TempDir) -> Journal {
    Journal::new(Archive::new(Some(folder.path().to_owned())))
}

fn game_path(journal: &Journal) -> PathBuf {
    journal.archive.games_folder().unwrap().join(NAME)
}

fn duplicate_handle(journal: &Journal) -> File {
    let file = journal.games[NAME].file.as_ref().unwrap();
    file.try_clone().unwrap()
}

fn is_locked(path: &Path) -> bool {
    let file = File::open(path).unwrap();
    if file.try_lock().is_err() {
        return true;
    }
    file.unlock().unwrap();
    false
}

#[test]
fn closing_a_new_game_unlocks_it() {
    let folder = TempDir::new().unwrap();
    let mut journal = journal_in(&folder);
    let path = game_path(&journal);
    journal.append(NAME, UNFINISHED).unwrap();
    let _duplicate = duplicate_handle(&journal);
    assert!(is_locked(&path));

    journal.close(NAME);
    assert!(!is_locked(&path));
}

#[test]
fn closing_a_resumed_game_unlocks_it() {
    let folder = TempDir::new().unwrap();
    let mut journal = journal_in(&folder);
    let path = folder.path().join(NAME);
    fs::write(&path, UNFINISHED).unwrap();
    journal.resume(&path).unwrap();
    let _duplicate = duplicate_handle(&journal);
    assert!(is_locked(&path));

    journal.close(NAME);
    assert!(!is_locked(&path));
}

#[test]
fn dropping_the_journal_unlocks_its_games() {
    let folder = TempDir::new().unwrap();
    let mut journal = journal_in(&folder);
    let path = game_path(&journal);
    journal.append(NAME, UNFINISHED).unwrap();
    let _duplicate = duplicate_handle(&journal);

    drop(journal);
    assert!(!is_locked(&path));
}

#[test]
fn a_game_that_cannot_be_resumed_is_left_unlocked() {
    let folder = TempDir::new().unwrap();
    let mut journal = journal_in(&folder);
    let path = folder.path().join(NAME);
    for bytes in [FINISHED, b"not a game"] {
        fs::write(&path, bytes).unwrap();
        let file = File::open(&path).unwrap();
        let _duplicate = file.try_clone().unwrap();

        assert!(journal.resume_from(&path, file).is_err());
        assert!(!is_locked(&path));
    }
}

#[test]
fn a_refused_resume_leaves_the_other_copy_its_lock() {
    let folder = TempDir::new().unwrap();
    let mut playing = journal_in(&folder);
    let path = game_path(&playing);
    playing.append(NAME, UNFINISHED).unwrap();

    let error = journal_in(&folder).resume(&path).err().unwrap();
    assert!(error.ends_with("this game is already being played"));
    assert!(is_locked(&path));
}
