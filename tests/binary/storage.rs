//! Stored games survive crashes, full disks, damaged files and a second copy of the program.

use std::fs;

use rustix::process::Signal;

use crate::support::*;

/// The notice of a game that can't read the earlier ones. It comes from another thread, and is left
/// out if another notice is on show by then.
const UNREADABLE_FOLDER: &str = "Cannot read the games";

/// A paused game in which three pieces have been placed.
fn game_of_three_pieces(home: &Home) -> Session {
    let mut game = home.play(&["play", "practice"]);
    game.expect("PRACTICE")
        .send(&[LEFT, LEFT, LEFT, "  ", RIGHT, RIGHT, RIGHT, " p"].concat())
        .expect("PAUSED");
    game
}

/// The number of pieces in each stored game, newest first.
fn piece_counts(home: &Home) -> Vec<u64> {
    home.records()
        .iter()
        .map(|record| record["pieces"].as_u64().unwrap())
        .collect()
}

fn newest_file(home: &Home) -> String {
    home.records()[0]["file"].as_str().unwrap().to_owned()
}

/// What the program says about the files that it cannot list.
fn warnings(home: &Home) -> String {
    home.run(&["records"]).stderr
}

#[test]
fn a_game_resumes_after_a_kill_and_after_a_torn_write() {
    let home = Home::new();
    game_of_three_pieces(&home)
        .signal(Signal::KILL)
        .exit_status();
    assert_eq!(piece_counts(&home), [3]);

    let file = newest_file(&home);
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() - 2]).unwrap();
    assert_eq!(piece_counts(&home), [2]);

    home.play(&["resume"])
        .expect("PAUSED")
        .send("p  p")
        .expect("PAUSED")
        .quit();
    assert_eq!(piece_counts(&home), [4]);
    assert_eq!(warnings(&home), "");
}

#[test]
fn two_copies_keep_both_games_and_cannot_resume_the_same_one() {
    let home = Home::new();
    let mut first = game_of_three_pieces(&home);
    let mut second = game_of_three_pieces(&home);
    first.quit();
    let mut resumed = home.play(&["resume"]);
    resumed.expect("PAUSED");

    let mut refused = home.play(&["resume"]);
    assert_eq!(refused.expect("already being played").exit_status(), 1);

    resumed.send("p ").quit();
    second.quit();
    assert_eq!(piece_counts(&home), [3, 4]);
}

#[test]
fn a_full_or_unwritable_disk_gives_a_notice_and_play_goes_on() {
    for (prelude, ready) in [
        ("ulimit -f 0", "PRACTICE"),
        ("export HOME=/dev/null", UNREADABLE_FOLDER),
    ] {
        let home = Home::new();
        home.shell(&format!("{prelude}; exec $0 play practice"))
            .expect(ready)
            .send(" ")
            .expect("This game cannot be saved")
            .drop_until("GAME OVER")
            .quit();
        assert!(home.records().is_empty());
        assert_eq!(warnings(&home), "");
    }
}

#[test]
fn a_disk_that_fills_keeps_the_game_up_to_there() {
    let home = Home::new();
    let mut game = home.shell("ulimit -f 1; exec $0 play practice");
    // The third piece has more rotations than fit in the file.
    game.expect("PRACTICE")
        .send("  ")
        .send(&"x".repeat(3_000))
        .send(" ")
        .expect("cannot be saved");
    let exit_text = game.quit();
    assert!(exit_text.contains("could not be saved"));
    assert!(!exit_text.contains("carry on"));
    assert_eq!(piece_counts(&home), [2]);
}

#[test]
fn a_kill_on_a_full_disk_leaves_no_file() {
    let home = Home::new();
    let mut game = home.shell("ulimit -f 0; exec $0 play practice");
    game.expect("PRACTICE").send(" ").expect("cannot be saved");
    game.signal(Signal::KILL).exit_status();
    assert_eq!(warnings(&home), "");
}

#[test]
fn a_finished_game_is_saved_without_a_key_once_the_disk_takes_it() {
    let home = Home::new();
    let in_its_place = home.write(&home.games_folder(), "");
    // One drop ends this game, so no spare one can start another.
    let tower = ["....GG...."; 19].join("/");
    let mut game = home.play(&["play", "practice", "--queue", "OO", "--board", &tower]);
    game.expect(UNREADABLE_FOLDER).send(" ").expect("GAME OVER");
    fs::remove_file(in_its_place).unwrap();
    game.expect("Saving works again");
    assert_eq!(home.records()[0]["finished"], true);
    assert!(!game.quit().contains("saved"));
}

#[test]
fn a_games_folder_that_cannot_be_read_is_an_error() {
    let home = Home::new();
    let folder = home.write(&home.games_folder(), "");
    for command in ["records", "records --json", "replay last --json"] {
        let output = home.run(&words(command));
        assert_eq!((output.status, output.stdout.as_str()), (1, ""));
        assert!(output.stderr.contains(&folder), "{}", output.stderr);
    }
    let mut resumed = home.play(&["resume"]);
    assert_eq!(resumed.expect("cannot read the games").exit_status(), 1);
}

#[test]
fn a_pipe_is_skipped_in_the_data_folder_and_read_if_it_is_named_and_has_a_writer() {
    let home = Home::new();
    game_of_three_pieces(&home).quit();
    let game = newest_file(&home);
    home.json(&["review", "last", "--json"]);
    let notes = game.replace("/games/", "/notes/");
    let notes = format!("{}.json", notes.strip_suffix(".tetroid").unwrap());
    let pipe = format!("{}/pipe.tetroid", home.games_folder());
    let link = format!("{}/link.tetroid", home.games_folder());
    let script = format!("rm '{notes}'; mkfifo '{notes}' '{pipe}'; ln -s '{pipe}' '{link}'");
    assert_eq!(home.shell(&script).exit_status(), 0);

    let warnings = warnings(&home);
    for path in [&pipe, &link, &notes] {
        let warning = format!("{path}: it is not a regular file");
        assert!(warnings.contains(&warning), "{warnings}");
    }
    home.play(&["resume"]).expect("PAUSED").quit();

    let unwritten = home.run(&["replay", &pipe, "--json"]);
    assert_eq!(unwritten.status, 1);
    assert!(unwritten.stderr.contains("nothing is writing"));
    let script = format!("cat '{game}' | $0 replay /dev/stdin --json");
    assert_eq!(home.shell(&script).exit_status(), 0);
}

#[test]
fn a_damaged_or_newer_file_is_named_skipped_and_left() {
    let home = Home::new();
    game_of_three_pieces(&home).quit();
    let intact = fs::read(newest_file(&home)).unwrap();
    let folder = home.games_folder();
    let byte_near_the_end = intact.len() - 45;
    let version_byte = 8;
    for (name, offset, cause) in [
        ("damaged", byte_near_the_end, "is damaged"),
        ("newer", version_byte, "newer version"),
    ] {
        let mut bytes = intact.clone();
        bytes[offset] ^= 0x40;
        let path = home.write(&format!("{folder}/{name}.tetroid"), &bytes);

        let warnings = warnings(&home);
        let names_it = |line: &str| line.contains(&path) && line.contains(cause);
        assert!(warnings.lines().any(names_it), "{warnings}");
        assert_eq!(home.run(&["replay", &path, "--json"]).status, 1);

        home.play(&["resume"]).expect("PAUSED").quit();
        assert_eq!(piece_counts(&home), [3]);
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_stored_game_is_a_fumen_a_replay_and_a_review() {
    let home = Home::new();
    game_of_three_pieces(&home).quit();

    let fumen = home.run(&["fumen", "encode", "last"]).stdout;
    let decoded = home.json(&["fumen", "decode", fumen.trim()]);
    assert_eq!(decoded["pages"].as_array().unwrap().len(), 3);

    let review = home.json(&["review", "last", "--json"]);
    assert_eq!(review["moves"][2]["piece"], 3);
    assert_eq!(review["accuracy"], home.records()[0]["accuracy"]);
    assert_eq!(review, home.json(&["review", "last", "--json"]));

    // The fumen of the last board is left in the shell, where it wraps.
    let last_board = home
        .play(&["replay", "last"])
        .expect("REPLAY")
        .send(&[END, "f"].concat())
        .expect("v115@")
        .quit()
        .replace('\n', "");
    let simulated = home.json(&["simulate", "--board", &last_board, "--events", ""]);
    assert_eq!(simulated["board"], home.last_state()["board"]);
}
