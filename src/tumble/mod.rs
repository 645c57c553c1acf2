//! The rules of Tumble, a puzzle in which the player turns a square box of coloured blocks.
//!
//! After each turn everything falls, and a crusher that lands on a block of its own colour removes
//! it. The board is solved when no blocks are left.

mod board;
mod board_text;
mod deal;
mod frames;
mod solver;

#[cfg(test)]
mod tests;

pub use board::{Board, Square, Turn};
pub use deal::{DEFAULT_SIZE, Deal, SIZES};
pub use frames::{Frame, frames};
pub use solver::{Solution, Unsolved, solve};
