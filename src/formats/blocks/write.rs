//! Packs a header, entries and summaries into the checksummed blocks of a game's file.

use std::mem;

use super::{FULL_BLOCK_LENGTH, MAGIC, SUMMARY_TAG, VERSION, checksum, short_checksum};

/// Makes the bytes to append to a file, and buffers them until they are taken.
#[derive(Clone, Debug, Default)]
pub struct Framer {
    /// The running checksum of the whole file, which each summary includes.
    file_checksum: crc32fast::Hasher,
    /// Entries that are not yet in a block.
    open_block: Vec<u8>,
    /// Finished bytes that have not been taken.
    ready: Vec<u8>,
    /// The number of finished bytes, whether or not they have been taken.
    length: usize,
}

impl Framer {
    /// Starts a new file with this header. The limits on its fields keep it far below 64 KiB.
    pub fn new(header: &[u8]) -> Self {
        let mut start = MAGIC.to_vec();
        start.push(VERSION);
        start.extend((header.len() as u16).to_le_bytes());
        start.extend(header);

        let mut framer = Self::default();
        framer.emit(&start);
        framer.emit(&checksum(&start));
        framer
    }

    /// Continues an existing file, which must end with a whole block or its header.
    pub fn continuing(file: &[u8]) -> Self {
        let mut framer = Self::default();
        framer.file_checksum.update(file);
        framer.length = file.len();
        framer
    }

    /// The length of the file so far, with the entries that are not yet in a block.
    pub fn length(&self) -> u64 {
        (self.length + self.open_block.len()) as u64
    }

    /// Adds one entry. It is never split between blocks.
    pub fn entry(&mut self, bytes: &[u8]) {
        self.open_block.extend(bytes);
        if self.open_block.len() >= FULL_BLOCK_LENGTH {
            self.close_block();
        }
    }

    /// Adds a summary block with these fields.
    pub fn summary(&mut self, fields: &[u8]) {
        self.close_block();
        let mut block = vec![SUMMARY_TAG];
        block.extend(fields);
        let mut file_checksum = self.file_checksum.clone();
        file_checksum.update(&block);
        block.extend(file_checksum.finalize().to_le_bytes());
        self.emit_block(&block);
    }

    /// Takes all the bytes that have not been taken yet, as whole blocks.
    pub fn take(&mut self) -> Vec<u8> {
        self.close_block();
        mem::take(&mut self.ready)
    }

    fn close_block(&mut self) {
        if self.open_block.is_empty() {
            return;
        }
        let mut block = vec![self.open_block.len() as u8];
        block.append(&mut self.open_block);
        self.emit_block(&block);
    }

    fn emit_block(&mut self, block: &[u8]) {
        self.emit(block);
        self.emit(&short_checksum(block));
    }

    fn emit(&mut self, bytes: &[u8]) {
        self.file_checksum.update(bytes);
        self.ready.extend(bytes);
        self.length += bytes.len();
    }
}
