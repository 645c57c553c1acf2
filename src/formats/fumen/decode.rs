//! From a fumen string, or a link that holds one, to its pages.

use std::collections::VecDeque;

use super::comment::{self, unescape};
use super::sheet::{CELLS, CHANGE_BIAS, GARBAGE, PIECE_NUMBERS, Sheet, piece_from};
use super::{DIGIT_BITS, DIGITS, FumenError, Page, VERSION, flag, quiz, width};
use crate::game::{Board, Piece};

/// The length of a tag such as `v115`, which comes before the `@`.
const TAG_LENGTH: usize = 4;

/// Whether the text holds a fumen of any version.
pub fn contains_fumen(text: &str) -> bool {
    split_at_tag(&unescape(text)).is_some()
}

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
        let action = reader.start_page()?;
        reader.finish_page(action)?;
    }
    Ok(())
}

/// The board of the first page. The later pages are not decoded.
pub fn first_board(text: &str) -> Result<Board, FumenError> {
    Ok(Reader::new(text)?.read_page()?.board)
}

/// A fumen that is being read, with the state that each page inherits from the one before.
pub struct Reader {
    /// The value of each digit that is still to be read.
    digits: VecDeque<usize>,
    sheet: Sheet,
    /// How many of the next pages leave the sheet unchanged, and so do not describe it.
    repeats: usize,
    comment: String,
}

/// A page's piece, and its [`flag`]s.
#[derive(Clone, Copy)]
struct Action {
    piece: Option<Piece>,
    flags: usize,
}

impl Action {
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
        let text = unescape(text);
        let Tagged { version, data } = split_at_tag(&text).ok_or(FumenError::Missing)?;
        if version != VERSION {
            return Err(FumenError::Version(version.to_owned()));
        }
        let digits = parse_digits(data)?;
        if digits.is_empty() {
            return Err(FumenError::Cut);
        }
        Ok(Self {
            digits,
            sheet: Sheet::EMPTY,
            repeats: 0,
            comment: String::new(),
        })
    }

    /// The board and comment as the pages so far have left them, with their pieces locked.
    pub fn current(&self) -> Page {
        Page {
            board: self.sheet.board(),
            comment: self.comment.clone(),
            piece: None,
        }
    }

    fn read_page(&mut self) -> Result<Page, FumenError> {
        let action = self.start_page()?;
        let page = Page {
            piece: action.piece.filter(|&piece| Sheet::holds(piece)),
            ..self.current()
        };
        self.finish_page(action)?;
        Ok(page)
    }

    /// Reads a page, which leaves its sheet and comment in place.
    fn start_page(&mut self) -> Result<Action, FumenError> {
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
    fn finish_page(&mut self, action: Action) -> Result<(), FumenError> {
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
                    _ => return Err(FumenError::Damaged("a block has no known colour")),
                }
            }
            let is_sheet_unchanged = change == CHANGE_BIAS && length == CELLS;
            if is_sheet_unchanged {
                self.repeats = self.read_number(width::REPEATS)?;
            }
            start += length;
        }
        Ok(())
    }

    fn read_action(&mut self) -> Result<Action, FumenError> {
        let number = self.read_number(width::ACTION)?;
        Ok(Action {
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

/// The two sides of the `@` in a fumen.
struct Tagged<'a> {
    /// The digits of the tag, such as `115`.
    version: &'a str,
    /// All the text after the `@`.
    data: &'a str,
}

/// Finds the first tag such as `v115@`. Links to the editor's other views have `m` or `d` for `v`.
fn split_at_tag(text: &str) -> Option<Tagged<'_>> {
    text.match_indices('@').find_map(|(at, _)| {
        let tag = text.get(at.checked_sub(TAG_LENGTH)?..at)?;
        let version = tag.strip_prefix(['v', 'm', 'd', 'V', 'M', 'D'])?;
        let data = &text[at + 1..];
        let is_number = version.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then_some(Tagged { version, data })
    })
}

/// The value of each digit in a fumen's data.
fn parse_digits(data: &str) -> Result<VecDeque<usize>, FumenError> {
    let mut digits = VecDeque::new();
    for symbol in data.chars() {
        match symbol {
            // In a link, these start its next part.
            '&' | '#' => break,
            // These close a link in chat, Markdown or HTML.
            '>' | ')' | ']' | '"' | '\'' | '`' => break,
            // The editor breaks up a long fumen with question marks.
            '?' => {}
            _ if symbol.is_whitespace() => {}
            _ => {
                let value = DIGITS.iter().position(|&digit| char::from(digit) == symbol);
                digits.push_back(value.ok_or(FumenError::Character(symbol))?);
            }
        }
    }
    Ok(digits)
}
