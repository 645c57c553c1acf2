//! What the workshop's tuners learn from: a position's value before and after a search.

use super::beam::BeamSearch;
#[cfg(test)]
pub use super::network::evaluate;
use super::network::for_each_input;
pub use super::network::{BIAS_INPUT, HIDDEN, INPUTS, Network, OUTPUT_DIVISOR, Upcoming};
pub use super::node::Node;
use super::{Budget, beam_width, deepen};
use crate::engine::{Field, Hold, Position, Weights};
use crate::game::Movement;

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
    let search = BeamSearch::new(position, weights, beam_width(budget, depth));
    let node = *search_to(depth, search, budget).first()?;
    Some(LineEnd {
        evaluation: node.evaluation,
        field: node.field,
        hold: node.hold,
        garbage_rows: node.garbage.in_field(),
    })
}

/// The best nodes after `depth` pieces by a network that is in training, with the best first. There
/// are none if every line loses.
pub fn last_layer(
    position: &Position,
    network: &Network,
    depth: usize,
    budget: Budget,
) -> Vec<Node> {
    /// Even a small search keeps this many nodes, so that there are some to compare.
    const MIN_WIDTH: usize = 12;
    let width = beam_width(budget, depth).max(MIN_WIDTH);
    let mut search = BeamSearch::new(position, &Weights::NETWORK, width);
    search.network = Some(network);
    search_to(depth, search, budget)
}

/// The layer after `depth` pieces, which is empty if every line loses before then.
fn search_to(depth: usize, mut search: BeamSearch, budget: Budget) -> Vec<Node> {
    let first_layer = search.first_layer();
    let mut reached = 1;
    let layer = deepen(&mut search, first_layer, 1..depth, budget, |_| reached += 1);
    if reached == depth { layer } else { Vec::new() }
}

/// The indices of the network's inputs that are on for a node.
pub fn active_inputs(node: &Node, upcoming: &Upcoming, movement: &Movement) -> Vec<u16> {
    let mut inputs = Vec::with_capacity(80);
    for_each_input(node, upcoming, movement, |input| inputs.push(input as u16));
    inputs
}
