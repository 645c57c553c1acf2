//! The coach: hints, finesse, reviews of whole games, and exercises.
//!
//! All of it compares what a player did with what the engine's search would do.

pub mod analysis;
mod deed;
pub mod diagnosis;
pub mod drill;
mod finesse;
mod futures;
mod gain;
mod grade;
mod hint;
mod judge;
mod kept;
mod moment;
pub mod opener;
mod reason;
pub mod rerun;
mod review;
mod step;
pub mod summary;
mod wording;

#[cfg(test)]
pub mod tests;

pub use finesse::{Finesse, FinesseTotals, ShortestWay};
#[cfg(feature = "workshop")]
pub use grade::BLUNDER;
pub use grade::Grade;
pub use hint::Hint;
pub use judge::{Judge, Judgement};
pub use moment::Moment;
pub use opener::{Departure, Opening};
pub use reason::{Habit, Reason};
pub use review::{Lines, PieceReview, Review, check_reviewable};
pub use step::Step;
