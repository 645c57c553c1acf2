//! Looking beyond the previews, by searching on through random guesses at the pieces to come.
//!
//! Each guess is a *future*. In each, a first move's *regret* is how much worse its best line is
//! than the best line of all. The move with the least regret over all futures is played.

use super::beam::BeamSearch;
use super::node::Node;
use super::{Budget, beam_width, deepen};
use crate::engine::position::take_from_bag;
use crate::engine::{Position, Weights};
use crate::game::Tetromino;
use crate::rng::SeededRng;

/// The pieces that a future adds to the queue.
const GUESSED_PIECES: usize = 4;
/// A future's budget is the geometric mean of this and of the positions that the previews took. So
/// more time gives both more futures and wider searches.
const BASE_POSITIONS: u64 = 1_500;
/// The most regret in one future. A move with no line left in the beam has this much.
const MAX_REGRET: i32 = 300;

/// Spends the rest of the budget on futures, and returns the best node of the first move that has
/// the least regret. `layer` is the last layer of a search through the whole queue, and `positions`
/// counts the boards evaluated.
pub fn least_regret<'a>(
    layer: &'a [Node],
    position: &Position,
    weights: &Weights,
    budget: Budget,
    positions: &mut u64,
) -> Option<&'a Node> {
    let each = Budget::positions((BASE_POSITIONS * *positions).isqrt());
    let width = beam_width(each, GUESSED_PIECES);
    let start = &layer[..layer.len().min(2 * width)];
    let mut rng = SeededRng::new(position.field.fingerprint(0));
    let mut total_regrets = vec![0; position.first_moves.len()];
    let mut spent_before = budget.spent(*positions);
    for number in 0.. {
        // A future is never cut short, so one is begun only if there is time for it.
        let spent = budget.spent(*positions);
        if spent + (spent - spent_before) >= 1.0 {
            break;
        }
        spent_before = spent;

        let future = with_guessed_pieces(position, number, &mut rng);
        let mut search = BeamSearch::new(&future, weights, width);
        let depths = position.queue.len()..future.queue.len();
        let end = deepen(&mut search, start.to_vec(), depths, each, |_| {});
        // Even a future in which no move is possible counts, so that the loop ends.
        *positions += search.positions().max(1);

        let mut regrets = vec![MAX_REGRET; total_regrets.len()];
        for node in &end {
            let regret = &mut regrets[usize::from(node.first_move)];
            *regret = (end[0].evaluation - node.evaluation).min(*regret);
        }
        for (total, regret) in total_regrets.iter_mut().zip(regrets) {
            *total += regret;
        }
    }
    start
        .iter()
        .min_by_key(|node| total_regrets[usize::from(node.first_move)])
}

/// The position with a longer queue. The first new piece matters most, so futures take each of its
/// possibilities in turn, by their `number`.
fn with_guessed_pieces(position: &Position, number: usize, rng: &mut SeededRng) -> Position {
    let mut future = position.clone();
    for guess in 0..GUESSED_PIECES {
        // A front end may describe a new bag as an empty one.
        let bag = future.bag.as_deref().filter(|bag| !bag.is_empty());
        let choices = bag.unwrap_or(&Tetromino::ALL);
        let kind = match guess {
            0 => choices[number % choices.len()],
            _ => rng.pick(choices),
        };
        future.queue.push(kind);
        if let Some(bag) = &mut future.bag {
            take_from_bag(bag, kind);
        }
    }
    future
}
