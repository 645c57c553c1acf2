use super::*;
use crate::app::Size;
use crate::app::input::Signal;
use crate::game::Custom;
use crate::game::tests::stack;

#[test]
fn the_loop_wakes_only_for_ticks_and_never_in_a_pause() {
    assert_eq!(
        Film::of_marathon(&cues("1300")).times(),
        [0, 300, 600, 900, 1_200]
    );
    let film = Film::of_marathon(&cues("400 p 60000 p 250"));
    assert_eq!(film.times(), [0, 300, 400, 60_400, 60_600]);
    assert_eq!(film.last().corner(), (4, 17));
}

#[test]
fn keys_do_nothing_in_a_pause_or_a_countdown() {
    assert_eq!(
        Film::of_marathon(&cues("p left up space c down 900 enter"))
            .last()
            .state(),
        Film::of_marathon(&[]).last().state()
    );
    let sprint = Film::of_game(
        Stage::default(),
        setup(Mode::Sprint, "", "O"),
        &cues("left 1799 left 1 right"),
    );
    assert!(sprint.at(0).text.contains(" 3 ") && sprint.at(1_200).text.contains("│   1   "));
    assert_eq!(sprint.last().corner(), (5, 19));
}

#[test]
fn whatever_takes_the_player_away_pauses_the_game() {
    let small = |width| Cue::Input(Input::Resize(Size { width, height: 24 }));
    let absences = [
        vec![Cue::Input(Input::FocusLost)],
        vec![Cue::Input(Input::Signal(Signal::Suspend))],
        vec![Cue::Input(Input::Signal(Signal::Continue))],
        vec![Cue::Stall(3_600_000)],
        vec![Cue::Sleep(3_600_000)],
        vec![small(29), small(80)],
        cues("? esc 50"),
        cues("m m"),
    ];
    for absence in absences {
        let film = Film::of_marathon(&[cues("400"), absence.clone(), cues("5000 left")].concat());
        assert_eq!(
            (film.last().status(), film.last().corner()),
            (Status::Paused, (4, 18)),
            "{absence:?}"
        );
    }
}

#[test]
fn a_game_that_hears_no_key_pauses_before_it_is_lost() {
    let film = Film::of_marathon(&cues("600000"));
    assert_eq!(
        (film.last().status(), film.last().state().pieces()),
        (Status::Paused, 2)
    );
}

#[test]
fn space_starts_the_next_game_but_not_at_once() {
    let film = Film::of_marathon(&cues(&format!("{} 499 space 1 space", "space ".repeat(11))));
    assert!(film.at(499).text.contains("GAME OVER"));
    assert_eq!(
        (film.last().status(), film.last().state().pieces()),
        (Status::Playing, 0)
    );
}

#[test]
fn a_win_says_so() {
    let goal = |custom| Setup {
        custom,
        ..setup(Mode::Marathon, "GGG....GGG", "I")
    };
    for custom in [
        Custom {
            lines: Some(1),
            ..Custom::default()
        },
        Custom {
            seconds: Some(1),
            ..Custom::default()
        },
    ] {
        let film = Film::of_game(Stage::default(), goal(custom), &cues("1800 space 1000"));
        assert!(film.last().text.contains("YOU WIN") && !film.last().text.contains("GAME OVER"));
    }
}

#[test]
fn rewind_goes_out_of_a_game_over_and_back_to_the_start() {
    let film = Film::of_marathon(&cues(&format!(
        "{} 9 backspace 9 {}",
        "space ".repeat(11),
        "u ".repeat(12)
    )));
    assert_eq!(
        (film.at(9).status(), film.at(9).state().pieces()),
        (Status::Playing, 10)
    );
    assert_eq!(film.last().state(), film.0[0].state());
}

#[test]
fn effects_have_frames_of_their_own_and_delay_no_key() {
    let frames = |board: &str, effects| {
        let stage = Stage {
            settings: crate::app::settings::Settings {
                effects,
                ..Default::default()
            },
            ..Stage::default()
        };
        let film = Film::of_game(
            stage,
            setup(Mode::Practice, board, "IO"),
            &cues("up space left 900"),
        );
        assert_eq!(film.at(0).corner(), (3, 19));
        film.times().len()
    };
    let (single, quad) = (stack("GGGGG.GGGG", 1), stack("GGGGG.GGGG", 4));
    assert_eq!(
        [
            frames("", true),
            frames(&single, true),
            frames(&quad, true),
            frames(&quad, false)
        ],
        [4, 5, 13, 1]
    );
}

#[test]
fn a_hint_shows_the_place_and_the_keys_and_practice_keeps_them_on() {
    let hinted = |mode| {
        Film::of_game(
            Stage::default(),
            setup(mode, ".GGGGGGGGG/.GGGGGGGGG/.GGGGGGGGG/.GGGGGGGGG", "OIOO"),
            &cues("h 1 space 1"),
        )
    };
    let film = hinted(Mode::Marathon);
    assert!(
        film.at(0)
            .text
            .contains("Perfect clear in 1: C to hold, ↑, long ←, Space")
            && film.at(0).text.contains("()")
    );
    assert!(!film.last().text.contains("()") && hinted(Mode::Practice).last().text.contains("()"));
}

#[test]
fn a_finesse_fault_shows_the_shorter_way() {
    let film = Film::of_game(
        Stage::default(),
        setup(Mode::Practice, "", "T"),
        &cues("up up up space"),
    );
    assert!(
        film.last().text.contains("Finesse: Z (1 key, not 3)"),
        "{}",
        film.last().text
    );
}

#[test]
fn random_input_on_every_screen_breaks_nothing() {
    let (folder, mut seen) = (
        tempfile::tempdir().unwrap(),
        std::collections::HashSet::new(),
    );
    for seed in 0..4 {
        let stage = Stage {
            folder: Some(folder.path()),
            seed,
            ..Stage::default()
        };
        let context = stage.rehearse(
            |context, _| Play::new(Setup::new(Mode::Marathon, 0), Seeding::Fresh, context),
            crate::runtime::monkey::cues(seed).take(500),
            |app| {
                assert_eq!(
                    view::draw(app, [COLOUR, MONO][seed as usize / 2]).size,
                    app.context.size
                );
                seen.extend(app.screen().map(std::mem::discriminant));
            },
        );
        assert_eq!(context.failure, None);
    }
    assert!(seen.len() >= 5, "only {} kinds of screen", seen.len());
    assert_eq!(
        Services::storing_in(Some(folder.path().into()))
            .archive
            .list()
            .faults,
        [""; 0]
    );
}
