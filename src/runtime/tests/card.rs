//! The result card: the top ten, medals, sharing and the celebration.

use std::path::Path;

use tempfile::tempdir;

use super::results::top_out;
use super::*;
use crate::app::Size;
use crate::app::card_animation::CONFETTI;
use crate::app::screens::Tumble;
use crate::app::settings::Settings;
use crate::formats::header::{Game, Header};
use crate::formats::recording::Writer;
use crate::formats::summary::{Marks, Summary};
use crate::formats::time::Timestamp;
use crate::timing::Totals;
use crate::tumble::{Deal, Turn};

/// Stores a finished marathon for each score.
pub(super) fn store_marathons(folder: &Path, scores: impl IntoIterator<Item = u64>) {
    let games = folder.join("games");
    std::fs::create_dir_all(&games).unwrap();
    for (number, score) in (0..).zip(scores) {
        let setup = Setup::new(Mode::Marathon, number);
        let mut writer = Writer::new(&Header::new(Timestamp(number), Game::Solo(setup)));
        writer.summary(Summary {
            status: Status::Lost,
            marks: Marks::default(),
            totals: Totals {
                score,
                ..Totals::default()
            },
        });
        std::fs::write(games.join(format!("{number}.tetroid")), writer.take()).unwrap();
    }
}

/// Plays the same short marathon after games with these scores.
fn marathon_after(scores: &[u64], script_setup: ScriptSetup, afterwards: &str) -> Frames {
    let folder = tempdir().unwrap();
    store_marathons(folder.path(), scores.iter().copied());
    let script_setup = ScriptSetup {
        folder: Some(folder.path()),
        seed: 1,
        ..script_setup
    };
    let first = |context: &mut Context, _: &mut Services| {
        Play::new(Setup::new(Mode::Marathon, 0), Seeding::Fresh, context)
    };
    Frames::record(script_setup, first, &format!("{} {afterwards}", top_out()))
}

fn result_after(scores: &[u64]) -> Frames {
    marathon_after(scores, ScriptSetup::default(), "4000")
}

#[test]
fn the_card_gives_the_games_place_in_the_top_ten() {
    let first = result_after(&[]);
    first.last().shows("Your first score!").shows("GAME OVER");
    let score = first.last().state().score();

    result_after(&[score - 7])
        .last()
        .shows("NEW BEST!")
        .shows("by 7 points!");
    result_after(&[score + 5, 1, score + 1_200])
        .last()
        .shows("Your 3rd best")
        .shows("1,200 points behind 1st")
        .shows(&format!(" 3    {score}"));
    result_after(&[score])
        .last()
        .shows("Your 2nd best")
        .shows("It ties with 1st");
    let better: Vec<_> = (1..=12).map(|more| score + more).collect();
    result_after(&better)
        .last()
        .shows("Not in your top ten")
        .shows("3 points behind 10th")
        .lacks("this game");
}

#[test]
fn the_card_names_the_medal_after_that_of_the_best_game() {
    result_after(&[]).last().shows("for bronze");
    result_after(&[1, 50_000])
        .last()
        .shows("for gold")
        .shows("1 S  50,000")
        .lacks("You won");
    result_after(&[9_000_000]).last().shows("every medal");
}

#[test]
fn a_game_that_is_not_ranked_says_why() {
    let folder = tempdir().unwrap();
    for (mode, start, reason) in [
        (Mode::Marathon, "h", "took a hint"),
        (Mode::Marathon, "space 200 backspace", "rewound"),
        (Mode::Sprint, "1800", "goal"),
        (Mode::Practice, "", "just for fun"),
    ] {
        let frames = fresh(folder.path(), 1, mode, &format!("{start} {}", top_out()));
        frames.last().shows("Not ranked").shows(reason);
    }
    let chosen = Setup::new(Mode::Marathon, 1);
    Frames::game(ScriptSetup::default(), chosen, &top_out())
        .last()
        .shows("chose the seed");
}

#[test]
fn only_a_new_best_has_confetti_and_it_stops_waking_the_program() {
    let with_effects = |effects| ScriptSetup {
        settings: Settings {
            effects,
            ..Settings::default()
        },
        ..ScriptSetup::default()
    };
    let last_wake_up = |frames: &Frames| *frames.times().last().unwrap();

    let best = marathon_after(&[1], with_effects(true), "20000");
    best.at(1_000).shows("*");
    best.last().lacks("*");
    assert!((CONFETTI..CONFETTI + 100).contains(&last_wake_up(&best)));

    let plain = marathon_after(&[1], with_effects(false), "20000");
    plain.last().shows("NEW BEST!").lacks("*");
    assert!(last_wake_up(&plain) < 100);

    let worse = marathon_after(&[5_000], with_effects(true), "20000");
    worse.at(500).lacks("*");
    assert!(last_wake_up(&worse) < 1_000);
}

#[test]
fn a_key_acts_at_once_during_the_celebration() {
    let frames = marathon_after(&[1], ScriptSetup::default(), "r");
    assert_eq!(frames.last().status(), Status::Playing);
    frames.last().lacks("NEW BEST!");
}

#[test]
fn the_whole_card_shows_at_every_size_and_the_top_ten_is_at_most_a_key_away() {
    for width in [30, 38, 41, 50, 60, 79, 80, 100, 120, 160] {
        for height in [13, 16, 20, 24, 33, 40, 48] {
            let script_setup = ScriptSetup {
                size: Size { width, height },
                ..with_settings("display.effects = false")
            };
            let frames = marathon_after(&[50_000], script_setup, "down");
            let card = frames.at(100);
            for text in ["MARATHON", "LEVEL", "Your 2nd best", "for gold", "▀", "╰"] {
                let is_shown = card.text.replace('█', "▀").contains(text);
                assert!(is_shown, "no {text} in\n{}", card.text);
            }
            if !card.text.contains("TOP TEN") {
                frames.last().shows("50,000").shows("10 ");
            }
        }
    }
}

#[test]
fn sharing_gives_the_score_and_the_command_for_the_same_pieces() {
    let folder = tempdir().unwrap();
    let mut expected = String::new();
    let first = |context: &mut Context, _: &mut Services| {
        Play::new(Setup::new(Mode::Marathon, 0), Seeding::Fresh, context)
    };
    let script = format!("{} y", top_out());
    let context = script::run(storing_in(folder.path(), 1), first, &script, |app, _| {
        if let Some(Screen::Play(play)) = app.screen() {
            let (score, seed) = (play.session.state().score(), play.setup.seed);
            expected = format!(
                "I scored {score} in tetroid marathon. \
                 Play the same pieces: tetroid play marathon --seed {seed}"
            );
        }
    });
    assert_eq!(context.exit_lines, [expected]);
}

#[test]
fn the_records_list_the_top_ten_with_medals_and_keep_quiet_about_importing() {
    let folder = tempdir().unwrap();
    store_marathons(
        folder.path(),
        [500, 50_000, 12_000].into_iter().chain(1..=9),
    );
    let after = |keys| {
        fresh(
            folder.path(),
            1,
            Mode::Marathon,
            &format!("m >records enter {keys}"),
        )
    };
    after("")
        .last()
        .shows("B S · · ·")
        .shows("for gold")
        .shows("12 games")
        .shows("T top ten")
        .lacks("import");
    after("t")
        .last()
        .shows("S › 1  50,000")
        .shows("B   2  12,000")
        .shows(" 10  3 ")
        .lacks(" 11  ");
    after("t down enter").last().shows("REPLAY");
}

#[test]
fn a_solved_tumble_board_gets_a_card_and_can_be_shared() {
    let deal = Deal::new(1, 4);
    let key = |turn: &Turn| {
        if *turn == Turn::Left {
            "left "
        } else {
            "right "
        }
    };
    let solution: String = deal.par.turns.iter().map(key).collect();
    let after = |keys: &str| {
        let first = |context: &mut Context, _: &mut Services| Tumble::dealing(4, Some(1), context);
        Frames::record(sized(120, 40), first, &format!("1 {solution} 9000 {keys}"))
    };
    let solved = after("");
    solved
        .last()
        .shows("Right on par")
        .shows("only 8×8")
        .lacks("*");
    assert!(
        solved
            .times()
            .iter()
            .any(|&time| solved.at(time).text.contains('*'))
    );
    after("y")
        .last()
        .shows("tetroid tumble --board")
        .shows(&deal.board.to_string());
    after("backspace").last().lacks("Right on par");
}

#[test]
fn a_daily_that_is_finished_a_day_late_competes_with_its_own_day() {
    let folder = tempdir().unwrap();
    let next_day = "@sleep=86400000";
    fresh(folder.path(), 1, Mode::Daily, "1800 space");
    let todays = format!("{next_day} r 500 {}", top_out());
    fresh(folder.path(), 2, Mode::Daily, &todays);
    let resumed = format!("{next_day} m >resume enter 1 p 2000 {}", top_out());
    fresh(folder.path(), 3, Mode::Marathon, &resumed)
        .last()
        .shows("DAILY 2025-01-01")
        .shows("Your first score");
}
