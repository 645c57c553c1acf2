//! Finding and choosing placements, on bitboards built from the core's own tables.
//!
//! - [`Field`] is the board, and [`bitboard`] a form of it in which all cells shift at once.
//! - [`movegen`] finds every [`Placement`] of a piece, and [`Route`] the keys that make one.
//! - [`Hold`] says which pieces can be placed next.
//! - [`search()`] is the bot. It starts from a [`Position`], and its evaluation of a board is the
//!   board's [`Features`] multiplied by [`Weights`], or the output of a small neural network.
//! - [`Solver`] finds a perfect clear, and [`PerfectClearQuery`] covers many orders of pieces.
//!
//! Small functions that the inner loops call are marked `#[inline]`. The dev profile compiles each
//! module separately, and could not otherwise inline them into another.
//!
//! The hottest functions are `#[multiversion]`: on x86-64 each is compiled a second time with newer
//! instructions, and that copy runs if the processor has them. Only code that is inlined into it
//! gains, which is the reason for `#[inline(always)]`.

mod bitboard;
mod dig;
mod evaluate;
mod features;
mod field;
mod hold;
mod movegen;
mod placement;
mod position;
mod route;
mod search;
mod shapes;
#[cfg(feature = "terminal")]
mod solver;
mod t_slot;
#[cfg(feature = "terminal")]
mod tbp_game;
mod weights;

#[cfg(all(test, feature = "terminal"))]
mod tests;

#[cfg(feature = "workshop")]
pub(crate) use dig::DigWeights;
pub(crate) use features::Features;
pub(crate) use field::{Field, MAX_STACK_HEIGHT};
pub(crate) use hold::Hold;
pub(crate) use movegen::{MoveSet, perft};
pub(crate) use placement::placements_from_spawn;
pub use placement::{Placement, placements};
pub(crate) use position::Position;
pub(crate) use route::{Press, Route};
pub use search::best_placement;
pub(crate) use search::{
    Budget, Horizon, HumanModel, MoveFeatures, ScoredLine, SearchResult, best_line, best_move,
    best_worth, line_worth, promising_moves, search,
};
#[cfg(feature = "workshop")]
pub(crate) use search::{MOVE_FEATURES, training};
#[cfg(feature = "terminal")]
pub(crate) use solver::{
    MAX_LINES, MAX_TILINGS, PerfectClearQuery, Solution, Solver, TooLarge, Verdict, small_cover,
};
pub(crate) use t_slot::{TSlot, USEFUL_SLOT_LINES, best_t_slot};
#[cfg(feature = "terminal")]
pub(crate) use tbp_game::TbpGame;
pub(crate) use weights::{ROW_OF_ATTACK, Weights};

/// The width of the well, as an index.
const COLUMNS: usize = crate::game::WIDTH as usize;
