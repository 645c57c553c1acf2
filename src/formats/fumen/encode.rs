//! Encodes pages as a fumen string.

use super::sheet::{CELLS, CHANGE_BIAS, PIECE_NUMBERS, Sheet, piece_number};
use super::{DIGIT_BITS, DIGITS, Page, VERSION, comment, flag, quiz, width};

/// The most unchanged pages that one repeat count covers, since it is a single digit.
const MAX_REPEATS: usize = DIGITS.len() - 1;

/// Encodes the pages. Anything above a fumen's 23 rows is left out.
pub fn encode(pages: impl IntoIterator<Item = Page>) -> String {
    let mut writer = Writer::new();
    for page in pages {
        writer.write_page(page);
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
    /// The comment that the next page has unless it stores its own.
    comment: String,
}

impl Writer {
    fn new() -> Self {
        Self {
            digits: Vec::new(),
            previous: Sheet::EMPTY,
            repeats_at: None,
            comment: String::new(),
        }
    }

    fn write_page(&mut self, page: Page) {
        let sheet = Sheet::from_board(&page.board);
        let is_first = self.digits.is_empty();
        self.write_sheet(&sheet);

        // A piece that is off the sheet is left out.
        let piece = page.piece.filter(|&piece| Sheet::holds(piece));
        let mut flags = if is_first { flag::STANDARD_COLOURS } else { 0 };
        let has_new_comment = page.comment != self.comment;
        if has_new_comment {
            flags |= flag::COMMENT;
        }
        if page.is_piece_only_shown {
            flags |= flag::NO_LOCK;
        }
        let action = flags * PIECE_NUMBERS + piece.and_then(piece_number).unwrap_or(0);
        self.write_number(action, width::ACTION);
        if has_new_comment {
            self.write_comment(&page.comment);
        }

        if page.is_piece_only_shown {
            self.previous = sheet;
            self.comment = page.comment;
            return;
        }
        self.previous = sheet.locked(piece).unwrap_or(sheet);
        self.comment = match piece {
            Some(piece) => quiz::advanced(&page.comment, piece.kind),
            None => page.comment,
        };
    }

    fn write_comment(&mut self, text: &str) {
        let escaped = comment::escape(text);
        self.write_number(escaped.len(), width::COMMENT_LENGTH);
        for group in escaped.as_bytes().chunks(comment::GROUP_SIZE) {
            let mut number = 0;
            for &byte in group.iter().rev() {
                number = number * comment::BASE + usize::from(byte - b' ');
            }
            self.write_number(number, width::COMMENT_GROUP);
        }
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
