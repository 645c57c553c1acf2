//! Tumble: turn a box of blocks so that four crushers eat them all.

mod deal;
mod frames;
mod solver;
mod tray;

#[cfg(test)]
mod tests;

pub use deal::{DEFAULT_SIZE, Deal, SIZES};
pub use frames::{Frame, frames};
#[cfg(feature = "workshop")]
pub use solver::beam;
pub use solver::{Solution, Unsolved, solve};
pub use tray::{Square, Tray, Turn};
