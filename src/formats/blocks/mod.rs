//! The framing of a game's file: a header, then small checksummed blocks that are only appended.
//!
//! A crash can cut only the last block, so a reader can tell a torn file from a damaged one.
//! docs/files.md gives the layout.

mod read;
mod write;

pub use read::{Block, blocks, closing_summary, header};
pub use write::Framer;

/// The maximum length of a game's file in bytes, which is enough for some 900,000 pieces.
pub const MAX_FILE_BYTES: u64 = 16 << 20;
/// The length of a summary's fields, in bytes.
pub const SUMMARY_LENGTH: usize = 30;
/// A block is closed once its entries are this long, which leaves room for any one entry.
pub const FULL_BLOCK_LENGTH: usize = 230;

/// The first bytes of every game's file.
const MAGIC: &[u8; 8] = b"tetroid\0";
/// The version of the format that is written. Every older one is still read.
const VERSION: u8 = 5;
/// A block starts with a tag byte. This one marks a summary; any other is the entries' length.
const SUMMARY_TAG: u8 = 255;

/// A CRC-32. One ends the header, and each summary holds one of the whole file before it.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

/// The checksum that ends every block: the low two bytes of a CRC-32.
fn short_checksum(bytes: &[u8]) -> [u8; 2] {
    (crc32fast::hash(bytes) as u16).to_le_bytes()
}

/// Why a game's file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("it is not a tetroid game")]
    Foreign,
    #[error(
        "it is from a newer version of tetroid, so please upgrade to open it (it has format {0}, \
         and this version reads up to {VERSION})"
    )]
    Newer(u8),
    #[error("it is too large: {0}")]
    TooLarge(&'static str),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl FileError {
    pub const TOO_MANY_BYTES: Self = Self::TooLarge("the limit for a game file is 16 MiB");

    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}
