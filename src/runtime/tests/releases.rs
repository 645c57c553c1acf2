//! Which keys count as down, in terminals that report all, some or none of their releases.

use super::*;

const WASD: &str = "keys.preset = 'wasd'";

fn column(settings: &str, script: &str) -> i32 {
    Frames::practice(settings, "OOO", script).last().column()
}

/// The column of the next piece, a while after it spawned: 4 unless a direction is still down.
fn next_column(settings: &str, script: &str) -> i32 {
    column(settings, &format!("{script} space 500"))
}

#[test]
fn the_first_held_arrow_repeats_if_the_terminal_says_that_it_reports_releases() {
    let settings = "handling = { das = 80, arr = 0 }";
    for (answer, wanted) in [("[?15u", 0), ("[?0u", 0), ("[?1u", 3), ("[?62;22c", 3)] {
        assert_eq!(
            column(settings, &format!("esc '{answer} esc '[?62c left 80")),
            wanted,
            "{answer}"
        );
    }
}

#[test]
fn a_letter_does_not_stick_where_only_arrows_have_releases() {
    assert_eq!(column(WASD, "@kitty up -up a 600"), 3);
    assert_eq!(column(WASD, "@kitty n -n a 600"), 0);
}

#[test]
fn a_key_that_is_held_through_a_pause_a_countdown_or_a_restart_counts() {
    for script in [
        "p -p left 300 p",
        "left p 300 -p p",
        "left ? 300 -? ? -? p",
        "left 300 r",
    ] {
        assert_eq!(column("", &format!("@kitty {script} 200")), 0, "{script}");
    }
    assert_eq!(column("", "@kitty left p 300 -left -p p 500"), 3);

    let sprint = setup(Mode::Sprint, "", "O");
    let frames = Frames::game(
        with_settings("handling.arr = 0"),
        sprint,
        "@kitty 1000 left 800",
    );
    assert_eq!([1_799, 1_800].map(|time| frames.at(time).column()), [4, 0]);
}

#[test]
fn two_keys_for_one_action_do_not_cancel_each_other() {
    assert_eq!(column(WASD, "-b a 20 left -left 600"), 0);
    assert_eq!(next_column(WASD, "-b a left 20 -a"), 0);
    assert_eq!(next_column(WASD, "-b a left 20 -a -left"), 4);
    // The second key moves once, and the first still repeats at 150 ms.
    assert_eq!(column(WASD, "-b a 100 left 50"), 1);
}

#[test]
fn no_key_sticks_when_its_release_is_lost() {
    let scripts = [
        "@kitty left 50 @blur p",
        "@kitty left 50 @suspend @continue p",
        // The terminal claimed releases, and sends none.
        "@kitty left 1000",
        "@kitty left 50 left",
        // The repeats stop, and nothing else comes.
        "@kitty left 300 *left 2000",
        "@kitty left 50 -ctrl+alt+left",
    ];
    for script in scripts {
        assert_eq!(next_column("", script), 4, "{script}");
    }
    assert_eq!(
        next_column("", "@kitty left 50 @blur p *left"),
        0,
        "a repeat shows that it is down"
    );
}

#[test]
fn a_key_that_is_released_under_another_name_is_not_left_held() {
    let settings = "keys = { left = '<', right = ',' }";
    for script in ["@windows < -,", "-b < -,", "-b , *< -<", "-b < *, -,"] {
        assert_eq!(next_column(settings, script), 4, "{script}");
    }
    assert_eq!(next_column(WASD, "-b a -α"), 4, "the layout changed");
    // Taken for a repeat, the second press would not close help.
    Frames::marathon("@windows ? 50 -/ 200 ?")
        .last()
        .shows("PAUSED");
}

#[test]
fn on_windows_a_held_drop_acts_once_and_twice_at_most_if_releases_are_faked() {
    let pieces = |script: &str| {
        Frames::practice("", "", &format!("@windows {script}"))
            .last()
            .pieces()
    };
    assert_eq!(pieces(&format!("space 500 {}", "space 33 ".repeat(9))), 1);
    assert_eq!(
        pieces(&format!(
            "space -space 500 {}",
            "space -space 33 ".repeat(9)
        )),
        2
    );
    assert_eq!(pieces(&"space 30 -space 30 ".repeat(5)), 5);
}

#[test]
fn quitting_waits_briefly_for_the_release_of_the_key() {
    let ends_at = |script| {
        let first = |context: &mut Context, _: &mut Services| {
            Play::new(Setup::new(Mode::Practice, 1), Seeding::Chosen, context)
        };
        script::run(ScriptSetup::default(), first, script, |_, _| {}).now
    };
    assert_eq!(ends_at("@kitty q 80 -q 9000"), 80);
    assert_eq!(ends_at("@kitty ctrl ctrl+c 80 -ctrl+c 20 -ctrl 9000"), 100);
    assert_eq!(ends_at("@kitty esc 80 -esc 9000"), 80);
    assert_eq!(ends_at("@kitty q 9000"), 500);
    assert_eq!(
        ends_at("esc '[?62c q 9000"),
        0,
        "this terminal has no releases"
    );
    assert_eq!(
        ends_at("q 40 esc '[?62c 9000"),
        40,
        "its answer is kept from the shell too"
    );
}
