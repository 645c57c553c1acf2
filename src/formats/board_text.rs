//! Boards and piece queues as text, in the forms that people type and paste.

use std::fmt;
use std::str::FromStr;

use super::fumen;
use super::text::counted;
use crate::game::{Board, Cell, HEIGHT, Setup, Tetromino, Tile, WIDTH};

/// The most rows that a typed board may have.
const MAX_ROWS: usize = 2 * HEIGHT as usize;

/// Why some text is not a board. It prints as a sentence that names the row and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(String);

impl FromStr for Board {
    type Err = BoardError;

    /// Parses rows joined by `/` or by line breaks, or a fumen. If a fumen has several pages, this
    /// is the first page's board before its piece locks. If it has only one, its piece is placed,
    /// unless it is marked not to lock.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let board = if fumen::contains_fumen(text) {
            fumen::first_board(text).map_err(|error| error.to_string())
        } else {
            from_rows(text)
        };
        board.and_then(refuse_full_rows).map_err(BoardError)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&rows(self).join("/"))
    }
}

/// The board as text, from the highest row with a block down to the floor.
pub fn rows(board: &Board) -> Vec<String> {
    board
        .rows()
        .iter()
        .rev()
        .map(|row| row.iter().map(|&tile| symbol(tile)).collect())
        .collect()
}

/// The character that stands for a cell.
pub fn symbol(tile: Option<Tile>) -> char {
    match tile {
        None => '.',
        Some(Tile::Garbage) => 'G',
        Some(Tile::Piece(kind)) => kind.letter(),
    }
}

/// Rejects a board that has a full row.
///
/// Play never leaves a full row, so the rules do not say what one would be worth.
pub fn refuse_full_rows(board: Board) -> Result<Board, String> {
    match (0..board.height()).rev().find(|&y| board.is_full(y)) {
        Some(y) => Err(format!(
            "row {} from the floor is full. Leave a gap in it",
            y + 1
        )),
        None => Ok(board),
    }
}

/// Whether the text has a letter that stands for no cell, so that it cannot be rows or a height.
pub(super) fn has_words(text: &str) -> bool {
    text.contains(is_word_letter)
}

fn is_word_letter(symbol: char) -> bool {
    symbol.is_alphabetic() && !"GXgx".contains(symbol) && Tetromino::from_letter(symbol).is_none()
}

/// Removes a comment. `#` also means garbage, so it starts a comment only if a fumen, or a space
/// and words, come after it.
fn without_comment(line: &str) -> &str {
    let is_comment =
        |after: &str| fumen::contains_fumen(after) || after.starts_with(char::is_whitespace);
    let first_word = line.find(is_word_letter).unwrap_or(0);
    match line[..first_word].rfind('#') {
        Some(at) if is_comment(&line[at + 1..]) => {
            // A comment may start with several `#`, like a Markdown heading.
            let is_heading = at < WIDTH as usize && line[..at].trim_start_matches('#').is_empty();
            if is_heading { "" } else { &line[..at] }
        }
        _ => line,
    }
}

/// Parses rows from the top down. If the text looks like an attempt at a fumen, the error says what
/// is wrong with that.
pub(super) fn from_rows(text: &str) -> Result<Board, String> {
    let lines: Vec<_> = text.split(['\n', '\r']).map(without_comment).collect();
    let rows = lines.join("\n");
    let is_blank = rows.trim().is_empty();
    match fumen::diagnose_missing(if is_blank { text } else { &rows }) {
        Some(error) => Err(error.to_string()),
        None if is_blank && !text.trim().is_empty() => {
            Err("it has only comments, and no rows".into())
        }
        None => parse_rows(&rows),
    }
}

pub(super) fn parse_rows(text: &str) -> Result<Board, String> {
    // Word processors and chat programs turn three dots into one character.
    let text = text.replace('…', "...");
    let lines = text
        .split(['/', '\n', '\r'])
        .filter(|line| !is_blank_or_border(line));
    let mut rows = Vec::new();
    for (number, line) in (1..).zip(lines) {
        rows.push(parse_row(number, line)?);
        if rows.len() > MAX_ROWS {
            return Err(format!("a board can have at most {MAX_ROWS} rows"));
        }
    }

    let mut blocks = Vec::new();
    for (y, row) in (0..).zip(rows.into_iter().rev()) {
        for (x, tile) in (0..).zip(row) {
            if let Some(tile) = tile {
                blocks.push((Cell { x, y }, tile));
            }
        }
    }
    Ok(Board::default().with(blocks))
}

/// Whether a line has no cells: it is blank, or a horizontal border such as `+-----+`.
fn is_blank_or_border(line: &str) -> bool {
    let is_ruled = line.contains(['-', '=']);
    line.chars()
        .all(|symbol| symbol.is_whitespace() || (is_ruled && "+-=|".contains(symbol)))
}

/// Parses one row. Its `number`, from 1 at the top, is for the error message.
fn parse_row(number: usize, line: &str) -> Result<Vec<Option<Tile>>, String> {
    let mut row = Vec::new();
    for symbol in cell_symbols(line) {
        let tile = match symbol.to_ascii_uppercase() {
            '.' | '_' => None,
            space if space.is_whitespace() => None,
            'G' | 'X' | '#' => Some(Tile::Garbage),
            letter => {
                let kind = Tetromino::from_letter(letter).ok_or_else(|| {
                    format!(
                        "row {number} has {symbol:?} in it. Use . for an empty cell, G for \
                         garbage, or one of I O T S Z J L"
                    )
                })?;
                Some(Tile::Piece(kind))
            }
        };
        row.push(tile);
    }
    if row.len() != WIDTH as usize {
        return Err(format!(
            "row {number} has {}, but each row needs {WIDTH}, as in GGG...GGGG",
            counted(row.len() as u64, "cell")
        ));
    }
    Ok(row)
}

/// The characters of a line that stand for cells.
///
/// A space is a cell if the line has exactly ten characters between two `|`. Anywhere else it is
/// only spacing.
fn cell_symbols(line: &str) -> Vec<char> {
    if let Some(rest) = line.trim().strip_prefix('|')
        && let Some(inside) = rest.strip_suffix('|')
        && inside.chars().count() == WIDTH as usize
    {
        return inside.chars().collect();
    }
    line.chars()
        .filter(|&symbol| !symbol.is_whitespace() && symbol != '|')
        .collect()
}

/// Parses letters such as `TIO`, in either case, perhaps with spaces or commas between.
pub fn parse_pieces(text: &str) -> Result<Vec<Tetromino>, String> {
    let mut pieces = Vec::new();
    for letter in text.chars() {
        if letter.is_whitespace() || letter == ',' {
            continue;
        }
        pieces.push(parse_piece(letter)?);
    }
    if pieces.len() > Setup::MAX_QUEUE {
        return Err(format!("use at most {} pieces", Setup::MAX_QUEUE));
    }
    Ok(pieces)
}

/// The piece that a letter stands for, in either case.
pub fn parse_piece(letter: char) -> Result<Tetromino, String> {
    Tetromino::from_letter(letter)
        .ok_or_else(|| format!("{letter:?} is not a piece. Use the letters I O T S Z J L"))
}

/// The pieces as text that [`parse_pieces`] reads.
pub fn letters(pieces: &[Tetromino]) -> String {
    pieces.iter().map(|kind| kind.letter()).collect()
}
