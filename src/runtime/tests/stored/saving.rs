//! Games on a disk that fails or is meddled with, and what the program then says of them.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use tempfile::tempdir;

use super::*;
use crate::app::screens::Records;
use crate::formats::header::Category;
use crate::formats::notes::Notes;

/// A mode without gravity.
fn practice(context: &mut Context, _: &mut Services) -> Play {
    Play::new(Setup::new(Mode::Practice, 1), Seeding::Chosen, context)
}

/// A file in the place of the games folder stops even root from writing there.
fn block(folder: &Path) {
    let _ = fs::remove_dir_all(folder.join("games"));
    fs::write(folder.join("games"), "").unwrap();
}

fn unblock(folder: &Path) {
    let _ = fs::remove_file(folder.join("games"));
}

fn piece_counts(folder: &Path) -> Vec<u32> {
    let records = records(folder);
    records
        .iter()
        .map(|record| record.summary.totals.pieces)
        .collect()
}

/// Plays a script, calling `meddle` with the text of each frame. Returns what is printed on exit.
fn exit_text(folder: &Path, script: &str, mut meddle: impl FnMut(&str)) -> String {
    let context = script::run(storing_in(folder, 1), practice, script, |_, text| {
        meddle(text)
    });
    let mut lines = context.exit_lines;
    lines.extend(context.exit_summary);
    lines.join("\n")
}

#[test]
fn a_game_is_saved_once_it_can_be_though_it_is_paused_over_or_closed() {
    let game_over = format!("@kitty {}", "space -space ".repeat(20));
    for keys in ["space p", &game_over, "space r p"] {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        block(folder);
        let mut wakes = Vec::new();
        let script = format!("{keys} 60000");
        let context = script::run(storing_in(folder, 1), practice, &script, |app, text| {
            let now = app.context.now;
            if now >= 10_000 {
                unblock(folder);
                wakes.push(now);
            }
            let is_saved = !records(folder).is_empty();
            assert_eq!(is_saved, now >= 12_000, "{keys} at {now}");
            assert!(is_saved || !text.contains("Saving works again"));
        });
        assert_eq!(wakes, [10_000, 12_000, 12_000], "{keys}");
        assert!(context.exit_lines.is_empty());
    }
}

#[test]
fn the_exit_line_says_what_the_last_try_left_on_disk() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    block(folder);
    let text = exit_text(folder, "space p", |_| {});
    assert!(text.contains("could not be saved: "), "{text}");
    assert!(text.ends_with("The game could not be saved."), "{text}");

    // The first game is closed, and there is no time for a retry before the end.
    let text = exit_text(folder, "space r left p", |frame| {
        if frame.contains("PAUSED") {
            unblock(folder);
        }
    });
    assert!(!text.contains("saved"), "{text}");
    assert_eq!(piece_counts(folder), [1]);
}

#[test]
fn a_file_that_is_deleted_during_play_is_written_again() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let text = exit_text(folder, "space left space p", |_| {
        let _ = fs::remove_dir_all(folder.join("games"));
    });
    assert!(
        text.ends_with("Run `tetroid resume` to carry on."),
        "{text}"
    );
    assert_eq!(resume(folder, "").last().pieces(), 2);
}

#[test]
fn an_unsaved_game_is_resumed_from_memory() {
    let folder = tempdir().unwrap();
    block(folder.path());
    let script = "space left space m >sprint enter m >resume enter";
    let frames = Frames::record(storing_in(folder.path(), 1), practice, script);
    assert_eq!(frames.last().pieces(), 2);
}

#[test]
fn the_records_screen_names_a_folder_that_cannot_be_read() {
    let folder = tempdir().unwrap();
    block(folder.path());
    let first = |context: &mut Context, _: &mut Services| Records::new(context);
    Frames::record(storing_in(folder.path(), 1), first, "1")
        .last()
        .shows("cannot read the games")
        .lacks("No games yet");
}

#[test]
fn a_file_dated_in_the_future_is_not_the_game_played_last() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    fresh(folder, 1, Mode::Classic, "space p");
    let file = File::options().write(true).open(&records(folder)[0].path);
    let tomorrow = SystemTime::now() + Duration::from_secs(86_400);
    file.unwrap().set_modified(tomorrow).unwrap();

    let last = fresh(folder, 2, Mode::Marathon, "space left space p");
    let listing = archive(folder).list();
    assert_eq!(listing.last_played, Some(Category::Mode(Mode::Marathon)));
    assert_eq!(listing.latest_unfinished, listing.last_played);
    assert_eq!(resume(folder, "").last().state(), last.last().state());
}

#[test]
fn a_review_is_shown_only_until_its_game_changes() {
    for (script, is_shown) in [
        ("", true),
        ("p space", false),
        ("p backspace left space", false),
    ] {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        fresh(folder, 1, Mode::Marathon, "space p");
        let notes = Notes {
            pieces: 1,
            ..Notes::default()
        };
        let file = records(folder)[0].file();
        archive(folder).save_notes(&file, notes).unwrap();
        resume(folder, script);
        assert_eq!(records(folder)[0].notes.is_some(), is_shown, "{script}");
    }
}
