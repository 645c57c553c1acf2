//! The last pieces of a perfect clear that the solver found: two at first, then up to six.

use super::{Exercise, Goal, staged};
use crate::engine::{Field, Solver};
use crate::game::Tetromino;
use crate::rng::SeededRng;

const LINES: u32 = 4;
/// These many are played beforehand, so that the gap is no plain rectangle.
const PLAYED: usize = 2;

pub fn attempt(rng: &mut SeededRng, number: u32) -> Option<Exercise> {
    let pieces = (2 + number as usize / 3).min(6);
    let width = pieces + PLAYED;
    let mut field = Field([(1 << LINES) - 1; 10]);
    field.0[rng.below(11 - width)..][..width].fill(0);

    let mut bags = [Tetromino::ALL; 2];
    bags.iter_mut().for_each(|bag| rng.shuffle(bag));
    let solution = Solver::new(5_000)
        .solve(field, Some(bags[0][0]), &bags.concat()[1..], [LINES])
        .ok()??;
    let (played, solution) = solution.split_at_checked(PLAYED)?;
    let field = played
        .iter()
        .fold(field, |field, placement| field.after(placement.piece).0);

    // The pieces come in the order that they are played, so hold is allowed but never needed.
    let queue: Vec<_> = solution
        .iter()
        .map(|placement| placement.piece.kind)
        .collect();
    let start = staged(field, &queue);
    (!field.is_empty()).then(|| Exercise {
        start,
        goal: Goal::PerfectClear { pieces },
        solution: solution.to_vec(),
    })
}
