//! A second opinion on a move, from searches that go on beyond the previews.

use super::grade::MAX_LOSS;
use crate::engine::{Budget, Horizon, Line, Placement, Position, Weights, best_worth};
use crate::game::{GameState, Tetromino};
use crate::rng::SeededRng;

/// The futures that are drawn at random, besides the pieces that really came.
const RANDOM_FUTURES: u64 = 2;
/// The pieces that a future adds to the queue.
const UNSEEN_PIECES: usize = 5;
/// For each line in each future.
const BUDGET: u64 = 20_000;

/// The ways that a position's queue might go on.
pub struct Futures {
    weights: Weights,
    /// The first is the real one.
    futures: Vec<Future>,
}

/// A position with a longer queue, and what the engine's move is worth in it.
struct Future {
    position: Position,
    engine_worth: i32,
}

impl Futures {
    pub fn new(state: &GameState, position: &Position, weights: Weights, engine: &Line) -> Self {
        let real = Position::seeing(state, state.rules().previews + UNSEEN_PIECES);
        let random = (1..=RANDOM_FUTURES).map(|seed| with_random_future(position, seed));
        let future = |position| Future {
            engine_worth: worth(&position, &engine.placements, &weights),
            position,
        };
        Self {
            weights,
            futures: [real].into_iter().chain(random).map(future).collect(),
        }
    }

    /// How much worse than the engine's the `own` line does. In the real future, all that the
    /// player went on to do, which is the `plan`, is weighed in its place.
    pub fn mean_loss(&self, own: &Line, plan: &[Placement]) -> i32 {
        let mut total = 0;
        for (index, future) in self.futures.iter().enumerate() {
            let follows_plan = index == 0 && plan.len() > own.placements.len();
            let start = if follows_plan { plan } else { &own.placements };
            let loss = future.engine_worth - worth(&future.position, start, &self.weights);
            total += loss.clamp(-MAX_LOSS, MAX_LOSS);
        }
        total / self.futures.len() as i32
    }
}

/// The most of the player's steps that a judgement looks at.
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
