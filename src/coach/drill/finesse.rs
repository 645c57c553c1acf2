//! A place to reach: first with few presses on an empty board, later under ledges.

use super::{Exercise, Goal, staged};
use crate::engine::{Field, MoveSet, Route};
use crate::game::{Spin, Tetromino};
use crate::rng::SeededRng;

pub fn attempt(rng: &mut SeededRng, number: u32) -> Option<Exercise> {
    let presses = match number {
        0..4 => 1..=1,
        4..12 => 2..=2,
        12..20 => 2..=3,
        _ => 3..=5,
    };
    let mut field = Field::default();
    for _ in 0..number.saturating_sub(16).min(24) / 4 {
        let places = MoveSet::ignoring_spins(rng.pick(&Tetromino::ALL), &field).to_vec();
        field = field.after(places.get(rng.below(places.len()))?.piece).0;
    }
    let kind = rng.pick(&Tetromino::ALL);
    let places = MoveSet::of(kind, &field).to_vec();
    let target = *places
        .get(rng.below(places.len()))
        .filter(|place| place.spin == Spin::None)?;
    let start = staged(field, &[kind]);
    let before_drop = Route::to(target, &start)?.presses().count() - 1;
    presses.contains(&before_drop).then(|| Exercise {
        start,
        goal: Goal::Finesse(target),
        solution: vec![target],
    })
}
