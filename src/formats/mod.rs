//! File formats and protocols: text and bytes, to and from values.
//!
//! Nothing here opens a file, and no input makes it panic.

pub mod board_text;
mod centre;
pub mod fumen;
pub mod text;

#[cfg(feature = "terminal")]
pub mod blocks;
#[cfg(feature = "terminal")]
pub mod diagrams;
#[cfg(feature = "terminal")]
pub mod event_code;
#[cfg(feature = "terminal")]
pub mod finder_options;
#[cfg(feature = "terminal")]
pub mod header;
#[cfg(feature = "terminal")]
pub mod notes;
#[cfg(feature = "terminal")]
pub mod pattern;
#[cfg(feature = "terminal")]
pub mod profile;
#[cfg(feature = "terminal")]
pub mod progress;
#[cfg(feature = "terminal")]
pub mod recording;
#[cfg(feature = "terminal")]
pub mod state_json;
#[cfg(feature = "terminal")]
pub mod summary;
#[cfg(feature = "terminal")]
pub mod tbp;
#[cfg(feature = "terminal")]
pub mod time;
#[cfg(feature = "terminal")]
pub mod training;

#[cfg(all(test, feature = "terminal"))]
mod tests;
