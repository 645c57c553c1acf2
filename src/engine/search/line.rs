//! Whole lines of play, for the coach. The bot needs only a line's first move.

use super::beam::BeamSearch;
use super::node::Node;
use super::{Budget, beam_width, deepen};
use crate::engine::{Placement, Position, Weights};

/// The penalty for each layer that the best line of play does not reach, because it loses first.
const TOP_OUT_PENALTY: i32 = 5_000;

/// Placements, one after another, on a field in which no garbage rises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScoredLine {
    pub placements: Vec<Placement>,
    /// What it adds to the position's evaluation.
    pub worth: i32,
    /// Whether it is cut short because every move after its last one loses.
    pub loses: bool,
}

/// How far a line goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Horizon {
    /// To the end of the queue, with a piece left in hold. That is how the bot plans.
    Queue,
    /// Through every piece that is known, the held one too.
    EveryPiece,
}

impl Horizon {
    fn depth(self, position: &Position) -> usize {
        let pieces = match self {
            Self::Queue => position.queue.len(),
            Self::EveryPiece => position.known_pieces(),
        };
        pieces.max(1)
    }
}

/// The first moves, ordered by how deep their lines stay among the best, and then by rank there.
pub fn promising_moves(position: &Position, weights: &Weights, budget: Budget) -> Vec<Placement> {
    let depth = Horizon::EveryPiece.depth(position);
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
    let last_layer = deepen(&mut search, first_layer, 1..depth, budget, &mut promote);
    promote(last_layer);
    ranked
        .iter()
        .map(|&index| position.first_moves[usize::from(index)])
        .collect()
}

/// The best line that starts with the first move of `plan`, or with any move if the plan is empty.
/// Returns `None` if that move loses at once.
///
/// The search always considers the rest of the plan, and every move that branches off it.
pub fn best_line(
    position: &Position,
    plan: &[Placement],
    horizon: Horizon,
    weights: &Weights,
    budget: Budget,
) -> Option<ScoredLine> {
    let FinishedSearch {
        mut search,
        mut layers,
        best: mut node,
        worth,
        missing,
    } = FinishedSearch::run(position, plan, horizon, weights, budget)?;

    let mut placements = Vec::new();
    while let Some(layer) = layers.pop() {
        let (parent, placement) = find_parent(&node, &layer, layers.len() + 1, &mut search)?;
        placements.push(placement);
        node = parent;
    }
    let chosen = || position.first_moves[usize::from(node.first_move)];
    placements.push(plan.first().copied().unwrap_or_else(chosen));
    placements.reverse();
    Some(ScoredLine {
        placements,
        worth,
        loses: missing > 0,
    })
}

/// The worth of the [`best_line`], which is quicker to find than its placements.
pub fn best_worth(
    position: &Position,
    plan: &[Placement],
    horizon: Horizon,
    weights: &Weights,
    budget: Budget,
) -> Option<i32> {
    Some(FinishedSearch::run(position, plan, horizon, weights, budget)?.worth)
}

/// A search that has made all of its layers.
struct FinishedSearch<'a> {
    search: BeamSearch<'a>,
    /// Every layer but the last.
    layers: Vec<Vec<Node>>,
    best: Node,
    worth: i32,
    /// The number of layers that no line reaches.
    missing: usize,
}

impl<'a> FinishedSearch<'a> {
    fn run(
        position: &'a Position,
        plan: &[Placement],
        horizon: Horizon,
        weights: &'a Weights,
        budget: Budget,
    ) -> Option<Self> {
        let depth = horizon.depth(position);
        let mut search = BeamSearch::new(position, weights, beam_width(budget, depth));
        let first_layer = match plan {
            [] => search.first_layer(),
            _ => vec![search.follow(&plan[..plan.len().min(depth)])?],
        };
        let mut layers = Vec::new();
        let best = *deepen(&mut search, first_layer, 1..depth, budget, |layer| {
            layers.push(layer)
        })
        .first()?;
        let missing = depth - 1 - layers.len();
        let worth = best.evaluation - TOP_OUT_PENALTY * missing as i32 - search.root_evaluation();
        Some(Self {
            search,
            layers,
            best,
            worth,
            missing,
        })
    }
}

/// The node of `layer` and the placement that lead to `target`. Nodes do not keep their parents,
/// since that would make every search slower, so the layer is expanded again.
fn find_parent(
    target: &Node,
    layer: &[Node],
    depth: usize,
    search: &mut BeamSearch,
) -> Option<(Node, Placement)> {
    let planned = search.planned(depth);
    for parent in planned.iter().chain(layer) {
        let moves = search.moves(parent, depth);
        // Making the children is slow, so a node that cannot be the parent is skipped first.
        if !moves
            .iter()
            .any(|placement| parent.field.after(placement.piece).0 == target.field)
        {
            continue;
        }
        for (index, child) in search.children(parent, &moves, depth) {
            if (child.field, child.evaluation, child.hold, child.streak)
                == (target.field, target.evaluation, target.hold, target.streak)
            {
                return Some((*parent, moves[index]));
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
