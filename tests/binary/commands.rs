//! The commands that need no terminal.

use serde_json::json;

use crate::support::*;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn simulate_prints_the_state_from_events_given_or_piped() {
    let home = Home::new();
    let wanted = json!({
        "status": "playing", "board": ["....T....."],
        "active": {"type": "I", "orientation": "north", "cells": [[3, 19], [4, 19], [5, 19], [6, 19]]},
        "hold": null, "next": ["O", "S", "Z", "J", "L"], "score": 138, "lines": 1, "level": 1,
    });
    assert_eq!(
        home.json(&words(
            "simulate --board GGG...GGGG --queue TIOSZJL --events drop"
        )),
        wanted
    );
    home.write("board.txt", "\u{feff}\r\n| x x x . . . # # # # |\r\n");
    let piped = home.run(
        &words("simulate --board board.txt --queue tioszjl"),
        "pause left\npause DROP\n",
    );
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&piped.out).unwrap(),
        wanted
    );
}

#[test]
fn flags_make_a_custom_game() {
    let state = Home::new().json(&[
        "simulate",
        "--queue",
        "IO",
        "--board",
        "GGG....GGG",
        "--lines",
        "1",
        "--previews",
        "1",
        "--no-hold",
        "--level",
        "3",
        "--events",
        "hold drop",
    ]);
    assert_eq!(
        (
            &state["status"],
            &state["next"],
            &state["hold"],
            &state["score"]
        ),
        (
            &json!("won"),
            &json!(["O"]),
            &json!(null),
            &json!(38 + 3 * 900)
        )
    );
}

#[test]
fn a_wrong_call_names_the_value_and_what_would_be_right() {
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
    for (line, value, right) in cases {
        let ran = Home::new().run(&words(line), "");
        assert!(
            ran.status == 2
                && ran.out.is_empty()
                && ran.err.contains(value)
                && ran.err.contains(right),
            "{line}: {}",
            ran.err
        );
        assert!(!ran.err.contains('\x1b'));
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
        let ran = Home::new().run(&words(line), "");
        assert!(
            ran.status == 1 && ran.err.contains(cause),
            "{line}: {}",
            ran.err
        );
    }
}

#[test]
fn config_prints_a_file_that_reads_back_and_a_wrong_one_is_named_and_left() {
    let home = Home::new();
    let (path, printed) = (
        home.place("settings"),
        home.run(&["config"], "")
            .out
            .replace("das = 150", "das = 99"),
    );
    home.write(&path, &printed);
    assert_eq!(home.run(&["config"], "").out, printed);

    home.write(&path, "[display]\ntheme = 'neno'\n");
    let ran = home.run(&["config"], "");
    assert!(
        ran.status == 1
            && ran.err.contains(&format!("{path}: line 2"))
            && ran.err.contains("\"neon\"?"),
        "{}",
        ran.err
    );
    assert_eq!(
        std::fs::read_to_string(path).unwrap(),
        "[display]\ntheme = 'neno'\n"
    );
}

#[test]
fn tumble_plays_in_plain_text_and_its_solution_solves_it() {
    let home = Home::new();
    let ran = home.run(
        &words("tumble --plain --board a00/120/134"),
        "r\nup\nexit\nr\n",
    );
    assert_eq!(
        (&ran.out[..], ran.err.contains("Type l")),
        ("a00\n120\n134\n100\n310\n42a\n", true)
    );

    let turns: String = home
        .run(&words("tumble --seed 5 --size 5 --solve"), "")
        .out
        .trim()
        .chars()
        .map(|turn| format!("{turn}\n"))
        .collect();
    let ran = home.run(&words("tumble --seed 5 --size 5 --plain"), &turns);
    assert!(
        ran.err.contains("Solved")
            && ran
                .out
                .lines()
                .rev()
                .take(5)
                .all(|row| !row.contains(['1', '2', '3', '4']))
    );
}

#[test]
fn solve_draws_a_clear_whose_fumen_is_a_board_too() {
    let (home, board) = (Home::new(), "XXXXX____X/XXXXXX___X/XXXXXXX__X/XXXXXX___X");
    let drawn = home
        .run(&["solve", "--board", board, "--queue", "TIOS"], "")
        .out;
    assert!(
        drawn.starts_with("A perfect clear of 4 lines in 3 pieces") && drawn.contains("\n3. "),
        "{drawn}"
    );
    let fumen = drawn.lines().last().unwrap();
    assert_eq!(
        home.json(&["fumen", "decode", fumen])["pages"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    assert_eq!(
        home.json(&["solve", "--board", fumen, "--any", "4", "--json"]),
        json!({"solved": 514, "orders": 840})
    );
    assert!(
        home.run(&["solve", "--board", board, "--queue", "OOOO"], "")
            .out
            .contains("no perfect clear")
    );
    assert_eq!(home.run(&words("perft IOL"), "").out, "5266\n");
}

#[test]
fn help_completions_and_the_man_page_know_every_command() {
    let home = Home::new();
    let [help, bash, man] = [&["--help"][..], &["completions", "bash"], &["man"]]
        .map(|arguments| home.run(arguments, "").out);
    for word in words(
        "play simulate doctor config resume records replay fumen tumble perft solve bot watch review drill versus host join duel seed",
    ) {
        assert!(
            help.contains(word) && bash.contains(word) && man.contains(word),
            "{word}"
        );
    }
    assert_eq!(
        home.run(&["--version"], "").out,
        concat!("tetroid ", env!("CARGO_PKG_VERSION"), "\n")
    );
}
