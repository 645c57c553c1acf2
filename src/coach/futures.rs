//! A second opinion on a move, from searches that go on beyond the previews.

use super::grade::MAX_LOSS;
use crate::engine::{Budget, Horizon, Placement, Position, Weights, best_worth};
use crate::game::{GameState, Tetromino};
use crate::rng::SeededRng;

/// The futures that are drawn at random, besides the pieces that really came.
const RANDOM_FUTURES: u64 = 2;
/// The pieces that a future adds to the queue.
const UNSEEN_PIECES: usize = 5;
/// The search budget for one line in one future.
const BUDGET: u64 = 7_000;

/// How much worse the `own` line does than the `best`, averaged over the pieces that really came
/// and some random queues. With the real pieces, the search starts from the player's whole `plan`.
pub fn loss_beyond_previews(
    state: &GameState,
    position: &Position,
    weights: &Weights,
    [best, own]: [&[Placement]; 2],
    plan: &[Placement],
) -> i32 {
    let loss_in = |future: Position, own| {
        (worth(&future, best, weights) - worth(&future, own, weights)).clamp(-MAX_LOSS, MAX_LOSS)
    };
    let real = Position::with_lookahead(state, state.rules().previews + UNSEEN_PIECES);
    let mut total = loss_in(real, if plan.len() > own.len() { plan } else { own });
    for seed in 1..=RANDOM_FUTURES {
        total += loss_in(with_random_future(position, seed), own);
    }
    total / (1 + RANDOM_FUTURES as i32)
}

/// How many of the player's steps are needed to judge the first of them.
pub fn steps_wanted(state: &GameState) -> usize {
    1 + state.rules().previews + UNSEEN_PIECES
}

fn worth(position: &Position, plan: &[Placement], weights: &Weights) -> i32 {
    let budget = Budget::positions(BUDGET);
    best_worth(position, plan, Horizon::Queue, weights, budget).unwrap_or(-MAX_LOSS)
}

/// The position with more pieces in its queue, drawn as a player who counts the bag would expect.
fn with_random_future(position: &Position, seed: u64) -> Position {
    let mut rng = SeededRng::new(seed);
    let mut longer = position.clone();
    for _ in 0..UNSEEN_PIECES {
        let Some(bag) = &mut longer.bag else {
            longer.queue.push(rng.pick(&Tetromino::ALL));
            continue;
        };
        longer.queue.push(bag.remove(rng.below(bag.len())));
        if bag.is_empty() {
            bag.extend(Tetromino::ALL);
        }
    }
    longer
}
