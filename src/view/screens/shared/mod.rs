//! The parts that more than one screen draws.

pub mod board;
pub mod card;
pub mod figures;
pub mod finesse;
pub mod keys;
pub mod panels;
pub mod stats;
