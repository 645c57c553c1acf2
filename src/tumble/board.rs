//! The board and its three rules: rotate, fall and crush.
//!
//! The solver applies them millions of times, so a column is packed into one `u64` and the rules
//! act on all of its squares at once.

use crate::fingerprint::mix;

/// The side of the largest board.
pub const MAX_SIZE: usize = 10;
pub const COLOURS: usize = 4;

// A square is four bits: two for its colour, one for being filled, and one for being a crusher.
const SQUARE_BITS: usize = 4;
const SQUARE_MASK: u64 = 0b1111;
const COLOUR_MASK: u64 = 0b0011;
const FILLED_BIT: u32 = 2;
const CRUSHER_BIT: u32 = 3;
/// The lowest bit of every square in a column. A subset of these bits marks a set of squares.
const EVERY_SQUARE: u64 = 0x11_1111_1111;

/// The player's move: a quarter turn of the whole box. Right is clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Left,
    Right,
}

impl Turn {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn letter(self) -> char {
        match self {
            Self::Left => 'l',
            Self::Right => 'r',
        }
    }
}

/// What is in one place on the board, with its colour from 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    Empty,
    Block(u8),
    Crusher(u8),
}

impl Square {
    fn bits(self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Block(colour) => 1 << FILLED_BIT | u64::from(colour),
            Self::Crusher(colour) => 1 << CRUSHER_BIT | 1 << FILLED_BIT | u64::from(colour),
        }
    }

    /// Reads the lowest four bits, and ignores the rest.
    fn from_bits(bits: u64) -> Self {
        let colour = (bits & COLOUR_MASK) as u8;
        if bits & 1 << FILLED_BIT == 0 {
            Self::Empty
        } else if bits & 1 << CRUSHER_BIT == 0 {
            Self::Block(colour)
        } else {
            Self::Crusher(colour)
        }
    }
}

/// The contents of the box. `x` counts from the left and `y` from the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    /// One word per column, with the floor's square in the lowest four bits. Columns beyond `size`
    /// are 0.
    columns: [u64; MAX_SIZE],
}

impl Board {
    /// Fills a board row by row from the floor.
    pub(super) fn from_squares(size: usize, squares: impl IntoIterator<Item = Square>) -> Self {
        let mut columns = [0; MAX_SIZE];
        for (index, square) in squares.into_iter().enumerate() {
            let x = index % size;
            let y = index / size;
            columns[x] |= square.bits() << (SQUARE_BITS * y);
        }
        Self { size, columns }
    }

    /// The length of a side.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn get(&self, x: usize, y: usize) -> Square {
        Square::from_bits(self.columns[x] >> (SQUARE_BITS * y))
    }

    /// The board after one whole move.
    #[inline]
    pub fn turned(self, turn: Turn) -> Self {
        self.rotated(turn).fallen().crushed().fallen()
    }

    /// The board turned by a quarter, before anything falls.
    #[inline]
    pub fn rotated(self, turn: Turn) -> Self {
        let last = self.size - 1;
        let mut columns = [0; MAX_SIZE];
        for (x, mut column) in self.columns.into_iter().enumerate() {
            let mut y = 0;
            while column != 0 {
                let (new_x, new_y) = match turn {
                    Turn::Right => (y, last - x),
                    Turn::Left => (last - y, x),
                };
                columns[new_x] |= (column & SQUARE_MASK) << (SQUARE_BITS * new_y);
                column >>= SQUARE_BITS;
                y += 1;
            }
        }
        Self { columns, ..self }
    }

    /// The board once everything has fallen as far as it can.
    #[inline]
    pub fn fallen(mut self) -> Self {
        for column in &mut self.columns[..self.size] {
            while *column != 0 {
                // The empty squares on the floor are removed all at once, which is faster.
                let empty_squares = column.trailing_zeros() as usize / SQUARE_BITS;
                *column >>= empty_squares * SQUARE_BITS;
                let lowered = close_lowest_gap(*column);
                if lowered == *column {
                    break;
                }
                *column = lowered;
            }
        }
        self
    }

    /// One frame of a fall: everything above a gap comes down one row.
    pub fn fallen_a_row(self) -> Self {
        Self {
            columns: self.columns.map(close_lowest_gap),
            ..self
        }
    }

    /// The board after each crusher has removed the block directly beneath it, if their colours
    /// match.
    #[inline]
    pub fn crushed(mut self) -> Self {
        for column in &mut self.columns[..self.size] {
            // A square is crushed if it is not a crusher, and differs from the square above only in
            // that.
            let difference = *column ^ (*column >> SQUARE_BITS);
            let same_otherwise = !(difference | difference >> 1 | difference >> FILLED_BIT);
            let under_crusher = (difference & !*column) >> CRUSHER_BIT;
            let crushed = same_otherwise & under_crusher & EVERY_SQUARE;
            *column &= !(crushed * SQUARE_MASK);
        }
        self
    }

    /// The number of blocks of each colour.
    #[inline]
    pub fn blocks_by_colour(&self) -> [u32; COLOURS] {
        let mut counts = [0; COLOURS];
        for &column in &self.columns[..self.size] {
            let blocks = (column >> FILLED_BIT) & !(column >> CRUSHER_BIT) & EVERY_SQUARE;
            // The two bits of each square's colour.
            let low = column;
            let high = column >> 1;
            let colours = [!high & !low, !high & low, high & !low, high & low];
            for (count, has_colour) in counts.iter_mut().zip(colours) {
                *count += count_squares(blocks & has_colour);
            }
        }
        counts
    }

    /// The number of blocks left. Crushers are not blocks.
    pub fn blocks(&self) -> u32 {
        self.blocks_by_colour().iter().sum()
    }

    pub fn is_solved(&self) -> bool {
        self.blocks() == 0
    }

    /// A hash by which a search recognises a board that it has seen.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        self.columns[..self.size]
            .iter()
            .fold(1, |hash, column| mix(hash ^ column))
    }
}

/// Lowers everything above a column's lowest empty square by one row.
#[inline]
fn close_lowest_gap(column: u64) -> u64 {
    // The square above the top is included, so that a full column has a gap too.
    let gaps = !(column >> FILLED_BIT) & (EVERY_SQUARE << SQUARE_BITS | 1);
    let below_gap = (gaps & gaps.wrapping_neg()) - 1;
    (column & below_gap) | ((column >> SQUARE_BITS) & !below_gap)
}

/// Counts the squares in a subset of [`EVERY_SQUARE`]. The multiplication adds up all ten squares
/// in the highest one.
#[inline]
fn count_squares(squares: u64) -> u32 {
    let highest = SQUARE_BITS * (MAX_SIZE - 1);
    (squares.wrapping_mul(EVERY_SQUARE) >> highest & SQUARE_MASK) as u32
}
