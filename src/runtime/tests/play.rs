use super::*;
use crate::app::Size;
use crate::app::input::Signal;
use crate::game::Custom;
use crate::game::tests::stack;

#[test]
fn the_loop_wakes_only_for_ticks_and_never_in_a_pause() {
    assert_eq!(
        Frames::of_marathon(&cues("1300")).times(),
        [0, 300, 600, 900, 1_200]
    );
    let frames = Frames::of_marathon(&cues("400 p 60000 p 250"));
    assert_eq!(frames.times(), [0, 300, 400, 60_400, 60_600]);
    assert_eq!(frames.last().corner(), (4, 17));
}

#[test]
fn keys_do_nothing_in_a_pause_or_a_countdown() {
    assert_eq!(
        Frames::of_marathon(&cues("p left up space c down 900 enter"))
            .last()
            .state(),
        Frames::of_marathon(&[]).last().state()
    );
    let sprint = Frames::of_game(
        ScriptSetup::default(),
        setup(Mode::Sprint, "", "O"),
        &cues("left 1799 left 1 right"),
    );
    assert!(sprint.at(0).text.contains(" 3 ") && sprint.at(1_200).text.contains("│   1   "));
    assert_eq!(sprint.last().corner(), (5, 19));
}

#[test]
fn whatever_takes_the_player_away_pauses_the_game() {
    let small = |width| ScriptEvent::Input(Input::Resize(Size { width, height: 24 }));
    let absences = [
        vec![ScriptEvent::Input(Input::FocusLost)],
        vec![ScriptEvent::Input(Input::Signal(Signal::Suspend))],
        vec![ScriptEvent::Input(Input::Signal(Signal::Continue))],
        vec![ScriptEvent::Stall(3_600_000)],
        vec![ScriptEvent::Sleep(3_600_000)],
        vec![small(29), small(80)],
        cues("? esc 50"),
        cues("m m"),
    ];
    for absence in absences {
        let frames =
            Frames::of_marathon(&[cues("400"), absence.clone(), cues("5000 left")].concat());
        assert_eq!(
            (frames.last().status(), frames.last().corner()),
            (Status::Paused, (4, 18)),
            "{absence:?}"
        );
    }
}

#[test]
fn a_game_that_hears_no_key_pauses_before_it_is_lost() {
    let frames = Frames::of_marathon(&cues("600000"));
    assert_eq!(
        (frames.last().status(), frames.last().state().pieces()),
        (Status::Paused, 2)
    );
}

#[test]
fn space_starts_the_next_game_but_not_at_once() {
    let frames = Frames::of_marathon(&cues(&format!("{} 499 space 1 space", "space ".repeat(11))));
    assert!(frames.at(499).text.contains("GAME OVER"));
    assert_eq!(
        (frames.last().status(), frames.last().state().pieces()),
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
        let frames = Frames::of_game(
            ScriptSetup::default(),
            goal(custom),
            &cues("1800 space 1000"),
        );
        assert!(
            frames.last().text.contains("YOU WIN") && !frames.last().text.contains("GAME OVER")
        );
    }
}

#[test]
fn rewind_goes_out_of_a_game_over_and_back_to_the_start() {
    let frames = Frames::of_marathon(&cues(&format!(
        "{} 9 backspace 9 {}",
        "space ".repeat(11),
        "u ".repeat(12)
    )));
    assert_eq!(
        (frames.at(9).status(), frames.at(9).state().pieces()),
        (Status::Playing, 10)
    );
    assert_eq!(frames.last().state(), frames.0[0].state());
}

#[test]
fn effects_have_frames_of_their_own_and_delay_no_key() {
    let frames = |board: &str, effects| {
        let stage = ScriptSetup {
            settings: crate::app::settings::Settings {
                effects,
                ..Default::default()
            },
            ..ScriptSetup::default()
        };
        let frames = Frames::of_game(
            stage,
            setup(Mode::Practice, board, "IO"),
            &cues("up space left 900"),
        );
        assert_eq!(frames.at(0).corner(), (3, 19));
        frames.times().len()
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
        Frames::of_game(
            ScriptSetup::default(),
            setup(mode, ".GGGGGGGGG/.GGGGGGGGG/.GGGGGGGGG/.GGGGGGGGG", "OIOO"),
            &cues("h 1 space 1"),
        )
    };
    let frames = hinted(Mode::Marathon);
    assert!(
        frames
            .at(0)
            .text
            .contains("Perfect clear in 1: C to hold, ↑, long ←, Space")
            && frames.at(0).text.contains("()")
    );
    assert!(
        !frames.last().text.contains("()") && hinted(Mode::Practice).last().text.contains("()")
    );
}

#[test]
fn a_finesse_fault_shows_the_shorter_way() {
    let frames = Frames::of_game(
        ScriptSetup::default(),
        setup(Mode::Practice, "", "T"),
        &cues("up up up space"),
    );
    assert!(
        frames.last().text.contains("Finesse: Z (1 key, not 3)"),
        "{}",
        frames.last().text
    );
}

#[test]
fn random_input_on_every_screen_breaks_nothing() {
    let (folder, mut seen) = (
        tempfile::tempdir().unwrap(),
        std::collections::HashSet::new(),
    );
    for seed in 0..4 {
        let stage = ScriptSetup {
            folder: Some(folder.path()),
            seed,
            ..ScriptSetup::default()
        };
        let context = stage.run_script(
            |context, _| Play::new(Setup::new(Mode::Marathon, 0), Seeding::Fresh, context),
            crate::runtime::random_input::cues(seed).take(500),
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
