//! A match has its own identity and score, however its replays reached the data folder.

use serde_json::Value;

use super::replays::*;
use crate::formats::header::MatchKind;
use crate::formats::time::Timestamp;
use crate::import::{ImportError, import};

const NOON: &str = "2026-05-09T12:00:00Z";

/// The same match as the other player saved it: a second later, with the seats the other way round.
fn other_players_copy(mut replay: Value) -> Value {
    replay["ts"] = "2026-05-09T12:00:01.100Z".into();
    for round in replay["replay"]["rounds"].as_array_mut().unwrap() {
        round.as_array_mut().unwrap().reverse();
    }
    replay
}

/// Ada wins the first round of the sample, and so wins this 1-0.
fn short_match(number: u64, ended: &str) -> Value {
    let mut replay = room_match(number, ended);
    replay["replay"]["rounds"]
        .as_array_mut()
        .unwrap()
        .truncate(1);
    replay
}

#[test]
fn a_replays_date_is_the_end_of_its_match() {
    let home = Home::with_name("ada");
    home.import(&[league_match(0, NOON)]);
    let last = &home.archive.list().records[0];
    let end = last.header.started.0 + last.summary.totals.time;
    let noon = Timestamp::from_rfc3339(NOON).unwrap().0;
    assert!((noon - 3_000..=noon).contains(&end), "{end} and {noon}");
    assert_eq!(last.match_kind(), Some(MatchKind::League));
}

#[test]
fn a_date_may_be_written_as_javascript_prints_it_and_another_is_named() {
    let with_date = |date| import(&league_match(0, date).to_string());
    let start = |date| {
        with_date(date)
            .unwrap()
            .remove(0)
            .file
            .unwrap()
            .header
            .started
    };
    assert_eq!(
        start("Sat May 09 2026 21:00:00 GMT+0900 (Japan Standard Time)"),
        start(NOON)
    );
    assert_eq!(
        with_date("last week").err(),
        Some(ImportError::BadDate("last week".into()))
    );
}

#[test]
fn matches_that_were_played_back_to_back_stay_apart() {
    let replays = [room_match(0, NOON), short_match(1, "2026-05-09T12:00:08Z")];
    let expected = ["against bo: won 1-0", "against bo: drew 1-1"];
    let home = Home::with_name("ada");
    home.import(&replays);
    assert_eq!(home.matches().len(), 2);
    assert!(
        expected
            .iter()
            .all(|text| home.matches().contains(&text.to_string()))
    );

    let mut later = short_match(1, "2026-05-09T12:00:08Z");
    later["replay"]["rounds"][0] = room_match(1, NOON)["replay"]["rounds"][1].clone();
    let home = Home::with_name("ada");
    home.import_as_older_release(&replays[0]);
    home.import_as_older_release(&later);
    assert_eq!(home.matches(), ["against bo: lost 0-1", expected[1]]);
}

#[test]
fn a_match_that_both_players_saved_is_stored_once() {
    let home = Home::with_name("ada");
    let replay = room_match(0, NOON);
    let report = home.import(&[other_players_copy(replay.clone()), replay]);
    assert_eq!(report.summary(), "4 games imported, 4 already stored");
    assert_eq!(home.matches(), ["against bo: drew 1-1"]);
}

#[test]
fn the_official_score_counts_a_round_in_which_no_piece_was_placed() {
    let home = Home::with_name("bo");
    home.import(&[with_abandoned_round(room_match(0, NOON))]);
    assert_eq!(home.matches(), ["against ada: lost 1-2"]);
}

#[test]
fn a_renamed_account_keeps_its_history_under_either_name() {
    let later = renamed(league_match(1, "2026-06-01T12:00:00Z"), "ada", "ida");
    for name in ["ada", "ida"] {
        let home = Home::with_name(name);
        home.import(&[league_match(0, NOON), later.clone()]);
        assert_eq!(home.archive.list().own().count(), 4, "{name}");
        assert_eq!(home.archive.list().rivals(), ["bo"]);
    }
}

#[test]
fn older_copies_are_listed_once_and_a_second_import_completes_them_in_place() {
    let home = Home::with_name("ada");
    let replay = with_abandoned_round(league_match(0, NOON));
    home.import_as_older_release(&replay);
    home.import_as_older_release(&other_players_copy(replay.clone()));
    let files = home.file_names();
    assert_eq!((files.len(), home.archive.list().records.len()), (8, 4));
    assert_eq!(home.matches(), ["against bo: drew 1-1"]);

    assert!(
        home.import(&[replay])
            .summary()
            .starts_with("4 games updated")
    );
    assert_eq!(home.file_names(), files);
    assert_eq!(home.matches(), ["against bo: won 2-1"]);
    let records = home.archive.list().records;
    assert_eq!(records.len(), 4);
    assert!(
        records
            .iter()
            .all(|game| game.match_kind() == Some(MatchKind::League))
    );
}

#[test]
fn an_older_round_that_only_the_winner_has_still_counts() {
    let home = Home::with_name("bo");
    let mut replay = room_match(0, NOON);
    replay["replay"]["rounds"].as_array_mut().unwrap().reverse();
    replay["replay"]["rounds"][1][1]["active"] = false.into();
    home.import_as_older_release(&replay);
    assert_eq!(home.matches(), ["against ada: drew 1-1"]);
}

#[test]
fn a_jstris_replay_is_called_one() {
    for text in [
        r#"{"c":{"v":3.3,"seed":"a1"},"d":"AAAA"}"#,
        "N4IgxiBcoG5QzAOgCwBoQGc",
    ] {
        assert_eq!(import(text).err(), Some(ImportError::Jstris));
    }
}
