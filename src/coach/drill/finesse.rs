//! Finesse exercises: a placement to reach, first on an empty board and later under overhangs.

use std::ops::RangeInclusive;

use super::starting_state;
use crate::coach::exercise::{Aim, Exercise, Goal};
use crate::engine::{Field, MoveSet, Placement, Route};
use crate::game::{Movement, RuleSetName, Spin, Tetromino};
use crate::rng::SeededRng;

/// From this exercise on, the board gains one obstacle every [`EXERCISES_PER_OBSTACLE`].
const OBSTACLES_FROM: u32 = 16;
const EXERCISES_PER_OBSTACLE: u32 = 4;
const MAX_OBSTACLES: u32 = 6;

/// A random exercise of this number, or `None` if this try gave nothing suitable.
pub fn candidate(rules: RuleSetName, rng: &mut SeededRng, number: u32) -> Option<Exercise> {
    let movement = rules.rules().as_published().movement;
    let field = field_with_obstacles(rng, number, &movement)?;
    let kind = rng.pick(&Tetromino::ALL);
    let target = random_placement(rng, &MoveSet::new(kind, &field, &movement).to_vec())?;
    if target.spin != Spin::None {
        return None;
    }
    let start = starting_state(rules, field, &[kind]);
    let presses_before_drop = Route::to(target, &start)?.presses().count() - 1;
    if !wanted_presses(number).contains(&presses_before_drop) {
        return None;
    }
    let aim = Aim::Finesse(target);
    Exercise::checked(start, Goal { aim, pieces: 1 }, vec![target])
}

/// How many presses the exercise of this number should need, without the hard drop.
fn wanted_presses(number: u32) -> RangeInclusive<usize> {
    match number {
        0..4 => 1..=1,
        4..12 => 2..=2,
        12..20 => 2..=3,
        _ => 3..=5,
    }
}

/// A board on which some pieces, the obstacles, have been placed at random.
fn field_with_obstacles(rng: &mut SeededRng, number: u32, movement: &Movement) -> Option<Field> {
    let obstacles = number.saturating_sub(OBSTACLES_FROM) / EXERCISES_PER_OBSTACLE;
    let mut field = Field::default();
    for _ in 0..obstacles.min(MAX_OBSTACLES) {
        let kind = rng.pick(&Tetromino::ALL);
        let obstacle = random_placement(
            rng,
            &MoveSet::ignoring_spins(kind, &field, movement).to_vec(),
        )?;
        (field, _) = field.after(obstacle.piece);
    }
    Some(field)
}

fn random_placement(rng: &mut SeededRng, placements: &[Placement]) -> Option<Placement> {
    placements.get(rng.below(placements.len())).copied()
}
