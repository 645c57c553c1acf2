//! Rotation with kicks, for all positions of a piece at once.

use super::Positions;
use super::spins::Arrivals;
use crate::engine::bitboard::Bitboard;
use crate::engine::shapes::{SHAPES, kicks_between};
use crate::game::{FIFTH_KICK, Kicks, Movement, Tetromino};

/// The orientation that a rotation ends in, and where the piece fits in it.
/// Orientations are given as indices.
#[derive(Clone, Copy)]
struct Target<const WORDS: usize> {
    kind: Tetromino,
    orientation: usize,
    fits: Bitboard<WORDS>,
    kicks: Kicks,
}

/// Where one rotation from a reached position into the orientation `TO` ends.
///
/// Inlined, it would make every fill prepare the masks of all kicks, which few fills need.
#[inline(never)]
pub fn arrivals<const KIND: usize, const TO: usize, const WORDS: usize>(
    reached: &Positions<WORDS>,
    fits: &Positions<WORDS>,
    movement: &Movement,
) -> Arrivals<WORDS> {
    let target = Target {
        kind: Tetromino::ALL[KIND],
        orientation: TO,
        fits: fits[TO],
        kicks: movement.kicks,
    };
    let previous = (TO + 3) % 4;
    let next = (TO + 1) % 4;
    let opposite = (TO + 2) % 4;
    let mut arrivals = if target.has_constant_kicks() {
        let clockwise = const { kicks_between(Kicks::Srs, Tetromino::ALL[KIND], (TO + 3) % 4, TO) };
        let anticlockwise =
            const { kicks_between(Kicks::Srs, Tetromino::ALL[KIND], (TO + 1) % 4, TO) };
        target.kick(previous, reached[previous], clockwise)
            | target.kick(next, reached[next], anticlockwise)
    } else {
        target.kick_by_rules(previous, reached[previous])
            | target.kick_by_rules(next, reached[next])
    };
    if movement.flips {
        let standard = const { kicks_between(Kicks::Srs, Tetromino::ALL[KIND], (TO + 2) % 4, TO) };
        let flipped = if target.has_constant_kicks() && target.kicks == Kicks::Srs {
            target.kick(opposite, reached[opposite], standard)
        } else {
            target.kick_by_rules(opposite, reached[opposite])
        };
        arrivals = arrivals | flipped;
    }
    arrivals
}

impl<const WORDS: usize> Target<WORDS> {
    /// Whether the kicks are compiled as constants, which makes them several times as fast.
    /// That is a lot of code, so it is done only for the kicks of SRS.
    #[inline(always)]
    fn has_constant_kicks(self) -> bool {
        match self.kicks {
            Kicks::Srs | Kicks::Srs180 => true,
            Kicks::SrsPlus => self.kind != Tetromino::I,
            Kicks::Sideways | Kicks::None => false,
        }
    }

    /// [`Self::kick`], with offsets that are looked up as it runs.
    #[inline(never)]
    fn kick_by_rules(self, from: usize, positions: Bitboard<WORDS>) -> Arrivals<WORDS> {
        let offsets = kicks_between(self.kicks, self.kind, from, self.orientation);
        self.kick(from, positions, offsets)
    }

    /// Rotates positions of the orientation `from`. Each takes the first kick that fits.
    #[inline(always)]
    fn kick(
        self,
        from: usize,
        positions: Bitboard<WORDS>,
        offsets: &[(i32, i32)],
    ) -> Arrivals<WORDS> {
        let before = SHAPES[self.kind as usize][from].offset;
        let after = SHAPES[self.kind as usize][self.orientation].offset;
        let mut arrivals = Arrivals::NONE;
        let mut remaining = positions;
        for (index, &(kick_x, kick_y)) in offsets.iter().enumerate() {
            // A kick moves the box. The position also moves within the box.
            let dx = kick_x + after.x - before.x;
            let dy = kick_y + after.y - before.y;

            let arrived = remaining.shifted(dx, dy) & self.fits;
            remaining = remaining ^ arrived.shifted_unmasked(-dx, -dy);
            if index == FIFTH_KICK && self.kicks.is_srs() {
                arrivals.fifth_kick |= arrived;
            } else {
                arrivals.other_kick |= arrived;
            }
        }
        arrivals
    }
}
