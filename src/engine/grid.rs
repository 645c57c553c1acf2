//! A set of positions that moves as one, packed into as few machine words as its height allows.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use super::field::{COLUMNS, Field};
use super::unrolled::unrolled;

/// Column `x` is slot `x / WORDS` of word `x % WORDS`, and bit `y` of a slot is row `y`.
///
/// Two words hold 12 rows, three hold 16 and five hold 32. Because neighbours lie in different
/// words, a move is one shift and one mask a word, with no carry between them.
#[derive(Clone, Copy)]
pub struct Grid<const WORDS: usize>([u64; WORDS]);

/// A grid with an expression for each word.
macro_rules! words {
    (|$word:ident| $value:expr) => {{
        let mut words = [0; WORDS];
        unrolled!(WORD in [0, 1, 2, 3, 4] {
            if WORD < WORDS {
                let $word = WORD % WORDS;
                words[$word] = $value;
            }
        });
        Grid(words)
    }};
}

impl<const WORDS: usize> Grid<WORDS> {
    pub const ROWS: i32 = 64 / COLUMNS.div_ceil(WORDS) as i32;
    pub const EMPTY: Self = Self([0; WORDS]);
    const FULL: Self = Self::rectangle(COLUMNS, Self::ROWS);
    const FLOOR: Self = Self::rectangle(COLUMNS, 1);

    /// The positions in the first `columns` columns and `rows` rows.
    pub const fn rectangle(columns: usize, rows: i32) -> Self {
        let column = (1 << if rows < Self::ROWS { rows } else { Self::ROWS }) - 1;
        let (mut words, mut x) = ([0; WORDS], 0);
        while x < columns {
            words[x % WORDS] |= column << Self::slot(x);
            x += 1;
        }
        Self(words)
    }

    #[inline(always)]
    const fn slot(x: usize) -> i32 {
        (x / WORDS) as i32 * Self::ROWS
    }

    /// The blocks of a field, which must be no taller than the grid.
    #[inline(always)]
    pub fn blocks(field: &Field) -> Self {
        let mut words = [0; WORDS];
        unrolled!(X in columns {
            words[X % WORDS] |= u64::from(field.0[X]) << Self::slot(X);
        });
        Self(words)
    }

    pub fn single(x: i32, y: i32) -> Self {
        words!(|word| u64::from(word == x as usize % WORDS) << (Self::slot(x as usize) + y))
    }

    #[inline(always)]
    pub fn row(y: i32) -> Self {
        words!(|word| Self::FLOOR.0[word] << y)
    }

    /// Every position moved by (dx, dy). Those that leave the grid are dropped.
    #[inline(always)]
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        let rows = (1_u64 << Self::ROWS) - 1;
        let rows_kept = shifted(rows, dy) & rows;
        words!(|word| {
            let source = word as i32 - dx;
            let bits = self.0[source.rem_euclid(WORDS as i32) as usize];
            shifted(bits, dy - source.div_euclid(WORDS as i32) * Self::ROWS)
                & (Self::FLOOR.0[word] * rows_kept)
        })
    }

    /// The positions, and all that lie below them.
    #[inline(always)]
    pub fn shadow(mut self) -> Self {
        self |= self.moved(0, -1);
        self |= self.moved(0, -2);
        self |= self.moved(0, -4);
        self |= self.moved(0, -8);
        self | self.moved(0, -16)
    }

    /// A bit for each row that has a position.
    #[inline(always)]
    pub fn rows(self) -> u32 {
        let any = self.any_word();
        let mut rows = 0;
        unrolled!(X in columns { rows |= any >> Self::slot(X); });
        (rows & ((1 << Self::ROWS) - 1)) as u32
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.any_word() == 0
    }

    #[inline(always)]
    fn any_word(self) -> u64 {
        let mut any = 0;
        unrolled!(WORD in [0, 1, 2, 3, 4] { any |= self.0[WORD % WORDS]; });
        any
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        let mut count = 0;
        unrolled!(WORD in [0, 1, 2, 3, 4] {
            count += if WORD < WORDS { self.0[WORD % WORDS].count_ones() } else { 0 };
        });
        count
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(i32, i32)) {
        for (word, mut rest) in (0..).zip(self.0) {
            while rest != 0 {
                let bit = rest.trailing_zeros() as i32;
                visit(bit / Self::ROWS * WORDS as i32 + word, bit % Self::ROWS);
                rest &= rest - 1;
            }
        }
    }
}

#[inline(always)]
fn shifted(bits: u64, up: i32) -> u64 {
    if up >= 0 { bits << up } else { bits >> -up }
}

macro_rules! wordwise {
    ($($trait:ident $method:ident $operator:tt,)*) => {$(
        impl<const WORDS: usize> $trait for Grid<WORDS> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                words!(|word| self.0[word] $operator other.0[word])
            }
        }
    )*};
}

wordwise! { BitAnd bitand &, BitOr bitor |, BitXor bitxor ^, }

impl<const WORDS: usize> BitOrAssign for Grid<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> Not for Grid<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::FULL
    }
}
