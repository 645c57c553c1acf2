//! The journal releases each lock that it takes, and puts right a file that it could not write.
//!
//! The tests of locks keep a duplicate of the journal's handle, as a forked child process would.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{Archive, Journal, LockedFile};

const NAME: &str = "game.tetroid";
const UNFINISHED: &[u8] = include_bytes!("../../../../tests/fixtures/v1/marathon.tetroid");
const FINISHED: &[u8] = include_bytes!("../../../../tests/fixtures/v1/classic.tetroid");

fn journal_in(folder: &TempDir) -> Journal {
    Journal::new(Archive::new(Some(folder.path().to_owned())))
}

fn game_path(journal: &Journal) -> PathBuf {
    journal.archive.games_folder().unwrap().join(NAME)
}

fn store(journal: &Journal, bytes: &[u8]) -> PathBuf {
    let path = game_path(journal);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, bytes).unwrap();
    path
}

fn duplicate_handle(journal: &Journal) -> File {
    let file = journal.games[NAME].file.handle.as_ref().unwrap();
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

    journal.close(NAME).unwrap();
    assert!(!is_locked(&path));
}

#[test]
fn closing_a_resumed_game_unlocks_it() {
    let folder = TempDir::new().unwrap();
    let mut journal = journal_in(&folder);
    let path = store(&journal, UNFINISHED);
    journal.resume(&path).unwrap();
    let _duplicate = duplicate_handle(&journal);
    assert!(is_locked(&path));

    journal.close(NAME).unwrap();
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
        let file = LockedFile::open(&path).unwrap();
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
    assert!(error.contains("this game is already being played"));
    assert!(is_locked(&path));
}

#[test]
fn a_game_that_was_resumed_read_only_is_saved_through_a_new_handle() {
    let folder = TempDir::new().unwrap();
    let mut journal = journal_in(&folder);
    let torn_end = [9, 9];
    let path = store(&journal, &[UNFINISHED, &torn_end].concat());
    let read_only = LockedFile::open_read_only(&path).unwrap();
    journal.resume_from(&path, read_only).unwrap();

    journal.append(NAME, b"more").unwrap();
    assert_eq!(fs::read(&path).unwrap(), [UNFINISHED, b"more"].concat());
    assert!(is_locked(&path));
}

#[test]
fn a_file_that_is_cut_short_is_mended_but_another_game_in_its_place_is_left() {
    let folder = TempDir::new().unwrap();
    let mut journal = journal_in(&folder);
    let path = game_path(&journal);
    journal.append(NAME, UNFINISHED).unwrap();
    fs::write(&path, &UNFINISHED[..20]).unwrap();
    journal.append(NAME, &[]).unwrap();
    assert_eq!(fs::read(&path).unwrap(), UNFINISHED);

    fs::remove_file(&path).unwrap();
    fs::write(&path, FINISHED).unwrap();
    assert!(journal.close(NAME).unwrap_err().contains("another program"));
    assert_eq!(fs::read(&path).unwrap(), FINISHED);
}
