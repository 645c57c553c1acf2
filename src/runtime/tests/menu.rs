//! The menu, custom games and help.

use super::*;
use crate::app::screens::{Entry, Menu, Page, Tumble};
use crate::app::settings::Settings;
use crate::coach::drill::Kind;
use crate::coach::live::LiveDrill;
use crate::formats::profile::ProfileChange;
use crate::formats::progress::{Track, Update};
use crate::game::{Custom, Kicks, LockResets, Randomizer};
use crate::names::Named;
use crate::tumble::{Deal, Turn};

fn marathon(context: &mut Context, _: &mut Services) -> Play {
    Play::new(Setup::new(Mode::Marathon, 0), Seeding::Fresh, context)
}

/// The setup of the game that the script ends on.
fn started_by(script_setup: ScriptSetup, script: &str) -> Setup {
    let mut started = None;
    script::run(script_setup, marathon, script, |app, _| {
        if let Some(Screen::Play(play)) = app.screen() {
            started = Some(play.setup.clone());
        }
    });
    started.unwrap()
}

#[test]
fn every_mode_and_drill_has_an_entry() {
    for (presses, drill) in LiveDrill::ALL.iter().enumerate() {
        Frames::marathon(&format!("m >live_drill {}", "right ".repeat(presses)))
            .last()
            .shows(&format!("‹{drill}›"))
            .shows(drill.description());
    }
    let kinds = Kind::ALL.iter().filter(|&&kind| kind != Kind::Pace);
    for (presses, kind) in kinds.enumerate() {
        Frames::marathon(&format!("m >drill {}", "right ".repeat(presses)))
            .last()
            .shows(&format!("‹{kind}›"))
            .shows(kind.description());
    }
    let first = |context: &mut Context, _: &mut Services| {
        let menu = Menu::new(context);
        let pages = [Page::Play, Page::Timed, Page::Challenges, Page::Practice];
        let entries = pages.map(|page| page.entries(&menu.custom_game)).concat();
        assert!(Mode::solo().all(|mode| entries.contains(&Entry::Play(mode))));
        menu
    };
    Frames::record(ScriptSetup::default(), first, "");
}

#[test]
fn escape_goes_up_one_level_and_the_menu_key_closes_them_all() {
    let after = |keys: &str| Frames::marathon(&format!("m >custom enter {keys} 500"));
    after("esc").last().shows("›Custom Game");
    after("esc 500 esc").last().shows("›Play");
    after("esc 500 esc 500 esc").last().shows("Esc quit");
    after("m").last().shows("Esc quit");
    after("? m").last().shows("›Start");
}

#[test]
fn zen_keeps_its_speed_and_dig_starts_with_its_rows() {
    let context = script::run(ScriptSetup::default(), marathon, "m >zen left", |_, _| {});
    assert_eq!(
        context.settings.zen_speed,
        Settings::default().zen_speed.stepped(-1)
    );
    for (keys, rows) in [("left left", 10), ("", 18), ("right right", 100)] {
        let setup = started_by(ScriptSetup::default(), &format!("m >dig {keys} enter"));
        assert_eq!(setup.dig_rows(), Some(rows));
        assert!(!setup.is_custom());
    }
}

#[test]
fn a_finished_daily_starts_a_streak() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("m >daily enter 4000 {} 1000 m >daily", "space ".repeat(20));
    let frames = Frames::record(storing_in(folder.path(), 1), marathon, &script);
    frames
        .last()
        .shows("for bronze")
        .shows("Your streak is 1 day");
}

#[test]
fn the_ladder_opens_on_the_first_level_and_a_drill_shows_its_own() {
    Frames::marathon("m >bot")
        .last()
        .shows("‹Beginner›")
        .shows("··········");
    Frames::marathon("m >bot right").last().shows("‹Rookie›");
    let first = |context: &mut Context, _: &mut Services| {
        let track = Track::Drill(Kind::Spins.name());
        context.remember(ProfileChange::Progressed(track, Update::Level(6)));
        Menu::new(context)
    };
    Frames::record(ScriptSetup::default(), first, ">drill right")
        .last()
        .shows("exercise 7");
}

#[test]
fn a_custom_game_has_the_chosen_rules_and_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let script = "m >custom enter >level right >line right >time right >previews left \
                  >hold right >ghost enter >randomizer right >kicks left >lock right right \
                  >start enter";
    let setup = started_by(storing_in(folder.path(), 1), script);
    let expected = Custom {
        lines: Some(10),
        seconds: Some(30),
        previews: Some(4),
        no_hold: true,
        no_ghost: true,
        randomizer: Some(Randomizer::Uniform),
        kicks: Some(Kicks::None),
        lock_resets: Some(LockResets::Unlimited),
        ..Custom::default()
    };
    assert_eq!((setup.level, setup.custom), (2, expected));
    let again = started_by(storing_in(folder.path(), 2), "m >custom enter enter");
    assert_eq!((again.level, again.custom), (2, expected));
}

#[test]
fn a_custom_game_has_only_the_rules_that_matter_in_its_mode() {
    let to_classic = "m >custom enter >level right >hold right >lock left >mode right";
    let frames = Frames::marathon(to_classic);
    frames.last().shows("‹classic›");
    for rule in [
        "Level",
        "Hold",
        "Ghost",
        "Lock Resets",
        "Speed",
        "Garbage Rows",
    ] {
        frames.last().lacks(rule);
    }
    let setup = started_by(
        ScriptSetup::default(),
        &format!("{to_classic} >start enter"),
    );
    assert!(setup.mode == Mode::Classic && !setup.is_custom());
    Frames::marathon("m >custom enter >mode left left")
        .last()
        .shows("Speed")
        .lacks("Level");
}

#[test]
fn a_remembered_game_that_cannot_be_read_is_named() {
    let first = |context: &mut Context, _: &mut Services| {
        context.profile.custom_game = Some(serde_json::json!({"mode": "chess"}));
        Menu::new(context)
    };
    Frames::record(ScriptSetup::default(), first, ">custom enter")
        .last()
        .shows("Your last custom game can't be used")
        .shows("‹marathon›");
}

#[test]
fn help_fits_the_screen_that_it_was_opened_from() {
    let over = format!("{} 600", "space ".repeat(20));
    for (script, wanted) in [
        ("", "back-to-back: "),
        (over.as_str(), "Y copy the result"),
        ("m", "change a ‹value›"),
        ("m >records enter", "replay a game"),
        ("m >bot enter", "attack: "),
        ("m >watch enter", "speed up or slow down"),
        ("m >drill right enter", "show the answer"),
    ] {
        Frames::marathon(&format!("{script} ?"))
            .last()
            .shows(wanted);
    }
    let tumble = |context: &mut Context, _: &mut Services| Tumble::dealing(4, Some(1), context);
    Frames::record(with_settings("keys.preset = 'vi'"), tumble, "1 ?")
        .last()
        .shows("← → H L turn the box")
        .shows("I hint")
        .lacks("hard drop");
}

#[test]
fn help_scrolls_to_its_last_word_and_straight_back() {
    let to_end = format!("? @size=30x13 {}", "down ".repeat(80));
    Frames::marathon(&to_end)
        .last()
        .shows("perfect clear")
        .shows("↑ more");
    Frames::marathon(&format!("{to_end} up"))
        .last()
        .shows("↑↓ more");
}

#[test]
fn the_values_on_entries_are_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script| Frames::record(storing_in(folder.path(), 1), marathon, script);
    run("m >rules right m m >dig right m m >tumble right");
    run("m >rules").last().shows("‹tetrio›");
    run("m >dig").last().shows("‹100 rows›");
    run("m >tumble").last().shows("‹5×5›");
}

#[test]
fn a_remembered_value_that_is_not_on_offer_is_named() {
    for (change, named, entry, usual) in [
        (ProfileChange::DigRows(0), "of 0 rows", ">dig", "‹18 rows›"),
        (ProfileChange::TumbleSize(99), "size 99", ">tumble", "‹4×4›"),
        (
            ProfileChange::BotRules("go"),
            "rules",
            ">rules",
            "‹standard›",
        ),
    ] {
        let first = |context: &mut Context, _: &mut Services| {
            context.profile.apply(change);
            Menu::new(context)
        };
        let frames = Frames::record(ScriptSetup::default(), first, entry);
        frames.first().shows(named);
        frames.last().shows(usual);
    }
}

#[test]
fn a_review_and_a_summary_are_found_from_the_menu() {
    let after = |keys: &str| {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("{} 600 m >review enter {keys}", "space ".repeat(20));
        Frames::record(storing_in(folder.path(), 1), marathon, &script)
    };
    after("").last().shows("Enter review").lacks("I import");
    after("enter 1").last().shows("YOUR MOVE");
    after("o 1").last().shows("SUMMARY");
}

#[test]
fn the_menu_points_to_what_only_the_shell_can_do() {
    Frames::marathon("m >command_line enter")
        .last()
        .shows("tetroid versus --engine")
        .shows("tetroid solve")
        .lacks("perft")
        .lacks("↓ more");
}

#[test]
fn a_notice_does_not_follow_the_player_to_another_page() {
    let lost = "space ".repeat(20);
    let after = |keys: &str| Frames::marathon(&format!("{lost} 600 m >resume enter 1 {keys}"));
    after("").last().shows("no unfinished");
    after("down enter").last().lacks("no unfinished");
}

#[test]
fn resume_goes_back_to_the_game_under_the_menu_if_there_is_no_other() {
    let script = "1000 m 1 >resume";
    let tumble = |context: &mut Context, _: &mut Services| Tumble::dealing(4, Some(3), context);
    for (keys, is_back) in [("", false), ("enter", true)] {
        let script = &format!("{script} {keys}");
        for frames in [
            Frames::marathon(script),
            Frames::record(ScriptSetup::default(), versus, script),
            Frames::record(ScriptSetup::default(), tumble, script),
        ] {
            let last = frames.last().lacks("no saved game");
            if is_back {
                last.lacks("Options");
            } else {
                last.shows("Go back to your game");
            }
        }
    }
}

#[test]
fn the_smallest_window_still_says_how_to_get_help() {
    Frames::marathon("@size=30x13").last().shows("? help");
}

#[test]
fn help_has_the_players_own_words() {
    let help = |mode| Frames::game(ScriptSetup::default(), Setup::new(mode, 0), "?");
    for word in ["7-bag", "half turn", "perfect clear", "top out"] {
        help(Mode::Marathon).last().shows(word).lacks("↓ more");
    }
    help(Mode::Master).last().shows("20G");
    help(Mode::Classic).last().lacks("7-bag");
}

#[test]
fn the_footer_of_a_replay_has_every_way_on_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("{} 600 m >records enter enter", "space ".repeat(20));
    Frames::record(storing_in(folder.path(), 1), marathon, &script)
        .last()
        .shows("V review  L analyse  T take over");
}

#[test]
fn esc_goes_from_a_game_to_the_menu_that_started_it_and_the_footer_says_so() {
    Frames::marathon("").last().shows("Esc quit");
    for entry in ["bot", "sprint", "tumble"] {
        let after = |keys| Frames::marathon(&format!("m >{entry} enter 1 {keys}"));
        after("").last().shows("Esc menu").lacks("M menu");
        let menu = after("esc 100").last().text.to_lowercase();
        assert!(
            menu.contains(&format!("›{entry}")) && menu.contains("esc back"),
            "{menu}"
        );
        let to_main = if entry == "tumble" {
            "esc 100 esc 100 esc 100"
        } else {
            "esc 100 esc 100"
        };
        after(to_main).last().shows("›").shows("Esc quit");
    }
    Frames::marathon("m >bot enter 5000")
        .last()
        .shows("Space drop");
}

#[test]
fn tumble_states_its_goal_and_starts_small_and_grows_with_a_win() {
    Frames::marathon("m >tumble").last().shows("‹4×4›");
    let key = |turn| {
        if turn == Turn::Left {
            "left "
        } else {
            "right "
        }
    };
    let solution: String = Deal::new(1, 4).par.turns.into_iter().map(key).collect();
    let after = |setup, keys: &str| {
        Frames::record(
            setup,
            |context, _| Tumble::dealing(4, Some(1), context),
            keys,
        )
    };
    for setup in [sized(80, 24), sized(30, 13)] {
        after(setup, "1").last().shows("Clear every block");
    }
    let won = |keys| after(sized(80, 24), &format!("1 {solution} 5000 {keys}"));
    won("").last().shows("larger board");
    won("space 1").last().shows("14");
    won("m >tumble").last().shows("‹5×5›");
}

#[test]
fn m_does_not_quit_from_a_menu_with_nothing_under_it() {
    Frames::marathon("m >sprint enter 1 esc 100 m 100 >zen enter 1")
        .last()
        .shows("ZEN");
}

#[test]
fn a_mode_shows_its_best_its_medals_and_the_next_target_in_any_window() {
    let folder = tempfile::tempdir().unwrap();
    super::card::store_marathons(folder.path(), [50_000, 7]);
    for size in ["80x24", "30x13"] {
        let script = format!("@size={size} m >marathon");
        Frames::record(storing_in(folder.path(), 1), marathon, &script)
            .last()
            .shows("50,000  BS···")
            .shows("for gold");
    }
}

#[test]
fn the_pages_are_short_and_league_terms_wait_until_they_are_asked_for() {
    let custom_game = Default::default();
    for page in [
        Page::Main,
        Page::Play,
        Page::Timed,
        Page::Challenges,
        Page::Versus,
        Page::Practice,
    ] {
        let entries = page.entries(&custom_game);
        assert!(entries.len() <= 7, "{page:?}");
        for entry in entries {
            let description = entry.description();
            assert!(description.len() <= 76, "{description}");
            assert!(![Entry::Spar, Entry::Import].contains(&entry));
            for jargon in ["APM", "DAS", "20G", "fumen"] {
                assert!(!description.contains(jargon), "{description}");
            }
        }
    }
    for page in [">versus", ">practice"] {
        Frames::marathon(&format!("m {page} enter >for_tetr.io enter"))
            .last()
            .shows("Import Replays")
            .shows("Spar");
    }
}

#[test]
fn a_list_says_on_a_line_of_its_own_that_there_is_more() {
    let script = format!("@size=30x13 m >settings enter {}", "1 down ".repeat(40));
    let frames = Frames::marathon(&script);
    for time in 1..40 {
        let text = &frames.at(time).text;
        let is_hint = |line: &&str| line.trim().starts_with(['↑', '↓']) && line.ends_with(" more");
        assert!(
            text.lines().any(|line| is_hint(&line)) && text.contains('›'),
            "{text}"
        );
    }
}
