//! The commands that need no terminal.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn simulate_prints_the_state_from_events_given_or_piped() {
    let home = Home::new();
    let cells = [[3, 19], [4, 19], [5, 19], [6, 19]];
    let expected = json!({
        "status": "playing", "board": ["....T....."],
        "active": {"type": "I", "orientation": "north", "cells": cells},
        "hold": null, "next": ["O", "S", "Z", "J", "L"], "score": 138, "lines": 1, "level": 1,
    });
    let arguments = words("simulate --board GGG...GGGG --queue TIOSZJL --events drop");
    assert_eq!(home.json(&arguments), expected);

    home.write("board.txt", "\u{feff}\r\n| x x x . . . # # # # |\r\n");
    let arguments = words("simulate --board board.txt --queue tioszjl");
    let piped = home.run_with_input(&arguments, "pause left\npause DROP\n");
    let state: Value = serde_json::from_str(&piped.stdout).unwrap();
    assert_eq!(state, expected);
}

#[test]
fn flags_make_a_custom_game() {
    let mut arguments = words("simulate --queue IO --board GGG....GGG");
    arguments.extend(words("--lines 1 --previews 1 --no-hold --level 3"));
    arguments.extend(["--events", "hold drop"]);
    let state = Home::new().json(&arguments);
    assert_eq!(state["status"], "won");
    assert_eq!(state["next"], json!(["O"]));
    assert_eq!(state["hold"], Value::Null);
    // The hard drop, and at level 3 a single that is a perfect clear.
    assert_eq!(state["score"], 38 + 3 * 900);
}

#[test]
fn a_usage_error_names_the_value_and_what_would_be_right() {
    let cases = [
        ("--level 0", "'0'", "from 1 to 99"),
        ("--seed x", "'x'", "whole number"),
        ("play sprnt", "'sprnt'", "'sprint'"),
        ("play classic --level 5", "--level", "no levels"),
        ("simulate --queue TQ", "'Q'", "I O T S Z J L"),
        ("simulate --board GGG", "row 1 has 3 cells", "needs 10"),
        (
            "simulate --board missing.txt",
            "missing.txt",
            "no such file",
        ),
        (
            "simulate --board /dev/null",
            "/dev/null",
            "nothing could be read",
        ),
        ("simulate --events lfet", "\"lfet\"", "\"left\""),
        ("simulate --kicks \x1b[2J", "[2J", "sideways"),
        ("tumble --size 11", "'11'", "from 4 to 10"),
        ("tumble --board a1/1", "row 2", "must be 2 wide"),
        ("versus --bot 11", "'11'", "from 1 to 10"),
        ("fumen decode v110@7eEfYk", "version 110", "v115"),
        ("solve --any 4 --lines 9", "'9'", "from 1 to 8"),
    ];
    for (line, wrong_value, advice) in cases {
        let output = Home::new().run(&words(line));
        let stderr = &output.stderr;
        assert_eq!(output.status, 2, "{line}: {stderr}");
        assert_eq!(output.stdout, "", "{line}");
        assert!(stderr.contains(wrong_value), "{line}: {stderr}");
        assert!(stderr.contains(advice), "{line}: {stderr}");
        assert!(!stderr.contains(ESC), "{line:?}: {stderr:?}");
    }
}

#[test]
fn other_failures_exit_with_one() {
    let cases = [
        ("play", "needs a terminal"),
        ("replay last", "haven't played one"),
        ("replay nothing", "nothing: No such file"),
        ("replay /dev/zero", "too large"),
        ("tumble --board 00/a2 --solve", "no solution"),
    ];
    for (line, cause) in cases {
        let output = Home::new().run(&words(line));
        let stderr = &output.stderr;
        assert_eq!(output.status, 1, "{line}: {stderr}");
        assert!(stderr.contains(cause), "{line}: {stderr}");
    }
}

#[test]
fn a_board_may_be_piped_but_a_pipe_with_no_writer_is_refused() {
    let home = Home::new();
    let arguments = words("simulate --board /dev/stdin --events left");
    let output = home.run_with_input(&arguments, "|GGG\u{a0}\u{a0}\u{a0}GGGG|\nGGG…GGGG\n");
    let state: Value = serde_json::from_str(&output.stdout).unwrap();
    assert_eq!(state["board"], json!(["GGG...GGGG", "GGG...GGGG"]));

    let made = Command::new("mkfifo").arg(home.path("pipe")).status();
    assert!(made.unwrap().success());
    let output = home.run(&words("simulate --board pipe"));
    assert_eq!(output.status, 2);
    assert!(
        output.stderr.contains("nothing could be read"),
        "{}",
        output.stderr
    );
}

/// A fumen whose pages all have the longest comment there can be.
fn long_fumen(pages: usize) -> String {
    let comment = "AAAAA".repeat(1024);
    format!("v115@vhAAAP//{comment}{}", "vhAAAA".repeat(pages - 1))
}

#[cfg(target_os = "linux")]
#[test]
fn a_fumen_whose_pages_would_not_fit_in_memory_is_decoded() {
    // 40 MB of JSON, with 20 MB to work in.
    let script = r#"ulimit -d 20000 && "$0" fumen decode "$1" >/dev/null"#;
    let mut command = Command::new("/bin/sh");
    command.args(["-c", script, BINARY, &long_fumen(10_000)]);
    let status = with_timeout("the pages", move || command.status().unwrap());
    assert!(status.success());
}

#[test]
fn a_fumen_with_a_bad_late_page_prints_nothing() {
    let output = Home::new().run(&["fumen", "decode", &(long_fumen(100) + "vh")]);
    assert_eq!(output.status, 2);
    assert_eq!(output.stdout, "");
    assert!(output.stderr.contains("cut short"), "{}", output.stderr);
}

#[test]
fn solve_refuses_a_large_search_and_answers_a_usual_one() {
    let home = Home::new();
    let output = home.run(&words("solve --queue LJLJTTSZSZSZSZSZSZSZ --lines 8"));
    assert_eq!(output.status, 1);
    assert!(
        output.stderr.contains("after 500000 boards"),
        "{}",
        output.stderr
    );

    // One L cannot leave as many blocks in the even columns as in the odd ones.
    let unbalanced = words("solve --queue SZSZSZSZSZSZSZSZSZSL --lines 8 --json");
    assert_eq!(home.json(&unbalanced), json!({"solved": false}));

    let board = "XXXX______/XXXX______/XXXX______/XXXX______";
    assert_eq!(
        home.json(&["solve", "--board", board, "--any", "7", "--json"]),
        json!({"solved": 5040, "orders": 5040})
    );
}

#[test]
fn tumble_plays_in_plain_text() {
    let arguments = words("tumble --plain --board a00/120/134");
    let output = Home::new().run_with_input(&arguments, "r\nup\nexit\nr\n");
    assert_eq!(output.stdout, "a00\n120\n134\n100\n310\n42a\n");
    assert!(output.stderr.contains("Type l"));
}

#[test]
fn the_solution_that_tumble_prints_solves_the_puzzle() {
    let home = Home::new();
    let solution = home.run(&words("tumble --seed 5 --size 5 --solve")).stdout;
    let turns = solution.trim().chars();
    let input: String = turns.flat_map(|turn| [turn, '\n']).collect();
    let output = home.run_with_input(&words("tumble --seed 5 --size 5 --plain"), &input);
    assert!(output.stderr.contains("Solved"));
    let last_board = output.stdout.lines().rev().take(5);
    for row in last_board {
        assert!(!row.contains(['1', '2', '3', '4']), "{row}");
    }
}

#[test]
fn solve_draws_a_clear_whose_fumen_is_a_board_too() {
    let home = Home::new();
    let board = "XXXXX____X/XXXXXX___X/XXXXXXX__X/XXXXXX___X";
    let solve = |queue| {
        let output = home.run(&["solve", "--board", board, "--queue", queue]);
        output.stdout
    };
    let drawn = solve("TIOS");
    let heading = "A perfect clear of 4 lines in 3 pieces";
    assert!(drawn.starts_with(heading), "{drawn}");
    assert!(drawn.contains("\n3. "), "{drawn}");

    let fumen = drawn.lines().last().unwrap();
    let decoded = home.json(&["fumen", "decode", fumen]);
    assert_eq!(decoded["pages"].as_array().unwrap().len(), 3);
    assert_eq!(
        home.json(&["solve", "--board", fumen, "--any", "4", "--json"]),
        json!({"solved": 514, "orders": 840})
    );
    assert!(solve("OOOO").contains("no perfect clear"));
}

#[test]
fn an_empty_list_of_records_names_the_mode_that_was_asked_for() {
    let output = Home::new().run(&["records", "sprint"]);
    assert_eq!(output.stdout, "You have no sprint games yet.\n");
}

#[test]
fn perft_prints_its_count() {
    assert_eq!(Home::new().run(&["perft", "IOL"]).stdout, "5266\n");
}

#[test]
fn help_completions_and_the_man_page_list_every_command() {
    let home = Home::new();
    let names = words(
        "analyse play simulate doctor config resume records replay fumen tumble perft solve bot watch \
         review drill versus host join duel stats import completions seed",
    );
    for command in ["--help", "completions bash", "man"] {
        let text = home.run(&words(command)).stdout;
        for name in &names {
            assert!(text.contains(name), "{command} lacks {name}");
        }
    }
    assert_eq!(
        home.run(&["--version"]).stdout,
        concat!("tetroid ", env!("CARGO_PKG_VERSION"), "\n")
    );
}
