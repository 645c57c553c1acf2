//! The game in a terminal, and every way out of it.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use rustix::process::Signal;

use crate::support::*;

/// A game of O pieces with no gravity, so that what is on screen depends on the keys alone.
const NO_GRAVITY: [&str; 4] = ["play", "practice", "--queue", "OOOOOOOOOOOOOOO"];
/// The left column of an O piece where it appears.
const SPAWN_COLUMN: i64 = 4;

/// The left column of the active piece in the stored game.
fn active_column(home: &Home) -> i64 {
    home.last_state()["active"]["cells"][0][0].as_i64().unwrap()
}

/// A game whose terminal has answered its queries. Keys are read by crossterm from then on.
fn answered(home: &Home, arguments: &[&str]) -> Session {
    const KITTY_ANSWERS: &str = "\x1b[?15u\x1b[?62;22c";
    let mut game = home.play(arguments);
    game.expect("PRACTICE")
        .send(&[KITTY_ANSWERS, "p"].concat())
        .expect("PAUSED")
        .send(ENTER)
        .expect_gone("PAUSED");
    game
}

#[test]
fn a_game_runs_from_start_to_game_over_to_the_shell() {
    let home = Home::new();
    let mut game = home.play(&[]);
    game.expect("MARATHON")
        .expect("Esc quit")
        .send(&[LEFT, UP, RIGHT].concat())
        .drop_until("GAME OVER");
    assert_eq!(game.send(ESC).exit_status(), 0);
    assert!(game.is_restored());

    let shell = game.text();
    assert!(shell.starts_with("You played marathon for "), "{shell}");
    assert_eq!(shell.trim().lines().count(), 1, "{shell}");
}

#[test]
fn the_mouse_is_reported_only_on_the_analysis_board() {
    let reports_mouse = |game: &Session| {
        let output = game.raw_output();
        output.rfind("\x1b[?1000h") > output.rfind("\x1b[?1000l")
    };
    let home = Home::new();
    let mut game = answered(&home, &NO_GRAVITY);
    assert!(!reports_mouse(&game));
    game.send("l").expect("ANALYSIS");
    assert!(reports_mouse(&game));
    game.send("\x1b[<0;13;22M\x1b[<32;31;22M\x1b[<0;31;22m")
        .expect("1 full row");
    game.send("?").expect("KEYS");
    assert!(!reports_mouse(&game));
    game.send("?").expect("1 full row");
    assert!(reports_mouse(&game));
    game.quit();
    assert!(!reports_mouse(&game));
}

#[test]
fn every_way_out_restores_the_terminal_and_keeps_the_game() {
    const KITTY_CTRL_C_ON_A_RUSSIAN_LAYOUT: &str = "\x1b[1089::99;5u";
    let ways_out: [fn(&mut Session) -> &mut Session; 6] = [
        |game| game.send("q"),
        |game| game.send(CTRL_C),
        |game| game.send(KITTY_CTRL_C_ON_A_RUSSIAN_LAYOUT),
        |game| game.signal(Signal::TERM),
        |game| game.signal(Signal::HUP),
        |game| game.signal(Signal::INT),
    ];
    for way_out in ways_out {
        let home = Home::new();
        let mut game = home.play(&NO_GRAVITY);
        game.expect("PRACTICE")
            .send(&[" ", LEFT, "p"].concat())
            .expect("PAUSED");
        way_out(&mut game).exit_status();
        assert!(game.is_restored());
        assert_eq!(active_column(&home), SPAWN_COLUMN - 1);
    }
}

#[test]
fn a_closed_window_ends_the_program_even_if_no_signal_reaches_it() {
    let with_signal = "exec $0 play practice";
    // A shell that ignores the hang-up stays the session leader, and passes no signal on.
    let without_signal = "trap '' HUP; $0 play practice; exit 0";
    for script in [with_signal, without_signal] {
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
    let mut game = home.play(&NO_GRAVITY);
    game.expect("PRACTICE")
        .send(" p")
        .expect("PAUSED")
        .stop_reading("m");
    // Each resize redraws the whole screen, until the terminal's buffer is full. The pause only
    // keeps resizes from sharing a frame.
    for round in 0..100 {
        game.resize(200 + round % 2, 70).send("m");
        sleep(Duration::from_millis(3));
    }
    game.signal(Signal::TERM).exit_status();
    assert_eq!(home.records()[0]["pieces"], 1);
}

#[test]
fn ctrl_z_restores_the_terminal_and_fg_finds_the_game_paused() {
    let home = Home::new();
    let mut game = home.shell("set -m; $0; echo stopped; read line; fg");
    game.expect("MARATHON").send(CTRL_Z).expect("stopped");
    assert!(game.is_restored());
    game.send("\n").expect("PAUSED").quit();
}

#[test]
fn the_layout_follows_the_window_down_to_one_cell() {
    let home = Home::new();
    let mut game = home.play_in_window(&[], WindowSize::new(0, 0));
    game.expect("MARATHON")
        .resize(1, 1)
        .resize(29, 12)
        .expect("Enlarge to 30x13")
        .resize(30, 13)
        .expect("PAUSED");
    assert!(!game.text().contains("MARATHON"));
    game.resize(80, 24).expect("MARATHON").quit();
}

/// Neither key has auto-repeat, so the time between a press and its release does not matter.
#[test]
fn a_key_acts_on_its_press_alone_and_losing_focus_pauses() {
    const SPACE_PRESS_REPEAT_RELEASE: &str = "\x1b[32;1:1u\x1b[32;1:2u\x1b[32;1:3u";
    const UP_PRESS_RELEASE: &str = "\x1b[1;1:1A\x1b[1;1:3A";
    // Rows and columns count from 1, and crossterm subtracts 1 from each.
    const CURSOR_REPORT_OF_ZEROS: &str = "\x1b[0;0R";

    let home = Home::new();
    answered(&home, &["play", "practice", "--queue", "OT"])
        .send(SPACE_PRESS_REPEAT_RELEASE)
        .send(UP_PRESS_RELEASE)
        .send(CURSOR_REPORT_OF_ZEROS)
        .send(FOCUS_LOST)
        .expect("PAUSED")
        .quit();
    assert_eq!(home.records()[0]["pieces"], 1);
    assert_eq!(home.last_state()["active"]["orientation"], "east");
}

/// On a busy machine the letters may be read after the wait for them has ended. The Esc then
/// rightly quits, and the test starts again. The length of the wait is tested on a scripted clock.
#[test]
fn an_arrow_that_arrives_as_esc_and_two_letters_is_an_arrow() {
    // crossterm reads two Esc bytes as the Esc key, which leaves "[D" as two letters.
    const SPLIT_LEFT: &str = "\x1b\x1b[D";

    let column = eventually("the letters to be joined to the Esc", || {
        let home = Home::new();
        let mut game = home.play(&NO_GRAVITY);
        game.expect("PRACTICE")
            .send(&[" ", SPLIT_LEFT, "p"].concat());
        let is_paused = |game: &Session| game.text().contains("PAUSED");
        eventually("a pause or an exit", || {
            (is_paused(&game) || game.has_exited()).then_some(())
        });
        if !is_paused(&game) {
            return None;
        }
        game.quit();
        Some(active_column(&home))
    });
    assert_eq!(column, SPAWN_COLUMN - 1);
}

#[test]
fn a_paste_of_a_hundred_thousand_keys_is_taken_in_far_fewer_frames() {
    let home = Home::new();
    let mut game = home.play(&["play", "practice", "--queue", "T"]);
    game.expect("PRACTICE")
        .send(&"x".repeat(100_000))
        .send("p")
        .expect("PAUSED");
    assert!(game.raw_output().matches(BEGIN_FRAME).count() < 25_000);
}

#[test]
fn the_environment_decides_colours_and_glyphs() {
    let output_with = |variables: &str| {
        let home = Home::new();
        home.shell(&format!("{variables} exec $0"))
            .expect("Esc quit")
            .raw_output()
    };
    // 38 sets the foreground and 48 the background. Then 2 means RGB, and 5 one of 256 colours.
    let true_colour = output_with("");
    assert!(true_colour.contains(";2;"));

    let indexed = output_with("COLORTERM=");
    assert!(indexed.contains("8;5;"));
    assert!(!indexed.contains("8;2;"));

    let gnu_screen = output_with("STY=1.pts-0 TERM=screen");
    assert!(gnu_screen.contains("8;5;"));
    assert!(!gnu_screen.contains("8;2;"));

    let basic = output_with("COLORTERM= TERM=xterm");
    assert!(!basic.contains("38;"));

    let no_colour = output_with("NO_COLOR=1");
    assert!(!no_colour.contains("38;"));
    assert!(no_colour.contains('█'));

    assert!(output_with("LANG=C").is_ascii());
}

#[test]
fn the_menu_changes_a_setting_in_a_file_from_notepad_and_keeps_the_rest() {
    let home = Home::new();
    let text = "\u{feff}# My own\r\n\
                [display]\r\ntheme = \"standard\" # for now\r\n\
                [keys]\r\npause = \"O\"\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let path = home.write(&home.settings_path(), utf16);
    home.play(&[])
        .expect("O pause")
        .send("m")
        .select("Options")
        .send(ENTER)
        .expect("OPTIONS")
        .select("Settings")
        .send(ENTER)
        .expect("SETTINGS")
        .select("theme")
        .send(RIGHT)
        .send("?")
        .expect("O pause or resume")
        .quit();
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        text.replace("standard", "pastel").replace('\u{feff}', "")
    );
}

#[test]
fn the_doctor_shows_what_a_key_sends_and_leaves_a_report() {
    const SHIFT_LEFT_RELEASE: &str = "\x1b[1;2:3D";
    let home = Home::new();
    let report = home
        .play(&["doctor"])
        .expect("DOCTOR")
        .send(SHIFT_LEFT_RELEASE)
        .expect("shift+left released")
        .quit();
    assert!(report.contains("releases  reported"), "{report}");
    assert!(report.contains("config.toml"), "{report}");
}

#[test]
fn a_cut_off_escape_sequence_does_not_swallow_ctrl_c() {
    for cut_off in ["\x1b[1", "\x1b[200~half a paste"] {
        let home = Home::new();
        let mut game = home.play(&NO_GRAVITY);
        game.expect("PRACTICE")
            .send(" p")
            .expect("PAUSED")
            .send(cut_off);
        eventually("Ctrl-C to end the game", || {
            sleep(Duration::from_millis(20));
            game.send(CTRL_C).has_exited().then_some(())
        });
        game.exit_status();
        assert!(game.is_restored());
        assert_eq!(home.records()[0]["pieces"], 1);
    }
}

#[test]
fn the_terminals_answer_a_paste_and_modifiers_come_through_crossterm() {
    const TAP_OF_SHIFT: &str = "\x1b[57441;2u\x1b[57441;1:3u";
    const ALT_SPACE: &str = "\x1b[32;3u\x1b[32;3:3u";
    const GERMAN_QUESTION_MARK: &str = "\x1b[223:63;2u\x1b[223;1:3u";

    let home = Home::new();
    home.write(&home.settings_path(), "keys.preset = 'guideline'");
    answered(&home, &["play", "practice", "--queue", "TO"])
        .send("\x1b[200~a quick note\x1b[201~")
        .expect("Pasted text is ignored")
        .send(&[ALT_SPACE, TAP_OF_SHIFT, DROP, GERMAN_QUESTION_MARK].concat())
        .expect("KEYS")
        .quit();
    assert_eq!(home.last_state()["board"][0], "....OO....");
    assert_eq!(home.records()[0]["pieces"], 1);
}
