//! The summary screen, and the ways to it.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::app::Component;
use crate::app::screens::{ImportScreen, Records, SummaryScreen};
use crate::import::sample;

/// Imports these replays, answers the question for a name with `answer`, and plays the script.
fn after_importing(replays: &[String], answer: &str, script: &str) -> (TempDir, Frames) {
    let folder = TempDir::new().unwrap();
    let downloads = folder.path().join("downloads");
    fs::create_dir(&downloads).unwrap();
    for (index, replay) in replays.iter().enumerate() {
        fs::write(downloads.join(format!("{index}.ttrm")), replay).unwrap();
    }
    let first = |context: &mut Context, _: &mut Services| {
        let mut screen = ImportScreen::new(context);
        screen.on_paste(downloads.to_str().unwrap(), context);
        screen
    };
    let script = format!("enter 300 {answer} 300 {script}");
    let frames = Frames::of(storing_in(folder.path(), 1), first, &script);
    (folder, frames)
}

#[test]
fn an_import_ends_in_a_summary_of_the_players_side_whose_rounds_open() {
    let summary = |script| after_importing(&[sample::league()], ">bo enter", script).1;
    summary("o 1")
        .last()
        .shows("SUMMARY  bo against ada")
        .shows("won 1 of 2")
        .shows("Killed by")
        .lacks("No name here");
    summary("o 1 end enter")
        .last()
        .shows("bo, round 2")
        .shows("accuracy");
}

#[test]
fn with_no_name_it_takes_the_first_seat_and_says_so_and_tab_changes_player() {
    let summary = |script| after_importing(&[sample::league()], "esc", script).1;
    summary("o 1")
        .last()
        .shows("ada against bo")
        .shows("No name here is known to be yours");
    summary("o 1 tab 1").last().shows("bo against ada");
}

#[test]
fn the_records_sum_up_only_the_selected_rounds_match() {
    let mut later: serde_json::Value = serde_json::from_str(&sample::league()).unwrap();
    later["ts"] = "2026-11-30T10:00:00.000Z".into();
    let replays = [sample::league(), later.to_string()];
    let (folder, _) = after_importing(&replays, "esc", "");
    let first = |context: &mut Context, _: &mut Services| Records::new(context);
    Frames::of(storing_in(folder.path(), 2), first, "1 o 1")
        .last()
        .shows("won 1 of 2")
        .shows("Tab other player");
}

#[test]
fn a_habits_example_opens_the_review_at_its_move_and_its_key_starts_a_drill() {
    let summary = |script| {
        let folder = TempDir::new().unwrap();
        let game = setup(Mode::Marathon, "GGGG.GGGGG", "SZLJTOISZLJ");
        let script = format!("{} 600 m >records enter o 1 {script}", "space ".repeat(12));
        Frames::of_game(storing_in(folder.path(), 1), game, &script)
    };
    let page = summary("");
    let (_, example) = page.last().text.split_once("game 1, piece ").unwrap();
    let (piece, _) = example.split_once(':').unwrap();
    summary("down enter")
        .last()
        .shows(&format!("Piece {piece}/"));
    summary("'1 1").last().lacks("SUMMARY").shows("Esc back");
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let first = |context: &mut Context, _: &mut Services| {
        SummaryScreen::of_files(vec!["gone.tetroid".into()], None, context)
    };
    Frames::of(ScriptSetup::default(), first, "1 tab enter down '1")
        .last()
        .shows("gone.tetroid: ");
}

#[test]
fn no_screen_reviews_a_game_whose_stack_was_invisible() {
    let replays = [sample::invisible_league()];
    for (script, words) in [
        ("o 1", "its stack was invisible"),
        ("enter 300 v 1", "No review: its stack was invisible"),
        (
            "enter 300 enter 300 v 1",
            "No review: its stack was invisible",
        ),
        (
            "m >mistakes enter 1",
            "Left out: 2 games with an invisible stack",
        ),
    ] {
        let (folder, frames) = after_importing(&replays, ">bo enter", script);
        frames.last().shows(words);
        assert!(!folder.path().join("notes").exists(), "{script}");
    }
}
