//! Two players on one keyboard.

use super::*;
use crate::app::input::{Code, Control};
use crate::app::screens::{SettingsScreen, Versus};
use crate::app::settings::Settings;
use crate::formats::header::MatchKind;
use crate::game::{GameState, Side};
use crate::runtime::store::Archive;
use crate::versus::MatchTerms;

/// Both players say that they are ready, and the countdown passes.
const START: &str = "space enter 1800";
const START_WITH_RELEASES: &str = "@kitty space -space enter -enter 1800";

fn first_to_two(context: &mut Context, _: &mut Services) -> Versus {
    let terms = MatchTerms {
        rules: RuleSetName::Standard,
        first_to: "2".parse().ok(),
    };
    Versus::local(terms, Some(1), context)
}

/// Both boards at the end of a script.
fn boards(script_setup: ScriptSetup, script: &str) -> [GameState; 2] {
    let mut boards = None;
    script::run(script_setup, first_to_two, script, |app, _| {
        if let Some(Screen::Versus(versus)) = app.screen() {
            boards = Some(Side::BOTH.map(|side| versus.match_state().board(side).state().clone()));
        }
    });
    boards.unwrap()
}

fn after(keys: &str) -> [GameState; 2] {
    boards(ScriptSetup::default(), &format!("{START} {keys}"))
}

/// How far each player's piece has moved to the right.
fn shifts(boards: [GameState; 2]) -> [i32; 2] {
    let column = |board: &GameState| board.active_piece().unwrap().at.x;
    let spawn = column(&after("")[0]);
    boards.map(|board| column(&board) - spawn)
}

#[test]
fn the_match_shows_both_players_keys_and_waits_for_both() {
    let frames = Frames::record(
        ScriptSetup::default(),
        first_to_two,
        "1 space 5000 enter 3000",
    );
    frames
        .first()
        .shows("A D move")
        .shows("← → move")
        .shows("Press Space")
        .shows("Tap your keys");
    frames.at(5_000).shows("Ready!").shows("Press Enter");
    frames.last().shows("0:01").lacks("move");
}

#[test]
fn both_players_keys_fit_in_the_smallest_window() {
    let frames = Frames::record(sized(38, 13), first_to_two, "");
    assert_eq!(frames.last().text.matches("turn back").count(), 2);
}

#[test]
fn each_key_acts_once_and_only_on_its_own_board() {
    assert_eq!(shifts(after("a right a right 10 right")), [-2, 3]);
    assert_eq!(
        after("space enter 100 space").map(|board| board.pieces()),
        [2, 1]
    );
    assert_eq!(
        after("l").map(|board| board.held().is_some()),
        [false, true]
    );
}

#[test]
fn one_players_keys_do_not_change_what_the_others_taps_do() {
    let taps =
        "w 130 a 130 a 130 space 130 c 130 s 130 q 130 a 130 space 130 e 130 z 130 space 130";
    let [alone, _] = after(taps);
    assert_eq!(alone.pieces(), 3);
    // Player 2 holds a key, which the terminal repeats, or hammers on several.
    for noise in ["30 left 30 left 30 left 30 left 10", "5 up 40 . 40 down 45"] {
        assert_eq!(after(&taps.replace("130", noise))[0], alone, "{noise}");
    }
}

#[test]
fn without_releases_one_press_reaches_a_wall_or_the_floor() {
    let [left, right] = after("z . s down");
    assert!(!left.can_shift(-1, 0) && !right.can_shift(1, 0));
    for board in [left, right] {
        assert!(board.is_resting() && board.pieces() == 0);
    }
}

#[test]
fn a_repeating_direction_that_the_other_player_cuts_off_still_reaches_the_wall() {
    // From the left wall, so that three steps are far from the right one.
    let held = "z d 300 d 33 d 20";
    let is_at_wall = |keys: &str| !after(keys)[0].can_shift(1, 0);
    assert!(is_at_wall(&format!("{held} up")));
    // It was let go first, or its own player pressed something else, or it was only tapped.
    assert!(!is_at_wall(&format!("{held} 100 up")));
    assert!(!is_at_wall(&format!("{held} w")));
    assert!(!is_at_wall("z d 120 d 120 d 20 up"));
}

#[test]
fn a_held_drop_key_does_not_drop_piece_after_piece() {
    let held = format!("space 400 {}", "space 33 ".repeat(20));
    assert_eq!(after(&held)[0].pieces(), 2);
}

#[test]
fn with_releases_both_players_can_hold_keys_at_once() {
    let play = |keys| {
        boards(
            ScriptSetup::default(),
            &format!("{START_WITH_RELEASES} {keys}"),
        )
    };
    let [left, right] = play("a 20 right 400");
    assert!(!left.can_shift(-1, 0) && !right.can_shift(1, 0));
    let released_early = shifts(play("a 20 left 20 -a 400"));
    assert_eq!(released_early, [-1, shifts([left.clone(), left])[0]]);
    assert!(!play("s -s")[0].is_resting());
}

#[test]
fn a_slip_on_to_another_key_disturbs_neither_player() {
    assert_eq!(after("m r x u b tab 100"), after("100"));
    assert_eq!(shifts(after("shift+left")), [0, -1]);
}

#[test]
fn a_pause_stops_both_boards_and_shows_the_keys() {
    assert_eq!(after("p 60000 space enter"), after(""));
    Frames::record(ScriptSetup::default(), first_to_two, &format!("{START} p"))
        .last()
        .shows("PAUSED")
        .shows("Z C to a wall")
        .shows("P resume");
}

#[test]
fn a_match_has_an_ending_and_a_round_that_is_left_has_no_result() {
    let folder = tempfile::tempdir().unwrap();
    let lose = format!("{} 2000", "w space ".repeat(16));
    let script = format!("{START} {lose} enter 1800 {lose} enter 1800 space");
    let frames = Frames::record(storing_in(folder.path(), 1), first_to_two, &script);
    frames.at(3_799).shows("ROUND TO PLAYER 2");
    frames
        .at(7_599)
        .shows("PLAYER 2 WINS!")
        .shows("Space or Enter for a rematch");

    let records = Archive::new(Some(folder.path().into())).list().records;
    let mut results: Vec<_> = records.iter().map(|record| record.result()).collect();
    results.sort();
    assert_eq!(
        results,
        ["against Player 2", "lost to Player 2", "lost to Player 2"]
    );
    let info = records[0].header.in_match.as_ref().unwrap();
    assert_eq!(info.kind, MatchKind::Friend);
}

#[test]
fn keys_can_be_rebound_in_the_file_and_a_clash_is_named() {
    let rebound = with_settings("[player1]\nleft = 'f'\n[player2]\nleft = ['a']");
    assert_eq!(
        shifts(boards(rebound, &format!("{START} f a a left"))),
        [-1, -2]
    );

    let error = |text| Settings::from_toml(text).unwrap_err().to_string();
    let clash = error("[player2]\nhold = 'e'");
    assert!(
        clash.contains("to player2.hold and to player1.hold"),
        "{clash}"
    );
    assert!(error("player1.hold = 'shift'").contains("can't belong"));
}

#[test]
fn keys_can_be_rebound_on_the_settings_screen() {
    let screen = |_: &mut Context, _: &mut Services| SettingsScreen::default();
    let context = script::run(ScriptSetup::default(), screen, "end enter c c", |_, _| {});
    let keys = &context.settings.player_keys;
    assert_eq!(
        keys.control(Code::Char('c')),
        Some((Side::Away, Control::RightWall))
    );
    assert!(keys.keys(Side::Home, Control::RightWall).is_empty());

    let saved = context
        .settings
        .edit_toml(&Settings::default(), "")
        .unwrap();
    assert_eq!(Settings::from_toml(&saved).as_ref(), Ok(&context.settings));
    assert_eq!(context.settings.bindings, Settings::default().bindings);
}

#[test]
fn the_menu_starts_a_match_of_the_chosen_length() {
    let script = "m >versus enter >match_length right right >two_players enter";
    Frames::marathon(script)
        .last()
        .shows("Player 2")
        .shows("first to 2");
}
