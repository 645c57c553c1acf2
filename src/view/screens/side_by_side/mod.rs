//! The player's line beside another, with a panel of text: a review, or a failed exercise.

pub mod boards;
mod layout;

pub use layout::{Arrangement, Layout};
