//! The three-corner rule for T-spins, for all positions at once. The core applies it to one piece.

use std::ops::BitOr;

use super::{EAST, NORTH, Positions, SOUTH, WEST};
use crate::engine::bitboard::Bitboard;
use crate::engine::shapes::SHAPES;
use crate::game::Tetromino;

/// The positions in one orientation at which a rotation ends, by the kick that it took.
pub struct Arrivals<const WORDS: usize> {
    /// Those reached by the fifth kick of SRS, which makes any T-spin a full one.
    pub fifth_kick: Bitboard<WORDS>,
    /// Those reached by any other kick, or with none.
    pub other_kick: Bitboard<WORDS>,
}

impl<const WORDS: usize> Arrivals<WORDS> {
    pub const NONE: Self = Self {
        fifth_kick: Bitboard::EMPTY,
        other_kick: Bitboard::EMPTY,
    };
}

impl<const WORDS: usize> BitOr for Arrivals<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self {
            fifth_kick: self.fifth_kick | other.fifth_kick,
            other_kick: self.other_kick | other.other_kick,
        }
    }
}

/// The positions of a T at which corners of its 3×3 box are blocked.
pub struct Corners<const WORDS: usize> {
    /// At least three corners are blocked, so a rotation that ends here is a T-spin.
    pub three: Positions<WORDS>,
    /// Both corners beside the T's point are blocked, so a T-spin here is a full one.
    pub front: Positions<WORDS>,
}

impl<const WORDS: usize> Corners<WORDS> {
    #[inline(always)]
    pub fn new(blocks: Bitboard<WORDS>) -> Self {
        let mut corners = Self {
            three: [Bitboard::EMPTY; 4],
            front: [Bitboard::EMPTY; 4],
        };
        // Written out, since a loop would not be unrolled, and its shifts would not be constants.
        corners.find::<NORTH>(blocks);
        corners.find::<EAST>(blocks);
        corners.find::<SOUTH>(blocks);
        corners.find::<WEST>(blocks);
        corners
    }

    #[inline(always)]
    fn find<const ORIENTATION: usize>(&mut self, blocks: Bitboard<WORDS>) {
        let offset = const { SHAPES[Tetromino::T as usize][ORIENTATION].offset };
        // A shift brings in zeros. Shifting the empty cells therefore makes the walls blocked.
        let empty = !blocks;
        // Clockwise from the top left, so that a T points between its own corner and the next.
        let blocked = [
            !empty.shifted(offset.x, offset.y - 2),
            !empty.shifted(offset.x - 2, offset.y - 2),
            !empty.shifted(offset.x - 2, offset.y),
            !empty.shifted(offset.x, offset.y),
        ];
        let [a, b, c, d] = blocked;
        self.three[ORIENTATION] = (a & b & (c | d)) | (c & d & (a | b));
        self.front[ORIENTATION] = blocked[ORIENTATION] & blocked[(ORIENTATION + 1) % 4];
    }
}
