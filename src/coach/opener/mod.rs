//! The openers: well-known ways to place the first bags.
//!
//! - [`book`] reads them from `book.txt`, where each bag is a [`picture`].
//! - A [`plan`] is one way through an opener, and [`progress`] says which moves keep to it.
//! - [`finish`] finds such moves for the pieces at hand.
//! - [`Opening`] is what a review says of a game's start.

mod book;
mod finish;
mod opening;
mod picture;
mod plan;
mod progress;

pub use opening::{Departure, Opening};
