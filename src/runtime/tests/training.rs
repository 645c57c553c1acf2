//! Practice as a player meets it: a round played again, days of training, and a sparring partner.

use std::path::Path;

use tempfile::TempDir;

use super::replays::league_match;
use super::report::after_importing;
use super::*;
use crate::app::screens::{LiveDrillScreen, Menu, Records};
use crate::cancel::CancelToken;
use crate::coach::live::LiveDrill;
use crate::formats::profile::ProfileChange;
use crate::formats::progress::{Track, Update};
use crate::formats::training::{Card, Kind, Source};
use crate::runtime::store::Archive;

const DAY: u64 = 24 * 3_600_000;

/// Runs a script from the menu, `day` days after the scripts' usual start.
fn on_day(day: u64, folder: &Path, script: &str) -> Frames {
    let first = |context: &mut Context, _: &mut Services| Menu::new(context);
    let script = format!("@sleep={} 1 {script} 1", day * DAY);
    Frames::record(storing_in(folder, day), first, &script)
}

/// Bo's matches on these days of March.
fn matches(days: &[u32]) -> Vec<String> {
    let on =
        |&day: &u32| league_match(day.into(), &format!("2026-03-{day:02}T12:00:00Z")).to_string();
    days.iter().map(on).collect()
}

/// A folder with bo's three league matches. The script's clock starts 14 months before them.
fn league_player() -> TempDir {
    after_importing(&matches(&[1, 2, 3]), ">bo enter", "").0
}

fn train(march_day: u64, folder: &TempDir, script: &str) -> Frames {
    on_day(
        423 + march_day,
        folder.path(),
        &format!(">train enter 1 {script}"),
    )
}

#[test]
fn a_player_with_no_games_is_sent_to_the_course_and_one_with_games_gets_a_lesson() {
    let folder = TempDir::new().unwrap();
    train(3, &folder, "")
        .last()
        .shows("start with a lesson")
        .lacks("Warm-up");
    train(3, &league_player(), ">·_lesson enter 1")
        .last()
        .lacks("Warm-up");
}

#[test]
fn a_missed_exercise_comes_back_the_next_day_and_a_warm_up_does_not() {
    let folder = league_player();
    let positions = ">·_positions enter 1";
    train(
        3,
        &folder,
        &format!("enter 1 h 300 esc 300 {positions} h 300 esc 300"),
    )
    .last()
    .shows("0 of 1 right first time")
    .shows("% DONE");
    train(4, &folder, ">·_positions")
        .last()
        .shows("ABOUT TEN MINUTES")
        .shows("1 exercise");
    train(4, &folder, positions)
        .last()
        .shows("You missed this before");
}

#[test]
fn a_step_of_exercises_ends_when_its_time_is_up() {
    let folder = league_player();
    train(3, &folder, "enter 1 h 70000 p 1")
        .last()
        .shows("TO GO");
    train(4, &folder, "enter 1 h 76000 p 1")
        .last()
        .shows("■ Warm-up");
}

#[test]
fn an_exercise_whose_game_is_cut_short_stays_in_the_schedule() {
    let folder = league_player();
    let archive = Archive::new(Some(folder.path().into()));
    let source = Source::Game {
        file: archive.list().records[0].file().to_string(),
        piece: 9_999,
    };
    let drill = Kind::Stacking;
    let again = archive.set_again(&Card { drill, source }, &CancelToken::new());
    assert!(again.is_err_and(|fault| fault.contains("cut short")));
}

#[test]
fn a_live_drill_keeps_its_best_and_its_level_and_the_clock_does_not_wait() {
    let folder = TempDir::new().unwrap();
    on_day(0, folder.path(), ">live_drill right right right");
    let drill = |script: &str| {
        let script = format!(">live_drill enter 1 {script}");
        on_day(0, folder.path(), &script)
    };
    drill("")
        .last()
        .shows("Place 34 pieces in 60 seconds")
        .shows("Level 4");
    drill("enter 31800").last().shows("0:30").shows("behind");
    drill(&format!(
        "enter 1900 {} 5000",
        "shift+left 2900 space shift+right 2900 space 2900 space ".repeat(7)
    ))
    .last()
    .shows("You scored")
    .shows("Can you beat that");
    drill("").last().shows("Level 3. Your best score is");
}

#[test]
fn a_live_drill_with_a_chosen_seed_claims_no_new_best() {
    let folder = TempDir::new().unwrap();
    let track = Track::Live("pace");
    let first = |context: &mut Context, _: &mut Services| {
        context.remember(ProfileChange::Progressed(track, Update::Scored(1)));
        LiveDrillScreen::new(LiveDrill::Pace, None, Some(1), context)
    };
    let spread = "shift+left 2900 space shift+right 2900 space 2900 space ".repeat(7);
    let script = format!("1 enter 1900 {spread} 5000");
    let context = script::run(storing_in(folder.path(), 1), first, &script, |_, _| {});
    assert_eq!(context.profile.progress(track).best, 1);
    let summary = context.exit_summary.unwrap();
    assert!(summary.ends_with(", target 34."), "{summary}");
}

#[test]
fn training_ends_with_how_later_games_have_moved_the_habit() {
    let folder = league_player();
    let skip_all = "s ".repeat(7);
    train(3, &folder, &skip_all)
        .last()
        .shows("DONE FOR TODAY")
        .shows("in 100 pieces so far")
        .shows("3 league matches, 1 to 3 March 2026");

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
    train(7, &folder, &skip_all)
        .last()
        .shows("pieces before, and");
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
        .lacks("continue")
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
    Frames::record(storing_in(folder.path(), 2), records, "1")
        .last()
        .shows("did not survive")
        .shows("1 match");
}

#[test]
fn the_menu_remembers_the_chosen_opener_and_drills() {
    let folder = TempDir::new().unwrap();
    for (entry, choice) in [
        (">its_opener", "‹DT cannon›"),
        (">drill", "‹clears›"),
        (">live_drill", "‹rescue›"),
    ] {
        let menu = |keys| on_day(0, folder.path(), &format!("{entry} {keys}"));
        menu("").last().lacks(choice);
        menu("right right").last().shows(choice);
        menu("").last().shows(choice);
    }
}

/// Tops out in whatever is being played, and waits until keys are taken again.
fn top_out() -> String {
    format!("4000 {} left 2000", "space 100 ".repeat(25))
}

#[test]
fn a_league_player_spars_until_somebody_has_won_two_rounds() {
    let (folder, lose) = (league_player(), top_out());
    let spar = |keys: &str| train(4, &folder, &format!("end enter {lose} {keys}"));
    spar("").last().shows("next round").lacks("continue");
    spar(&format!("space {lose} enter 600"))
        .last()
        .shows("Warm-up")
        .shows("lost 0-2");
}

#[test]
fn lost_moments_follow_each_other_until_their_time_is_up() {
    let (folder, lose) = (TempDir::new().unwrap(), top_out());
    let spread = "shift+left space 100 shift+right space 100 ".repeat(7);
    for seed in 1..=3 {
        fresh(
            folder.path(),
            seed,
            Mode::Marathon,
            &format!("{spread} {lose}"),
        );
    }
    let replay = |keys: &str| {
        let script = format!(">train enter 1 end enter {lose} {keys}");
        on_day(0, folder.path(), &script)
    };
    replay("enter 600")
        .last()
        .shows("PLAY IT AGAIN")
        .lacks("Topped out");
    replay(&format!("enter 600 {lose} 150000 enter 600"))
        .last()
        .shows("Warm-up")
        .shows("survived 0 of 2");
}

#[test]
fn the_schedule_of_release_1_2_is_set_again() {
    let folder = league_player();
    let file = Archive::new(Some(folder.path().into())).list().records[0].file();
    let game = format!(r#"{{"file":"{file}","piece":1}}"#);
    let card = format!(r#"{{"day":20000,"drill":"pace","game":{game},"is_missed":true,"wait":0}}"#);
    let tally = r#"{"drill":"pace","right":0,"tried":3}"#;
    let training = format!(r#"{{"cards":[{card}],"day":20000,"tallies":[{tally}]}}"#);
    let profile = format!(r#"{{"version":2,"player":"bo","training":{training}}}"#);
    std::fs::write(folder.path().join("profile.json"), profile).unwrap();
    train(3, &folder, ">·_positions enter 1")
        .last()
        .shows("You missed this before");
}

/// The keys that a screen says to press before Space, as words of a script.
fn shown_keys(text: &str) -> String {
    let route = &text[text.find("Press ").unwrap() + 6..];
    route[..route.find("Space").unwrap()]
        .replace("long ", "shift+")
        .replace(',', " 200")
        .replace('←', "left")
        .replace('→', "right")
        .replace('↑', "up")
        .to_lowercase()
}

#[test]
fn a_step_that_ends_under_the_help_leaves_the_help_open() {
    // On this day the warm-up is finesse, and its time is up after 75 seconds.
    let play = |keys: &str| train(4, &league_player(), &format!("enter 1 h 76000 {keys}"));
    let keys = shown_keys(&play("").last().text);
    let help = format!("{keys} space 100 ?");
    let opened = play(&help).last().text.clone();
    assert_eq!(play(&format!("{help} 3000 up")).last().text, opened);
    play(&format!("{help} 3000 up esc 100"))
        .last()
        .shows("■ Warm-up");
}

#[test]
fn a_copied_solution_is_not_praised_as_a_right_answer() {
    let folder = TempDir::new().unwrap();
    let drill = |keys: &str| on_day(0, folder.path(), &format!(">drill enter 1 h 300 {keys}"));
    let keys = shown_keys(&drill("").last().text);
    drill(&format!("{keys} space 100"))
        .last()
        .lacks("RIGHT!")
        .shows("how it's done");
}

#[test]
fn the_bar_of_a_live_drill_shows_the_score_and_not_the_time() {
    let folder = TempDir::new().unwrap();
    on_day(
        0,
        folder.path(),
        ">live_drill enter 1 enter 4000 space 95000",
    )
    .last()
    .shows("You topped out")
    .shows(&"░".repeat(25));
}

#[test]
fn progress_is_not_measured_for_a_skill_that_the_session_does_not_train() {
    let folder = TempDir::new().unwrap();
    let wasteful = "left 200 right 200 shift+left space 200 z 200 up 200 shift+right space 200 ";
    fresh(
        folder.path(),
        1,
        Mode::Zen,
        &format!("4000 {}", wasteful.repeat(100)),
    );
    on_day(1, folder.path(), ">train enter 1")
        .last()
        .lacks("fewer keys");
    let profile = Archive::new(Some(folder.path().into())).profile().unwrap();
    let skills: Vec<_> = profile.training.since.keys().collect();
    assert_eq!(skills.len(), 1, "{skills:?}");
}
