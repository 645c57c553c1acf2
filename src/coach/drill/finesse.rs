//! A place to reach: first with few presses on an empty board, later under ledges.

use super::{Exercise, Goal, staged};
use crate::dice::Dice;
use crate::engine::{Field, Places, Route};
use crate::game::{Spin, Tetromino};

pub fn attempt(dice: &mut Dice, number: u32) -> Option<Exercise> {
    let presses = match number {
        0..4 => 1..=1,
        4..12 => 2..=2,
        12..20 => 2..=3,
        _ => 3..=5,
    };
    let mut field = Field::default();
    for _ in 0..number.saturating_sub(16).min(24) / 4 {
        let places = Places::ignoring_spins(dice.pick(&Tetromino::ALL), &field).to_vec();
        field = field.after(places.get(dice.below(places.len()))?.piece).0;
    }
    let kind = dice.pick(&Tetromino::ALL);
    let places = Places::of(kind, &field).to_vec();
    let target = *places
        .get(dice.below(places.len()))
        .filter(|place| place.spin == Spin::None)?;
    let start = staged(field, &[kind]);
    let before_drop = Route::to(target, &start)?.presses().count() - 1;
    presses.contains(&before_drop).then(|| Exercise {
        start,
        goal: Goal::Finesse(target),
        solution: vec![target],
    })
}
