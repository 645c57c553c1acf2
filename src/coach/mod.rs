//! The coach: hints, finesse, reviews of whole games, and exercises.
//!
//! All of it compares what a player did with what the engine's search would do.

pub mod analysis;
mod cache;
pub mod course;
pub mod drill;
pub mod exercise;
mod finding;
mod finesse;
mod futures;
mod grade;
mod habit;
mod hint;
mod judge;
pub mod live;
mod moment;
pub mod opener;
mod review;
mod standard;
mod step;
pub mod summary;

#[cfg(test)]
pub mod tests;

pub use finding::{Finding, Judgement, Reason};
pub use finesse::{Finesse, FinesseTotals, ShortestRoute};
pub use grade::Grade;
#[cfg(feature = "workshop")]
pub use habit::pits;
pub use habit::{Advice, Case, Habit};
pub use hint::Hint;
pub use judge::Judge;
pub use moment::Moment;
pub use opener::{Departure, Opening};
pub use review::{PieceReview, Review, check_reviewable};
pub use standard::{Objective, Standard};
pub use step::Step;
