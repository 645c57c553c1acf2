//! The three-corner rule for T-spins, for all positions at once. The core has it for one.

use std::ops::BitOr;

use super::Positions;
use super::landings::{Landings, Spins};
use crate::engine::bitboard::Bitboard;
use crate::engine::shapes::SHAPES;
use crate::game::{Spin, Tetromino};

/// The positions in one orientation at which a rotation ends, by the kick that it took.
pub struct Arrivals<const WORDS: usize> {
    /// By the fifth kick of SRS, which makes any T-spin a full one.
    pub fifth_kick: Bitboard<WORDS>,
    /// By any other, or in place.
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
    /// At least three corners are, so a rotation that ends here is a T-spin.
    three: Positions<WORDS>,
    /// Both corners beside the T's point are, so a T-spin here is a full one.
    front: Positions<WORDS>,
}

impl<const WORDS: usize> Corners<WORDS> {
    #[inline(always)]
    pub fn new(blocks: Bitboard<WORDS>) -> Self {
        let mut corners = Self {
            three: [Bitboard::EMPTY; 4],
            front: [Bitboard::EMPTY; 4],
        };
        // Written out, since a loop would not be unrolled, and its shifts would not be constants.
        corners.find::<0>(blocks);
        corners.find::<1>(blocks);
        corners.find::<2>(blocks);
        corners.find::<3>(blocks);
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

    /// Whether any of the resting positions has three blocked corners.
    #[inline]
    pub fn allow_a_spin(&self, resting: &Positions<WORDS>) -> bool {
        let mut candidates = Bitboard::EMPTY;
        for (&three, &resting) in self.three.iter().zip(resting) {
            candidates |= three & resting;
        }
        !candidates.is_empty()
    }

    /// Sorts the positions where a T can lock by their spin, given the last moves that lead there.
    /// None earns more than `most`.
    pub fn classify(
        &self,
        landed: &Positions<WORDS>,
        without_rotating: &Positions<WORDS>,
        by_rotating: &[Arrivals<WORDS>; 4],
        most: Spin,
    ) -> Landings<WORDS> {
        let mut no_spin = [Bitboard::EMPTY; 4];
        let mut mini = [Bitboard::EMPTY; 4];
        let mut full = [Bitboard::EMPTY; 4];
        for orientation in 0..4 {
            let landed = landed[orientation];
            let three = self.three[orientation];
            let front = self.front[orientation];
            let other_kick = by_rotating[orientation].other_kick;
            let fifth_kick = by_rotating[orientation].fifth_kick;
            no_spin[orientation] = landed & (!three | without_rotating[orientation]);
            mini[orientation] = landed & three & other_kick & !front;
            full[orientation] = landed & three & ((other_kick & front) | fifth_kick);
            if most == Spin::Mini {
                mini[orientation] |= full[orientation];
                full[orientation] = Bitboard::EMPTY;
            }
        }
        Landings {
            kind: Tetromino::T,
            no_spin,
            spins: Some(Spins { mini, full }),
        }
    }
}
