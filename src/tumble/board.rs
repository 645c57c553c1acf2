//! The board and its three rules: rotate, fall and crush.

use std::fmt;
use std::str::FromStr;

use crate::fingerprint::mix;

pub const LARGEST: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
}

impl Turn {
    pub fn letter(self) -> char {
        match self {
            Self::Left => 'l',
            Self::Right => 'r',
        }
    }
}

/// What is in one place. Colours run from 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Empty,
    Block(u8),
    Crusher(u8),
}

/// A square is four bits: its colour, a bit for being there, and a bit for being a crusher.
const FILLED: u64 = 0b0100;
const CRUSHER: u64 = 0b1000;
/// The lowest bit of every square in a column.
const EACH: u64 = 0x11_1111_1111;

impl Square {
    fn bits(self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Block(colour) => FILLED | u64::from(colour),
            Self::Crusher(colour) => CRUSHER | FILLED | u64::from(colour),
        }
    }

    fn from_bits(bits: u64) -> Self {
        match (bits & CRUSHER, bits & FILLED) {
            (_, 0) => Self::Empty,
            (0, _) => Self::Block(bits as u8 & 3),
            _ => Self::Crusher(bits as u8 & 3),
        }
    }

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

/// A square board. Each column is one word, with the floor in its lowest four bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    columns: [u64; LARGEST],
}

impl Board {
    /// Fills a board row by row from the floor.
    pub(super) fn of(size: usize, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut columns = [0; LARGEST];
        for (index, square) in squares.into_iter().enumerate() {
            columns[index % size] |= square.bits() << (4 * (index / size));
        }
        Self { size, columns }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn get(&self, x: usize, y: usize) -> Square {
        Square::from_bits(self.columns[x] >> (4 * y))
    }

    /// One whole move.
    #[inline]
    pub fn turned(self, turn: Turn) -> Self {
        self.rotated(turn).fallen().crushed().fallen()
    }

    #[inline]
    pub fn rotated(self, turn: Turn) -> Self {
        let (last, mut columns) = (self.size - 1, [0; LARGEST]);
        for (x, mut column) in self.columns.into_iter().enumerate() {
            let mut y = 0;
            while column != 0 {
                let (new_x, new_y) = if turn == Turn::Right {
                    (y, last - x)
                } else {
                    (last - y, x)
                };
                columns[new_x] |= (column & 0xF) << (4 * new_y);
                (column, y) = (column >> 4, y + 1);
            }
        }
        Self { columns, ..self }
    }

    #[inline]
    pub fn fallen(mut self) -> Self {
        for column in &mut self.columns[..self.size] {
            while *column != 0 {
                *column >>= column.trailing_zeros() & !3;
                let lowered = lowered(*column);
                if lowered == *column {
                    break;
                }
                *column = lowered;
            }
        }
        self
    }

    /// One frame of a fall: all that is over a gap comes down one row.
    pub fn fallen_a_row(self) -> Self {
        Self {
            columns: self.columns.map(lowered),
            ..self
        }
    }

    /// Each crusher removes the block directly beneath it, if that is its colour.
    #[inline]
    pub fn crushed(mut self) -> Self {
        for column in &mut self.columns[..self.size] {
            // A square differs from the one above by the crusher bit alone, and lacks that bit.
            let difference = *column ^ (*column >> 4);
            let alike = !(difference | difference >> 1 | difference >> 2);
            let prey = alike & (difference & !*column) >> 3 & EACH;
            *column &= !(prey * 0xF);
        }
        self
    }

    /// The number of blocks of each colour.
    #[inline]
    pub fn census(&self) -> [u32; 4] {
        let mut counts = [0; 4];
        for &column in &self.columns[..self.size] {
            let blocks = (column >> 2) & !(column >> 3) & EACH;
            let (odd, high) = (column, column >> 1);
            for (count, colour) in
                counts
                    .iter_mut()
                    .zip([!odd & !high, odd & !high, !odd & high, odd & high])
            {
                // Multiplying sums the ten squares into the highest.
                *count += ((blocks & colour).wrapping_mul(EACH) >> 36 & 0xF) as u32;
            }
        }
        counts
    }

    pub fn blocks(&self) -> u32 {
        self.census().iter().sum()
    }

    pub fn is_solved(&self) -> bool {
        self.blocks() == 0
    }

    #[inline]
    pub fn fingerprint(&self) -> u64 {
        self.columns[..self.size]
            .iter()
            .fold(1, |hash, column| mix(hash ^ column))
    }

    /// The rows from the top down.
    pub fn rows(&self) -> Vec<String> {
        (0..self.size)
            .rev()
            .map(|y| (0..self.size).map(|x| self.get(x, y).symbol()).collect())
            .collect()
    }
}

/// Closes the lowest gap in a column.
#[inline]
fn lowered(column: u64) -> u64 {
    let gaps = !(column >> 2) & (EACH << 4 | 1);
    let below = (gaps & gaps.wrapping_neg()) - 1;
    (column & below) | ((column >> 4) & !below)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.rows().join("/"))
    }
}

impl FromStr for Board {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let rows: Vec<Vec<char>> = (text.split(['/', '\n', '\r']))
            .map(|row| {
                row.chars()
                    .filter(|&symbol| !symbol.is_whitespace() && symbol != '|')
                    .collect()
            })
            .filter(|row: &Vec<char>| !row.is_empty())
            .collect();
        let size = rows.len();
        if !(1..=LARGEST).contains(&size) {
            return Err(format!(
                "the board has {size} rows; give 1 to {LARGEST}, joined by /"
            ));
        }
        let parse_row = |(number, row): (usize, &Vec<char>)| {
            if row.len() != size {
                return Err(format!(
                    "row {number} has {} cells, but a square board of {size} rows needs {size}",
                    row.len()
                ));
            }
            let unknown = |symbol| {
                format!(
                    "row {number} has {symbol:?}; use 0 for empty, 1 to 4 for blocks and a to d for crushers"
                )
            };
            row.iter()
                .map(|&symbol| Square::from_symbol(symbol).ok_or_else(|| unknown(symbol)))
                .collect()
        };
        let rows: Vec<Vec<Square>> = (1..).zip(&rows).map(parse_row).collect::<Result<_, _>>()?;
        Ok(Self::of(size, rows.into_iter().rev().flatten()))
    }
}
