//! Keys in time: DAS, ARR, releases and split escape sequences.

use super::*;

/// The piece's column at each of the times, in a terminal that reports releases.
fn columns<const N: usize>(settings: &str, script: &str, times: [Millis; N]) -> [i32; N] {
    let frames = Frames::game(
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
    let frames = Frames::game(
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
        Frames::marathon("-enter left 1000").last().corner(),
        (0, 16)
    );
    assert_eq!(
        Frames::marathon("-enter down 100 -down 100")
            .last()
            .corner(),
        (4, 14)
    );
}

#[test]
fn fractions_of_a_millisecond_add_up() {
    // 7 frames are 116.7 ms, and one is 16.7.
    let frames = "handling = { das = '7f', arr = '1f' }";
    assert_eq!(
        columns(frames, "right 200", [116, 117, 133, 134, 149, 150]),
        [5, 6, 6, 7, 7, 8]
    );
    assert_eq!(
        columns(
            "handling = { das = 10, arr = 0.5 }",
            "right 20",
            [9, 10, 11]
        ),
        [5, 6, 8]
    );
}

#[test]
fn das_cut_delays_a_held_direction_after_a_new_piece_or_a_rotation() {
    let settings = "handling = { arr = 0, das_cut = 40 }";
    for new_piece in ["space", "c"] {
        assert_eq!(
            columns(settings, &format!("left 300 {new_piece} 100"), [339, 340]),
            [4, 0]
        );
    }
    let rotated = Frames::practice(settings, "T", "-enter left 300 up 100");
    assert_eq!([339, 340].map(|time| rotated.at(time).column()), [1, 0]);
}

#[test]
fn initial_hold_and_rotation_act_on_a_new_piece_only_if_turned_on() {
    let both = "handling = { initial_rotation = true, initial_hold = true }";
    let piece = |settings, script| {
        Frames::practice(settings, "OTJL", &format!("-b {script}"))
            .last()
            .piece()
    };
    assert_eq!(piece("", "x space"), ('T', 0));
    assert_eq!(piece(both, "x space"), ('T', 1));
    assert_eq!(piece(both, "x -x space"), ('T', 0));
    assert_eq!(piece("", "c space"), ('J', 0));
    assert_eq!(piece(both, "c z space"), ('O', 3));

    let sprint = setup(Mode::Sprint, "", "OT");
    let counted_down = Frames::game(with_settings(both), sprint, "-b 1000 c x 800");
    assert_eq!(counted_down.last().piece(), ('T', 1));
}

#[test]
fn without_releases_no_key_repeats_and_shift_goes_all_the_way() {
    assert_eq!(Frames::marathon("left 290 left 900").last().column(), 2);
    for mode in [Mode::Marathon, Mode::Classic] {
        let frames = Frames::game(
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
        ("[99~", 4),
    ] {
        let (first, rest) = rest.split_at(1);
        let frames = Frames::marathon(&format!("esc 49 '{first} 200 '{rest} 400"));
        assert_eq!(
            (frames.last().now, frames.last().column()),
            (600, column),
            "{rest}"
        );
    }
    assert_eq!(Frames::marathon("esc 1000").times(), [0]);
}

#[test]
fn a_key_is_played_at_the_time_that_it_was_read() {
    // The piece is on the floor at once, and so locks at 500 ms.
    let read_at = |time: Millis| {
        let frames = Frames::marathon(&format!("shift+down @stall={time} ~left @stall=300"));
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

    let split_arrow = Frames::marathon("~esc @stall=10 ~[ ~D @stall=200 100");
    assert_eq!(split_arrow.last().corner(), (3, 18));
}
