//! Move generation: every placement that a piece can reach.
//!
//! There are two generators. [`MoveSet`] is the fast one. It keeps a bitboard for each orientation,
//! with a bit for each *position* of the piece, and moves all of them at once (see [`flood_fill`]).
//! [`Pathfinder`] tries one key press at a time. It is far slower, but it also follows instant
//! gravity, and knows the keys that it pressed. Both take their kicks and spins from the rules.
//!
//! A position is the bottom left corner of the smallest rectangle round a piece's cells. The core
//! uses the corner of the box that the piece rotates in, but that can be outside the well, where a
//! bitboard has no bits. Also, two orientations that cover the same cells get the same position.

mod fitting;
mod flood_fill;
mod landings;
mod move_set;
mod pathfinder;
mod perft;
mod rotation;
mod spins;

pub(super) use move_set::MAX_LOW_STACK;
pub use move_set::MoveSet;
pub use pathfinder::Pathfinder;
pub use perft::perft;

use super::bitboard::Bitboard;
use crate::game::Orientation;

// The orientations as indices, which unlike an enum can be const parameters.
const NORTH: usize = Orientation::North as usize;
const EAST: usize = Orientation::East as usize;
const SOUTH: usize = Orientation::South as usize;
const WEST: usize = Orientation::West as usize;

/// A set of positions for each orientation, in clockwise order from north.
type Positions<const WORDS: usize> = [Bitboard<WORDS>; 4];

/// Builds each orientation's positions from its index. The compiler would vectorise a loop, and
/// moving the bitboards in and out of vectors takes longer than it saves.
#[inline(always)]
fn by_orientation<const WORDS: usize>(
    positions: impl Fn(usize) -> Bitboard<WORDS>,
) -> Positions<WORDS> {
    [
        positions(NORTH),
        positions(EAST),
        positions(SOUTH),
        positions(WEST),
    ]
}
