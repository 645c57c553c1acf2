//! Exercises of several pieces. The coach plays on from a position, seeing only what the player
//! will see and trying only what a person would think of. What it achieves becomes the goal.

use super::Kind;
use crate::coach::exercise::{Aim, Exercise, Goal, Measure, SPARE_PIECES};
use crate::coach::{Standard, Step};
use crate::engine::{Weights, best_move};
use crate::game::{Event, GameState, HEIGHT, Mode, RuleSetName, Setup, update};
use crate::rng::SeededRng;

/// The most pieces in an exercise, unless it is about the opening.
pub const PIECES: usize = 8;
const OPENER_PIECES: usize = 14;
const SURVIVAL_PIECES: usize = 5;
const MIN_PACE_PIECES: usize = 3;
/// An exercise must dig, send or cancel at least this many rows.
const MIN_ROWS: u32 = 2;
const POSITIONS: u64 = 3_000;

/// The exercise of a kind from a position, if the coach finds something to do there. Pace is a live
/// drill, but release 1.2 scheduled exercises for it, which come back as stacking.
pub fn exercise(kind: Kind, start: GameState) -> Option<Exercise> {
    let start = start.untimed();
    let suited = Standard::Experienced.weights(start.rules());
    let aiming_at = |weights| Weights {
        human: suited.human,
        ..weights
    };
    let steps = match kind {
        Kind::Stacking | Kind::Pace => play_on(&start, &aiming_at(Weights::LINES), PIECES),
        Kind::Digging => play_on(&start, &aiming_at(Weights::DIG), PIECES - SPARE_PIECES),
        Kind::Defence => play_on(&start, &suited, SURVIVAL_PIECES),
        Kind::Openers => play_on(&start, &suited, OPENER_PIECES),
        _ => play_on(&start, &suited, PIECES - SPARE_PIECES),
    };
    if kind == Kind::Pace {
        // It is in the player's schedule, so a shorter run is better than none.
        return (MIN_PACE_PIECES..=steps.len()).rev().find_map(|pieces| {
            Exercise::from_line(start.clone(), Goal::no_holes(&steps[..pieces])?, &steps)
        });
    }
    let total = |of_step: fn(&Step) -> u32| {
        Some(steps.iter().map(of_step).sum()).filter(|&rows| rows >= MIN_ROWS)
    };
    let goal = |aim, pieces| Some(Goal { aim, pieces });
    let goal = match kind {
        Kind::Stacking => goal(Aim::NoHoles, PIECES),
        Kind::Digging => total(Step::rows_dug).and(Goal::dig(&steps)),
        Kind::Defence => {
            total(|step| step.attack.min(step.before.waiting_garbage())).and(Goal::stay_low(&steps))
        }
        Kind::Openers => goal(
            Aim::Reach(Measure::Attack, total(|step| step.attack)?),
            OPENER_PIECES,
        ),
        _ => Goal::big_clear(&steps),
    };
    Exercise::from_line(start, goal?, &steps)
}

/// The coach's next moves. There are fewer than `pieces` only if the game ends.
fn play_on(start: &GameState, weights: &Weights, pieces: usize) -> Vec<Step> {
    let step_from = |state: &GameState| {
        let placement = best_move(state, weights, POSITIONS)?;
        Step::between(state.clone(), placement.played(state)?)
    };
    std::iter::successors(step_from(start), |step| step_from(&step.after))
        .take(pieces)
        .collect()
}

/// A made-up exercise of this number, or `None` if this try gave nothing suitable.
pub fn candidate(
    kind: Kind,
    rules: RuleSetName,
    rng: &mut SeededRng,
    number: u32,
) -> Option<Exercise> {
    let mut state =
        GameState::new(&Setup::new(Mode::Practice, rng.next_seed()).under(rules)).untimed();
    let harder = |from: usize, most: usize| (from + number as usize / 4).min(most);
    let mut warm_up = if kind == Kind::Openers {
        0
    } else {
        4 + rng.below(8)
    };
    if kind == Kind::Digging {
        // Each attack has a hole of its own, so more of them make messier garbage.
        for _ in 0..harder(2, 6) {
            state = update(state, Event::Attack(1 + rng.below(2) as u8));
        }
        warm_up = harder(2, 5);
    }
    let weights = match kind {
        // The weights for digging leave a rougher stack to go on from.
        Kind::Stacking if number >= 8 => Weights::DIG,
        Kind::Stacking | Kind::Pace | Kind::Digging => Weights::LINES,
        _ => Standard::Experienced.weights(state.rules()),
    };
    if let Some(last) = play_on(&state, &weights, warm_up).pop() {
        state = last.after;
    }
    if kind == Kind::Defence {
        state = update(state, Event::Attack(harder(5, HEIGHT as usize / 2) as u8));
    }
    // A clear that is all but made teaches no building.
    exercise(kind, state).filter(|exercise| exercise.solution().len() >= harder(2, 5))
}
