//! Decodes a fumen string, or a link that holds one, into pages.

use std::collections::VecDeque;

use super::comment::{self, unescape};
use super::find::{Break, FoundFumen};
use super::sheet::{CELLS, CHANGE_BIAS, GARBAGE, PIECE_NUMBERS, Sheet, piece_from};
use super::{DIGIT_BITS, FumenError, Page, flag, quiz, width};
use crate::game::{Board, Piece};

/// The pages, decoded one at a time, since a long game has too many to keep in memory.
///
/// The iterator ends after its first error.
pub fn decode(text: &str) -> Result<Reader, FumenError> {
    Reader::new(text)
}

/// Finds the error that [`decode`] would end with, without the cost of building the boards.
pub fn check(text: &str) -> Result<(), FumenError> {
    let mut reader = Reader::new(text)?;
    while !reader.digits.is_empty() {
        reader.skip_page()?;
    }
    Ok(())
}

/// The board of the first page. If that is the only one, its piece is placed and full rows clear.
pub fn first_board(text: &str) -> Result<Board, FumenError> {
    let mut reader = Reader::new(text)?;
    let page = reader.read_page()?;
    Ok(match page.with_piece_placed() {
        Some(placed) if reader.digits.is_empty() => placed.board.without_full_rows().0,
        _ => page.board,
    })
}

/// The last break at which the digits so far make a complete fumen, if there is one.
fn end_of_valid_fumen(found: &FoundFumen) -> Option<Break> {
    let mut reader = Reader::from_digits(&found.digits);
    let mut end = None;
    while let Ok(()) = reader.skip_page() {
        let read = found.digits.len() - reader.digits.len();
        // Ordinary words after a fumen often decode as a page whose last run is too long, and
        // hardly ever as a correct page. So past the first break, a long run marks the end.
        if reader.has_long_run && read > found.breaks[0].digits {
            break;
        }
        reader.has_long_run = false;
        if let Ok(index) = found.breaks.binary_search_by_key(&read, |at| at.digits)
            && reader.repeats == 0
        {
            end = Some(found.breaks[index]);
        }
    }
    end
}

/// A fumen that is being read, with the state that each page inherits from the one before.
pub struct Reader {
    /// The value of each digit that is still to be read.
    digits: VecDeque<usize>,
    sheet: Sheet,
    /// How many of the next pages leave the sheet unchanged, and so do not describe it.
    repeats: usize,
    comment: String,
    /// Whether a run of cells has gone past the end of its sheet.
    has_long_run: bool,
    /// A note about any text beside the fumen that was ignored.
    pub left_out: Option<String>,
}

/// A page's piece, and its [`flag`]s.
#[derive(Clone, Copy)]
struct PageAction {
    piece: Option<Piece>,
    flags: usize,
}

impl PageAction {
    fn has(self, flag: usize) -> bool {
        self.flags & flag != 0
    }
}

impl Iterator for Reader {
    type Item = Result<Page, FumenError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.digits.is_empty() {
            return None;
        }
        let page = self.read_page();
        if page.is_err() {
            self.digits.clear();
        }
        Some(page)
    }
}

impl Reader {
    fn new(text: &str) -> Result<Self, FumenError> {
        let found = FoundFumen::in_text(text)?;
        let end = match end_of_valid_fumen(&found) {
            Some(end) => end,
            None => found.apparent_end()?,
        };
        Ok(Self {
            left_out: found.left_out(end),
            ..Self::from_digits(&found.digits[..end.digits])
        })
    }

    fn from_digits(digits: &[usize]) -> Self {
        Self {
            digits: digits.iter().copied().collect(),
            sheet: Sheet::EMPTY,
            repeats: 0,
            comment: String::new(),
            has_long_run: false,
            left_out: None,
        }
    }

    /// The board and comment as the pages so far have left them, with their pieces locked.
    pub fn current(&self) -> Page {
        Page {
            comment: self.comment.clone(),
            ..Page::new(self.sheet.board(), None)
        }
    }

    fn read_page(&mut self) -> Result<Page, FumenError> {
        let action = self.start_page()?;
        let page = Page {
            piece: action.piece.filter(|&piece| Sheet::holds(piece)),
            is_piece_only_shown: action.has(flag::NO_LOCK),
            ..self.current()
        };
        self.finish_page(action)?;
        Ok(page)
    }

    fn skip_page(&mut self) -> Result<(), FumenError> {
        let action = self.start_page()?;
        self.finish_page(action)
    }

    /// Reads a page up to the point where its piece would lock, and sets `sheet` and `comment`.
    fn start_page(&mut self) -> Result<PageAction, FumenError> {
        if self.repeats > 0 {
            self.repeats -= 1;
        } else {
            self.read_changes()?;
        }
        let action = self.read_action()?;
        if action.has(flag::COMMENT) {
            self.comment = self.read_comment()?;
        }
        Ok(action)
    }

    /// Applies a page's action, which gives the sheet and comment that the next page starts from.
    fn finish_page(&mut self, action: PageAction) -> Result<(), FumenError> {
        if action.has(flag::NO_LOCK) {
            return Ok(());
        }
        self.sheet = self
            .sheet
            .locked(action.piece)
            .ok_or(FumenError::Damaged("a piece lies outside the board"))?;
        if action.has(flag::RISE) {
            self.sheet.rise();
        }
        if action.has(flag::MIRROR) {
            self.sheet.mirror();
        }
        if let Some(piece) = action.piece {
            self.comment = quiz::advanced(&self.comment, piece.kind);
        }
        Ok(())
    }

    /// Reads and applies runs of cells that each differ from the page before by the same amount.
    fn read_changes(&mut self) -> Result<(), FumenError> {
        let mut start = 0;
        while start < CELLS {
            let run = self.read_number(width::RUN)?;
            let change = (run / CELLS) as u8;
            let length = run % CELLS + 1;
            // Some tools write a last run that is too long, and tetris-fumen accepts it.
            for cell in self.sheet.0[start..].iter_mut().take(length) {
                match (*cell + change).checked_sub(CHANGE_BIAS) {
                    Some(number) if number <= GARBAGE => *cell = number,
                    _ => return Err(FumenError::Damaged("a block has an unknown colour")),
                }
            }
            let is_sheet_unchanged = change == CHANGE_BIAS && length == CELLS;
            if is_sheet_unchanged {
                self.repeats = self.read_number(width::REPEATS)?;
            }
            start += length;
        }
        self.has_long_run |= start > CELLS;
        Ok(())
    }

    fn read_action(&mut self) -> Result<PageAction, FumenError> {
        let number = self.read_number(width::ACTION)?;
        Ok(PageAction {
            piece: piece_from(number % PIECE_NUMBERS),
            flags: number / PIECE_NUMBERS,
        })
    }

    fn read_comment(&mut self) -> Result<String, FumenError> {
        let length = self.read_number(width::COMMENT_LENGTH)?;
        let mut escaped = String::new();
        for _ in 0..length.div_ceil(comment::GROUP_SIZE) {
            let mut group = self.read_number(width::COMMENT_GROUP)?;
            for _ in 0..comment::GROUP_SIZE {
                escaped.push(char::from(b' ' + (group % comment::BASE) as u8));
                group /= comment::BASE;
            }
        }
        Ok(unescape(&escaped[..length]))
    }

    /// Reads a number of `width` digits, lowest first.
    fn read_number(&mut self, width: usize) -> Result<usize, FumenError> {
        let mut number = 0;
        for place in 0..width {
            let digit = self.digits.pop_front().ok_or(FumenError::Cut)?;
            number += digit << (DIGIT_BITS * place);
        }
        Ok(number)
    }
}
