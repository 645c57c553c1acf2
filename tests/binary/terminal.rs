//! The game in a terminal, and every way out of it.

use std::path::Path;

use rustix::process::Signal;

use crate::support::*;

/// No gravity, so that what is on screen depends on the keys alone.
const STILL: [&str; 4] = ["play", "practice", "--queue", "OOOOOOOOOOOOOOO"];

fn active_column(home: &Home) -> i64 {
    home.json(&["replay", "last", "--json"])["active"]["cells"][0][0]
        .as_i64()
        .unwrap()
}

#[test]
fn a_game_runs_from_start_to_game_over_to_the_shell() {
    let home = Home::new();
    let mut game = home.play(&[]);
    game.expect("MARATHON")
        .expect("Esc quit")
        .send(&[LEFT, UP, RIGHT].concat())
        .press_until(" ", "GAME OVER");
    assert_eq!(game.send(ESC).exit_status(), 0);
    let shell = game.text();
    assert!(
        game.is_restored()
            && shell.starts_with("marathon: score ")
            && shell.trim().lines().count() == 1,
        "{shell}"
    );
}

#[test]
fn every_way_out_restores_the_terminal_and_keeps_the_game() {
    let ways: [fn(&mut Session) -> &mut Session; 6] = [
        |game| game.send("q"),
        |game| game.send("\x03"),
        |game| game.send("\x1b[1089::99;5u"),
        |game| game.signal(Signal::TERM),
        |game| game.signal(Signal::HUP),
        |game| game.signal(Signal::INT),
    ];
    for way_out in ways {
        let home = Home::new();
        let mut game = home.play(&STILL);
        game.expect("PRACTICE")
            .send(&[" ", LEFT, "p"].concat())
            .expect("PAUSED");
        way_out(&mut game).exit_status();
        assert!(game.is_restored());
        assert_eq!(active_column(&home), 3);
    }
}

#[test]
fn a_closed_window_ends_the_program_even_if_no_signal_reaches_it() {
    // A shell that ignores the hang-up stays the session's leader, and passes nothing on.
    for script in [
        "exec $0 play practice",
        "trap '' HUP; $0 play practice; exit 0",
    ] {
        let home = Home::new();
        home.shell(script)
            .expect("PRACTICE")
            .send(" p")
            .expect("PAUSED")
            .stop_reading("m")
            .hang_up()
            .exit_status();
        assert_eq!(home.records()[0]["pieces"], 1);
    }
}

#[test]
fn a_signal_ends_the_program_even_while_the_terminal_takes_no_output() {
    let home = Home::new();
    let mut game = home.play(&STILL);
    game.expect("PRACTICE")
        .send(" p")
        .expect("PAUSED")
        .stop_reading("m");
    // Whole screens, until the terminal's buffer is full.
    for round in 0..100 {
        game.resize(200 + round % 2, 70).send("m");
        std::thread::sleep(std::time::Duration::from_millis(3));
    }
    game.signal(Signal::TERM).exit_status();
    assert_eq!(home.records()[0]["pieces"], 1);
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_fg_finds_the_game_paused() {
    let home = Home::new();
    let mut game = home.shell("set -m; $0; echo stopped; read line; fg");
    game.expect("MARATHON").send("\x1a").expect("stopped");
    assert!(game.is_restored());
    game.send("\n").expect("PAUSED").quit();
}

#[test]
fn the_layout_follows_the_window_down_to_one_cell() {
    let home = Home::new();
    let mut game = home.spawn(Path::new(BINARY), &[], (0, 0));
    game.expect("MARATHON")
        .resize(1, 1)
        .resize(29, 12)
        .expect("Needs 30x13")
        .resize(30, 13)
        .expect("PAUSED");
    assert!(!game.text().contains("MARATHON"));
    game.resize(80, 24).expect("MARATHON").quit();
}

#[test]
fn a_key_acts_on_its_press_alone_and_losing_focus_pauses() {
    let home = Home::new();
    let mut game = home.play(&STILL);
    let kitty = "\x1b[32;1:1u\x1b[32;1:2u\x1b[32;1:3u\x1b[1;1:1D\x1b[1;1:3D";
    game.expect("PRACTICE")
        .send(kitty)
        .send("\x1b[0;0R\x1b[O")
        .expect("PAUSED")
        .quit();
    assert_eq!(
        (home.records()[0]["pieces"].as_u64(), active_column(&home)),
        (Some(1), 3)
    );
}

#[test]
fn an_arrow_that_arrives_as_esc_and_two_letters_is_an_arrow() {
    let home = Home::new();
    home.play(&STILL)
        .expect("PRACTICE")
        .send(" \x1b\x1b[Dp")
        .expect("PAUSED")
        .quit();
    assert_eq!(active_column(&home), 3);
}

#[test]
fn a_paste_of_a_hundred_thousand_keys_is_taken_in_far_fewer_frames() {
    let home = Home::new();
    let mut game = home.play(&["play", "practice", "--queue", "T"]);
    game.expect("PRACTICE")
        .send(&"x".repeat(100_000))
        .send("p")
        .expect("PAUSED");
    assert!(game.output().matches("\x1b[?2026h").count() < 25_000);
}

#[test]
fn the_environment_decides_colours_and_glyphs() {
    let output = |variables: &str| {
        let home = Home::new();
        home.shell(&format!("{variables} exec $0"))
            .expect("Esc quit")
            .output()
    };
    assert!(output("").contains(";2;"));
    assert!(output("COLORTERM=").contains("8;5;") && !output("COLORTERM=").contains("8;2;"));
    assert!(!output("COLORTERM= TERM=xterm").contains("38;"));
    assert!(!output("NO_COLOR=1").contains("38;") && output("NO_COLOR=1").contains('█'));
    assert!(output("LANG=C").is_ascii());
}

#[test]
fn the_menu_changes_a_setting_in_a_file_from_notepad_and_keeps_the_rest() {
    let home = Home::new();
    let utf16 = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect::<Vec<_>>()
    };
    let text = "\u{feff}# My own\r\n[display]\r\ntheme = \"standard\" # for now\r\n[keys]\r\npause = \"O\"\r\n";
    let path = home.write(&home.place("settings"), utf16(text));
    home.play(&[])
        .expect("O pause")
        .send(&["m", UP, UP, UP, "\r"].concat())
        .expect("SETTINGS")
        .send(RIGHT)
        .send("?")
        .expect("O pause, go on")
        .quit();
    assert_eq!(
        std::fs::read_to_string(path).unwrap(),
        text.replace("standard", "pastel").replace('\u{feff}', "")
    );
}

#[test]
fn the_doctor_shows_what_a_key_sends_and_leaves_a_report() {
    let home = Home::new();
    let report = home
        .play(&["doctor"])
        .expect("DOCTOR")
        .send("\x1b[1;2:3D")
        .expect("shift+left released")
        .quit();
    assert!(
        report.contains("releases  reported") && report.contains("config.toml"),
        "{report}"
    );
}
