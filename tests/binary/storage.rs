//! No game is lost.

use std::fs;

use rustix::process::Signal;

use crate::support::*;

/// Three pieces placed, and paused.
fn begun(home: &Home) -> Session {
    let mut game = home.play(&["play", "practice"]);
    game.expect("PRACTICE")
        .send(&[LEFT, LEFT, LEFT, "  ", RIGHT, RIGHT, RIGHT, " p"].concat())
        .expect("PAUSED");
    game
}

fn pieces(home: &Home) -> Vec<u64> {
    home.records()
        .iter()
        .map(|record| record["pieces"].as_u64().unwrap())
        .collect()
}

fn only_file(home: &Home) -> String {
    home.records()[0]["file"].as_str().unwrap().to_owned()
}

#[test]
fn a_game_goes_on_after_a_kill_and_after_a_torn_write() {
    let home = Home::new();
    begun(&home).signal(Signal::KILL).exit_status();
    assert_eq!(pieces(&home), [3]);

    let (file, bytes) = (only_file(&home), fs::read(only_file(&home)).unwrap());
    fs::write(&file, &bytes[..bytes.len() - 2]).unwrap();
    assert_eq!(pieces(&home), [2]);
    home.play(&["resume"])
        .expect("PAUSED")
        .send("p  p")
        .expect("PAUSED")
        .quit();
    assert_eq!(
        (pieces(&home), home.run(&["records"], "").err),
        (vec![4], String::new())
    );
}

#[test]
fn two_copies_keep_both_games_and_cannot_resume_the_same_one() {
    let home = Home::new();
    let (mut first, mut second) = (begun(&home), begun(&home));
    first.quit();
    let mut resumed = home.play(&["resume"]);
    resumed.expect("PAUSED");
    assert_eq!(
        home.play(&["resume"])
            .expect("already being played")
            .exit_status(),
        1
    );
    resumed.send("p ").quit();
    second.quit();
    assert_eq!(pieces(&home), [3, 4]);
}

#[test]
fn a_full_or_unwritable_disk_gives_a_notice_and_play_goes_on() {
    for trouble in ["ulimit -f 0", "export HOME=/dev/null"] {
        let home = Home::new();
        let mut game = home.shell(&format!("{trouble}; exec $0 play practice"));
        game.expect("PRACTICE")
            .send(" ")
            .expect("This game cannot be saved")
            .press_until(" ", "GAME OVER")
            .quit();
        assert_eq!(
            (home.records().len(), home.run(&["records"], "").err),
            (0, String::new())
        );
    }
}

#[test]
fn a_disk_that_fills_keeps_the_game_up_to_there() {
    let home = Home::new();
    let mut game = home.shell("ulimit -f 1; exec $0 play practice");
    game.expect("PRACTICE")
        .send("  ")
        .send(&"x".repeat(3_000))
        .send(" ")
        .expect("cannot be saved");
    assert!(game.quit().contains("could not be saved"));
    assert_eq!(pieces(&home), [2]);
}

#[test]
fn a_damaged_or_newer_file_is_named_skipped_and_left() {
    let home = Home::new();
    begun(&home).quit();
    let (sound, folder) = (fs::read(only_file(&home)).unwrap(), home.place("games"));
    for (name, at, cause) in [
        ("damaged", sound.len() - 45, "is damaged"),
        ("newer", 8, "newer version"),
    ] {
        let mut bytes = sound.clone();
        bytes[at] += 1;
        let path = home.write(&format!("{folder}/{name}.tetroid"), &bytes);
        assert!(
            home.run(&["records"], "")
                .err
                .lines()
                .any(|line| line.contains(&path) && line.contains(cause))
        );
        assert_eq!(home.run(&["replay", &path, "--json"], "").status, 1);
        home.play(&["resume"]).expect("PAUSED").quit();
        assert_eq!((pieces(&home), fs::read(path).unwrap()), (vec![3], bytes));
    }
}

#[test]
fn a_stored_game_is_a_fumen_a_replay_and_a_review() {
    let home = Home::new();
    begun(&home).quit();
    let fumen = home.run(&["fumen", "encode", "last"], "").out;
    let pages = home.json(&["fumen", "decode", fumen.trim()])["pages"]
        .as_array()
        .unwrap()
        .len();
    let review = home.json(&["review", "last", "--json"]);
    assert_eq!((pages, &review["moves"][2]["piece"]), (3, &3.into()));
    assert_eq!(
        (&review["accuracy"], &review),
        (
            &home.records()[0]["accuracy"],
            &home.json(&["review", "last", "--json"])
        )
    );

    let shell = home
        .play(&["replay", "last"])
        .expect("REPLAY")
        .send("\x1b[Ff")
        .expect("v115@")
        .quit()
        .replace('\n', "");
    let handed_over = home.json(&["simulate", "--board", &shell, "--events", ""]);
    assert_eq!(
        handed_over["board"],
        home.json(&["replay", "last", "--json"])["board"]
    );
}
