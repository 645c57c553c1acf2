//! From boards and their pieces to a fumen string.

use super::sheet::{CELLS, CHANGE_BIAS, PIECE_NUMBERS, Sheet, piece_number};
use super::{DIGIT_BITS, DIGITS, VERSION, flag, width};
use crate::game::{Board, Piece};

/// The most unchanged pages that one repeat count covers, since it is a single digit.
const MAX_REPEATS: usize = DIGITS.len() - 1;

/// A page for each board, on which its piece locks. What lies above a fumen's 23 rows is left out.
pub fn encode(pages: impl IntoIterator<Item = (Board, Option<Piece>)>) -> String {
    let mut writer = Writer::new();
    for (board, piece) in pages {
        writer.write_page(Sheet::of(&board), piece);
    }
    writer.finish()
}

/// A fumen that is being written, page by page.
struct Writer {
    /// The value of each digit so far.
    digits: Vec<usize>,
    /// The sheet after the last page's piece locked. The next page stores how it differs from this.
    previous: Sheet,
    /// The index in `digits` of the repeat count, during a run of unchanged pages.
    repeats_at: Option<usize>,
}

impl Writer {
    fn new() -> Self {
        Self {
            digits: Vec::new(),
            previous: Sheet::EMPTY,
            repeats_at: None,
        }
    }

    fn write_page(&mut self, sheet: Sheet, piece: Option<Piece>) {
        let is_first = self.digits.is_empty();
        self.write_sheet(&sheet);

        // A piece that is off the sheet is left out.
        let piece = piece.filter(|&piece| sheet.locked(Some(piece)).is_some());
        let flags = if is_first { flag::STANDARD_COLOURS } else { 0 };
        let action = flags * PIECE_NUMBERS + piece.and_then(piece_number).unwrap_or(0);
        self.write_number(action, width::ACTION);
        self.previous = sheet.locked(piece).unwrap_or(sheet);
    }

    /// Writes how the sheet differs from the previous one, or counts it as one more repeat.
    fn write_sheet(&mut self, sheet: &Sheet) {
        if *sheet != self.previous {
            self.write_changes(sheet);
            self.repeats_at = None;
        } else if let Some(index) = self.repeats_at
            && self.digits[index] < MAX_REPEATS
        {
            self.digits[index] += 1;
        } else {
            self.write_changes(sheet);
            self.repeats_at = Some(self.digits.len());
            self.write_number(0, width::REPEATS);
        }
    }

    /// Writes runs of cells that each differ from the previous sheet by the same amount.
    fn write_changes(&mut self, sheet: &Sheet) {
        let changes: Vec<_> = (0..CELLS)
            .map(|index| CHANGE_BIAS + sheet.0[index] - self.previous.0[index])
            .collect();
        for run in changes.chunk_by(|a, b| a == b) {
            let change = usize::from(run[0]);
            self.write_number(change * CELLS + run.len() - 1, width::RUN);
        }
    }

    /// Writes a number in `width` digits, lowest first.
    fn write_number(&mut self, number: usize, width: usize) {
        for place in 0..width {
            self.digits
                .push((number >> (DIGIT_BITS * place)) % DIGITS.len());
        }
    }

    fn finish(self) -> String {
        let mut text = format!("v{VERSION}@");
        for digit in self.digits {
            text.push(char::from(DIGITS[digit]));
        }
        text
    }
}
