//! Rounds against the bot, drills and hints, as a player meets them.

use super::*;
use crate::app::BotKind;
use crate::app::screens::{Drill, DrillSource, Versus, Watch};
use crate::coach::drill::Kind;
use crate::coach::{Moment, PieceReview};
use crate::formats::profile::ProfileChange;
use crate::formats::progress::{Track, Update};
use crate::game::{Event, GameState};
use crate::timing::{History, TimedEvent};
use crate::versus::Level;

#[test]
fn versus_has_the_leagues_terms_only_under_its_rules() {
    let script = "1800 space 100 space 1900";
    let usual = Frames::record(sized(80, 24), versus, script);
    usual
        .last()
        .shows("PIECES/S")
        .shows("1.1  0.5")
        .shows("LINES")
        .lacks("ATTACK/MIN");
    let plain = Frames::record(sized(38, 13), versus, script);
    plain.last().shows("SENT").lacks("APM");
    let league = |context: &mut Context, _: &mut Services| {
        let bot = BotKind::BuiltIn(Level::DEFAULT);
        Versus::against_bot(bot, RuleSetName::Tetrio, Some(1), context)
    };
    let smallest = Frames::record(sized(38, 13), league, script);
    smallest
        .last()
        .shows("PPS")
        .shows("1.0")
        .shows("0.5")
        .shows("APM");
}

#[test]
fn a_win_offers_the_next_level_and_a_loss_does_not() {
    let beaten_bot = |context: &mut Context, services: &mut Services| {
        let mut versus = versus(context, services);
        versus.make_bot_resign();
        versus
    };
    let frames = Frames::record(ScriptSetup::default(), beaten_bot, "3000 n 450 space");
    frames
        .at(2_999)
        .shows("N next level")
        .shows("You beat the Amateur!");
    frames.last().shows("Challenger").lacks("You beat");

    let script = format!("1800 {} 600 n 1000", "space ".repeat(14));
    let lost = Frames::record(ScriptSetup::default(), versus, &script);
    lost.last()
        .shows("You lost to the Amateur")
        .shows("Keep your stack low")
        .lacks("next level")
        .lacks("APM")
        .shows("Amateur");
}

#[test]
fn the_countdown_against_a_bot_is_the_setting_and_a_restart_is_quick() {
    let pieces = |countdown, script| {
        let mut script_setup = ScriptSetup::default();
        script_setup.settings.countdown = countdown;
        let mut pieces = 0;
        script::run(script_setup, versus, script, |app, _| {
            if let Some(Screen::Versus(versus)) = app.screen() {
                pieces = versus.session.state().pieces();
            }
        });
        pieces
    };
    assert_eq!(pieces(0, "1 space"), 1);
    assert_eq!(pieces(1_800, "500 space"), 0);
    assert_eq!(pieces(1_800, "1800 space 100 space r 499 space"), 1);
}

#[test]
fn the_end_of_a_watched_game_has_its_figures_beside_the_board() {
    let watch = |context: &mut Context, _: &mut Services| {
        let bot = BotKind::BuiltIn(Level::DEFAULT);
        Watch::new(Setup::new(Mode::Dig, 1), Seeding::Chosen, bot, context)
    };
    let frames = Frames::record(sized(30, 13), watch, "120000");
    frames
        .last()
        .shows("THE BOT WINS")
        .shows("pieces/s")
        .lacks("╭");
}

const FINESSE: Track = Track::Drill("finesse");

/// A finesse drill, with this level in the profile.
fn drill_at(level: u32, course: DrillSource) -> impl FnOnce(&mut Context, &mut Services) -> Drill {
    move |context, _| {
        context
            .profile
            .apply(ProfileChange::Progressed(FINESSE, Update::Level(level)));
        Drill::with_options(course, Kind::Finesse, None, 1, context)
    }
}

#[test]
fn a_drill_starts_at_its_kept_level_unless_its_seed_was_chosen() {
    let run = |level, course, script| {
        Frames::record(ScriptSetup::default(), drill_at(level, course), script)
    };
    run(41, DrillSource::Drill, "1")
        .last()
        .shows(" 42 ")
        .shows("placing a");
    run(41, DrillSource::Drill, "1 home 1").last().lacks(" 42 ");
    run(41, DrillSource::Seeded, "1").last().lacks(" 42 ");
    run(u32::MAX, DrillSource::Drill, "1 p 1")
        .last()
        .shows("10001");
}

#[test]
fn a_right_answer_goes_straight_on_and_raises_the_level() {
    // The first exercise takes one press, so one of these solves it.
    let answers = ["left", "right", "up", "z", "a", "shift+left", "shift+right"];
    let is_solved_by = |answer: &&str| {
        let script = format!("1 {answer} space 1");
        let mut last = String::new();
        let first = drill_at(0, DrillSource::Drill);
        let context = script::run(ScriptSetup::default(), first, &script, |app, text| {
            if app.screen().is_some_and(|screen| screen.is_in_play()) {
                last = text.to_owned();
            }
        });
        context.profile.progress(FINESSE).level == 1 && last.contains("RIGHT!")
    };
    assert!(answers.iter().any(is_solved_by));
}

#[test]
fn a_hint_is_one_line_round_the_piece() {
    let frames = Frames::practice("", "OOOOOOO", "h 1");
    frames.last().shows("▁▁▁▁").shows("▏  ▕").lacks("()");
}

#[test]
fn no_panel_leaves_part_of_a_word_or_a_number() {
    let words = |text: &str| -> Vec<String> {
        text.split(|symbol: char| !symbol.is_alphanumeric())
            .map(str::to_owned)
            .collect()
    };
    let in_panel = words("PAUSED P resume R restart give up the round M menu Esc quit");
    let in_footer = words("move turn Space drop down C hold pause");
    let marathon = |context: &mut Context, _: &mut Services| -> Screen {
        Play::new(Setup::new(Mode::Marathon, 1), Seeding::Chosen, context).into()
    };
    let two_boards =
        |context: &mut Context, services: &mut Services| versus(context, services).into();
    let screens: [fn(&mut Context, &mut Services) -> Screen; 2] = [marathon, two_boards];
    for first in screens {
        for width in [30, 31, 38, 39, 40, 45, 48, 59, 80] {
            for height in [13, 14, 15, 18, 23, 35] {
                let frames = Frames::record(sized(width, height), first, "1800 space 1 p");
                let before = words(&frames.at(1_800).text);
                for word in words(&frames.last().text) {
                    let is_whole = before.contains(&word)
                        || in_panel.contains(&word)
                        || in_footer.contains(&word);
                    // Rates go on changing until the pause.
                    let is_rate = word.len() <= 2 && word.parse::<u32>().is_ok();
                    assert!(is_whole || is_rate, "{word} in\n{}", frames.last().text);
                }
            }
        }
    }
}

#[test]
fn the_review_grows_with_the_window() {
    let script = format!("{} 600 v 1", "space ".repeat(14));
    for (width, height, well_width) in [(80, 24, 20), (160, 50, 40), (250, 70, 60)] {
        let frames = Frames::game(sized(width, height), Setup::new(Mode::Marathon, 1), &script);
        frames
            .last()
            .shows("YOUR MOVE")
            .shows(&format!("└{}┘", "─".repeat(well_width)));
    }
}

#[test]
fn every_move_of_a_zen_game_is_reviewed_on_the_board_that_it_was_made_on() {
    for seed in 0..40 {
        let mut history = History::new(GameState::new(&Setup::new(Mode::Zen, seed)));
        for event in [Event::Hold, Event::Drop].repeat(40) {
            history.push(TimedEvent::new(0, event));
        }
        for piece in 0..40 {
            let step = Moment::steps(&history, piece, 1).remove(0);
            let state = step.before;
            let cells = step.placement.piece.cells();
            assert!(
                state
                    .board()
                    .blocks()
                    .all(|(cell, _)| !cells.contains(&cell))
            );
            assert!(seed > 0 || PieceReview::new(&history, piece).is_some());
        }
    }
}
