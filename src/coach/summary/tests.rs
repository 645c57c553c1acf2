//! Summaries of made-up games and reviews, so that none depends on the engine's figures.

use super::death::Ending;
use super::*;
use crate::coach::deed::Deed;
use crate::coach::reason::Criticism;
use crate::coach::{Habit, Judgement, PieceReview, Reason};
use crate::engine::placements;
use crate::game::tests::setup;
use crate::game::{Event, GameState, Mode};
use crate::timing::{History, TimedEvent};

/// A game of O pieces, with an event each second.
fn game(board: &str, events: &[Event]) -> History {
    let start = GameState::new(&setup(Mode::Versus, board, &"O".repeat(30)));
    let mut history = History::new(start);
    for (second, &event) in (1..).zip(events) {
        if !history.state().status().is_over() {
            history.push(TimedEvent::new(1_000 * second, event));
        }
    }
    history
}

/// A review in which each of these pieces does this, with this loss, and no other is judged.
fn review(criticised: &[(usize, Deed, i32)]) -> Review {
    let played = placements(game("", &[]).state())[0];
    let judge = |&(piece, deed, loss)| {
        let reason = Reason::Worse(Criticism {
            deed,
            is_fatal: false,
            garbage: 0,
            gain: None,
        });
        PieceReview {
            piece,
            judgement: Judgement {
                loss,
                ..Judgement::sound(played, reason)
            },
            finesse: None,
            is_decisive: false,
        }
    };
    criticised.iter().map(judge).collect()
}

fn death_in(board: &str, events: &[Event]) -> String {
    let history = game(board, events);
    assert_eq!(history.state().status(), Status::Lost);
    Death::of(Ending::of(&history, None), &Review::default()).to_string()
}

#[test]
fn an_end_is_told_by_the_garbage_that_rose_and_the_stack_that_it_met() {
    let drops = [Event::Drop; 12];
    let attacked = |rows| [&[Event::Drop, Event::Attack(rows)], &drops[..]].concat();
    assert_eq!(
        death_in("", &drops),
        "topped out from height 2 with no garbage"
    );
    assert_eq!(
        death_in("", &attacked(12)),
        "a spike of 12 rows at height 2"
    );
    assert_eq!(
        death_in(&["OO......OO"; 14].join("/"), &attacked(6)),
        "already at height 14 when 6 rows rose"
    );
    let buried = ["OO........"; 13].join("/") + "/.GGGGGGGGG";
    assert_eq!(
        death_in(&buried, &attacked(6)),
        "the next hole was under 13 blocks, at height 14"
    );
    assert_eq!(
        death_in("", &[Event::Drop, Event::Resign]),
        "gave up or left"
    );
}

#[test]
fn only_a_late_mistake_is_blamed_and_speed_only_if_nothing_else_is() {
    let ending = Ending {
        first_piece: 40,
        garbage: 6,
        height: 9,
        speeds: [1.0, 0.0],
        ..Ending::default()
    };
    let outpaced = Ending {
        speeds: [1.0, 2.0],
        ..ending
    };
    let early = review(&[(39, Deed::MakesPit, 2_000)]);
    assert_eq!(Death::of(ending, &early).cause, Cause::Pressure);
    assert_eq!(Death::of(outpaced, &early).cause, Cause::TooSlow);
    let late = Death::of(outpaced, &review(&[(44, Deed::MakesPit, 2_000)]));
    assert_eq!((late.cause, late.blamed_piece), (Cause::Misplay, Some(44)));
}

#[test]
fn habits_add_up_over_games_and_the_example_is_the_costliest_move() {
    let facts = GameFacts::of(&game("", &[Event::Drop; 12]), Status::Lost, None);
    let reviews = [
        review(&[
            (20, Deed::CoversHoles(1), 500),
            (21, Deed::BlocksWell, 3_000),
            (22, Deed::MakesPit, 300),
        ]),
        review(&[(30, Deed::CoversHoles(2), 900)]),
    ];
    let facts = &facts;
    let games = reviews
        .each_ref()
        .map(|review| ReviewedGame { facts, review });
    let summary = GamesSummary::of(&games);
    assert_eq!((summary.won, summary.lost), (0, 2));
    assert_eq!(summary.deaths, [(Cause::SelfTopOut, 2)]);

    let habits = costliest_habits(&games).into_iter().map(|costly| {
        let (example, game) = costly.example;
        (costly.habit, costly.moves, game, example.piece)
    });
    assert_eq!(
        habits.collect::<Vec<_>>(),
        [
            (Habit::CoveringHoles, 2, 1, 30),
            (Habit::BlockingWell, 1, 0, 21)
        ]
    );
}

#[test]
fn no_games_have_a_summary_too() {
    let summary = GamesSummary::of(&[]);
    assert_eq!(summary.accuracy, None);
    assert_eq!(summary.figures.attack_per_piece(), 0.0);
}
