//! Judging moves, explaining them, and setting exercises.

pub mod drill;
mod finesse;
mod hint;
mod judge;
mod reason;
mod review;

#[cfg(test)]
mod tests;

pub use finesse::Finesse;
pub use hint::Hint;
pub use judge::{Grade, Judgement, judge};
pub use review::{Moment, Review, Reviewed};
