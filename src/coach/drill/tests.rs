//! Every exercise can be solved, and any play that meets its goal is right.

use super::*;
use crate::coach::diagnosis::Skill;
use crate::coach::tests::sloppy_game;
use crate::game::Event::{self, Clockwise, Drop, Left, Right};
use crate::game::tests::start;
use crate::game::{RuleSet, Spin, update};
use crate::names::Named;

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
    let (start, Goal { aim, pieces }) = (&exercise.start, exercise.goal);
    let end = events.fold(start.clone(), update);
    let landing = end.last_landing().unwrap();
    assert!(solved.pieces() <= pieces && !end.status().is_over());
    let gaps = |state: &GameState| Field::from(state.board()).roofed_gaps();
    assert!(match aim {
        Aim::Finesse(target) => landing.piece.footprint() == target.piece.footprint(),
        Aim::Clear { lines, spin } => landing.clear.lines == lines && landing.clear.spin >= spin,
        Aim::PerfectClear => end.board().is_empty(),
        Aim::Send(rows) => end.attack() - start.attack() >= rows,
        Aim::Dig(rows) => end.rows_dug() - start.rows_dug() >= rows,
        Aim::Survive(height) => start.waiting_garbage() > 0 && danger(&end) <= height,
        Aim::NoHoles(_) =>
            solved.pieces() == pieces && (gaps(&end) <= gaps(start) || start.waiting_garbage() > 0),
    });
}

#[test]
fn every_made_up_exercise_is_solved_by_its_solution_and_is_the_same_each_time() {
    for &kind in Kind::ALL.iter().filter(|&&kind| kind != Kind::Mistakes) {
        let is_quick = matches!(kind, Kind::Finesse | Kind::Spins | Kind::Clears);
        for (&rules, seed) in RuleSetName::ALL.iter().zip(0..) {
            for number in (0..45).step_by(if is_quick { 1 } else { 11 }) {
                let exercise = made(kind, rules, seed, number);
                assert_eq!(exercise.start.rules().rule_set, rules);
                assert_solution_meets_goal(&exercise);
                assert_eq!(made(kind, rules, seed, number).start, exercise.start);
            }
        }
    }
}

#[test]
fn each_skill_has_exercises_of_its_own() {
    let goals = Skill::ALL.iter().map(|skill| {
        let goal = made(skill.drill(), RuleSetName::Tetrio, 1, 0).goal;
        match goal.aim {
            Aim::NoHoles(Some(_)) => Skill::Pace,
            Aim::NoHoles(None) => Skill::Stacking,
            Aim::Clear { .. } | Aim::PerfectClear => Skill::Attack,
            Aim::Dig(_) => Skill::Digging,
            Aim::Survive(_) => Skill::Defence,
            Aim::Send(_) => Skill::Opener,
            Aim::Finesse(_) => Skill::Finesse,
        }
    });
    assert_eq!(goals.collect::<Vec<_>>(), Skill::ALL);
}

#[test]
fn an_exercise_from_a_game_is_one_that_its_real_play_failed() {
    for kind in [Kind::Stacking, Kind::Digging, Kind::Attack, Kind::Defence] {
        let mut found = 0;
        for seed in 0..6 {
            let game = sloppy_game(Mode::Versus, Some(RuleSet::TETRIO), seed, 90);
            for piece in lapses(kind, &game) {
                let Some(exercise) = Exercise::in_game(kind, &game, piece) else {
                    continue;
                };
                let played = Moment::steps(&game, piece, exercise.goal.pieces);
                assert_eq!(exercise.start.board(), played[0].before.board());
                assert!(exercise.goal.verdict(&played).unwrap().is_err());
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
        History::of(start.clone(), &timed.collect::<Vec<_>>())
    };
    let solved = history(&[Left, Left, Left, Left, Drop].repeat(2));
    let exercise = Exercise {
        solution: Step::to_line(&steps_of(&solved)),
        start: start.clone(),
        goal: Goal { aim, pieces: 2 },
    };
    let played = history(events);
    (exercise.verdict(&played), exercise.compare(&played))
}

#[test]
fn any_play_that_meets_the_goal_is_right_and_any_other_is_told_why_not() {
    let (pit, bump) = ("GGGG..GGGG/GGGG..GGGG", "......G...");
    let double = |spin| Aim::Clear { lines: 2, spin };
    for (board, aim, events, verdict) in [
        (pit, Aim::Dig(2), &[Drop][..], Some("")),
        (pit, Aim::Dig(2), &[Left, Drop], None),
        (
            pit,
            Aim::Dig(2),
            &[Left, Drop, Drop],
            Some("That dug 0 of 2"),
        ),
        (pit, double(Spin::None), &[Drop], Some("")),
        (
            pit,
            double(Spin::Full),
            &[Drop, Drop],
            Some("That was no T-spin: turn last"),
        ),
        (pit, Aim::Survive(2), &[Drop, Drop], Some("")),
        (
            pit,
            Aim::Survive(2),
            &[Left, Drop, Drop],
            Some("That ended at height 6, not 2"),
        ),
        (bump, Aim::NoHoles(None), &[Drop, Drop], Some("")),
        (
            bump,
            Aim::NoHoles(None),
            &[Right, Drop],
            Some("Piece 1 covered a hole"),
        ),
        (bump, Aim::NoHoles(Some(1_000)), &[Drop, Drop], Some("")),
        (
            bump,
            Aim::NoHoles(Some(1_000)),
            &[Drop, Clockwise, Drop],
            Some("That took 2.0 s"),
        ),
    ] {
        let given = attempt(board, aim, events)
            .0
            .map(|verdict| verdict.err().unwrap_or_default());
        assert_eq!(given.as_deref(), verdict, "{aim:?} {events:?}");
    }
}

#[test]
fn a_failure_is_compared_with_the_solution_from_where_the_lines_part() {
    let events = [Left, Left, Left, Left, Drop, Drop];
    let comparison = attempt(&["..GGGGGGGG"; 6].join("/"), Aim::Dig(4), &events)
        .1
        .unwrap();
    assert_eq!(comparison.step, 1);
    let reason = comparison.reason.unwrap();
    assert!(
        reason.starts_with("Piece 2 puts the O in the middle; the coach "),
        "{reason}"
    );
}
