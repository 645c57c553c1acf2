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
use super::spins::{Arrivals, Corners};
use crate::engine::bitboard::Bitboard;
use crate::engine::field::{COLUMNS, Field, ROWS};
use crate::game::{FIFTH_KICK, Kicks, Movement, Orientation, Piece, Spin, Tetromino};
use crate::names::Named;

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

        let spins = options.movement.spins;
        let mut corners = None;
        if Self::KIND == Tetromino::T && spins.corners != Spin::None {
            corners =
                Some(Corners::new(blocks)).filter(|corners| corners.allow_a_spin(&fill.resting));
        }
        let mut landings = match corners {
            Some(corners) => fill.run_with_corners(&corners, options),
            None => fill.run_until_complete(options.movement),
        };
        // Only a rotation leads to an immobile position, so there is no need to know the last move.
        let if_immobile = spins.if_immobile(Self::KIND);
        if if_immobile != Spin::None {
            landings.promote(&fill.fits.map(immobile), if_immobile);
        }
        landings
    }

    #[inline]
    fn run_until_complete(&mut self, movement: &Movement) -> Landings<WORDS> {
        while !self.is_complete() {
            self.slide();
            if self.is_complete() {
                break;
            }
            let is_growing = self.rotate(movement);
            if !is_growing {
                break;
            }
        }
        Landings::without_spins(Self::KIND, self.landed())
    }

    /// A T-spin depends on the last move, so this fill cannot stop early: it needs every way in.
    fn run_with_corners(&mut self, corners: &Corners<WORDS>, options: &Options) -> Landings<WORDS> {
        loop {
            self.slide();
            let is_growing = self.rotate(options.movement);
            if !is_growing {
                break;
            }
        }
        let mut without_rotating = self.reached.map(after_one_move);
        if let Start::At(piece) = options.start {
            without_rotating[piece.orientation as usize] |= Self::position_of(piece);
        }
        let by_rotating = self.arrivals(options.movement);
        let most = options.movement.spins.corners;
        corners.classify(&self.landed(), &without_rotating, &by_rotating, most)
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
    fn rotate(&mut self, movement: &Movement) -> bool {
        let arrivals = self.arrivals(movement);
        let mut added = Bitboard::EMPTY;
        for orientation in 0..4 {
            let rotated = arrivals.other_kick[orientation] | arrivals.fifth_kick[orientation];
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
    #[inline]
    fn arrivals(&self, movement: &Movement) -> Arrivals<WORDS> {
        match movement.kicks {
            Kicks::Srs => self.unrolled_arrivals::<{ Kicks::Srs as usize }>(movement.flips),
            Kicks::SrsPlus => self.unrolled_arrivals::<{ Kicks::SrsPlus as usize }>(movement.flips),
            _ => self.looped_arrivals(movement),
        }
    }

    /// For any kicks.
    fn looped_arrivals(&self, movement: &Movement) -> Arrivals<WORDS> {
        let mut arrivals = Arrivals::NONE;
        for from in 0..4 {
            for to in 0..4 {
                let is_flip = (from + 2) % 4 == to;
                if from != to && (movement.flips || !is_flip) {
                    let kicks = kicks_between(movement.kicks, Self::KIND, from, to);
                    self.kick(from, to, kicks, movement.kicks.is_srs(), &mut arrivals);
                }
            }
        }
        arrivals
    }

    /// For the usual kicks. The calls are written out so that each offset is a constant. The
    /// compiler does not unroll the loop, and with it perft takes three times as long.
    fn unrolled_arrivals<const KICKS: usize>(&self, flips: bool) -> Arrivals<WORDS> {
        let mut arrivals = Arrivals::NONE;
        self.constant_kick::<KICKS, NORTH, EAST>(&mut arrivals);
        self.constant_kick::<KICKS, EAST, SOUTH>(&mut arrivals);
        self.constant_kick::<KICKS, SOUTH, WEST>(&mut arrivals);
        self.constant_kick::<KICKS, WEST, NORTH>(&mut arrivals);
        self.constant_kick::<KICKS, NORTH, WEST>(&mut arrivals);
        self.constant_kick::<KICKS, EAST, NORTH>(&mut arrivals);
        self.constant_kick::<KICKS, SOUTH, EAST>(&mut arrivals);
        self.constant_kick::<KICKS, WEST, SOUTH>(&mut arrivals);
        if flips {
            self.constant_kick::<KICKS, NORTH, SOUTH>(&mut arrivals);
            self.constant_kick::<KICKS, EAST, WEST>(&mut arrivals);
            self.constant_kick::<KICKS, SOUTH, NORTH>(&mut arrivals);
            self.constant_kick::<KICKS, WEST, EAST>(&mut arrivals);
        }
        arrivals
    }

    #[inline]
    fn constant_kick<const KICKS: usize, const FROM: usize, const TO: usize>(
        &self,
        arrivals: &mut Arrivals<WORDS>,
    ) {
        let kicks = const { kicks_between(Kicks::ALL[KICKS], Self::KIND, FROM, TO) };
        self.kick(FROM, TO, kicks, Kicks::ALL[KICKS].is_srs(), arrivals);
    }

    /// Rotates the reached positions of one orientation. Each takes the first kick that fits.
    #[inline(always)]
    fn kick(
        &self,
        from: usize,
        to: usize,
        kicks: &[(i32, i32)],
        is_srs: bool,
        arrivals: &mut Arrivals<WORDS>,
    ) {
        let before = Self::SHAPES[from].offset;
        let after = Self::SHAPES[to].offset;
        let mut remaining = self.reached[from];
        for (index, &(kick_x, kick_y)) in kicks.iter().enumerate() {
            // A kick moves the box. The position also moves within the box.
            let dx = kick_x + after.x - before.x;
            let dy = kick_y + after.y - before.y;

            let arrived = remaining.shifted(dx, dy) & self.fits[to];
            remaining = remaining ^ arrived.shifted(-dx, -dy);
            if is_srs && index == FIFTH_KICK {
                arrivals.fifth_kick[to] |= arrived;
            } else {
                arrivals.other_kick[to] |= arrived;
            }
        }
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
