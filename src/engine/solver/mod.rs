//! Perfect clears: placements that leave the board empty.
//!
//! There are two ways to find them. [`Solver`] plays one order of pieces, and stops at the first
//! clear. To find all of them, [`tiling`] lists the ways to cover the gaps, ignoring how pieces
//! move, and [`build`] then finds the orders that can play each. [`PerfectClearQuery`] uses both,
//! and has its solver skip the boards that are not [`tileable`].

mod build;
mod cover;
mod hashing;
mod query;
mod search;
mod tileable;
mod tiling;

#[cfg(test)]
mod tests;

use super::COLUMNS;
use super::Field;

pub use cover::small_cover;
pub use query::{PerfectClearQuery, Solution, Verdict};
pub use search::Solver;
pub use tiling::MAX_TILINGS;

/// The tallest perfect clear that can be asked for.
pub const MAX_LINES: u32 = 8;
const CELLS_PER_PIECE: u32 = 4;

/// A search met its limit, or was cancelled, before it had an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// The empty cells in the lowest `lines` rows, which must hold all of the field's blocks.
fn gaps(field: &Field, lines: u32) -> u32 {
    lines * COLUMNS as u32 - field.blocks()
}

/// The number of whole pieces that fit into the [`gaps`].
fn pieces_needed(field: &Field, lines: u32) -> usize {
    (gaps(field, lines) / CELLS_PER_PIECE) as usize
}
