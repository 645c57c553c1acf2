//! A solo game: ticks, pauses, endings, hints and finesse.

use super::*;
use crate::app::screens::Tumble;
use crate::game::Custom;
use crate::game::tests::stack;

/// The number of O pieces that top out if they are dropped where they spawn.
const TOP_OUT: usize = 11;

#[test]
fn the_loop_wakes_only_for_ticks_and_never_in_a_pause() {
    assert_eq!(Frames::marathon("1300").times(), [0, 300, 600, 900, 1_200]);
    let frames = Frames::marathon("400 p 60000 p 250");
    assert_eq!(frames.times(), [0, 300, 400, 60_400, 60_600]);
    assert_eq!(frames.last().corner(), (4, 17));
}

#[test]
fn keys_do_nothing_in_a_pause_or_a_countdown() {
    let paused = Frames::marathon("p left up space c down 900 enter");
    assert_eq!(paused.last().state(), paused.first().state());

    let sprint = Frames::game(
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
        let frames = Frames::marathon(&format!("400 {absence} 5000 left"));
        assert_eq!(frames.last().status(), Status::Paused, "{absence}");
        assert_eq!(frames.last().corner(), (4, 18), "{absence}");
    }
}

#[test]
fn a_game_that_hears_no_key_pauses_before_it_is_lost() {
    let frames = Frames::marathon("600000");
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
        let frames = Frames::game(ScriptSetup::default(), setup, "1800 space 1000");
        frames.last().shows("YOU WIN").lacks("GAME OVER");
    }
}

#[test]
fn running_out_of_time_with_lines_to_go_is_not_called_a_win() {
    let mut setup = Setup::new(Mode::Sprint, 1);
    setup.custom.seconds = Some(1);
    let frames = Frames::game(ScriptSetup::default(), setup, "1800 space 1000");
    frames.last().shows("TIME IS UP").lacks("YOU WIN");
}

#[test]
fn rewind_goes_out_of_a_game_over_and_back_to_the_start() {
    let drops = "space ".repeat(TOP_OUT);
    let rewinds = "u ".repeat(TOP_OUT + 1);
    let frames = Frames::marathon(&format!("{drops} 9 backspace 9 {rewinds}"));
    assert_eq!(frames.at(9).status(), Status::Playing);
    assert_eq!(frames.at(9).state().pieces(), 10);
    assert_eq!(frames.last().state(), frames.first().state());
}

#[test]
fn a_hint_shows_the_place_and_the_keys_and_practice_keeps_them_on() {
    let hinted = |mode| {
        let setup = setup(mode, &stack(".GGGGGGGGG", 4), "OIOO");
        Frames::game(ScriptSetup::default(), setup, "h 1 space 1")
    };
    let marathon = hinted(Mode::Marathon);
    marathon
        .at(0)
        .shows("Perfect clear in 1 piece: C to hold, ↑, long ←, Space")
        .shows("▏");
    marathon.last().lacks("▏");
    hinted(Mode::Practice).last().shows("▏");
}

#[test]
fn finesse_advice_is_shown_only_to_those_who_ask_for_it() {
    for mode in [Mode::Sprint, Mode::Practice] {
        let play = |settings| {
            let script = "1800 up up up space";
            Frames::game(with_settings(settings), setup(mode, "", "T"), script)
        };
        play("")
            .last()
            .lacks("FAULTS")
            .lacks("quicker")
            .lacks("finesse");
        play("game.finesse = true")
            .last()
            .shows("FAULTS")
            .shows("You used 3 keys. A quicker way: Z");
    }
}

#[test]
fn new_words_are_explained_one_at_a_time_and_never_over_the_result() {
    let game = setup(Mode::Practice, &stack("GGGGG.GGGG", 13), "III");
    let script = "up space 300 up space 7000 left 1 right up space";
    let frames = Frames::game(ScriptSetup::default(), game, script);
    frames.at(300).shows("four lines").lacks("quads or");
    frames.at(7_300).lacks("four lines").lacks("quads or");
    frames.last().shows("quads or").lacks("several");

    let game = setup(Mode::Marathon, &stack("GGGGG.GGGG", 5), "IOOOOOOOOOOOO");
    let script = format!("up space 1 {}", "space ".repeat(TOP_OUT));
    let frames = Frames::game(ScriptSetup::default(), game, &script);
    frames.at(0).shows("four lines");
    assert_eq!(frames.last().status(), Status::Lost);
    frames.last().lacks("four lines");
}

#[test]
fn a_game_says_so_at_the_moment_that_it_stops_being_ranked() {
    let play = |size, seeding, script: &str| {
        let first = |context: &mut Context, _: &mut Services| {
            Play::new(Setup::new(Mode::Marathon, 1), seeding, context)
        };
        Frames::record(size, first, &format!("space 1 {script}"))
    };
    for (key, reason) in [("h", "You used"), ("u", "You rewound")] {
        for size in [sized(80, 24), sized(48, 23)] {
            let frames = play(size, Seeding::Fresh, &format!("{key} 7400"));
            frames.at(0).lacks("ranked");
            frames.at(1).shows("Not ranked").shows(reason);
            frames.last().lacks(reason).shows("unranked");
        }
    }
    let never_ranked = play(sized(80, 24), Seeding::Chosen, "u");
    never_ranked.last().lacks("You rewound").shows("unranked");

    let tumble = |context: &mut Context, _: &mut Services| Tumble::dealing(5, None, context);
    let frames = Frames::record(ScriptSetup::default(), tumble, "1 left 3000 u");
    frames.last().shows("Not ranked: You rewound");
}
