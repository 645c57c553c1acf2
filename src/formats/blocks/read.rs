//! Splits a game's file into its header and its blocks, and verifies their checksums.

use super::{
    FileError, MAGIC, MAX_FILE_BYTES, SUMMARY_LENGTH, SUMMARY_TAG, VERSION, checksum,
    short_checksum,
};

const TAG_LENGTH: usize = 1;
const CHECKSUM_LENGTH: usize = 4;
const SHORT_CHECKSUM_LENGTH: usize = 2;
/// The length of a summary block: its tag, its fields, a checksum of the file up to there, and the
/// block's own checksum.
const SUMMARY_BLOCK_LENGTH: usize =
    TAG_LENGTH + SUMMARY_LENGTH + CHECKSUM_LENGTH + SHORT_CHECKSUM_LENGTH;
/// The length of the longest block of entries that a tag can describe.
const MAX_BLOCK_LENGTH: usize = TAG_LENGTH + (SUMMARY_TAG as usize - 1) + SHORT_CHECKSUM_LENGTH;

/// The contents of one block, without its tag and checksums.
pub enum Block<'a> {
    /// Whole entries: the game's events, rewinds and marks.
    Entries(&'a [u8]),
    /// The fields of a summary.
    Summary(&'a [u8]),
}

impl Block<'_> {
    /// The number of bytes that it takes up in the file.
    fn stored_length(&self) -> usize {
        match self {
            Self::Entries(entries) => TAG_LENGTH + entries.len() + SHORT_CHECKSUM_LENGTH,
            Self::Summary(_) => SUMMARY_BLOCK_LENGTH,
        }
    }
}

/// Returns the header's JSON, and the offset at which the blocks start.
pub fn header(file: &[u8]) -> Result<(&[u8], usize), FileError> {
    let cut_short = || FileError::damaged("its header is cut short");
    let Some(rest) = file.strip_prefix(MAGIC) else {
        if MAGIC.starts_with(file) {
            return Err(cut_short());
        }
        return Err(FileError::Foreign);
    };
    if file.len() as u64 > MAX_FILE_BYTES {
        return Err(FileError::TOO_MANY_BYTES);
    }
    let (&version, rest) = rest.split_first().ok_or_else(cut_short)?;
    if version > VERSION {
        return Err(FileError::Newer(version));
    }
    let (&length, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    let length = usize::from(u16::from_le_bytes(length));
    let (json, rest) = rest.split_at_checked(length).ok_or_else(cut_short)?;

    let header_end = file.len() - rest.len();
    let stored_checksum = rest.first_chunk().ok_or_else(cut_short)?;
    if *stored_checksum != checksum(&file[..header_end]) {
        return Err(FileError::damaged("its header has the wrong checksum"));
    }
    Ok((json, header_end + CHECKSUM_LENGTH))
}

/// Returns the blocks from the offset `start` on, and the length of the file without any
/// half-written block at its end.
pub fn blocks(file: &[u8], start: usize) -> Result<(Vec<Block<'_>>, usize), FileError> {
    let mut blocks = Vec::new();
    let mut end = start;
    while let Some(block) = first_block(&file[end..]) {
        end += block.stored_length();
        blocks.push(block);
    }
    let (whole, tail) = file.split_at(end);
    let ends_with_summary = matches!(blocks.last(), Some(Block::Summary(_)));
    let is_altered = ends_with_summary && closing_summary(whole).is_none();
    if is_altered || !could_be_torn_write(tail) {
        return Err(FileError::damaged(format!(
            "the checksum at byte {end} is wrong"
        )));
    }
    Ok((blocks, end))
}

/// Whether a crash could have left `tail` after the last valid block. If not, the file is damaged.
///
/// A crash leaves at most one partial block, and no valid block after it.
fn could_be_torn_write(tail: &[u8]) -> bool {
    // Some file systems pad a torn write with zeros.
    let written = tail
        .iter()
        .rposition(|&byte| byte != 0)
        .map_or(0, |last| last + 1);
    written <= MAX_BLOCK_LENGTH && !(1..written).any(|start| is_one_block(&tail[start..]))
}

fn is_one_block(bytes: &[u8]) -> bool {
    first_block(bytes).is_some_and(|block| block.stored_length() == bytes.len())
}

/// The fields of the summary that ends the file, if its checksum matches every byte before it.
///
/// This is the fast way to verify a file, since it parses no other block.
pub fn closing_summary(file: &[u8]) -> Option<&[u8]> {
    let start = file.len().checked_sub(SUMMARY_BLOCK_LENGTH)?;
    let Block::Summary(fields) = first_block(&file[start..])? else {
        return None;
    };
    let (checked, checksums) = file.split_at(start + TAG_LENGTH + SUMMARY_LENGTH);
    checksums.starts_with(&checksum(checked)).then_some(fields)
}

/// The block that `bytes` start with, if it is complete and its checksum matches.
fn first_block(bytes: &[u8]) -> Option<Block<'_>> {
    let (&tag, body) = bytes.split_first()?;
    let block = match tag {
        0 => return None,
        SUMMARY_TAG => Block::Summary(body.get(..SUMMARY_LENGTH)?),
        length => Block::Entries(body.get(..usize::from(length))?),
    };
    let (checked, stored_checksum) = bytes.get(..block.stored_length())?.split_last_chunk()?;
    (*stored_checksum == short_checksum(checked)).then_some(block)
}
