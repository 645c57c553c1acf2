//! The end of a solo game, and restarts.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use super::*;
use crate::app::Size;
use crate::engine::{Route, best_placement};
use crate::formats::profile::Profile;
use crate::game::tests::stack;
use crate::game::{Event, GameState, update};
use crate::records::{Listing, Record};
use crate::runtime::store::Archive;

fn listing(folder: &Path) -> Listing {
    Archive::new(Some(folder.into())).list()
}

/// Drops pieces until the game is lost, and waits until the result takes keys.
pub(super) fn top_out() -> String {
    format!("{} 600", "space 1 ".repeat(20))
}

/// The keys with which the engine wins the sprint that `entropy` deals, at `pace` ms a piece.
fn winning_sprint(entropy: u64, pace: Millis) -> String {
    let start = fresh(tempdir().unwrap().path(), entropy, Mode::Sprint, "");
    let mut state: GameState = start.first().state().clone();
    let mut script = "@kitty 1800".to_owned();
    while let Some(placement) = best_placement(&state, 1) {
        script += &format!(" {pace}");
        for event in Route::to(placement, &state).unwrap().events() {
            state = update(state, event);
            let key = match event {
                Event::Left => "left",
                Event::Right => "right",
                Event::Clockwise => "up",
                Event::Anticlockwise => "z",
                Event::Flip => "a",
                Event::Down => "down",
                Event::Hold => "c",
                _ => "space",
            };
            script += &format!(" {key} -{key}");
        }
    }
    assert_eq!(state.status(), Status::Won);
    script
}

#[test]
fn a_result_gives_the_figures_and_covers_none_of_the_board() {
    // Two taps too many for the first O, then an I for the quad.
    let board = stack("GGGGG.GGGG", 4);
    let mut game = setup(Mode::Sprint, &board, "OI");
    game.custom.lines = Some(4);
    let script = "@kitty 1800 left -left right -right left -left space -space 2000 up -up space";
    let after = |script: &str| Frames::game(ScriptSetup::default(), game.clone(), script);
    after(script)
        .last()
        .shows("YOU WIN!")
        .lacks("pieces per second");
    let figure = |label: &str, value: &str| format!("{label}{value:>0$}", 25 - label.len());
    after(&format!("{script} -space 2000 down"))
        .last()
        .shows(&figure("pieces per second", "1.00"))
        .shows(&figure("keys per piece", "3.00"))
        .shows(&figure("attack per minute", "120.0"))
        .shows(&figure("finesse", "50%"))
        .shows(&figure("quads", "1"))
        .shows("│ · · ·▓▓▓▓ · · · · ·│")
        .lacks(".tetroid")
        .lacks("╭");
}

#[test]
fn a_small_window_shows_the_whole_result_a_page_at_a_time() {
    let script_setup = ScriptSetup {
        size: Size::MIN,
        ..ScriptSetup::default()
    };
    let script = format!("{} {}", top_out(), "300 down ".repeat(4));
    let frames = Frames::game(script_setup, Setup::new(Mode::Marathon, 1), &script);
    let pages: String = frames
        .times()
        .iter()
        .map(|&time| frames.at(time).text.as_str())
        .collect();
    for wanted in ["GAME OVER", "keys per piece", "score", "TOP TEN"] {
        assert!(pages.contains(wanted), "{wanted}");
    }
}

#[test]
fn a_sprint_shows_each_ten_lines_against_the_best() {
    let folder = tempdir().unwrap();
    let figures = |seed, pace| {
        let script = format!("{} 2000 down", winning_sprint(seed, pace));
        fresh(folder.path(), seed, Mode::Sprint, &script)
    };
    figures(1, 2).last().shows("EVERY 10 LINES").lacks(" +0.");

    let slower = figures(2, 4);
    let lines = slower.last().text.lines();
    assert_eq!(lines.filter(|line| line.contains(" +0.")).count(), 4);
}

#[test]
fn the_clock_of_a_timed_game_shows_every_tenth() {
    let frames = Frames::game(ScriptSetup::default(), Setup::new(Mode::Sprint, 1), "2800");
    for tenth in 0..10 {
        frames
            .at(1800 + tenth * 100)
            .shows(&format!("0:00.{tenth} "));
    }
}

#[test]
fn the_countdown_is_a_setting_and_a_restart_plays_within_half_a_second() {
    let sprint = |settings, script| {
        let frames = Frames::game(with_settings(settings), Setup::new(Mode::Sprint, 1), script);
        frames.last().pieces()
    };
    assert_eq!(sprint("", "1700 space"), 0);
    assert_eq!(sprint("game.countdown = 900", "900 space"), 1);
    assert_eq!(sprint("game.countdown = 0", "space"), 1);
    assert_eq!(sprint("game.countdown = 9000", "r 499 space"), 1);
}

#[test]
fn a_restarted_run_is_kept_but_not_offered_for_resuming() {
    let folder = tempdir().unwrap();
    fresh(folder.path(), 1, Mode::Sprint, "1800 space r 500 space r");
    let listing = listing(folder.path());
    assert_eq!(listing.records.len(), 2);
    assert!(listing.records.iter().all(Record::is_restarted));
    assert_eq!(listing.latest_unfinished, None);

    let picked_out = |context: &mut Context, services: &mut Services| {
        Screen::resuming(
            services
                .store
                .journal
                .resume(&listing.records[0].path)
                .unwrap(),
            context,
        )
    };
    Frames::record(storing_in(folder.path(), 2), picked_out, "1");
    assert!(self::listing(folder.path()).latest_unfinished.is_some());
}

#[test]
fn an_unfinished_game_is_mentioned_once() {
    let folder = tempdir().unwrap();
    let launch = |entropy, script| fresh(folder.path(), entropy, Mode::Marathon, script);
    launch(1, "space");
    launch(2, "1")
        .last()
        .shows("You have a saved marathon game");
    launch(3, "1").last().lacks("saved");
}

#[test]
fn a_profile_that_cannot_be_read_is_named_and_left() {
    for (text, cause) in [("{", "is damaged"), (r#"{"version":4}"#, "newer version")] {
        let folder = tempdir().unwrap();
        let path = folder.path().join("profile.json");
        fs::write(&path, text).unwrap();
        let frames = fresh(folder.path(), 1, Mode::Practice, "p 1 p h 1");
        frames.at(0).shows("profile.json");
        assert!(Profile::from_json(text).unwrap_err().contains(cause));
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn the_daily_counts_its_days_in_a_row_and_shares_them() {
    const DAY: Millis = 24 * 3_600_000;
    let folder = tempdir().unwrap();
    let on_day = |day: u64| {
        let script = format!("@sleep={} r 500 {} y", day * DAY, top_out());
        fresh(folder.path(), day + 1, Mode::Daily, &script)
    };
    on_day(0)
        .last()
        .shows("daily 2025-01-01")
        .shows("Your streak is 1 day.");
    on_day(1)
        .last()
        .shows("in tetroid daily 2025-01-02 (2-day")
        .shows("Your streak is 2 days.");
    on_day(3).last().shows("Your streak is 1 day.");
}
