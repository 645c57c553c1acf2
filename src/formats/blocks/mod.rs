//! The frame of a game's file: a header, then small checked blocks that are only ever appended.
//!
//! A crash can cut only the last block, so a reader can tell a torn file from a damaged one.

use std::mem;

const MAGIC: &[u8; 8] = b"tetroid\0";
const VERSION: u8 = 1;
/// Some 900,000 pieces.
pub const LARGEST_FILE: u64 = 16 << 20;
pub const SUMMARY_LENGTH: usize = 30;
/// In place of a length, this starts a summary.
const SUMMARY_TAG: u8 = 255;
/// A summary's tag, its fields, a checksum of the file up to there, and the block's own check.
const SUMMARY_BLOCK: usize = 1 + SUMMARY_LENGTH + 4 + 2;
const LONGEST_BLOCK: usize = 1 + 254 + 2;
/// A block is closed once it is this long, which leaves room for any one entry.
const FULL_BLOCK: usize = 230;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("it is not a tetroid game")]
    Foreign,
    #[error(
        "it is from a newer version of tetroid (format {0}; this one reads {VERSION}); upgrade to open it"
    )]
    Newer(u8),
    #[error("it is too large: {0}")]
    TooLarge(&'static str),
    #[error("it is damaged: {0}")]
    Damaged(String),
}

impl FileError {
    pub const TOO_MANY_BYTES: Self = Self::TooLarge("a game's file is at most 16 MiB");

    pub fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}

pub enum Block<'a> {
    Entries(&'a [u8]),
    Summary(&'a [u8]),
}

/// The header's text, and where the blocks start.
pub fn header(file: &[u8]) -> Result<(&[u8], usize), FileError> {
    let cut = || FileError::damaged("its header is cut short");
    let rest = match file.strip_prefix(MAGIC) {
        Some(rest) => rest,
        None => {
            return Err(if MAGIC.starts_with(file) {
                cut()
            } else {
                FileError::Foreign
            });
        }
    };
    match rest {
        _ if file.len() as u64 > LARGEST_FILE => Err(FileError::TOO_MANY_BYTES),
        [version, ..] if *version > VERSION => Err(FileError::Newer(*version)),
        [_, low, high, rest @ ..] => {
            let (text, rest) = rest
                .split_at_checked(usize::from(u16::from_le_bytes([*low, *high])))
                .ok_or_else(cut)?;
            let checked = file.len() - rest.len();
            let is_sound = rest.first_chunk().ok_or_else(cut)?
                == &crc32fast::hash(&file[..checked]).to_le_bytes();
            is_sound
                .then_some((text, checked + 4))
                .ok_or_else(|| FileError::damaged("its header fails its check"))
        }
        _ => Err(cut()),
    }
}

/// The blocks from `start` on, and the length of the file without any torn end.
pub fn blocks(file: &[u8], start: usize) -> Result<(Vec<Block<'_>>, usize), FileError> {
    let (mut blocks, mut at) = (Vec::new(), start);
    while let Some((block, length)) = block_at(&file[at..]) {
        blocks.push(block);
        at += length;
    }
    // Some file systems pad a torn write with zeros.
    let tail = &file[at..];
    let written = tail
        .iter()
        .rposition(|&byte| byte != 0)
        .map_or(0, |last| last + 1);
    let ends_whole = || {
        (1..written).any(|from| {
            block_at(&tail[from..]).is_some_and(|(_, length)| from + length == tail.len())
        })
    };
    let is_altered =
        matches!(blocks.last(), Some(Block::Summary(_))) && closing_summary(&file[..at]).is_none();
    if written > LONGEST_BLOCK || ends_whole() || is_altered {
        return Err(FileError::damaged(format!(
            "it fails its check at byte {at}"
        )));
    }
    Ok((blocks, at))
}

/// The summary that ends the file, if it vouches for every byte before it. This is the fast path.
pub fn closing_summary(file: &[u8]) -> Option<&[u8]> {
    let (Block::Summary(fields), _) = block_at(&file[file.len().checked_sub(SUMMARY_BLOCK)?..])?
    else {
        return None;
    };
    let (checked, checks) = file.split_at(file.len() - 6);
    (checks[..4] == crc32fast::hash(checked).to_le_bytes()).then_some(fields)
}

fn block_at(bytes: &[u8]) -> Option<(Block<'_>, usize)> {
    let tag = *bytes.first().filter(|&&tag| tag != 0)?;
    let length = if tag == SUMMARY_TAG {
        SUMMARY_BLOCK
    } else {
        1 + usize::from(tag) + 2
    };
    let (checked, check) = bytes.get(..length)?.split_at(length - 2);
    let block = if tag == SUMMARY_TAG {
        Block::Summary(&checked[1..=SUMMARY_LENGTH])
    } else {
        Block::Entries(&checked[1..])
    };
    (check == short_check(checked)).then_some((block, length))
}

fn short_check(bytes: &[u8]) -> [u8; 2] {
    (crc32fast::hash(bytes) as u16).to_le_bytes()
}

/// Makes the bytes to append to a file.
#[derive(Clone, Debug, Default)]
pub struct Framer {
    whole_file: crc32fast::Hasher,
    open_block: Vec<u8>,
    ready: Vec<u8>,
}

impl Framer {
    pub fn new(header: &[u8]) -> Self {
        let mut framer = Self::default();
        let start = [
            MAGIC,
            &[VERSION][..],
            &(header.len() as u16).to_le_bytes(),
            header,
        ]
        .concat();
        framer.emit(&start);
        framer.emit(&crc32fast::hash(&start).to_le_bytes());
        framer
    }

    pub fn continuing(file: &[u8]) -> Self {
        let mut framer = Self::default();
        framer.whole_file.update(file);
        framer
    }

    pub fn entry(&mut self, bytes: &[u8]) {
        self.open_block.extend(bytes);
        if self.open_block.len() >= FULL_BLOCK {
            self.close_block();
        }
    }

    pub fn summary(&mut self, fields: &[u8]) {
        self.close_block();
        let mut block = [&[SUMMARY_TAG], fields].concat();
        let mut whole_file = self.whole_file.clone();
        whole_file.update(&block);
        block.extend(whole_file.finalize().to_le_bytes());
        self.emit_checked(&block);
    }

    /// All that has not been taken yet, in whole blocks.
    pub fn take(&mut self) -> Vec<u8> {
        self.close_block();
        mem::take(&mut self.ready)
    }

    fn close_block(&mut self) {
        let entries = mem::take(&mut self.open_block);
        if !entries.is_empty() {
            self.emit_checked(&[&[entries.len() as u8], &entries[..]].concat());
        }
    }

    fn emit_checked(&mut self, block: &[u8]) {
        self.emit(block);
        self.emit(&short_check(block));
    }

    fn emit(&mut self, bytes: &[u8]) {
        self.whole_file.update(bytes);
        self.ready.extend(bytes);
    }
}
