//! Tests of the formats: round trips, examples from other programs, and bad input.

mod boards;
mod game_files;
mod tbp;
mod text;
