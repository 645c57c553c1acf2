//! A solo game: ticks, pauses, endings, hints and finesse.

use super::*;
use crate::game::Custom;
use crate::game::tests::stack;

/// So many O pieces, dropped where they spawn, top out.
const TOP_OUT: usize = 11;

#[test]
fn the_loop_wakes_only_for_ticks_and_never_in_a_pause() {
    assert_eq!(
        Frames::of_marathon("1300").times(),
        [0, 300, 600, 900, 1_200]
    );
    let frames = Frames::of_marathon("400 p 60000 p 250");
    assert_eq!(frames.times(), [0, 300, 400, 60_400, 60_600]);
    assert_eq!(frames.last().corner(), (4, 17));
}

#[test]
fn keys_do_nothing_in_a_pause_or_a_countdown() {
    let paused = Frames::of_marathon("p left up space c down 900 enter");
    assert_eq!(paused.last().state(), paused.first().state());

    let sprint = Frames::of_game(
        ScriptSetup::default(),
        setup(Mode::Sprint, "", "O"),
        "left 1799 left 1 right",
    );
    sprint.at(0).shows(" 3 ");
    sprint.at(1_200).shows("│   1   ");
    assert_eq!(sprint.last().corner(), (5, 19));
}

#[test]
fn whatever_takes_the_player_away_pauses_the_game() {
    let absences = [
        "@blur",
        "@suspend",
        "@continue",
        "@stall=3600000",
        "@sleep=3600000",
        "@size=29x24 @size=80x24",
        "? esc 50",
        "m m",
    ];
    for absence in absences {
        let frames = Frames::of_marathon(&format!("400 {absence} 5000 left"));
        assert_eq!(frames.last().status(), Status::Paused, "{absence}");
        assert_eq!(frames.last().corner(), (4, 18), "{absence}");
    }
}

#[test]
fn a_game_that_hears_no_key_pauses_before_it_is_lost() {
    let frames = Frames::of_marathon("600000");
    assert_eq!(frames.last().status(), Status::Paused);
    assert_eq!(frames.last().state().pieces(), 2);
}

#[test]
fn a_win_says_so() {
    let goals = [
        Custom {
            lines: Some(1),
            ..Custom::default()
        },
        Custom {
            seconds: Some(1),
            ..Custom::default()
        },
    ];
    for custom in goals {
        let setup = Setup {
            custom,
            ..setup(Mode::Marathon, "GGG....GGG", "I")
        };
        let frames = Frames::of_game(ScriptSetup::default(), setup, "1800 space 1000");
        frames.last().shows("YOU WIN").lacks("GAME OVER");
    }
}

#[test]
fn rewind_goes_out_of_a_game_over_and_back_to_the_start() {
    let drops = "space ".repeat(TOP_OUT);
    let rewinds = "u ".repeat(TOP_OUT + 1);
    let frames = Frames::of_marathon(&format!("{drops} 9 backspace 9 {rewinds}"));
    assert_eq!(frames.at(9).status(), Status::Playing);
    assert_eq!(frames.at(9).state().pieces(), 10);
    assert_eq!(frames.last().state(), frames.first().state());
}

#[test]
fn effects_have_frames_of_their_own_and_delay_no_key() {
    let frames = |rows, settings| {
        let setup = setup(Mode::Practice, &stack("GGGGG.GGGG", rows), "IO");
        let frames = Frames::of_game(with_settings(settings), setup, "up space left 900");
        assert_eq!(frames.at(0).corner(), (3, 19));
        frames.times().len()
    };
    assert_eq!([0, 1, 5].map(|rows| frames(rows, "")), [4, 5, 9]);
    assert_eq!(frames(5, "display.effects = false"), 1);
}

#[test]
fn a_hint_shows_the_place_and_the_keys_and_practice_keeps_them_on() {
    let hinted = |mode| {
        let setup = setup(mode, &stack(".GGGGGGGGG", 4), "OIOO");
        Frames::of_game(ScriptSetup::default(), setup, "h 1 space 1")
    };
    let marathon = hinted(Mode::Marathon);
    marathon
        .at(0)
        .shows("Perfect clear in 1: C to hold, ↑, long ←, Space")
        .shows("▏");
    marathon.last().lacks("▏");
    hinted(Mode::Practice).last().shows("▏");
}

#[test]
fn a_finesse_fault_shows_the_shorter_way() {
    let frames = Frames::of_game(
        ScriptSetup::default(),
        setup(Mode::Practice, "", "T"),
        "up up up space",
    );
    frames.last().shows("Finesse: Z (1 key, not 3)");
}
