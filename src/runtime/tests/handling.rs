//! Keys in time: DAS, ARR, releases and split escape sequences.

use super::*;

/// The piece's column at each of the times, in a terminal that has shown a release.
fn columns<const N: usize>(settings: &str, script: &str, times: [Millis; N]) -> [i32; N] {
    let frames = Frames::of_game(
        with_settings(settings),
        setup(Mode::Practice, "", "OOO"),
        &format!("-enter {script}"),
    );
    times.map(|time| frames.at(time).column())
}

#[test]
fn a_held_direction_waits_and_then_repeats_at_the_set_rate() {
    assert_eq!(
        columns("", "left 10 *left 190 -left 500", [149, 150, 182, 183, 700]),
        [3, 2, 2, 1, 1]
    );
    assert_eq!(
        columns("handling = { das = 80, arr = 0 }", "right 100", [79, 80]),
        [5, 8]
    );
}

#[test]
fn the_last_direction_wins_and_its_release_returns_to_the_other() {
    assert_eq!(
        columns(
            "",
            "left 400 right 160 -right 500",
            [399, 400, 559, 592, 593, 900]
        ),
        [0, 1, 2, 2, 1, 0]
    );
}

#[test]
fn the_charge_carries_over_to_the_next_piece() {
    assert_eq!(columns("", "left 300 space 40", [300, 315]), [4, 3]);
    assert_eq!(columns("handling.arr = 0", "left 300 space", [300]), [0]);
}

#[test]
fn a_release_is_no_press_and_a_held_drop_rotation_or_hold_acts_once() {
    let frames = Frames::of_game(
        ScriptSetup::default(),
        setup(Mode::Practice, "", "OTIJ"),
        "space *space *space -space c *c -c up *up -up left -left 999",
    );
    let state = frames.last().state();
    let piece = state.active_piece().unwrap();
    assert_eq!(state.pieces(), 1);
    assert_eq!((piece.kind().letter(), piece.orientation() as u8), ('I', 1));
    assert_eq!(frames.last().column(), 4);
}

#[test]
fn holding_a_direction_does_not_change_the_fall_and_soft_drop_has_its_own_rate() {
    assert_eq!(
        Frames::of_marathon("-enter left 1000").last().corner(),
        (0, 16)
    );
    assert_eq!(
        Frames::of_marathon("-enter down 100 -down 100")
            .last()
            .corner(),
        (4, 14)
    );
}

#[test]
fn held_keys_are_forgotten_in_a_pause_and_on_losing_focus() {
    for away in ["p", "@blur"] {
        let frames = Frames::of_marathon(&format!("-enter left 50 {away} p 900"));
        assert_eq!(frames.last().column(), 3, "{away}");
    }
}

#[test]
fn without_releases_no_key_repeats_and_shift_goes_all_the_way() {
    assert_eq!(Frames::of_marathon("left 290 left 900").last().column(), 2);
    for mode in [Mode::Marathon, Mode::Classic] {
        let frames = Frames::of_game(
            ScriptSetup::default(),
            setup(mode, "", "O"),
            "shift+right shift+down",
        );
        assert_eq!(frames.last().corner(), (8, 0));
        assert_eq!(frames.last().state().pieces(), 0);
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
        let (first, rest) = rest.split_at(1);
        let frames = Frames::of_marathon(&format!("esc 49 '{first} 200 '{rest} 400"));
        assert_eq!(
            (frames.last().now, frames.last().column()),
            (600, column),
            "{rest}"
        );
    }
    assert_eq!(Frames::of_marathon("esc 1000").times(), [0]);
}

#[test]
fn a_key_is_played_at_the_time_that_it_was_read() {
    // The piece is on the floor at once, and so locks at 500 ms.
    let read_at = |time: Millis| {
        let frames = Frames::of_marathon(&format!("shift+down @stall={time} ~left @stall=300"));
        (frames.last().state().pieces(), frames.last().column())
    };
    assert_eq!(
        read_at(499),
        (0, 3),
        "the move came first, and reset the lock delay"
    );
    assert_eq!(
        read_at(500),
        (1, 3),
        "the lock came first, and the move was the next piece's"
    );

    let split_arrow = Frames::of_marathon("~esc @stall=10 ~[ ~D @stall=200 100");
    assert_eq!(split_arrow.last().corner(), (3, 18));
}

#[test]
fn letters_work_in_capitals_and_on_a_russian_layout() {
    for hold in ["C", "с"] {
        assert!(Frames::of_marathon(hold).last().state().held().is_some());
    }
    assert_eq!(Frames::of_marathon("ctrl+с 999").times(), [0]);
}
