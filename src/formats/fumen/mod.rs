//! Fumen, version 115: the strings in which players share boards.
//!
//! The `fumen` crate leaves quiz comments as they were and panics on some malformed strings,
//! so this is the project's own reading of the format.

mod decode;
mod encode;
mod quiz;
mod sheet;

pub use decode::{decode, first_board, is_in};
pub use encode::encode;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The flags of a page, which multiply the number that holds its piece.
mod flag {
    pub const RISE: usize = 1;
    pub const MIRROR: usize = 2;
    pub const STANDARD_COLOURS: usize = 4;
    pub const COMMENT: usize = 8;
    pub const NO_LOCK: usize = 16;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Page {
    /// Before this page's piece.
    pub board: crate::game::Board,
    pub comment: String,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FumenError {
    #[error("this is no fumen: one starts with v115@")]
    Missing,
    #[error(
        "this fumen is version {0}, and only v115 can be read; open it in the fumen editor and copy it again"
    )]
    Version(String),
    #[error("this fumen has {0:?} in it, which no fumen has")]
    Character(char),
    #[error("this fumen is cut short")]
    Cut,
    #[error("this fumen is damaged: {0}")]
    Damaged(&'static str),
}
