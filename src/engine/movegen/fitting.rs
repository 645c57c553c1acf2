//! Where a piece fits among some blocks, for all of its positions at once.

use super::{EAST, NORTH, Positions, SOUTH, WEST};
use crate::engine::COLUMNS;
use crate::engine::bitboard::Bitboard;
use crate::engine::field::ROWS;
use crate::engine::shapes::{SHAPES, Shape, distinct_orientations};
use crate::game::Tetromino;

/// The positions at which the piece is inside the well and overlaps no block.
///
/// The tetromino is a const parameter, because a shift by constants is only a few instructions.
#[inline(always)]
pub fn fitting<const KIND: usize, const WORDS: usize>(blocks: Bitboard<WORDS>) -> Positions<WORDS> {
    [
        fitting_in::<KIND, NORTH, WORDS>(blocks),
        fitting_in::<KIND, EAST, WORDS>(blocks),
        fitting_in::<KIND, SOUTH, WORDS>(blocks),
        fitting_in::<KIND, WEST, WORDS>(blocks),
    ]
}

#[inline(always)]
fn fitting_in<const KIND: usize, const ORIENTATION: usize, const WORDS: usize>(
    blocks: Bitboard<WORDS>,
) -> Bitboard<WORDS> {
    let inside_well = const {
        let Shape { width, height, .. } = SHAPES[KIND][ORIENTATION];
        Bitboard::rectangle(COLUMNS + 1 - width as usize, ROWS + 1 - height)
    };
    // Above these rows, the shifts bring in bits of other columns. No block is that high.
    let exact_rows = const {
        let height = SHAPES[KIND][ORIENTATION].height;
        Bitboard::rectangle(COLUMNS, Bitboard::<WORDS>::ROWS + 1 - height)
    };
    // Moving the blocks back by a cell's offset gives the positions where that cell hits one.
    let [a, b, c, d] =
        const { SHAPES[KIND][ORIENTATION % distinct_orientations(Tetromino::ALL[KIND])].cells };
    let overlapping = blocks.shifted_unmasked(-a.x, -a.y)
        | blocks.shifted_unmasked(-b.x, -b.y)
        | blocks.shifted_unmasked(-c.x, -c.y)
        | blocks.shifted_unmasked(-d.x, -d.y);
    inside_well & !(overlapping & exact_rows)
}
