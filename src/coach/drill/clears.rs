//! Perfect-clear exercises: the last pieces of a solution, two at first and later up to six.

use super::starting_state;
use crate::coach::Step;
use crate::coach::exercise::{Aim, Exercise, Goal};
use crate::engine::{Field, Hold, Solver};
use crate::game::{RuleSetName, Tetromino, WIDTH};
use crate::rng::SeededRng;

/// The height of the perfect clear. Each empty column therefore takes one piece to fill.
const LINES: u32 = 4;
const MIN_PIECES: usize = 2;
const MAX_PIECES: usize = 6;
/// Exercises get one piece longer each time that this many have been set.
const EXERCISES_PER_LENGTH: usize = 3;
/// This many pieces are placed beforehand, so that the gap is not a plain rectangle.
const ALREADY_PLACED: usize = 2;
/// The boards that the solver may expand before the candidate is given up.
const SOLVER_LIMIT: u64 = 5_000;

/// A random exercise of this number, or `None` if this try gave nothing suitable.
pub fn candidate(rules: RuleSetName, rng: &mut SeededRng, number: u32) -> Option<Exercise> {
    let pieces = (MIN_PIECES + number as usize / EXERCISES_PER_LENGTH).min(MAX_PIECES);
    let mut field = field_with_gap(rng, pieces + ALREADY_PLACED);

    let mut bags = [Tetromino::ALL; 2];
    for bag in &mut bags {
        rng.shuffle(bag);
    }
    let solution = Solver::new(rules.rules().as_published(), SOLVER_LIMIT)
        .solve(field, Hold::EMPTY, bags.as_flattened(), [LINES])
        .ok()??;

    let (placed, solution) = solution.split_at_checked(ALREADY_PLACED)?;
    for placement in placed {
        (field, _) = field.after(placement.piece);
    }
    if field.is_empty() {
        return None;
    }

    // The pieces come in the order that they are played, so hold is allowed but never needed.
    let queue: Vec<_> = solution
        .iter()
        .map(|placement| placement.piece.kind)
        .collect();
    let start = starting_state(rules, field, &queue);
    // The solver plans no spins, but a route needs the one that the rules will credit.
    let steps = Step::along(solution, &start);
    let aim = Aim::PerfectClear;
    Exercise::checked(start, Goal { aim, pieces }, Step::to_line(&steps))
}

/// [`LINES`] full rows, but for `gap_width` neighbouring empty columns at a random place.
fn field_with_gap(rng: &mut SeededRng, gap_width: usize) -> Field {
    let mut columns = [(1 << LINES) - 1; WIDTH as usize];
    let left = rng.below(columns.len() - gap_width + 1);
    columns[left..left + gap_width].fill(0);
    Field(columns)
}
