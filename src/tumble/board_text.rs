//! A board as text: rows from the top down, joined by `/` or by line breaks.
//!
//! `0` is an empty square, `1` to `4` are blocks, and `a` to `d` are the matching crushers.

use std::fmt;
use std::str::FromStr;

use super::board::MAX_SIZE;
use super::{Board, Square};

impl Square {
    pub fn symbol(self) -> char {
        match self {
            Self::Empty => '0',
            Self::Block(colour) => char::from(b'1' + colour),
            Self::Crusher(colour) => char::from(b'a' + colour),
        }
    }

    fn from_symbol(symbol: char) -> Option<Self> {
        match symbol.to_ascii_lowercase() {
            '0' | '.' => Some(Self::Empty),
            digit @ '1'..='4' => Some(Self::Block(digit as u8 - b'1')),
            letter @ 'a'..='d' => Some(Self::Crusher(letter as u8 - b'a')),
            _ => None,
        }
    }
}

impl Board {
    /// The rows from the top down.
    pub fn rows(&self) -> Vec<String> {
        let row = |y| (0..self.size()).map(|x| self.get(x, y).symbol()).collect();
        (0..self.size()).rev().map(row).collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.rows().join("/"))
    }
}

impl FromStr for Board {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rows: Vec<Vec<char>> = text
            .split(['/', '\n', '\r'])
            .map(symbols)
            .filter(|row| !row.is_empty())
            .collect();
        let size = rows.len();
        if !(1..=MAX_SIZE).contains(&size) {
            return Err(format!(
                "the board has {size} rows, but it needs 1 to {MAX_SIZE}, separated by /"
            ));
        }
        let mut top_down = Vec::new();
        for (number, row) in (1..).zip(&rows) {
            top_down.push(parse_row(row, size).map_err(|cause| format!("row {number} {cause}"))?);
        }
        Ok(Self::from_squares(
            size,
            top_down.into_iter().rev().flatten(),
        ))
    }
}

/// A row's characters without spacing or borders.
fn symbols(row: &str) -> Vec<char> {
    row.chars()
        .filter(|&symbol| !symbol.is_whitespace() && symbol != '|')
        .collect()
}

/// Parses one row. An error completes a sentence that begins "row N".
fn parse_row(row: &[char], size: usize) -> Result<Vec<Square>, String> {
    if row.len() != size {
        return Err(format!(
            "is {} wide, but a board with {size} rows must be {size} wide",
            row.len()
        ));
    }
    let unknown = |symbol| {
        format!(
            "has {symbol:?} in it. Use 0 for an empty cell, 1 to 4 for blocks and a to d for \
             crushers"
        )
    };
    row.iter()
        .map(|&symbol| Square::from_symbol(symbol).ok_or_else(|| unknown(symbol)))
        .collect()
}
