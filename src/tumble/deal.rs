//! Boards from seeds, each proved solvable.

use std::iter;
use std::ops::RangeInclusive;

use super::tray::LARGEST;
use super::{Solution, Square, Tray, solve};
use crate::dice::Dice;

pub const SIZES: RangeInclusive<usize> = 4..=LARGEST;
pub const DEFAULT_SIZE: usize = 8;

/// A board, and the solution that sets its par.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub tray: Tray,
    pub par: Solution,
}

impl Deal {
    /// The first board from this seed that the solver can solve.
    pub fn new(seed: u64, size: usize) -> Self {
        let mut dice = Dice::new(seed);
        loop {
            let tray = scattered(&mut dice, size).fallen();
            if let Ok(par) = solve(tray) {
                return Self { tray, par };
            }
        }
    }
}

/// Three quarters full: a crusher of each colour, and blocks of random colours.
fn scattered(dice: &mut Dice, size: usize) -> Tray {
    let blocks = iter::repeat_with(|| Square::Block(dice.below(4) as u8));
    let mut squares: Vec<_> = (0..4)
        .map(Square::Crusher)
        .chain(blocks)
        .take(size * size * 3 / 4)
        .collect();
    squares.resize(size * size, Square::Empty);
    dice.shuffle(&mut squares);
    Tray::of(size, squares)
}
