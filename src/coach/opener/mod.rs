//! The openers: well-known ways to place the first bags.
//!
//! - [`book`] reads them from `book.txt`, where each bag is a [`picture`].
//! - A [`plan`] is one way through an opener, and [`progress`] says which moves keep to it.
//! - [`finish`] finds such moves for the pieces at hand.
//! - [`start`] compares a game's first moves with a plan.
//! - [`Opening`] is what a review says of a game's start, and a [`Deal`] is what the drill sets.

mod book;
mod deal;
mod finish;
mod opening;
mod picture;
mod plan;
mod progress;
mod repertoire;
mod start;

#[cfg(test)]
mod tests;

pub use book::Opener;
pub use deal::{Deal, Directions, OpenerStatus};
pub use opening::{Departure, Opening};
pub use repertoire::Repertoire;
