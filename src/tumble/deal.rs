//! Boards from seeds, each proved solvable.

use std::iter;
use std::ops::RangeInclusive;

use super::board::LARGEST;
use super::{Board, Solution, Square, solve};
use crate::rng::SeededRng;

pub const SIZES: RangeInclusive<usize> = 4..=LARGEST;
pub const DEFAULT_SIZE: usize = 8;

/// A board, and the solution that sets its par.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub board: Board,
    pub par: Solution,
}

impl Deal {
    /// The first board from this seed that the solver can solve.
    pub fn new(seed: u64, size: usize) -> Self {
        let mut rng = SeededRng::new(seed);
        loop {
            let board = scattered(&mut rng, size).fallen();
            if let Ok(par) = solve(board) {
                return Self { board, par };
            }
        }
    }
}

/// Three quarters full: a crusher of each colour, and blocks of random colours.
fn scattered(rng: &mut SeededRng, size: usize) -> Board {
    let blocks = iter::repeat_with(|| Square::Block(rng.below(4) as u8));
    let mut squares: Vec<_> = (0..4)
        .map(Square::Crusher)
        .chain(blocks)
        .take(size * size * 3 / 4)
        .collect();
    squares.resize(size * size, Square::Empty);
    rng.shuffle(&mut squares);
    Board::of(size, squares)
}
