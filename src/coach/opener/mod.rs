//! The openers: well-known ways to place the first bags.
//!
//! - [`book`] reads them from `book.txt`, where each bag is a [`picture`].
//! - A [`plan`] is one way through an opener, and [`progress`] says which moves keep to it.
//! - [`finish`] finds such moves for the pieces at hand.
//! - [`start`] holds a game's first moves against a plan.
//! - [`Opening`] is what a review says of a game's start, and a [`Lesson`] is what the drill sets.

mod book;
mod finish;
mod lesson;
mod opening;
mod picture;
mod plan;
mod progress;
mod repertoire;
mod start;

#[cfg(test)]
mod tests;

pub use book::{Aim, Opener};
pub use lesson::{Guide, Lesson, Standing};
pub use opening::{Departure, Opening};
pub use repertoire::Repertoire;
