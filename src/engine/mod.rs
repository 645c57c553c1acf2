//! Finding and choosing placements, on bitboards built from the core's own tables.

mod evaluate;
mod field;
mod flood;
mod grid;
mod outline;
mod perft;
mod position;
mod reach;
mod route;
mod search;
mod session;
mod shape;
mod solver;
mod unrolled;
mod weights;

#[cfg(test)]
mod tests;

pub(crate) use field::{Field, TALLEST_STACK};
pub(crate) use perft::perft;
pub(crate) use position::Position;
pub use position::{Placement, placements};
pub(crate) use reach::Places;
pub(crate) use route::{Press, Route};
pub use search::best_placement;
pub(crate) use search::{Budget, Verdict, search};
pub(crate) use session::Session;
pub(crate) use shape::{Shape, best_slot};
pub(crate) use solver::{MAX_LINES, Solver, TooLarge, orders};
pub(crate) use weights::Weights;
