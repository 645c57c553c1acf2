//! Fumen, version 115: the strings in which players share boards.
//!
//! The `fumen` crate leaves quiz comments as they were and panics on some malformed strings,
//! so this is the project's own implementation of the format.
//!
//! After the prefix `v115@` come numbers in base 64, lowest digit first. Each page has the changes
//! to its board, then an action (a piece and some flags), then perhaps a comment.

mod comment;
mod decode;
mod encode;
mod find;
mod quiz;
mod sheet;

pub use decode::{check, decode, first_board};
pub use encode::encode;
pub use find::{contains_fumen, diagnose_missing};
pub use quiz::Quiz;

use crate::game::{Board, Piece};

/// The digits, in order of value.
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The bits that one digit holds.
const DIGIT_BITS: usize = 6;
/// The only version that is read and written.
const VERSION: &str = "115";

/// How many digits each kind of number has.
mod width {
    /// A run of cells that change by the same amount.
    pub const RUN: usize = 2;
    /// How many further pages leave the board unchanged.
    pub const REPEATS: usize = 1;
    /// A page's piece and flags.
    pub const ACTION: usize = 3;
    /// The length of a comment.
    pub const COMMENT_LENGTH: usize = 2;
    /// A group of characters in a comment.
    pub const COMMENT_GROUP: usize = 5;
}

/// The flags of a page. Its action is `flags * PIECE_NUMBERS + piece`.
mod flag {
    /// After the lock, the row of garbage under the floor rises.
    pub const RISE: usize = 1;
    /// After the lock, the board is mirrored from left to right.
    pub const MIRROR: usize = 2;
    /// The editor uses the usual colours for pieces. Set on the first page.
    pub const STANDARD_COLOURS: usize = 4;
    /// A new comment follows.
    pub const COMMENT: usize = 8;
    /// The piece is only shown, and does not lock.
    pub const NO_LOCK: usize = 16;
}

/// One diagram in a fumen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The board before this page's piece locks. It may have full rows.
    pub board: Board,
    pub comment: String,
    /// The piece lies within the fumen's board, but may float or overlap blocks.
    pub piece: Option<Piece>,
    /// Whether the piece is only shown, and does not lock.
    pub is_piece_only_shown: bool,
}

impl Page {
    /// A page with no comment.
    pub fn new(board: Board, piece: Option<Piece>) -> Self {
        Self {
            board,
            piece,
            ..Self::default()
        }
    }

    /// The page after its piece has locked, with any full rows still there, or `None` if no piece
    /// locks.
    pub fn with_piece_placed(&self) -> Option<Self> {
        let piece = self.piece.filter(|_| !self.is_piece_only_shown)?;
        Some(Self {
            comment: quiz::advanced(&self.comment, piece.kind),
            ..Self::new(self.board.clone().with_piece(piece), None)
        })
    }

    /// The hold and queue that the comment gives, if it is a quiz with any piece in it.
    pub fn quiz(&self) -> Option<Quiz> {
        Quiz::from_comment(&self.comment)
    }
}

/// Why some text cannot be read as a fumen.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FumenError {
    #[error("this is not a fumen. A fumen starts with v115@")]
    Missing,
    #[error(
        "this link has no fumen in it. Open it in a browser, and copy the address or the text \
         that contains v115@"
    )]
    Link,
    #[error("the only fumen here is in a comment. Remove the # in front of it")]
    InComment,
    #[error(
        "this fumen is version {0}, but tetroid can only read v115. Open it in the fumen editor \
         and copy it again"
    )]
    Version(String),
    #[error("this fumen contains {0:?}, which is not allowed in a fumen")]
    Character(char),
    #[error("this fumen is cut short")]
    Cut,
    #[error("this fumen is damaged: {0}")]
    Damaged(&'static str),
}
