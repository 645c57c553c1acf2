//! Whether some pieces could cover a field's gaps at all, ignoring how they would get there.
//!
//! Most boards in a search cannot be covered by the pieces that are left. This shows it in far
//! fewer steps than playing those pieces would, since here their order does not matter.

use super::TooLarge;
use super::hashing::FastMap;
use super::tiling::{Cells, ROWS, every_piece, gaps_of};
use crate::engine::COLUMNS;
use crate::engine::Field;
use crate::game::Tetromino;

/// The cache is emptied when it has this many answers, which is about 50 MB.
const MAX_CACHED: usize = 900_000;
/// With no more gaps than this, it is quicker to cover them again than to look up the answer.
const MAX_UNCACHED_GAPS: u32 = 16;

/// How many pieces there are of each kind, packed into one number.
#[derive(Clone, Copy)]
struct PieceCounts(u64);

impl PieceCounts {
    /// Enough to count the pieces of the tallest perfect clear.
    const BITS_FOR_A_KIND: u32 = 5;
    const MAX_OF_A_KIND: u64 = (1 << Self::BITS_FOR_A_KIND) - 1;

    #[inline]
    fn one(kind: Tetromino) -> u64 {
        1 << (Self::BITS_FOR_A_KIND * kind as u32)
    }

    /// The counts with one piece of this kind fewer, or `None` if there is no such piece.
    #[inline]
    fn without(self, kind: Tetromino) -> Option<Self> {
        let has_one = self.0 & (Self::MAX_OF_A_KIND * Self::one(kind)) != 0;
        has_one.then(|| Self(self.0 - Self::one(kind)))
    }
}

/// A piece, perhaps split by rows that clear, against the left wall.
#[derive(Clone, Copy)]
struct Shape {
    /// The first four columns of [`Cells`], which hold any piece.
    cells: u32,
    kind: Tetromino,
}

/// Tests fields, and remembers what it finds.
pub struct TilingTest {
    /// Every shape that fits in the rows, by the lowest row that it has in the first column.
    shapes: [Vec<Shape>; ROWS],
    /// The answers so far, by the pieces and the gaps.
    cache: FastMap<u128, bool>,
    /// The steps that it may still take. With none left, it rules nothing out.
    pub steps_left: u64,
}

impl TilingTest {
    /// A test for clears of up to `lines` rows.
    pub fn new(lines: u32) -> Self {
        let mut shapes: [Vec<Shape>; ROWS] = Default::default();
        for piece in every_piece(lines) {
            if let Some(list) = shapes.get_mut(piece.cells.trailing_zeros() as usize) {
                list.push(Shape {
                    cells: piece.cells as u32,
                    kind: piece.kind(),
                });
            }
        }
        Self {
            shapes,
            cache: FastMap::default(),
            steps_left: 0,
        }
    }

    /// Whether it can show that no choice of the pieces covers the gaps in the lowest rows.
    pub fn rules_out(
        &mut self,
        field: Field,
        lines: u32,
        pieces: impl Iterator<Item = Tetromino>,
    ) -> bool {
        let stock = PieceCounts(pieces.map(PieceCounts::one).sum());
        self.can_cover(gaps_of(field, lines), stock) == Ok(false)
    }

    /// Some piece must cover the first gap, so it tries each that does.
    fn can_cover(&mut self, gaps: Cells, stock: PieceCounts) -> Result<bool, TooLarge> {
        if gaps == 0 {
            return Ok(true);
        }
        self.steps_left = self.steps_left.checked_sub(1).ok_or(TooLarge)?;
        // Full columns on the left are dropped, so the same gaps anywhere share one answer.
        let first_gap = gaps.trailing_zeros() as usize;
        let row = first_gap % ROWS;
        let gaps = gaps >> (first_gap - row);

        let key = u128::from(stock.0) << (COLUMNS * ROWS) | gaps;
        let is_worth_keeping = gaps.count_ones() > MAX_UNCACHED_GAPS;
        if is_worth_keeping && let Some(&known) = self.cache.get(&key) {
            return Ok(known);
        }
        let mut can_cover = false;
        for index in 0..self.shapes[row].len() {
            let Shape { cells, kind } = self.shapes[row][index];
            if cells & !(gaps as u32) == 0
                && let Some(stock) = stock.without(kind)
                && self.can_cover(gaps ^ Cells::from(cells), stock)?
            {
                can_cover = true;
                break;
            }
        }
        if is_worth_keeping {
            if self.cache.len() >= MAX_CACHED {
                self.cache.clear();
            }
            self.cache.insert(key, can_cover);
        }
        Ok(can_cover)
    }
}
