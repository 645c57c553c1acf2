//! What the tuner of the dig weights learns from: a position's value before and after a search.

use super::beam::BeamSearch;
use super::{Budget, beam_width, deepen};
use crate::engine::{Field, Hold, Position, Weights};

/// Where the best line of play through the whole queue ends.
pub struct LineEnd {
    pub evaluation: i32,
    pub field: Field,
    pub hold: Hold,
    pub garbage_rows: u32,
}

/// The value of a position with no search.
pub fn evaluation_of(position: &Position, weights: &Weights) -> i32 {
    BeamSearch::new(position, weights, 0).root_evaluation()
}

/// `None` if every line loses.
pub fn end_of_best_line(position: &Position, weights: &Weights, budget: Budget) -> Option<LineEnd> {
    let depth = position.queue.len();
    let mut search = BeamSearch::new(position, weights, beam_width(budget, depth));
    let first_layer = search.first_layer();
    let mut reached = 1;
    let beam = deepen(&mut search, first_layer, depth, budget, |_| reached += 1);
    let node = beam.first().filter(|_| reached == depth)?;
    Some(LineEnd {
        evaluation: node.evaluation,
        field: node.field,
        hold: node.hold,
        garbage_rows: node.garbage.in_field(),
    })
}
