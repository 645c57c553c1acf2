//! The bot's look-ahead: a beam search, with one layer for each piece that the player can see.
//!
//! A layer holds the best boards after a number of pieces. The next layer is made by trying every
//! placement on those boards, best board first, until the layer's share of the budget is spent.
//! With the [`network`] and a large budget, the search then goes on through [`futures`].

mod beam;
mod futures;
mod human_model;
mod line;
mod lock;
mod network;
mod node;
#[cfg(feature = "workshop")]
pub mod training;

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::mem;
use std::ops::Range;

use super::{Placement, Position, Weights};
use crate::cancel::CancelToken;
use crate::game::GameState;
use beam::BeamSearch;
#[cfg(feature = "workshop")]
pub use human_model::MOVE_FEATURES;
pub use human_model::{HumanModel, MoveFeatures};
pub use line::{Horizon, ScoredLine, best_line, best_worth, line_worth, promising_moves};
use node::Node;

/// This caps the memory at under 16 MB, which is two layers of twice this many nodes.
const MAX_BEAM_WIDTH: usize = 50_000;
const MIN_BEAM_WIDTH: usize = 4;
/// A low estimate of a node's children, so that a layer keeps as many nodes as can be expanded.
const CHILDREN_PER_NODE: usize = 24;
/// With a smaller budget, the search does not look beyond the previews.
const MIN_POSITIONS_FOR_FUTURES: u64 = 60_000;
/// Otherwise the previews get this share of the budget, and the [`futures`] get the rest.
const SHARE_FOR_PREVIEWS: f64 = 0.33;

/// How much work a search may do. However little it is, there is an answer.
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    /// The number of boards to evaluate. With no clock, the same number always gives the same move.
    positions: u64,
    /// Returns the share of the allowed time that has passed. Once that reaches 1, each layer does
    /// as little as it can.
    clock: &'a dyn Fn() -> f64,
    /// Once it is cancelled, the budget counts as spent.
    cancel: Option<&'a CancelToken>,
    /// The share of the positions and of the time that may be used.
    share: f64,
}

impl<'a> Budget<'a> {
    /// A budget with no limit on time.
    pub fn positions(positions: u64) -> Self {
        Self {
            positions,
            clock: &|| 0.0,
            cancel: None,
            share: 1.0,
        }
    }

    /// More positions than a fast machine evaluates in `seconds`, so that the clock ends a search.
    pub fn positions_for(seconds: f64) -> u64 {
        const POSITIONS_PER_SECOND: f64 = 16e6;
        (POSITIONS_PER_SECOND * seconds) as u64
    }

    /// The same budget, with a limit on time too.
    pub fn timed_by(self, clock: &'a dyn Fn() -> f64) -> Self {
        Self { clock, ..self }
    }

    /// The same budget, which ends early if the answer is no longer wanted.
    pub fn cancelled_by(self, cancel: &'a CancelToken) -> Self {
        Self {
            cancel: Some(cancel),
            ..self
        }
    }

    /// The share of the budget that is spent after `positions`, or the share of the time if that is
    /// larger.
    fn spent(&self, positions: u64) -> f64 {
        if self.cancel.is_some_and(CancelToken::is_cancelled) {
            return 1.0;
        }
        (positions as f64 / self.positions.max(1) as f64).max((self.clock)()) / self.share
    }
}

/// What a search found.
#[derive(Clone, Debug, Default)]
pub struct SearchResult {
    /// Every first move, best first.
    pub moves: Vec<Placement>,
    /// The number of boards evaluated.
    pub positions: u64,
    /// The number of pieces in the best line of play.
    pub depth: usize,
}

/// The built-in bot's choice, after evaluating about `positions` boards. `None` after the end.
///
/// It sees what a player sees, aims for what the rules reward, and always gives the same answer.
///
/// ```
/// use tetroid::{GameState, Mode, Setup, best_placement, update};
///
/// let mut state = GameState::new(&Setup::new(Mode::Sprint, 1));
/// while let Some(placement) = best_placement(&state, 2_000) {
///     let events = placement.events(&state).expect("it can be reached");
///     state = events.into_iter().fold(state, update);
/// }
/// assert!(state.lines() >= 40);
/// ```
pub fn best_placement(state: &GameState, positions: u64) -> Option<Placement> {
    best_move(state, &Weights::suited_to(state.rules()), positions)
}

/// Like [`best_placement`], but for whatever `weights` aim at.
pub fn best_move(state: &GameState, weights: &Weights, positions: u64) -> Option<Placement> {
    let position = Position::from_state(state);
    let found = search(&position, weights, Budget::positions(positions));
    found.moves.first().copied()
}

/// Ranks the first moves of a position.
pub fn search(position: &Position, weights: &Weights, budget: Budget) -> SearchResult {
    let max_depth = position.queue.len().max(1);
    let mut search = BeamSearch::new(position, weights, beam_width(budget, max_depth));
    let first_layer = search.first_layer();
    let mut depth = usize::from(!first_layer.is_empty());
    let tries_futures = weights.uses_network && budget.positions >= MIN_POSITIONS_FOR_FUTURES;
    let share = if tries_futures {
        SHARE_FOR_PREVIEWS
    } else {
        1.0
    };
    let beam = deepen(
        &mut search,
        first_layer.clone(),
        1..max_depth,
        Budget { share, ..budget },
        |_| depth += 1,
    );
    let mut positions = search.positions();
    let best = if tries_futures && depth == max_depth && !position.queue.is_empty() {
        futures::least_regret(&beam, position, weights, budget, &mut positions)
    } else {
        beam.first()
    };

    SearchResult {
        moves: ranked_moves(&position.first_moves, best, &first_layer),
        positions,
        depth,
    }
}

fn beam_width(budget: Budget, max_depth: usize) -> usize {
    (budget.positions as usize / max_depth / CHILDREN_PER_NODE)
        .clamp(MIN_BEAM_WIDTH, MAX_BEAM_WIDTH)
}

/// Makes a layer for each of the `depths` in the queue, starting from `beam`, and returns the
/// deepest that has a node. Each earlier layer is passed to `on_layer`.
fn deepen(
    search: &mut BeamSearch,
    mut beam: Vec<Node>,
    depths: Range<usize>,
    budget: Budget,
    mut on_layer: impl FnMut(Vec<Node>),
) -> Vec<Node> {
    for depth in depths.clone() {
        // The layers that remain share what is left of the budget equally.
        let spent = budget.spent(search.positions());
        let limit = spent + (1.0 - spent) / (depths.end - depth) as f64;
        let next = search.next_layer(&beam, depth, |positions| budget.spent(positions) >= limit);
        if next.is_empty() {
            break;
        }
        on_layer(mem::replace(&mut beam, next));
    }
    beam
}

/// The move that leads to the best node, then the others by their evaluation in the first layer,
/// then those that lose at once.
fn ranked_moves(moves: &[Placement], best: Option<&Node>, first_layer: &[Node]) -> Vec<Placement> {
    let survivors = best.into_iter().chain(first_layer);
    let indices = survivors.map(|node| usize::from(node.first_move));
    let mut listed = HashSet::new();
    let mut ranked = Vec::with_capacity(moves.len());
    for index in indices.chain(0..moves.len()) {
        if listed.insert(index) {
            ranked.push(moves[index]);
        }
    }
    ranked
}
