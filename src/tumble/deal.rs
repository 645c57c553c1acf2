//! Makes a solvable board from a seed.

use std::ops::RangeInclusive;

use super::board::{COLOURS, MAX_SIZE};
use super::{Board, Solution, Square, solve};
use crate::cancel::CancelToken;
use crate::rng::SeededRng;

/// The sizes of board that can be dealt.
pub const SIZES: RangeInclusive<usize> = 4..=MAX_SIZE;
pub const DEFAULT_SIZE: usize = 8;

/// A starting board, and the solver's solution, whose length is the par to beat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub board: Board,
    pub par: Solution,
}

impl Deal {
    /// The first board from this seed that the solver can solve.
    pub fn new(seed: u64, size: usize) -> Self {
        Self::unless_cancelled(seed, size, &CancelToken::new()).expect("nothing can cancel it")
    }

    /// Like [`Self::new`], but returns `None` if it is cancelled first.
    pub fn unless_cancelled(seed: u64, size: usize, cancel: &CancelToken) -> Option<Self> {
        let mut rng = SeededRng::new(seed);
        while !cancel.is_cancelled() {
            let board = random_board(&mut rng, size).fallen();
            if let Ok(par) = solve(board, cancel) {
                return Some(Self { board, par });
            }
        }
        None
    }
}

/// A board three quarters full: a crusher of each colour, and blocks of random colours.
fn random_board(rng: &mut SeededRng, size: usize) -> Board {
    let area = size * size;
    let mut squares: Vec<_> = (0..COLOURS as u8).map(Square::Crusher).collect();
    squares.resize_with(area * 3 / 4, || Square::Block(rng.below(COLOURS) as u8));
    squares.resize(area, Square::Empty);
    rng.shuffle(&mut squares);
    Board::from_squares(size, squares)
}
