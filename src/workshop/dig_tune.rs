//! Tunes the weights for digging, by fitted value iteration.
//!
//! A board's evaluation should predict what a search from it finds. So the bot digs for a while,
//! the weights are fitted to its searches by least squares, and it digs again with the new ones.
//! Every search is a sample, so this needs far less play than comparing whole games.

use crate::engine::training::{LineEnd, end_of_best_line, evaluation_of};
use crate::engine::{Budget, DigWeights, Field, Hold, Position, Weights};
use crate::game::{Mode, Rules, Streak, Tetromino};
use crate::rng::SeededRng;

/// The rows of garbage on show.
const SHOWN_ROWS: u32 = 9;
/// The active piece and the previews.
const QUEUE_LENGTH: usize = Rules::MODERN.previews + 1;
/// The searches between two fits.
const SEARCHES_PER_FIT: u64 = 5_000;
/// The share of their weight that older searches keep after each fit.
const MEMORY: f64 = 0.7;
/// A game is restarted after this many searches in a row that dig nothing. Weights that never dig
/// would otherwise fill the samples with one board, and the next fit would be worse still.
const MAX_IDLE_SEARCHES: u32 = 3;
/// Pulls each weight towards 0, so that the equations always have a solution.
const RIDGE: f64 = 10.0;

/// The weights of the stack's shape that are tuned. The others are for danger, which is too rare
/// here to learn from, or for attack.
const SHAPE_WEIGHTS: [&str; 11] = [
    "height",
    "hole",
    "overhang",
    "row_with_holes",
    "cover",
    "lid",
    "row_transitions",
    "bump",
    "bump_squared",
    "well",
    "pit",
];

/// Learns from this number of `searches`, and prints the weights after each fit.
pub fn run(searches: u64, positions: u64, mut rng: SeededRng) {
    let mut weights = Weights::suited_to(&Mode::Dig.rules());
    let units = unit_weights(weights);
    // One more unknown is a constant, which no choice of a move depends on.
    let mut fit = LeastSquares::new(units.len() + 1);
    let mut game = DigGame::default();
    for search in 1..=searches {
        let position = game.next_position(&mut rng);
        let Some(end) = end_of_best_line(&position, &weights, Budget::positions(positions)) else {
            game = DigGame::default();
            continue;
        };
        let features = units.iter().map(|unit| evaluation_of(&position, unit));
        let features: Vec<_> = features.chain([1]).map(f64::from).collect();
        fit.add(&features, end.evaluation.into());
        game.go_to(&end);

        if search % SEARCHES_PER_FIT == 0 || search == searches {
            for (weight, value) in tuned(&mut weights).into_iter().zip(fit.solve()) {
                *weight = value.round() as i32;
            }
            fit.fade();
            report(search, weights);
        }
    }
}

/// The weights that are tuned. That of a dug row stays, and so sets the scale.
fn tuned(weights: &mut Weights) -> Vec<&mut i32> {
    let (shape, dig) = weights.entries_and_dig();
    let mut tuned = Vec::new();
    for (name, weight) in shape {
        if SHAPE_WEIGHTS.contains(&name) {
            tuned.push(weight);
        }
    }
    if let Some(dig) = dig {
        tuned.extend([&mut dig.block, &mut dig.held_o, &mut dig.held_s_or_z]);
        for hole in &mut dig.obstructions {
            tuned.extend([&mut hole.rows, &mut hole.gaps, &mut hole.runs]);
        }
    }
    tuned
}

/// For each tuned weight, weights with only that one set, to 1. They evaluate to its feature.
fn unit_weights(mut weights: Weights) -> Vec<Weights> {
    let zero = Weights {
        dig: Some(DigWeights::default()),
        ..Weights::ZERO
    };
    let mut units = vec![zero; tuned(&mut weights).len()];
    for (index, unit) in units.iter_mut().enumerate() {
        *tuned(unit)[index] = 1;
    }
    units
}

fn report(searches: u64, mut weights: Weights) {
    let (shape, dig) = weights.entries_and_dig();
    print!("{searches}: ");
    for (name, weight) in shape {
        if SHAPE_WEIGHTS.contains(&name) {
            print!("{name}: {weight}, ");
        }
    }
    println!("dig: {dig:?}");
}

/// An endless game of dig, in which each line that the search finds is played to its end.
///
/// So every board meets pieces that it was not made for, as the boards at the end of a search do.
#[derive(Default)]
struct DigGame {
    field: Field,
    held: Option<Tetromino>,
    garbage_rows: u32,
    last_hole: usize,
    /// The searches since the last one that dug a row.
    idle_searches: u32,
}

impl DigGame {
    fn go_to(&mut self, end: &LineEnd) {
        self.field = end.field;
        self.held = end.hold.piece();
        self.garbage_rows = end.garbage_rows;
        self.idle_searches += 1;
        if end.garbage_rows < SHOWN_ROWS {
            self.idle_searches = 0;
        } else if self.idle_searches == MAX_IDLE_SEARCHES {
            *self = Self::default();
        }
    }

    /// Replaces the garbage that was dug, and deals a new queue.
    fn next_position(&mut self, rng: &mut SeededRng) -> Position {
        let columns = self.field.0.len();
        for _ in self.garbage_rows..SHOWN_ROWS {
            self.last_hole = (self.last_hole + 1 + rng.below(columns - 1)) % columns;
            self.field = self.field.with_garbage_row(self.last_hole);
        }
        let mut bags = [Tetromino::ALL; 2];
        for bag in &mut bags {
            rng.shuffle(bag);
        }
        let queue = &bags.as_flattened()[rng.below(Tetromino::ALL.len())..][..QUEUE_LENGTH];
        let (rules, hold) = (Mode::Dig.rules(), Hold::On(self.held));
        let position = Position::at_spawn(rules, self.field, hold, queue, Streak::default());
        Position {
            garbage_rows: (1 << SHOWN_ROWS) - 1,
            rows_to_dig: Some(u32::MAX),
            ..position
        }
    }
}

/// The normal equations of a linear fit. Each has a term for each unknown, then its right side.
struct LeastSquares {
    equations: Vec<Vec<f64>>,
}

impl LeastSquares {
    fn new(unknowns: usize) -> Self {
        Self {
            equations: vec![vec![0.0; unknowns + 1]; unknowns],
        }
    }

    fn add(&mut self, features: &[f64], target: f64) {
        for (equation, feature) in self.equations.iter_mut().zip(features) {
            for (term, other) in equation.iter_mut().zip(features.iter().chain([&target])) {
                *term += feature * other;
            }
        }
    }

    /// Makes the samples so far count for less.
    fn fade(&mut self) {
        for term in self.equations.iter_mut().flatten() {
            *term *= MEMORY;
        }
    }

    /// By Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
    fn solve(&self) -> Vec<f64> {
        let mut equations = self.equations.clone();
        let unknowns = equations.len();
        for (index, equation) in equations.iter_mut().enumerate() {
            equation[index] += RIDGE;
        }
        for index in 0..unknowns {
            let scale = equations[index][index];
            let pivot: Vec<_> = equations[index].iter().map(|term| term / scale).collect();
            for equation in &mut equations {
                let factor = equation[index];
                for (term, pivot_term) in equation.iter_mut().zip(&pivot) {
                    *term -= factor * pivot_term;
                }
            }
            equations[index] = pivot;
        }
        equations.iter().map(|terms| terms[unknowns]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_weights_of_a_linear_function() {
        let mut fit = LeastSquares::new(2);
        for x in 0..100 {
            for y in 0..100 {
                fit.add(&[x, x + y].map(f64::from), f64::from(3 * x - 2 * (x + y)));
            }
        }
        let weights: Vec<_> = fit.solve().into_iter().map(f64::round).collect();
        assert_eq!(weights, [3.0, -2.0]);
    }
}
