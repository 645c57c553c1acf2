//! The report, its rounds, and the ways to it.

use std::fs;

use tempfile::TempDir;

use super::replays::league_match;
use super::*;
use crate::app::Component;
use crate::app::screens::{ImportScreen, Records, ReportScreen};
use crate::coach::summary::MIN_PIECES;
use crate::import::sample;

/// Imports these replays, answers the question for a name with `answer`, and plays the script.
pub fn after_importing(replays: &[String], answer: &str, script: &str) -> (TempDir, Frames) {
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
    let frames = Frames::record(storing_in(folder.path(), 1), first, &script);
    (folder, frames)
}

#[test]
fn an_import_ends_in_the_report_of_the_players_side() {
    let after = |script| after_importing(&[sample::league()], ">bo enter", script).1;
    after("enter 1")
        .last()
        .shows("bo 1-1 ada")
        .shows("APM")
        .shows("These stats suggest rank")
        .shows("your costliest habit is")
        .lacks("T efficiency")
        .lacks("which player you are");
    after("o 1 f")
        .last()
        .shows("T efficiency")
        .shows("midgame APM");
    after("enter 1 enter down v 1")
        .last()
        .shows("bo against ada,")
        .shows("round 2")
        .shows("accuracy");
}

#[test]
fn a_round_opens_where_it_turned_and_its_review_at_the_cursor() {
    let after = |script: &str| {
        after_importing(
            &[sample::league()],
            ">bo enter",
            &format!("enter 1 enter enter {script}"),
        )
        .1
    };
    let round = after("");
    let frame = round
        .last()
        .shows("bo against ada, round 1: lost")
        .shows("turning point at");
    let (_, caption) = frame.text.split_once(", piece ").unwrap();
    let piece: usize = caption.split_whitespace().next().unwrap().parse().unwrap();
    assert!(piece > 1);
    after("left enter 1")
        .last()
        .shows(&format!("Piece {}/", piece - 1));
    after("home tab").last().shows(&format!(", piece {piece} "));
    after("r").last().shows("Tab swap");
}

#[test]
fn a_beginners_round_has_a_report_with_no_league_stats_until_they_ask() {
    let folder = TempDir::new().unwrap();
    let script = format!("1800 {} 600 o 1", "space ".repeat(14));
    let frames = Frames::record(storing_in(folder.path(), 1), versus, &script);
    let report = frames
        .last()
        .shows("you 0-1 Amateur")
        .shows("round 1: lost")
        .shows("your costliest habit is");
    for jargon in ["APM", "VS", "DS/P", "rank"] {
        report.lacks(jargon);
    }
    Frames::record(storing_in(folder.path(), 2), versus, &format!("{script} f"))
        .last()
        .shows("attack per minute");
}

#[test]
fn a_replay_that_is_dropped_on_a_game_or_the_menu_is_offered_for_import() {
    for before in ["", "m"] {
        let frames = Frames::marathon(&format!("{before} @paste='/home/ada/A.TTRM'"));
        frames
            .last()
            .shows("/home/ada/A.TTRM")
            .shows("Enter import");
    }
}

#[test]
fn with_no_name_it_takes_the_first_seat_and_says_so_and_tab_changes_player() {
    let summary = |script| after_importing(&[sample::league()], "esc", script).1;
    summary("o 1")
        .last()
        .shows("ada 1-1 bo")
        .shows("does not know which player you are");
    summary("o 1 tab 1").last().shows("bo 1-1 ada");
}

#[test]
fn the_records_have_a_row_for_each_match_which_opens_its_report() {
    let later = league_match(1, "2026-11-30T10:00:00.000Z");
    let replays = [sample::league(), later.to_string()];
    let (folder, _) = after_importing(&replays, "esc", "");
    let first = |context: &mut Context, _: &mut Services| Records::new(context);
    let frames = Frames::record(storing_in(folder.path(), 2), first, "1 100 enter 1");
    assert_eq!(
        frames
            .at(100)
            .shows("2 matches")
            .text
            .matches("ada against bo: drew 1-1")
            .count(),
        2
    );
    frames
        .last()
        .shows("ada 1-1 bo  1 league match, 30 November 2026")
        .shows("Tab other player");
}

#[test]
fn a_habit_opens_a_gallery_of_its_cases_and_its_key_starts_a_drill() {
    let folder = TempDir::new().unwrap();
    // Zen clears the well at each top out, so careless drops go on for long enough.
    let game = setup(Mode::Zen, "", "");
    let drops = format!("{} 600 esc", "space 700 ".repeat(MIN_PIECES as usize));
    Frames::game(storing_in(folder.path(), 1), game, &drops);
    let summary = |script: &str| {
        let first = |context: &mut Context, _: &mut Services| Records::new(context);
        Frames::record(
            storing_in(folder.path(), 2),
            first,
            &format!("1 o 1 {script}"),
        )
    };
    summary("")
        .last()
        .shows("The habit to work on is building towers");
    summary("down enter")
        .last()
        .shows("Building towers: case 1 of")
        .shows("××");
    summary("down enter down down").last().shows("case 3 of");
    for keys in ["'1 1", "down enter '1 1"] {
        summary(keys).last().shows("rows high");
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    let first = |context: &mut Context, _: &mut Services| {
        ReportScreen::from_files(vec!["gone.tetroid".into()], None, context)
    };
    Frames::record(ScriptSetup::default(), first, "1 tab enter down '1")
        .last()
        .shows("gone.tetroid: ");
}

#[test]
fn no_screen_reviews_a_game_whose_stack_was_invisible() {
    let replays = [sample::invisible_league()];
    for (script, words) in [
        ("o 1", "its stack was invisible"),
        ("r 300 v 1", "its stack was invisible"),
        (
            "m >drill right right right right enter 1",
            "leaves out 2 games with an invisible stack",
        ),
    ] {
        let (folder, frames) = after_importing(&replays, ">bo enter", script);
        frames.last().shows(words);
        assert!(!folder.path().join("notes").exists(), "{script}");
    }
}
