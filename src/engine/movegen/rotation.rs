//! Rotation with kicks, for all positions of a piece at once.

use super::spins::Arrivals;
use super::{EAST, NORTH, Positions, SOUTH, WEST};
use crate::engine::bitboard::Bitboard;
use crate::engine::shapes::{SHAPES, kicks_between};
use crate::game::{FIFTH_KICK, Kicks, Movement, Tetromino};

/// Where one rotation from a reached position into the orientation `TO` ends.
///
/// Kicks are several times as fast when their offsets are constants, so each table of SRS gets its
/// own copy of the code. The J, L, S and Z have the T's box and kicks, and share its copies.
///
/// Inlined, it would make every fill prepare the masks of all kicks, which few fills need.
#[inline(never)]
pub fn arrivals<const TO: usize, const WORDS: usize>(
    kind: Tetromino,
    reached: &Positions<WORDS>,
    fits: &Bitboard<WORDS>,
    movement: &Movement,
) -> Arrivals<WORDS> {
    use Kicks::{Sideways, Srs, Srs180, SrsPlus};
    use Tetromino::{I, O, T};

    // Rotates positions of the orientation that is `$turns` quarter turns clockwise of `TO`.
    macro_rules! constant {
        ($kicks:expr, $kind:expr, $turns:expr) => {
            constant!($kicks, $kind, $turns, reached[(TO + $turns) % 4])
        };
        ($kicks:expr, $kind:expr, $turns:expr, $positions:expr) => {
            const { Turn::new($kicks, $kind, (TO + $turns) % 4, TO) }.apply($positions, *fits)
        };
    }

    let by_quarter_turn = match (kind, movement.kicks) {
        (O, _) | (_, Sideways | Kicks::None) | (I, Srs180) => {
            return arrivals_by_any_kicks(kind, TO, reached, fits, movement);
        }
        (I, Srs) => constant!(Srs, I, 1) | constant!(Srs, I, 3),
        (I, SrsPlus) => constant!(SrsPlus, I, 1) | constant!(SrsPlus, I, 3),
        // These pieces try the same kicks from north as from south, so both rotate together. In
        // the same box, the position of one that faces north is a row higher.
        _ if TO == EAST || TO == WEST => {
            constant!(
                Srs,
                T,
                4 - TO,
                reached[NORTH] | reached[SOUTH].shifted(0, 1)
            )
        }
        _ => constant!(Srs, T, 1) | constant!(Srs, T, 3),
    };
    if !movement.flips {
        return by_quarter_turn;
    }
    let by_flip = match (kind, movement.kicks) {
        (I, _) => constant!(Srs, I, 2),
        (_, Srs) => constant!(Srs, T, 2),
        _ => constant!(SrsPlus, T, 2),
    };
    by_quarter_turn | by_flip
}

/// The same as [`arrivals`], with offsets that are looked up as it runs.
#[cold]
#[inline(never)]
fn arrivals_by_any_kicks<const WORDS: usize>(
    kind: Tetromino,
    to: usize,
    reached: &Positions<WORDS>,
    fits: &Bitboard<WORDS>,
    movement: &Movement,
) -> Arrivals<WORDS> {
    let mut arrivals = Arrivals::NONE;
    for (from, &positions) in reached.iter().enumerate() {
        let is_flip = from == (to + 2) % 4;
        if from != to && (movement.flips || !is_flip) {
            arrivals = arrivals | Turn::new(movement.kicks, kind, from, to).apply(positions, *fits);
        }
    }
    arrivals
}

/// The rotation from one orientation to another.
struct Turn {
    /// How far the position moves within the piece's box.
    in_place: (i32, i32),
    /// How far each kick moves the box.
    kicks: &'static [(i32, i32)],
    is_srs: bool,
}

impl Turn {
    /// The orientations are given as indices.
    const fn new(kicks: Kicks, kind: Tetromino, from: usize, to: usize) -> Self {
        let before = SHAPES[kind as usize][from].offset;
        let after = SHAPES[kind as usize][to].offset;
        Self {
            in_place: (after.x - before.x, after.y - before.y),
            kicks: kicks_between(kicks, kind, from, to),
            is_srs: kicks.is_srs(),
        }
    }

    /// Rotates the positions. Each takes the first kick that ends where the piece `fits`.
    #[inline(always)]
    fn apply<const WORDS: usize>(
        self,
        positions: Bitboard<WORDS>,
        fits: Bitboard<WORDS>,
    ) -> Arrivals<WORDS> {
        let mut arrivals = Arrivals::NONE;
        // The positions that have not fitted yet go straight from one kick's offset to the next.
        let mut remaining = positions;
        let mut moved = (0, 0);
        for (index, &(kick_x, kick_y)) in self.kicks.iter().enumerate() {
            let (dx, dy) = (kick_x + self.in_place.0, kick_y + self.in_place.1);
            remaining = remaining.wrapped(dx - moved.0, dy - moved.1);
            moved = (dx, dy);

            let inside_well = Bitboard::FULL.shifted(dx, dy);
            let arrived = inside_well & fits & remaining;
            remaining = remaining ^ arrived;
            if index == FIFTH_KICK && self.is_srs {
                arrivals.fifth_kick |= arrived;
            } else {
                arrivals.other_kick |= arrived;
            }
        }
        arrivals
    }
}
