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

use super::Positions;
use super::move_set::Landings;
use super::shapes::{SHAPES, Shape, distinct_orientations, kicks_between};
use super::spins::{Arrivals, Corners, EARLY_KICKS};
use crate::engine::bitboard::Bitboard;
use crate::engine::field::{COLUMNS, Field, ROWS};
use crate::game::{Orientation, Piece, Tetromino};

// The orientations as indices, which unlike an enum can be const parameters.
const NORTH: usize = Orientation::North as usize;
const EAST: usize = Orientation::East as usize;
const SOUTH: usize = Orientation::South as usize;
const WEST: usize = Orientation::West as usize;

/// Where the piece starts, what it may do, and what the caller wants to know.
pub struct Options {
    pub start: Start,
    pub rotations: Rotations,
    pub spins: Spins,
}

/// The positions that the fill starts from.
#[derive(Clone, Copy)]
pub enum Start {
    /// All that have no block above them, in every orientation.
    AboveStack,
    /// That of this piece.
    At(Piece),
}

/// The rotations that the piece may make.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rotations {
    Only90,
    With180,
}

/// Whether to tell T-spins from other placements, which takes longer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spins {
    Detect,
    Ignore,
}

/// The positions at which a piece of this kind can lock.
#[inline]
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

    fn run(field: &Field, options: &Options) -> Landings<WORDS> {
        let blocks = Bitboard::blocks(field);
        let mut fill = Self::new(blocks, options.start);

        if Self::KIND == Tetromino::T && options.spins == Spins::Detect {
            let corners = Corners::new(blocks);
            if corners.allow_a_spin(&fill.resting) {
                return fill.run_with_spins(&corners, options);
            }
        }

        while !fill.is_complete() {
            fill.slide();
            if fill.is_complete() {
                break;
            }
            let is_growing = fill.rotate(options.rotations);
            if !is_growing {
                break;
            }
        }
        Landings::without_spins(Self::KIND, fill.landed())
    }

    /// A spin depends on the last move, so this fill cannot stop early: it needs every way in.
    fn run_with_spins(mut self, corners: &Corners<WORDS>, options: &Options) -> Landings<WORDS> {
        loop {
            self.slide();
            let is_growing = self.rotate(options.rotations);
            if !is_growing {
                break;
            }
        }
        let mut without_rotating = self.reached.map(after_one_move);
        if let Start::At(piece) = options.start {
            without_rotating[piece.orientation as usize] |= Self::position_of(piece);
        }
        let by_rotating = self.arrivals(options.rotations);
        corners.classify(&self.landed(), &without_rotating, &by_rotating)
    }

    #[inline]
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
    #[inline]
    fn fitting(blocks: Bitboard<WORDS>) -> Positions<WORDS> {
        [
            Self::fitting_in::<NORTH>(blocks),
            Self::fitting_in::<EAST>(blocks),
            Self::fitting_in::<SOUTH>(blocks),
            Self::fitting_in::<WEST>(blocks),
        ]
    }

    #[inline]
    fn fitting_in<const ORIENTATION: usize>(blocks: Bitboard<WORDS>) -> Bitboard<WORDS> {
        let inside_well = const {
            let Shape { width, height, .. } = Self::SHAPES[ORIENTATION];
            Bitboard::rectangle(COLUMNS + 1 - width as usize, ROWS + 1 - height)
        };
        // Moving the blocks back by a cell's offset gives the positions where that cell hits one.
        let mut overlapping = Bitboard::EMPTY;
        for cell in &Self::SHAPES[ORIENTATION].cells {
            overlapping |= blocks.shifted(-cell.x, -cell.y);
        }
        inside_well & !overlapping
    }

    fn position_of(piece: Piece) -> Bitboard<WORDS> {
        let offset = Self::SHAPES[piece.orientation as usize].offset;
        Bitboard::single(piece.at.x + offset.x, (piece.at.y + offset.y).min(ROWS - 1))
    }

    /// The reached resting positions. Orientations that cover the same cells merge into the first.
    #[inline]
    fn landed(&self) -> Positions<WORDS> {
        let mut landed = Self::NOWHERE;
        for orientation in 0..4 {
            landed[orientation % Self::DISTINCT_ORIENTATIONS] |=
                self.reached[orientation] & self.resting[orientation];
        }
        landed
    }

    /// Whether every resting position has been reached.
    #[inline]
    fn is_complete(&self) -> bool {
        let mut missed = Bitboard::EMPTY;
        let landed = self.landed();
        for (orientation, &landed) in landed[..Self::DISTINCT_ORIENTATIONS].iter().enumerate() {
            missed |= self.resting[orientation] ^ landed;
        }
        missed.is_empty()
    }

    /// Adds all that moving left, right and down can reach.
    #[inline]
    fn slide(&mut self) {
        loop {
            let mut added = Bitboard::EMPTY;
            for orientation in 0..4 {
                let moved = after_one_move(self.reached[orientation]) & self.fits[orientation];
                added |= self.add(orientation, moved);
            }
            if added.is_empty() {
                return;
            }
        }
    }

    /// Adds all that one rotation can reach, and says whether any of it is new.
    #[inline]
    fn rotate(&mut self, rotations: Rotations) -> bool {
        let arrivals = self.arrivals(rotations);
        let mut added = Bitboard::EMPTY;
        for orientation in 0..4 {
            let rotated = arrivals.early_kick[orientation] | arrivals.fifth_kick[orientation];
            added |= self.add(orientation, rotated);
        }
        !added.is_empty()
    }

    /// Marks positions as reached, and returns those that are new.
    #[inline]
    fn add(&mut self, orientation: usize, positions: Bitboard<WORDS>) -> Bitboard<WORDS> {
        let added = positions & !self.reached[orientation];
        self.reached[orientation] |= positions;
        added
    }

    /// Where one rotation from a reached position ends.
    ///
    /// The calls are written out so that each kick is a constant. The compiler does not unroll a
    /// loop over them, and with one perft takes three times as long.
    fn arrivals(&self, rotations: Rotations) -> Arrivals<WORDS> {
        let mut arrivals = Arrivals {
            early_kick: Self::NOWHERE,
            fifth_kick: Self::NOWHERE,
        };
        self.kick::<NORTH, EAST>(&mut arrivals);
        self.kick::<EAST, SOUTH>(&mut arrivals);
        self.kick::<SOUTH, WEST>(&mut arrivals);
        self.kick::<WEST, NORTH>(&mut arrivals);
        self.kick::<NORTH, WEST>(&mut arrivals);
        self.kick::<EAST, NORTH>(&mut arrivals);
        self.kick::<SOUTH, EAST>(&mut arrivals);
        self.kick::<WEST, SOUTH>(&mut arrivals);
        if rotations == Rotations::With180 {
            self.kick::<NORTH, SOUTH>(&mut arrivals);
            self.kick::<EAST, WEST>(&mut arrivals);
            self.kick::<SOUTH, NORTH>(&mut arrivals);
            self.kick::<WEST, EAST>(&mut arrivals);
        }
        arrivals
    }

    /// Rotates the reached positions of one orientation. Each takes the first kick that fits.
    #[inline]
    fn kick<const FROM: usize, const TO: usize>(&self, arrivals: &mut Arrivals<WORDS>) {
        let kicks = const { kicks_between(Self::KIND, FROM, TO) };
        let before = Self::SHAPES[FROM].offset;
        let after = Self::SHAPES[TO].offset;
        let mut remaining = self.reached[FROM];
        for (index, &(kick_x, kick_y)) in kicks.iter().enumerate() {
            // A kick moves the box. The position also moves within the box.
            let dx = kick_x + after.x - before.x;
            let dy = kick_y + after.y - before.y;
            let arrived = remaining.shifted(dx, dy) & self.fits[TO];
            remaining = remaining ^ arrived.shifted(-dx, -dy);
            if index < EARLY_KICKS {
                arrivals.early_kick[TO] |= arrived;
            } else {
                arrivals.fifth_kick[TO] |= arrived;
            }
        }
    }
}

/// The positions one step left, right or down from these, whether or not the piece fits there.
#[inline]
fn after_one_move<const WORDS: usize>(from: Bitboard<WORDS>) -> Bitboard<WORDS> {
    from.shifted(-1, 0) | from.shifted(1, 0) | from.shifted(0, -1)
}
