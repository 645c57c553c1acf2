//! The commands that need no terminal.

use std::fs;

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
        ("simulate --board /dev/null", "/dev/null", "no rows"),
        ("simulate --events lfet", "\"lfet\"", "\"left\""),
        ("simulate --kicks \x1b[2J", "[2J", "sideways"),
        ("tumble --size 11", "'11'", "from 4 to 10"),
        ("tumble --board a1/1", "row 2", "square"),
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
        ("replay last", "none is stored"),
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
fn config_prints_a_file_that_reads_back() {
    let home = Home::new();
    let defaults = home.run(&["config"]).stdout;
    let edited = defaults.replace("das = 150", "das = 99");
    home.write(&home.settings_path(), &edited);
    assert_eq!(home.run(&["config"]).stdout, edited);
}

#[test]
fn a_wrong_settings_file_is_named_and_left_unchanged() {
    let home = Home::new();
    let text = "[display]\ntheme = 'neno'\n";
    let path = home.write(&home.settings_path(), text);
    let output = home.run(&["config"]);
    let stderr = &output.stderr;
    assert_eq!(output.status, 1, "{stderr}");
    assert!(stderr.contains(&format!("{path}: line 2")), "{stderr}");
    assert!(stderr.contains("\"neon\"?"), "{stderr}");
    assert_eq!(fs::read_to_string(path).unwrap(), text);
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
fn perft_prints_its_count() {
    assert_eq!(Home::new().run(&["perft", "IOL"]).stdout, "5266\n");
}

#[test]
fn help_completions_and_the_man_page_list_every_command() {
    let home = Home::new();
    let names = words(
        "play simulate doctor config resume records replay fumen tumble perft solve bot watch \
         review drill versus host join duel seed",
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
