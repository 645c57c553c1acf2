//! Keys that the player did not mean: repeats, late drops, pastes and desktop shortcuts.

use super::*;

/// A key that is held in a terminal that reports presses only.
fn held(key: &str, delay: Millis, rate: Millis) -> String {
    format!("{key} {delay} {}", format!("{key} {rate} ").repeat(20))
}

fn pieces(settings: &str, script: &str) -> u32 {
    Frames::practice(settings, "", script).last().pieces()
}

#[test]
fn a_terminals_repeats_of_a_drop_act_once_more_at_any_pace_and_on_any_key() {
    for (delay, rate) in [(250, 30), (500, 33), (660, 85), (33, 33)] {
        assert_eq!(pieces("", &held("space", delay, rate)), 2);
        let up_drops = "keys = { hard_drop = 'up', clockwise = 'x' }";
        assert_eq!(pieces(up_drops, &held("up", delay, rate)), 2);
    }
    let jitter = "space 500 space 33 space 140 space space space 33 space";
    assert_eq!(pieces("", jitter), 2);
}

#[test]
fn repeats_of_pause_menu_restart_and_hint_act_once_more_and_lists_still_scroll() {
    for key in ["p", "enter", "m", "?"] {
        let frames = Frames::practice("", "", &held(key, 500, 33));
        for time in (533..1_100).step_by(33) {
            assert_eq!(frames.at(time).text, frames.at(500).text, "{key}");
        }
    }
    let fresh = |context: &mut Context, _: &mut Services| {
        Play::new(Setup::new(Mode::Practice, 0), Seeding::Fresh, context)
    };
    let restarts = Frames::record(ScriptSetup::default(), fresh, &held("r", 500, 33));
    assert_eq!(restarts.last().state(), restarts.at(500).state());

    let scrolled = Frames::practice("", "", "m >settings enter down 500 down 33 down 33 down");
    scrolled.last().shows("›countdown");
}

#[test]
fn deliberate_quick_play_loses_no_key() {
    let scripts = [
        "space 160 space 160 space 110 space 160 space",
        "left space 30 left space 30 right space 30 left space 30 right space",
        "space space space space space",
        "left space 70 space 300 right space 70 space 300 space",
    ];
    for script in scripts {
        assert_eq!(pieces("", script), 5, "{script}");
    }
    assert_eq!(pieces("", &"space 20 -space 20 ".repeat(5)), 5);
    let rotated = Frames::practice("", "T", "x 60 x 60 x");
    assert_eq!(rotated.last().piece(), ('T', 3));
}

#[test]
fn a_hard_drop_just_after_a_piece_locked_itself_is_ignored() {
    let after = |settings, mode, script: &str| {
        Frames::game(with_settings(settings), setup(mode, "", "OOO"), script)
            .last()
            .pieces()
    };
    // The lock delay ends at 500 ms. In classic, the tick at 300 ms locks the piece.
    for (mode, lock) in [(Mode::Marathon, 500), (Mode::Classic, 300)] {
        let drop_at = |time: Millis| format!("shift+down {time} space");
        assert_eq!(after("", mode, &drop_at(lock + 99)), 1);
        assert_eq!(after("", mode, &drop_at(lock + 100)), 2);
        assert_eq!(
            after("handling.hard_drop_guard = 0", mode, &drop_at(lock)),
            2
        );
    }
}

#[test]
fn a_soft_drop_held_through_a_lock_waits_before_it_takes_the_next_piece() {
    let row = |settings, script, time| {
        Frames::practice(settings, "OOO", script)
            .at(time)
            .corner()
            .1
    };
    let instant = "handling.soft_drop = 0";
    let script = "@kitty down 100 space 200";
    assert_eq!([249, 250].map(|time| row(instant, script, time)), [19, 2]);
    assert_eq!(
        row(
            "handling = { soft_drop = 0, soft_drop_guard = 0 }",
            script,
            100
        ),
        2
    );
    assert_eq!(
        row(instant, "@kitty down 100 space -down 10 down", 110),
        2,
        "a new press acts"
    );

    // The terminal repeats Shift and Down through the lock at 500 ms.
    let repeated = Frames::marathon("shift+down 480 shift+down 33 shift+down");
    assert_eq!(repeated.last().corner(), (4, 19));
}

#[test]
fn pasted_text_is_never_played_and_the_join_form_takes_it() {
    // The second is a paste whose start a slow link split.
    for paste in ["@paste=a_quick_note", "esc '[200~aq space 'c 400"] {
        let frames = Frames::practice("", "T", &format!("{paste} 10"));
        assert_eq!(frames.last().state(), frames.first().state());
        frames.last().shows("Pasted text is ignored");
    }
    let join = |paste: &str| Frames::marathon(&format!("m >join enter @paste={paste}"));
    join("tetroid_join_[::1]:7438_abc")
        .last()
        .shows("tetroid join [::1]:7438 abc_");
    join(&"x".repeat(400)).last().shows("too long");
}

#[test]
fn alt_and_super_combinations_do_nothing() {
    let script = "@kitty alt+tab alt+space alt+left alt+q alt+esc alt+ctrl+c alt+enter 500 right";
    let frames = Frames::practice("", "O", script);
    assert_eq!(frames.at(499).state(), frames.first().state());
    assert_eq!(frames.last().column(), 5);
}

#[test]
fn the_drop_key_must_rest_before_it_leaves_the_result() {
    let top_out = "space ".repeat(11);
    let shows_result = |after: &str| {
        Frames::marathon(&format!("{top_out} {after}"))
            .last()
            .status()
            == Status::Lost
    };
    assert!(shows_result(&"160 space ".repeat(20)));
    assert!(shows_result(&format!("660 {}", "space 33 ".repeat(20))));
    assert!(shows_result(&"-space 100 space ".repeat(20)));
    assert!(shows_result("499 space 499 space 200"));

    assert!(!shows_result("499 space 500 space 100"));
    assert!(!shows_result("2000 space"));
    assert!(!shows_result("-space 500 space"));
}
