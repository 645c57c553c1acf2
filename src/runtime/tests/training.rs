//! Practice as a player meets it: a round played again, days of training, and a sparring partner.

use std::path::Path;

use tempfile::TempDir;

use super::replays::league_match;
use super::report::after_importing;
use super::*;
use crate::app::screens::Menu;
use crate::app::screens::Records;
use crate::runtime::store::Archive;

const DAY: u64 = 24 * 3_600_000;

/// From the menu, so many days on.
fn on_day(day: u64, folder: &Path, script: &str) -> Frames {
    let first = |context: &mut Context, _: &mut Services| Menu::new(context);
    let script = format!("@sleep={} 1 {script} 1", day * DAY);
    Frames::of(storing_in(folder, day), first, &script)
}

/// Bo's matches on these days of March.
fn matches(days: &[u32]) -> Vec<String> {
    let on =
        |&day: &u32| league_match(day.into(), &format!("2026-03-{day:02}T12:00:00Z")).to_string();
    days.iter().map(on).collect()
}

#[test]
fn with_no_games_training_starts_with_the_basics_and_a_miss_comes_back_the_next_day() {
    let folder = TempDir::new().unwrap();
    let train = |day, script| on_day(day, folder.path(), &format!(">train enter 1 {script}"));
    train(0, "")
        .last()
        .shows("the basics")
        .shows("about ten minutes");
    let first = train(0, "enter 1");
    first.last().shows("Use the fewest keys").shows("0%");
    train(0, "enter 1 space").last().shows("missed the outline");
    train(0, "")
        .last()
        .shows("1% DONE")
        .shows("Finesse: 0 of 1")
        .lacks("another go");
    train(1, "").last().shows("another go today at 1 exercise");
    train(1, "enter 1").last().shows("missed before");
}

#[test]
fn a_day_ends_with_how_it_went_and_what_is_due() {
    let folder = TempDir::new().unwrap();
    let script = format!(">train enter 1 enter {}", "1 h p ".repeat(30));
    on_day(0, folder.path(), &script)
        .last()
        .shows("DONE FOR TODAY")
        .shows("Digging: 0 of ")
        .shows("another go tomorrow");
}

#[test]
fn training_is_for_the_focus_and_shows_how_later_games_have_moved_it() {
    let (folder, _) = after_importing(&matches(&[1, 2, 3]), ">bo enter", "");
    // The script's clock starts 14 months before these matches.
    let train = |march_day: u64| on_day(423 + march_day, folder.path(), ">train enter 1");
    train(3)
        .last()
        .shows("3 league matches, 1 to 3 March 2026")
        .shows("You ")
        .shows("whether this habit is fading")
        .lacks("the basics");

    let (later, _) = after_importing(&matches(&[4, 5, 6]), ">bo enter", "");
    for game in std::fs::read_dir(later.path().join("games"))
        .unwrap()
        .flatten()
    {
        std::fs::copy(
            game.path(),
            folder.path().join("games").join(game.file_name()),
        )
        .unwrap();
    }
    train(7).last().shows("6 games").shows("about the same");
}

#[test]
fn a_round_that_is_taken_over_gets_its_attacks_with_no_clock_and_ends_in_a_verdict() {
    let after = |script: &str| {
        let script = format!("enter 1 enter enter home t {script}");
        after_importing(&matches(&[1]), ">bo enter", &script)
    };
    let start = after("").1;
    assert_eq!(after("60000").1.last().state(), start.last().state());
    assert_ne!(after("t p 3000").1.last().corner(), start.last().corner());
    after("t").1.last().shows("PAUSED").lacks("restart");
    let spread = "shift+left space shift+right space space ".repeat(3);
    assert!(after(&spread).1.last().state().attack_rows_risen() > 0);

    let lose = "space ".repeat(20);
    let (folder, end) = after(&format!("{lose} left 2000"));
    end.last()
        .shows("Topped out at piece")
        .shows("In the match you");
    let stored = Archive::new(Some(folder.path().into())).list().records;
    assert_eq!(
        stored
            .iter()
            .filter(|game| game.marks().contains(&"taken over"))
            .count(),
        1
    );
    assert_eq!(
        after(&format!("{lose} left 2000 r")).1.last().state(),
        start.last().state()
    );
    after(&format!("{lose} left 2000 h 1"))
        .1
        .last()
        .shows("coach played it. Survived");
}

#[test]
fn the_menu_offers_ranks_and_rivals_to_spar_with_and_remembers_the_choice() {
    let (folder, _) = after_importing(&matches(&[1]), ">bo enter", "");
    let menu = |script| on_day(0, folder.path(), script);
    menu(">bot").last().shows("Level 1 of 10");
    menu(">spar right right right right right right enter")
        .last()
        .shows("rank A bot")
        .shows("1.19 PPS");
    menu(">spar").last().shows("‹rank A›");
    menu(&format!(">spar {}enter", "left ".repeat(10)))
        .last()
        .shows("ada bot");
}

#[test]
fn a_rerun_is_listed_by_how_it_ended_and_is_no_match() {
    let script = format!("enter 1 enter enter home t {}", "space ".repeat(20));
    let (folder, _) = after_importing(&matches(&[1]), ">bo enter", &script);
    let records = |context: &mut Context, _: &mut Services| Records::new(context);
    Frames::of(storing_in(folder.path(), 2), records, "1")
        .last()
        .shows("did not survive")
        .shows("1 match");
}
