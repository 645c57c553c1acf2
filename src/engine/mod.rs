//! Finding and choosing placements, on bitboards built from the core's own tables.

mod evaluate;
mod features;
mod field;
mod flood;
mod grid;
mod outline;
mod perft;
mod position;
mod reach;
mod route;
mod search;
mod solver;
mod tbp_game;
mod unrolled;
mod weights;

#[cfg(test)]
mod tests;

pub(crate) use features::{Features, best_slot};
pub(crate) use field::{Field, TALLEST_STACK};
pub(crate) use perft::perft;
pub(crate) use position::Position;
pub use position::{Placement, placements};
pub(crate) use reach::MoveSet;
pub(crate) use route::{Press, Route};
pub use search::best_placement;
pub(crate) use search::{Budget, SearchResult, search};
pub(crate) use solver::{MAX_LINES, Solver, TooLarge, orders};
pub(crate) use tbp_game::TbpGame;
pub(crate) use weights::Weights;
