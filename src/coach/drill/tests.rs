//! Every exercise can be solved, and any play that meets its goal is right.

use super::*;
use crate::coach::exercise::{Aim, Comparison, Guide, Measure, Verdict, danger, steps_of};
use crate::coach::tests::sloppy_game;
use crate::coach::{Moment, PieceReview, Review};
use crate::engine::{Field, Placement, Route, Weights, best_move, placements};
use crate::game::Event::{self, Drop, Left, Right};
use crate::game::tests::start;
use crate::game::{GameState, QUAD, RuleSet, Setup, Spin, update};
use crate::timing::{History, TimedEvent};

fn made(kind: Kind, rules: RuleSetName, seed: u64, number: u32) -> Exercise {
    let recipe = Recipe {
        rules,
        seed,
        number,
    };
    Exercise::generate(kind, recipe, &CancelToken::new()).unwrap()
}

/// Checks the goal against the rules directly, without `Exercise::verdict`.
fn assert_solution_meets_goal(exercise: &Exercise) {
    let solved = exercise.solved().unwrap();
    let events = solved.events().iter().map(|timed| timed.event);
    let (start, Goal { aim, pieces }) = (&exercise.start.state, exercise.goal);
    let end = events.fold(start.clone(), update);
    let landing = end.last_landing().unwrap();
    assert!(solved.pieces() <= pieces && !end.status().is_over());
    let gaps = |state: &GameState| Field::from(state.board()).roofed_gaps();
    assert!(match aim {
        Aim::Finesse(target) => landing.piece.footprint() == target.piece.footprint(),
        Aim::Clear { lines, spin } => landing.clear.lines == lines && landing.clear.spin >= spin,
        Aim::PerfectClear => end.board().is_empty(),
        Aim::Reach(Measure::Attack, rows) => end.attack() - start.attack() >= rows,
        Aim::Reach(Measure::Dug, rows) => end.rows_dug() - start.rows_dug() >= rows,
        Aim::Survive(height) => start.waiting_garbage() > 0 && danger(&end) <= height,
        Aim::Reach(Measure::Lines, lines) => end.lines() - start.lines() >= lines,
        // The overhang of a T-spin slot is allowed.
        Aim::NoHoles | Aim::NoPits => {
            let slots = steps_of(&solved)
                .iter()
                .filter(|step| step.builds_t_spin())
                .count() as u32;
            solved.pieces() == pieces
                && (gaps(&end) <= gaps(start) + 2 * slots || start.waiting_garbage() > 0)
        }
        _ => false,
    });
}

#[test]
fn every_made_up_exercise_is_solved_by_its_solution_and_is_the_same_each_time() {
    for &kind in Kind::ALL.iter().filter(|&&kind| kind != Kind::Mistakes) {
        let is_quick = matches!(kind, Kind::Finesse | Kind::Spins | Kind::Clears);
        for (&rules, seed) in RuleSetName::ALL.iter().zip(0..) {
            for number in (0..45).step_by(if is_quick { 1 } else { 11 }) {
                let exercise = made(kind, rules, seed, number);
                assert_eq!(exercise.start.state.rules().rule_set, rules);
                assert_solution_meets_goal(&exercise);
                assert_eq!(made(kind, rules, seed, number).start, exercise.start);
            }
        }
    }
}

/// A round by a player who builds for quads, and then always puts the piece somewhere else.
fn wasteful_game(seed: u64) -> History {
    let setup = Setup::new(Mode::Versus, seed).under(RuleSetName::Tetrio);
    let mut game = History::new(GameState::new(&setup));
    for _ in 0..30 {
        let state = game.state();
        let after = |placement: &Placement| Field::from(state.board()).after(placement.piece);
        let mut placement = best_move(state, &Weights::QUADS, 600).unwrap();
        if after(&placement).1 == QUAD {
            let is_wasted =
                |other: &Placement| other.piece.kind == placement.piece.kind && after(other).1 == 0;
            let others = placements(state).into_iter().filter(is_wasted);
            placement = others
                .min_by_key(|other| (after(other).0.holes(), after(other).0.height()))
                .unwrap();
        }
        for event in Route::to(placement, state).unwrap().events() {
            game.push(TimedEvent::new(0, event));
        }
    }
    game
}

#[test]
fn an_exercise_from_a_game_is_one_that_its_real_play_failed() {
    let reviewed = |game: History| {
        let review: Review = (0..90)
            .filter_map(|piece| PieceReview::new(&game, piece))
            .collect();
        (game, review)
    };
    let sloppy = (0..6).map(|seed| sloppy_game(Mode::Versus, Some(RuleSet::TETRIO), seed, 90));
    let games: Vec<_> = sloppy
        .chain((0..4).map(wasteful_game))
        .map(reviewed)
        .collect();
    for kind in [Kind::Stacking, Kind::Digging, Kind::Attack, Kind::Defence] {
        let mut found = 0;
        for (game, review) in &games {
            for piece in pieces_to_practise(kind.into(), review) {
                let Some(exercise) = Exercise::in_game(kind, game, piece) else {
                    continue;
                };
                let played = Moment::steps(game, piece, exercise.goal.pieces);
                assert_eq!(exercise.start.state.board(), played[0].before.board());
                assert_ne!(exercise.goal.verdict(&played), Some(Ok(())));
                assert_solution_meets_goal(&exercise);
                found += 1;
            }
        }
        assert!(found > 0, "{kind}");
    }
}

/// Two O pieces, which the solution puts at the left wall. The keys are a second apart.
fn attempt(board: &str, aim: Aim, events: &[Event]) -> (Option<Verdict>, Option<Comparison>) {
    let start = start(board, "OOO").untimed();
    let history = |events: &[Event]| {
        let timed = (5..)
            .zip(events)
            .map(|(second, &event)| TimedEvent::new(1_000 * second, event));
        History::from_events(start.clone(), &timed.collect::<Vec<_>>())
    };
    let solved = history(&[Left, Left, Left, Left, Drop].repeat(2));
    let exercise = Exercise {
        guide: Some(Guide::Moves(Step::to_line(&steps_of(&solved)))),
        ..Exercise::new(start.clone(), Goal { aim, pieces: 2 })
    };
    let played = history(events);
    (exercise.verdict(&played), exercise.compare(&played))
}

#[test]
fn any_play_that_meets_the_goal_is_right_and_any_other_is_told_why_not() {
    let (pit, bump) = ("GGGG..GGGG/GGGG..GGGG", "......G...");
    let double = |spin| Aim::Clear { lines: 2, spin };
    for (board, aim, events, verdict) in [
        (pit, Aim::Reach(Measure::Dug, 2), &[Drop][..], Some("")),
        (pit, Aim::Reach(Measure::Dug, 2), &[Left, Drop], None),
        (
            pit,
            Aim::Reach(Measure::Dug, 2),
            &[Left, Drop, Drop],
            Some("You dug out no grey rows, and you needed 2."),
        ),
        (pit, double(Spin::None), &[Drop], Some("")),
        (
            pit,
            double(Spin::Full),
            &[Drop, Drop],
            Some("That was not a T-spin. Make the turn your last move."),
        ),
        (pit, Aim::Survive(2), &[Drop, Drop], Some("")),
        (
            pit,
            Aim::Survive(2),
            &[Left, Drop, Drop],
            Some("Your stack ended 6 rows high."),
        ),
        (bump, Aim::NoHoles, &[Drop, Drop], Some("")),
        (
            bump,
            Aim::NoHoles,
            &[Right, Drop, Left, Left, Left, Drop],
            Some("The O made a hole."),
        ),
    ] {
        let given = attempt(board, aim, events)
            .0
            .map(|verdict| verdict.err().map(|miss| miss.text).unwrap_or_default());
        assert_eq!(given.as_deref(), verdict, "{aim:?} {events:?}");
    }
}

#[test]
fn a_failure_is_compared_with_the_solution_from_where_the_lines_part() {
    let events = [Left, Left, Left, Left, Drop, Drop];
    let comparison = attempt(
        &["..GGGGGGGG"; 6].join("/"),
        Aim::Reach(Measure::Dug, 4),
        &events,
    )
    .1
    .unwrap();
    assert_eq!(comparison.step, 1);
    let reason = comparison.advice.unwrap().text;
    assert!(
        reason.starts_with("This passes up a chance to dig. Play the O further left"),
        "{reason}"
    );
}

/// The verdict on "no holes" after these keys, when the last piece that they place ends it.
fn no_holes_after(board: &str, queue: &str, events: &[Event]) -> Option<Verdict> {
    let start = start(board, queue).untimed();
    let timed: Vec<_> = (events.iter().map(|&event| TimedEvent::new(0, event))).collect();
    let history = History::from_events(start.clone(), &timed);
    let (aim, pieces) = (Aim::NoHoles, history.pieces());
    Exercise::new(start, Goal { aim, pieces }).verdict(&history)
}

#[test]
fn the_overhang_of_a_t_spin_set_up_is_no_hole() {
    // The O hangs over the left of the slot. Its rows are full, unfinished, and lack the far side.
    for board in [
        "GGGGG...GG/GGGGGG.GGG",
        "..GGG...G./..GGGG.GG.",
        "GGGGG...../GGGGGG....",
    ] {
        assert_eq!(
            no_holes_after(board, "OO", &[Drop]),
            Some(Ok(())),
            "{board}"
        );
    }
    let miss = no_holes_after("GGGGG.....", "OO", &[Drop]).unwrap();
    assert_eq!(miss.unwrap_err().marks, [crate::game::Cell { x: 5, y: 0 }]);
}

#[test]
fn a_hole_that_is_filled_from_the_side_in_time_is_forgiven() {
    let mut events = vec![Drop, Right, Right, Right];
    events.extend([Event::Down; 22]);
    events.extend([Left, Drop]);
    assert_eq!(no_holes_after("GGGGG.....", "OIO", &events), Some(Ok(())));
}

#[test]
fn the_advice_after_a_miss_is_about_the_goal_and_not_about_scoring() {
    let start = start(&["GGGGGGGGG."; 4].join("/"), "IOO").untimed();
    let history = |events: &[Event]| {
        let timed = (5..)
            .zip(events)
            .map(|(second, &event)| TimedEvent::new(1_000 * second, event));
        History::from_events(start.clone(), &timed.collect::<Vec<_>>())
    };
    let solved = history(&[Event::Clockwise, Right, Right, Right, Right, Drop]);
    let advice = |aim| {
        let exercise = Exercise::new(start.clone(), Goal { aim, pieces: 2 });
        let exercise = exercise.with_solution(Step::to_line(&steps_of(&solved)));
        let comparison = exercise.unwrap().compare(&history(&[Drop, Drop]));
        comparison.unwrap().advice.unwrap().text
    };
    let digging = advice(Aim::Reach(Measure::Dug, 4));
    assert!(digging.contains("dig"), "{digging}");
    assert_ne!(digging, advice(Aim::Reach(Measure::Attack, 4)));
}

#[test]
fn a_count_from_a_game_asks_for_more_than_the_player_did_but_not_all_that_the_coach_would() {
    let mut eased = 0;
    for seed in 0..4 {
        let game = sloppy_game(Mode::Versus, Some(RuleSet::TETRIO), seed, 90);
        for piece in (0..game.pieces()).step_by(5) {
            let Some(exercise) = Exercise::in_game(Kind::Digging, &game, piece) else {
                continue;
            };
            let played = Moment::steps(&game, piece, exercise.goal.pieces);
            let best = lines::exercise(Kind::Digging, played[0].before.clone()).unwrap();
            assert!(exercise.goal.target() > Some(Measure::Dug.total(&played)));
            eased += usize::from(exercise.goal.target() < best.goal.target());
        }
    }
    assert!(eased > 0);
}

#[test]
fn advice_about_an_earlier_piece_than_the_last_names_that_piece() {
    let board = ["..GGGGGGGG"; 6].join("/");
    let aim = Aim::Reach(Measure::Dug, 4);
    let comparison = attempt(&board, aim, &[Drop, Right, Right, Drop]).1.unwrap();
    let reason = comparison.advice.unwrap().text;
    assert!(
        reason.starts_with("It went wrong at move 1, with the O. "),
        "{reason}"
    );
}

#[test]
fn no_goal_asks_for_a_stack_that_is_higher_than_the_well() {
    let before = start(&["GGGGGGGGG."; 16].join("/"), "OOO");
    let line = |attack| {
        let after = update(update(before.clone(), Drop), Event::Attack(attack));
        [Step::between(before.clone(), after).unwrap()]
    };
    assert!(Goal::stay_low(&line(1)).is_some());
    assert_eq!(Goal::stay_low(&line(6)), None);
}
