//! Tumble: turn a box of blocks so that four crushers eat them all.

mod board;
mod deal;
mod frames;
mod solver;

#[cfg(test)]
mod tests;

pub use board::{Board, Square, Turn};
pub use deal::{DEFAULT_SIZE, Deal, SIZES};
pub use frames::{Frame, frames};
#[cfg(feature = "workshop")]
pub use solver::beam;
pub use solver::{Solution, Unsolved, solve};
