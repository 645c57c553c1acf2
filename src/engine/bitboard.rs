//! A set of cells as bits, so that one operation shifts or tests all of them.
//!
//! A column is a run of bits, with the floor in the lowest. Each 64-bit word holds several columns,
//! and neighbouring columns are in different words. With two words, a column has 12 rows:
//!
//! ```text
//! bits      48..60     36..48     24..36     12..24     0..12
//! word 0    column 8   column 6   column 4   column 2   column 0
//! word 1    column 9   column 7   column 5   column 3   column 1
//! ```
//!
//! To move every cell up, shift each word by one bit. To move every cell right, word 0 becomes
//! word 1, and word 1, shifted by 12 bits, becomes word 0. So any move is one shift and one mask
//! for each word, and no bits are carried between words.
//!
//! Fewer words are faster, so callers use the smallest size that holds the stack.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use super::COLUMNS;
use super::field::Field;

/// The number of words in a bitboard of 12 rows.
pub const SMALL: usize = 2;
/// The number of words in a bitboard of 16 rows.
pub const MEDIUM: usize = 3;
/// The number of words in a bitboard of 32 rows, which holds any field.
pub const LARGE: usize = 5;

/// A set of cells, as wide as the well. Bits that stand for no cell are always 0.
#[derive(Clone, Copy)]
pub struct Bitboard<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bitboard<WORDS> {
    const COLUMNS_PER_WORD: usize = COLUMNS.div_ceil(WORDS);
    pub const ROWS: i32 = 64 / Self::COLUMNS_PER_WORD as i32;
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const FULL: Self = Self::rectangle(COLUMNS, Self::ROWS);
    const BOTTOM_ROW: Self = Self::rectangle(COLUMNS, 1);
    /// The bits of one full column.
    const COLUMN_MASK: u64 = (1 << Self::ROWS) - 1;

    /// The cells in the first `columns` columns and `rows` rows.
    pub const fn rectangle(columns: usize, rows: i32) -> Self {
        let column = ((1 << rows) - 1) & Self::COLUMN_MASK;
        let mut words = [0; WORDS];
        let mut x = 0;
        while x < columns {
            words[x % WORDS] |= column << Self::first_bit(x);
            x += 1;
        }
        Self(words)
    }

    /// The bit at which column `x` starts in its word, which is word `x % WORDS`.
    #[inline]
    const fn first_bit(x: usize) -> i32 {
        (x / WORDS) as i32 * Self::ROWS
    }

    /// The blocks of a field, which must be no taller than the bitboard.
    #[inline]
    pub fn blocks(field: &Field) -> Self {
        let mut words = [0; WORDS];
        for x in 0..COLUMNS {
            words[x % WORDS] |= u64::from(field.0[x]) << Self::first_bit(x);
        }
        Self(words)
    }

    /// One cell.
    pub fn single(x: i32, y: i32) -> Self {
        let x = x as usize;
        let mut words = [0; WORDS];
        words[x % WORDS] = 1 << (Self::first_bit(x) + y);
        Self(words)
    }

    /// Every cell of row `y`.
    #[inline]
    pub fn row(y: i32) -> Self {
        Self::from_fn(|word| Self::BOTTOM_ROW.0[word] << y)
    }

    /// Builds each word from its index.
    ///
    /// This is inlined thousands of times, and unrolling a loop in each place would add seconds to
    /// the build. `array::from_fn` is not inlined in the dev profile, so it is far slower to run.
    #[inline(always)]
    fn from_fn(bits_of: impl Fn(usize) -> u64) -> Self {
        const { assert!(WORDS == SMALL || WORDS == MEDIUM || WORDS == LARGE) };
        let mut words = [0; WORDS];
        (words[0], words[1]) = (bits_of(0), bits_of(1));
        if const { WORDS >= MEDIUM } {
            words[2] = bits_of(2);
        }
        if const { WORDS == LARGE } {
            (words[3], words[4]) = (bits_of(3), bits_of(4));
        }
        Self(words)
    }

    /// Every cell moved right by `dx` and up by `dy`. Those that leave the bitboard are dropped.
    ///
    /// Read the result as a question about each cell: `blocks.shifted(0, 1)` is the cells that have
    /// a block directly below them.
    // With a plain `#[inline]`, the whole search is a fifth slower.
    #[inline(always)]
    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        // Bits that leave the top or bottom of a column land in another, and must be masked out.
        let rows_kept = shift_left(Self::COLUMN_MASK, dy) & Self::COLUMN_MASK;
        // The bottom row has one bit for each column, so the product has the mask in each.
        let mask = Self::from_fn(|word| Self::BOTTOM_ROW.0[word] * rows_kept);
        self.shifted_unmasked(dx, dy) & mask
    }

    /// [`Self::shifted`], but quicker. Cells that leave the bitboard turn up in wrong places, so it
    /// is for callers that have none, or that mask the result.
    #[inline]
    pub fn shifted_unmasked(self, dx: i32, dy: i32) -> Self {
        self.moved_by(shift_left, dx, dy)
    }

    /// [`Self::shifted_unmasked`], but no cell is lost, so a later move can bring back the cells
    /// that left the bitboard.
    #[inline(always)]
    pub fn wrapped(self, dx: i32, dy: i32) -> Self {
        self.moved_by(|bits, distance| bits.rotate_left(distance as u32), dx, dy)
    }

    /// Moves every cell, given a function that moves the bits of a word to the left.
    #[inline(always)]
    fn moved_by(self, move_bits: impl Fn(u64, i32) -> u64, dx: i32, dy: i32) -> Self {
        Self::from_fn(|word| {
            // This word's first column is column `word`, and it comes from column `word - dx`.
            let source_column = word as i32 - dx;
            let source_word = source_column.rem_euclid(WORDS as i32) as usize;
            let source_bit = source_column.div_euclid(WORDS as i32) * Self::ROWS;
            move_bits(self.0[source_word], dy - source_bit)
        })
    }

    /// The cells, and all that lie below them. Each step doubles the distance that is filled.
    #[inline]
    pub fn filled_down(mut self) -> Self {
        self |= self.shifted(0, -1);
        self |= self.shifted(0, -2);
        self |= self.shifted(0, -4);
        self |= self.shifted(0, -8);
        self | self.shifted(0, -16)
    }

    /// A bit for each row that has a cell.
    #[inline]
    pub fn occupied_rows(self) -> u32 {
        let columns = self.union_of_words();
        let mut rows = 0;
        for column in 0..Self::COLUMNS_PER_WORD as i32 {
            rows |= columns >> (column * Self::ROWS);
        }
        (rows & Self::COLUMN_MASK) as u32
    }

    /// The cells that are not in `other`. It is quicker than `self & !other`, which needs a mask.
    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] & !other.0[word])
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.union_of_words() == 0
    }

    #[inline]
    fn union_of_words(self) -> u64 {
        self.0.iter().fold(0, |union, word| union | word)
    }

    /// The number of cells.
    #[inline]
    pub fn count(self) -> u32 {
        self.0
            .iter()
            .fold(0, |count, word| count + word.count_ones())
    }

    #[inline(always)]
    pub fn cells(&self) -> Cells<'_> {
        Cells {
            words: &self.0,
            rows: Self::ROWS,
            reciprocal: (1 << RECIPROCAL_BITS) / Self::ROWS + 1,
        }
    }
}

/// The precision that makes multiplying by a reciprocal exact for the index of any bit.
const RECIPROCAL_BITS: i32 = 16;

/// The cells of a bitboard of any size, so that one loop serves all sizes.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    words: &'a [u64],
    rows: i32,
    /// One over `rows`, in fixed point, since dividing by a variable is slow.
    reciprocal: i32,
}

impl Cells<'_> {
    /// Whether the cell is in the set. It must be in the well's columns, and not under the floor.
    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        let words = self.words.len() as i32;
        y < self.rows && self.words[(x % words) as usize] >> (x / words * self.rows + y) & 1 == 1
    }

    /// Calls `visit(x, y)` for each cell. The search breaks ties by this order.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(i32, i32)) {
        for word in 0..self.words.len() {
            let mut bits = self.words[word];
            while bits != 0 {
                let bit = bits.trailing_zeros() as i32;
                let column_in_word = (bit * self.reciprocal) >> RECIPROCAL_BITS;
                let x = column_in_word * self.words.len() as i32 + word as i32;
                visit(x, bit - column_in_word * self.rows);
                bits &= bits - 1; // Clears the lowest bit that is set.
            }
        }
    }
}

/// `bits << distance`, where a negative distance shifts right.
#[inline]
fn shift_left(bits: u64, distance: i32) -> u64 {
    if distance >= 0 {
        bits.unbounded_shl(distance as u32)
    } else {
        bits.unbounded_shr(distance.unsigned_abs())
    }
}

impl<const WORDS: usize> BitAnd for Bitboard<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] & other.0[word])
    }
}

impl<const WORDS: usize> BitOr for Bitboard<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] | other.0[word])
    }
}

impl<const WORDS: usize> BitXor for Bitboard<WORDS> {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] ^ other.0[word])
    }
}

impl<const WORDS: usize> BitOrAssign for Bitboard<WORDS> {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Not for Bitboard<WORDS> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}
