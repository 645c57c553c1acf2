use super::*;
use crate::app::settings::Settings;
use crate::timing::Handling;

/// In a terminal that has shown a release. Gives the piece's left column at each of the times.
fn columns<const N: usize>(handling: Handling, script: &str, times: [Millis; N]) -> [i32; N] {
    let stage = ScriptSetup {
        settings: Settings {
            handling,
            ..Settings::default()
        },
        ..ScriptSetup::default()
    };
    let frames = Frames::of_game(
        stage,
        setup(Mode::Practice, "", "OOO"),
        &cues(&format!("-enter {script}")),
    );
    times.map(|time| frames.at(time).corner().0)
}

#[test]
fn a_held_direction_waits_and_then_repeats_at_the_set_rate() {
    assert_eq!(
        columns(
            Handling::default(),
            "left 10 *left 190 -left 500",
            [149, 150, 182, 183, 700]
        ),
        [3, 2, 2, 1, 1]
    );
    assert_eq!(
        columns(
            Handling {
                das: 80,
                arr: 0,
                soft_drop: 25
            },
            "right 100",
            [79, 80]
        ),
        [5, 8]
    );
}

#[test]
fn the_last_direction_wins_and_its_release_returns_to_the_other() {
    assert_eq!(
        columns(
            Handling::default(),
            "left 400 right 160 -right 500",
            [399, 400, 559, 592, 593, 900]
        ),
        [0, 1, 2, 2, 1, 0]
    );
}

#[test]
fn the_charge_carries_over_to_the_next_piece() {
    assert_eq!(
        columns(Handling::default(), "left 300 space 40", [300, 315]),
        [4, 3]
    );
    assert_eq!(
        columns(
            Handling {
                arr: 0,
                ..Handling::default()
            },
            "left 300 space",
            [300]
        ),
        [0]
    );
}

#[test]
fn a_release_is_no_press_and_a_held_drop_turn_or_hold_acts_once() {
    let frames = Frames::of_game(
        ScriptSetup::default(),
        setup(Mode::Practice, "", "OTIJ"),
        &cues("space *space *space -space c *c -c up *up -up left -left 999"),
    );
    let (state, piece) = (
        frames.last().state(),
        frames.last().state().active_piece().unwrap(),
    );
    assert_eq!(
        (
            state.pieces(),
            piece.kind().letter(),
            piece.orientation() as u8,
            frames.last().corner().0
        ),
        (1, 'I', 1, 4)
    );
}

#[test]
fn holding_a_direction_does_not_change_the_fall_and_soft_drop_has_its_own_rate() {
    assert_eq!(
        Frames::of_marathon(&cues("-enter left 1000"))
            .last()
            .corner(),
        (0, 16)
    );
    assert_eq!(
        Frames::of_marathon(&cues("-enter down 100 -down 100"))
            .last()
            .corner(),
        (4, 14)
    );
}

#[test]
fn held_keys_are_forgotten_in_a_pause_and_on_losing_focus() {
    for away in [cues("p"), vec![ScriptEvent::Input(Input::FocusLost)]] {
        assert_eq!(
            Frames::of_marathon(&[cues("-enter left 50"), away, cues("p 900")].concat())
                .last()
                .corner()
                .0,
            3
        );
    }
}

#[test]
fn without_releases_no_key_repeats_and_shift_goes_all_the_way() {
    assert_eq!(
        Frames::of_marathon(&cues("left 290 left 900"))
            .last()
            .corner()
            .0,
        2
    );
    let shifted = |code| {
        ScriptEvent::Input(Input::Key(Key {
            shift: true,
            ..Key::pressed(code)
        }))
    };
    for mode in [Mode::Marathon, Mode::Classic] {
        let frames = Frames::of_game(
            ScriptSetup::default(),
            setup(mode, "", "O"),
            &[shifted(Code::Right), shifted(Code::Down)],
        );
        assert_eq!(
            (frames.last().corner(), frames.last().state().pieces()),
            ((8, 0), 0)
        );
    }
}

#[test]
fn a_split_arrow_moves_and_a_lone_esc_quits() {
    for (rest, column) in [
        ("[D", 3),
        ("OC", 5),
        ("[1;2D", 0),
        ("[1;1:3D", 4),
        ("[I", 4),
        ("[200~", 4),
    ] {
        let frames = Frames::of_marathon(
            &[
                cues("esc 49"),
                typed(&rest[..1]),
                cues("200"),
                typed(&rest[1..]),
                cues("400"),
            ]
            .concat(),
        );
        assert_eq!(
            (frames.last().now, frames.last().corner().0),
            (600, column),
            "{rest}"
        );
    }
    assert_eq!(Frames::of_marathon(&cues("esc 1000")).times(), [0]);
}

#[test]
fn letters_work_in_capitals_and_on_a_russian_layout() {
    for hold in ["C", "с"] {
        assert!(
            Frames::of_marathon(&typed(hold))
                .last()
                .state()
                .held()
                .is_some()
        );
    }
    let interrupt = ScriptEvent::Input(Input::Key(Key {
        control: true,
        ..Key::pressed(Code::Char('с'))
    }));
    assert_eq!(
        Frames::of_marathon(&[interrupt, ScriptEvent::Wait(999)]).times(),
        [0]
    );
}
