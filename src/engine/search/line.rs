//! Whole lines of play, for an analysis. The bot needs only a line's first move.

use super::beam::BeamSearch;
use super::node::Node;
use super::{Budget, TOP_OUT_PENALTY, beam_width, deepen};
use crate::engine::{MoveSet, Placement, Position, Weights};

/// Placements, one after another, on a field in which no garbage rises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub placements: Vec<Placement>,
    /// What it adds to the position's evaluation.
    pub worth: i32,
}

/// Unlike the bot, an analysis plays every piece that it knows, the spare too.
fn full_depth(position: &Position) -> usize {
    (position.queue.len() + usize::from(position.spare.is_some())).max(1)
}

/// The first moves, ordered by how deep their lines stay among the best, and then by rank there.
pub fn promising_moves(position: &Position, weights: &Weights, budget: Budget) -> Vec<Placement> {
    let depth = full_depth(position);
    let mut search = BeamSearch::new(position, weights, beam_width(budget, depth));
    let mut ranked: Vec<u16> = Vec::new();
    let mut promote = |layer: Vec<Node>| {
        let earlier = std::mem::take(&mut ranked);
        for first_move in layer.iter().map(|node| node.first_move).chain(earlier) {
            if !ranked.contains(&first_move) {
                ranked.push(first_move);
            }
        }
    };
    let first_layer = search.first_layer();
    let last_layer = deepen(&mut search, first_layer, depth, budget, &mut promote);
    promote(last_layer);
    ranked
        .iter()
        .map(|&index| position.first_moves[usize::from(index)])
        .collect()
}

/// The best line that starts with `first`. `None` if that move loses at once.
pub fn best_line(
    position: &Position,
    first: Placement,
    weights: &Weights,
    budget: Budget,
) -> Option<Line> {
    let depth = full_depth(position);
    let mut search = BeamSearch::new(position, weights, beam_width(budget, depth));
    let first_layer = vec![search.after(&Node::root(position), first, 0)?];
    let mut layers = Vec::new();
    let mut node = deepen(&mut search, first_layer, depth, budget, |layer| {
        layers.push(layer)
    })[0];
    let penalty = TOP_OUT_PENALTY * (depth - 1 - layers.len()) as i32;
    let worth = node.evaluation - penalty - search.root_evaluation();

    let mut placements = Vec::new();
    while let Some(layer) = layers.pop() {
        let (parent, placement) = step_to(&node, &layer, layers.len() + 1, position, &mut search)?;
        placements.push(placement);
        node = parent;
    }
    placements.push(first);
    placements.reverse();
    Some(Line { placements, worth })
}

/// The node of `layer` and the placement that lead to `target`. Nodes do not keep their parents,
/// since that would make every search slower, so the layer is expanded again.
fn step_to(
    target: &Node,
    layer: &[Node],
    depth: usize,
    position: &Position,
    search: &mut BeamSearch,
) -> Option<(Node, Placement)> {
    for parent in layer {
        for &kind in position.queue.get(depth).into_iter().chain(&parent.spare) {
            for placement in MoveSet::of(kind, &parent.field, &position.rules.movement).to_vec() {
                if parent.field.after(placement.piece).0 == target.field
                    && let Some(child) = search.after(parent, placement, depth)
                    && (child.evaluation, child.spare, child.streak)
                        == (target.evaluation, target.spare, target.streak)
                {
                    return Some((*parent, placement));
                }
            }
        }
    }
    None
}

/// The worth of a line that was found some other way. `None` if it loses.
pub fn line_worth(position: &Position, placements: &[Placement], weights: &Weights) -> Option<i32> {
    let mut search = BeamSearch::new(position, weights, 0);
    let mut node = Node::root(position);
    for (depth, &placement) in placements.iter().enumerate() {
        node = search.after(&node, placement, depth)?;
    }
    Some(node.evaluation - search.root_evaluation())
}
