//! File formats and protocols: text and bytes, to and from values.
//!
//! Nothing here opens a file, and no input makes it panic.

pub mod blocks;
pub mod board_text;
mod centre;
pub mod diagrams;
pub mod event_code;
pub mod fumen;
pub mod header;
pub mod notes;
pub mod pattern;
pub mod profile;
pub mod recording;
pub mod state_json;
pub mod summary;
pub mod tbp;
pub mod text;
pub mod time;

#[cfg(test)]
mod tests;
