//! The import screen, and imported games on the other screens.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::*;
use crate::app::screens::ImportScreen;
use crate::cancel::CancelToken;
use crate::import::sample;
use crate::runtime::store::import::import_files;
use crate::runtime::store::{Archive, FileTypes, Sources};

/// A data folder that also stands for Downloads, with a match in it.
fn folder_with_match() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("Match.ttrm"), sample::league()).unwrap();
    folder
}

fn importing(folder: &Path, script: &str) -> Frames {
    let first = |context: &mut Context, services: &mut Services| {
        services.store.replay_folders = vec![folder.to_owned()];
        ImportScreen::new(context)
    };
    Frames::record(storing_in(folder, 1), first, &format!("1 {script} 1"))
}

fn archive(folder: &TempDir) -> Archive {
    Archive::new(Some(folder.path().into()))
}

#[test]
fn the_name_is_asked_once_and_r_goes_on_to_the_players_own_match() {
    let folder = folder_with_match();
    importing(folder.path(), "enter 1 >bo enter 300 r")
        .last()
        .shows("RECORDS  ‹ versus ›")
        .shows("against ada: drew 1-1")
        .shows("imported");
    assert_eq!(archive(&folder).own_name(), Ok(Some("bo".into())));
    importing(folder.path(), "enter")
        .last()
        .shows("4 games already stored")
        .shows("You are bo");
    importing(folder.path(), "enter 1 n >ada enter")
        .last()
        .shows("You are ada");
}

#[test]
fn the_players_handling_is_offered_and_only_used_when_they_say_so() {
    let folder = folder_with_match();
    importing(folder.path(), "enter 1 esc")
        .last()
        .lacks("Press U");
    importing(folder.path(), "enter 1 >bo enter")
        .last()
        .shows("you have DAS 6f, ARR 0f and an instant soft drop");
    importing(folder.path(), "enter 1 u")
        .last()
        .shows("You now have DAS 6f")
        .lacks("Press U");
}

#[test]
fn a_path_is_typed_or_pasted_and_a_bad_one_is_named() {
    let folder = folder_with_match();
    let path = folder.path().join("Match.ttrm").display().to_string();
    // A slash opens the field, and a drive's letter does not.
    let mut keys = String::from(if cfg!(windows) { "up enter " } else { "" });
    for symbol in path.chars() {
        let shift = if symbol.is_uppercase() { "shift+" } else { "'" };
        keys += &format!("{shift}{symbol} ");
    }
    importing(folder.path(), &format!("{keys} x backspace enter"))
        .last()
        .shows("Which name is yours?");
    importing(folder.path(), "@paste='no_such.ttr' enter")
        .last()
        .shows("Nothing was imported")
        .shows("no such.ttr: ");
}

#[test]
fn the_replay_names_both_players_and_either_side_keeps_its_notes() {
    let folder = folder_with_match();
    let to_replay = "enter 300 esc 300 r 300 enter 300 enter enter r 1";
    let names = |script: &str| {
        let frames = importing(folder.path(), &format!("{to_replay} {script}"));
        let text = &frames.last().shows("round 1").lacks("you").text;
        (text.find(" ada").unwrap(), text.find(" bo").unwrap())
    };
    let (ada, bo) = names("");
    assert!(ada < bo);
    let (ada, bo) = names("tab 7000 space");
    assert!(bo < ada);

    let notes = || fs::read_dir(folder.path().join("notes")).unwrap().count();
    let of_adas_rounds = notes();
    importing(folder.path(), &format!("{to_replay} tab v 1"));
    assert_eq!(notes(), of_adas_rounds + 1);
}

#[test]
fn a_cause_that_every_game_of_a_file_has_is_given_once() {
    let folder = TempDir::new().unwrap();
    let wide = sample::league().replace("\"options\":{", "\"options\":{\"boardwidth\":12,");
    fs::write(folder.path().join("wide.ttrm"), wide).unwrap();
    importing(folder.path(), "enter")
        .last()
        .shows("4 games could not be replayed")
        .shows("every game: it uses")
        .lacks("round 1");
}

#[test]
fn a_solo_game_shows_its_player_and_its_date() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("sprint.ttr"), sample::sprint()).unwrap();
    importing(folder.path(), "enter 300 enter 300 r 300 enter 1")
        .last()
        .shows("ADA")
        .shows("2026-03-1");
}

#[test]
fn the_drill_of_mistakes_looks_only_at_the_players_own_side() {
    let folder = folder_with_match();
    let reviewed_players = |answer: &str| {
        importing(
            folder.path(),
            &format!("enter 1 {answer} m >drill right right right right enter"),
        );
        let mut records = archive(&folder).list().records;
        records.retain(|record| record.notes.is_some());
        let mut players: Vec<_> = records.iter().filter_map(|game| game.player()).collect();
        players.dedup();
        players.join(" ")
    };
    assert_eq!(reviewed_players("esc"), "");
    assert_eq!(reviewed_players(">bo enter"), "bo");
}

#[test]
fn a_name_that_is_too_long_for_its_row_is_cut_and_not_lost() {
    let folder = TempDir::new().unwrap();
    for length in 60..=75 {
        fs::write(folder.path().join(format!("{length:x<length$}.ttr")), "").unwrap();
    }
    let frames = importing(folder.path(), "");
    for length in 60..=75 {
        frames.last().shows(&format!("{length}xxxx"));
    }
}

#[test]
fn an_import_that_is_stopped_says_what_it_kept() {
    let folder = folder_with_match();
    let paths = vec![folder.path().join("Match.ttrm"); 3];
    // A large file is read by itself, so the stop comes between it and the next.
    fs::write(&paths[0], sample::league() + &" ".repeat(3 << 20)).unwrap();
    let stop = CancelToken::new();
    let sources = Sources::find(&paths, FileTypes::Replays, &stop);
    let report = import_files(&archive(&folder), sources, &stop, |_| stop.cancel());
    assert_eq!(
        report.stop_note().unwrap(),
        "Import stopped, with 4 games kept and 2 files not read"
    );
    assert_eq!(archive(&folder).list().records.len(), 4);
}

#[test]
fn a_path_can_be_corrected_anywhere_in_its_line() {
    let folder = TempDir::new().unwrap();
    let keys = "@paste=/bé/d.ttrx backspace home right 'a right delete right @paste=c end 'm";
    importing(folder.path(), keys).last().shows("/ab/cd.ttrm_");
}
