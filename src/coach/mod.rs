//! The coach: hints, finesse, reviews of whole games, and exercises.
//!
//! All of it compares what a player did with what the engine's search would do.

pub mod analysis;
mod comparison;
mod criticism;
pub mod drill;
mod fault;
mod finesse;
mod futures;
mod grade;
mod hint;
mod judge;
mod kept;
mod moment;
pub mod opener;
mod outcome;
mod reason;
mod review;
mod step;
pub mod summary;
mod wording;

#[cfg(test)]
mod tests;

pub use finesse::{Finesse, FinesseTotals, ShortestWay};
pub use grade::Grade;
pub use hint::Hint;
pub use judge::{Judge, Judgement};
pub use moment::Moment;
pub use opener::{Departure, Opening};
pub use reason::{Habit, Reason};
pub use review::{Lines, PieceReview, Review, Source, check_reviewable};
pub use step::Step;
#[cfg(feature = "workshop")]
pub use {
    grade::{BLUNDER, MISTAKE},
    reason::Cost,
};
