//! Finds where a piece can lock by a flood fill, which moves all of its positions at once.
//!
//! 1. Work out the positions where the piece *fits*. It *rests* where it fits, but would not fit
//!    one row lower.
//! 2. Shift the *reached* positions left, right and down, and add those that fit. Repeat until
//!    nothing is new.
//! 3. Rotate the reached positions, with kicks. If that adds any, go back to step 2.
//!
//! The piece can lock wherever it rests and has been reached. The fill stops as soon as all resting
//! positions are reached. On most boards steps 1 and 2 do that, and the kicks never run.

use multiversion::multiversion;

use super::Positions;
use super::landings::Landings;
use super::rotation;
use super::spins::{Arrivals, Corners};
use crate::engine::COLUMNS;
use crate::engine::bitboard::Bitboard;
use crate::engine::field::{Field, ROWS};
use crate::engine::shapes::{SHAPES, Shape, distinct_orientations};
use crate::game::{Movement, Orientation, Piece, Spin, Tetromino};

// The orientations as indices, which unlike an enum can be const parameters.
const NORTH: usize = Orientation::North as usize;
const EAST: usize = Orientation::East as usize;
const SOUTH: usize = Orientation::South as usize;
const WEST: usize = Orientation::West as usize;

/// Where the piece starts, and the rules that it moves by.
pub struct Options<'a> {
    pub start: Start,
    pub movement: &'a Movement,
}

/// The positions that the fill starts from.
#[derive(Clone, Copy)]
pub enum Start {
    /// All that have no block above them, in every orientation.
    AboveStack,
    /// That of this piece.
    At(Piece),
}

/// The positions at which a piece of this kind can lock.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
pub fn landings<const WORDS: usize>(
    kind: Tetromino,
    field: &Field,
    options: &Options,
) -> Landings<WORDS> {
    match kind {
        Tetromino::I => FloodFill::<{ Tetromino::I as usize }, WORDS>::run(field, options),
        Tetromino::O => FloodFill::<{ Tetromino::O as usize }, WORDS>::run(field, options),
        Tetromino::T => FloodFill::<{ Tetromino::T as usize }, WORDS>::run(field, options),
        Tetromino::S => FloodFill::<{ Tetromino::S as usize }, WORDS>::run(field, options),
        Tetromino::Z => FloodFill::<{ Tetromino::Z as usize }, WORDS>::run(field, options),
        Tetromino::J => FloodFill::<{ Tetromino::J as usize }, WORDS>::run(field, options),
        Tetromino::L => FloodFill::<{ Tetromino::L as usize }, WORDS>::run(field, options),
    }
}

/// A flood fill in progress.
///
/// The tetromino is a const parameter, so each gets its own copy of the code, in which the cells
/// and kicks are constants. A shift by constants is a few instructions.
struct FloodFill<const KIND: usize, const WORDS: usize> {
    fits: Positions<WORDS>,
    resting: Positions<WORDS>,
    reached: Positions<WORDS>,
}

impl<const KIND: usize, const WORDS: usize> FloodFill<KIND, WORDS> {
    const KIND: Tetromino = Tetromino::ALL[KIND];
    const SHAPES: [Shape; 4] = SHAPES[KIND];
    const DISTINCT_ORIENTATIONS: usize = distinct_orientations(Self::KIND);
    const NOWHERE: Positions<WORDS> = [Bitboard::EMPTY; 4];

    #[inline(always)]
    fn run(field: &Field, options: &Options) -> Landings<WORDS> {
        let blocks = Bitboard::blocks(field);
        let mut fill = Self::new(blocks, options.start);

        let spins = options.movement.spins;
        let mut corners = None;
        if Self::KIND == Tetromino::T && spins.corners != Spin::None {
            corners =
                Some(Corners::new(blocks)).filter(|corners| corners.allow_a_spin(&fill.resting));
        }
        // A T-spin depends on the last move, so it needs every way in, and the fill cannot stop.
        let may_stop = corners.is_none();
        while !(may_stop && fill.is_complete()) {
            fill.slide();
            if may_stop && fill.is_complete() {
                break;
            }
            let is_growing = fill.rotate(options.movement);
            if !is_growing {
                break;
            }
        }

        let if_immobile = spins.if_immobile(Self::KIND);
        let mut landings = match corners {
            Some(corners) => fill.landings_by_corners(&corners, options),
            None if if_immobile == Spin::None => {
                return Landings::without_spins(Self::KIND, fill.landed());
            }
            None => Landings::without_spins(Self::KIND, fill.landed()),
        };
        // Only a rotation leads to an immobile position, so there is no need to know the last move.
        if if_immobile != Spin::None {
            landings.promote(&fill.fits.map(immobile), if_immobile);
        }
        landings
    }

    /// The landings of a T by the three-corner rule, once the fill has reached all that it can.
    #[inline(always)]
    fn landings_by_corners(&self, corners: &Corners<WORDS>, options: &Options) -> Landings<WORDS> {
        let mut without_rotating = self.reached.map(after_one_move);
        if let Start::At(piece) = options.start {
            without_rotating[piece.orientation as usize] |= Self::position_of(piece);
        }
        let by_rotating = [
            self.arrivals::<NORTH>(options.movement),
            self.arrivals::<EAST>(options.movement),
            self.arrivals::<SOUTH>(options.movement),
            self.arrivals::<WEST>(options.movement),
        ];
        let most = options.movement.spins.corners;
        corners.classify(&self.landed(), &without_rotating, &by_rotating, most)
    }

    #[inline(always)]
    fn new(blocks: Bitboard<WORDS>, start: Start) -> Self {
        let fits = Self::fitting(blocks);
        let reached = match start {
            Start::AboveStack => Self::fitting(blocks.filled_down()),
            Start::At(piece) => {
                let mut reached = Self::NOWHERE;
                reached[piece.orientation as usize] = Self::position_of(piece);
                reached
            }
        };
        let mut resting = fits;
        for positions in &mut resting {
            *positions = *positions & !positions.shifted(0, 1);
        }
        Self {
            fits,
            resting,
            reached,
        }
    }

    /// The positions at which the piece is inside the well and overlaps no block.
    #[inline(always)]
    fn fitting(blocks: Bitboard<WORDS>) -> Positions<WORDS> {
        [
            Self::fitting_in::<NORTH>(blocks),
            Self::fitting_in::<EAST>(blocks),
            Self::fitting_in::<SOUTH>(blocks),
            Self::fitting_in::<WEST>(blocks),
        ]
    }

    #[inline(always)]
    fn fitting_in<const ORIENTATION: usize>(blocks: Bitboard<WORDS>) -> Bitboard<WORDS> {
        let inside_well = const {
            let Shape { width, height, .. } = Self::SHAPES[ORIENTATION];
            Bitboard::rectangle(COLUMNS + 1 - width as usize, ROWS + 1 - height)
        };
        // Above these rows, the shifts bring in bits of other columns. No block is that high.
        let exact_rows = const {
            let height = Self::SHAPES[ORIENTATION].height;
            Bitboard::rectangle(COLUMNS, Bitboard::<WORDS>::ROWS + 1 - height)
        };
        // Moving the blocks back by a cell's offset gives the positions where that cell hits one.
        let mut overlapping = Bitboard::EMPTY;
        for cell in &Self::SHAPES[ORIENTATION].cells {
            overlapping |= blocks.shifted_unmasked(-cell.x, -cell.y);
        }
        inside_well & !(overlapping & exact_rows)
    }

    #[inline]
    fn position_of(piece: Piece) -> Bitboard<WORDS> {
        let offset = Self::SHAPES[piece.orientation as usize].offset;
        Bitboard::single(piece.at.x + offset.x, (piece.at.y + offset.y).min(ROWS - 1))
    }

    /// The reached resting positions. Orientations that cover the same cells merge into the first.
    #[inline(always)]
    fn landed(&self) -> Positions<WORDS> {
        let mut landed = Self::NOWHERE;
        for orientation in 0..4 {
            landed[orientation % Self::DISTINCT_ORIENTATIONS] |=
                self.reached[orientation] & self.resting[orientation];
        }
        landed
    }

    /// Whether every resting position has been reached.
    #[inline(always)]
    fn is_complete(&self) -> bool {
        let mut missed = Bitboard::EMPTY;
        let landed = self.landed();
        for (orientation, &landed) in landed[..Self::DISTINCT_ORIENTATIONS].iter().enumerate() {
            missed |= self.resting[orientation] ^ landed;
        }
        missed.is_empty()
    }

    /// Adds all that moving left, right and down can reach.
    #[inline(always)]
    fn slide(&mut self) {
        loop {
            let mut added = Bitboard::EMPTY;
            for orientation in 0..4 {
                let before = self.reached[orientation];
                let fits = self.fits[orientation];
                let sideways = before.shifted_unmasked(-1, 0) | before.shifted_unmasked(1, 0);
                let mut reached = before | (sideways & fits);
                reached |= reached.shifted(0, -1) & fits;
                self.reached[orientation] = reached;
                added |= reached ^ before;
            }
            if added.is_empty() {
                return;
            }
        }
    }

    /// Adds what rotating can reach, and says whether any of it is new.
    #[inline(always)]
    fn rotate(&mut self, movement: &Movement) -> bool {
        self.rotate_to::<NORTH>(movement)
            | self.rotate_to::<EAST>(movement)
            | self.rotate_to::<SOUTH>(movement)
            | self.rotate_to::<WEST>(movement)
    }

    /// The same for the rotations that end in one orientation.
    #[inline(always)]
    fn rotate_to<const TO: usize>(&mut self, movement: &Movement) -> bool {
        let missed = self.fits[TO] & !self.reached[TO];
        if missed.is_empty() {
            return false;
        }
        let arrivals = self.arrivals::<TO>(movement);
        let added = missed & (arrivals.other_kick | arrivals.fifth_kick);
        self.reached[TO] |= added;
        !added.is_empty()
    }

    #[inline(always)]
    fn arrivals<const TO: usize>(&self, movement: &Movement) -> Arrivals<WORDS> {
        rotation::arrivals::<KIND, TO, WORDS>(&self.reached, &self.fits, movement)
    }
}

/// Of the positions where a piece fits, those from which it cannot move left, right or up.
#[inline]
fn immobile<const WORDS: usize>(fits: Bitboard<WORDS>) -> Bitboard<WORDS> {
    fits & !after_one_move(fits)
}

/// The positions one step left, right or down from these, whether or not the piece fits there.
#[inline]
fn after_one_move<const WORDS: usize>(from: Bitboard<WORDS>) -> Bitboard<WORDS> {
    from.shifted(-1, 0) | from.shifted(1, 0) | from.shifted(0, -1)
}
