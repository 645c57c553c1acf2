//! Finds where a piece can lock by a flood fill, which moves all of its positions at once.
//!
//! 1. Work out the positions where the piece *fits*. It *rests* where it fits, but would not fit
//!    one row lower.
//! 2. Start with the positions that a drop and a short tuck *reach*.
//! 3. Take each orientation in turn. Add the positions that a rotation into it reaches, and all
//!    that moving left, right and down then reaches. Repeat until nothing is new.
//!
//! The piece can lock wherever it rests and has been reached, so the fill stops as soon as all
//! resting positions are reached. On a tidy board step 2 does that, and the kicks never run.
//!
//! There are 21 copies of the fill. Its small steps are `#[inline]` and not `#[inline(always)]`, so
//! that LLVM optimises each before it copies it, which saves seconds of the first build.

use super::fitting::fitting;
use super::landings::Landings;
use super::spins::{Arrivals, Corners};
use super::{EAST, MoveSet, NORTH, Positions, SOUTH, WEST, by_orientation, rotation};
use crate::engine::bitboard::Bitboard;
use crate::engine::field::{Field, ROWS};
use crate::engine::shapes::{SHAPES, distinct_orientations};
use crate::game::{Movement, Piece, Spin, Tetromino};

/// The positions that the fill starts from.
#[derive(Clone, Copy)]
pub enum Start<'a> {
    /// Every position with no block above it, in every orientation.
    AboveStack,
    /// The position of this piece.
    At(&'a Piece),
}

/// The places where a piece of this kind can lock.
#[inline(always)]
pub fn flood_fill<const WORDS: usize>(
    kind: Tetromino,
    field: &Field,
    start: Start,
    movement: &Movement,
) -> MoveSet
where
    MoveSet: From<Landings<WORDS>>,
{
    let run = match kind {
        Tetromino::I => run::<{ Tetromino::I as usize }, WORDS>,
        Tetromino::O => run::<{ Tetromino::O as usize }, WORDS>,
        Tetromino::T => run::<{ Tetromino::T as usize }, WORDS>,
        Tetromino::S => run::<{ Tetromino::S as usize }, WORDS>,
        Tetromino::Z => run::<{ Tetromino::Z as usize }, WORDS>,
        Tetromino::J => run::<{ Tetromino::J as usize }, WORDS>,
        Tetromino::L => run::<{ Tetromino::L as usize }, WORDS>,
    };
    run(field, start, movement)
}

/// The flood fill for one tetromino. It wraps the landings in a [`MoveSet`] itself, which saves the
/// caller a slow copy.
#[inline(never)]
fn run<const KIND: usize, const WORDS: usize>(
    field: &Field,
    start: Start,
    movement: &Movement,
) -> MoveSet
where
    MoveSet: From<Landings<WORDS>>,
{
    let kind = Tetromino::ALL[KIND];
    let blocks = Bitboard::blocks(field);
    let mut fill = FloodFill::<KIND, WORDS>::above_stack(blocks);
    if let Start::At(piece) = start {
        fill.reached = position_of(piece);
    }

    let mut corners = None;
    if kind == Tetromino::T && movement.spins.corners != Spin::None {
        corners = Some(Corners::new(blocks)).filter(|corners| fill.rests_on_any(&corners.three));
    }
    // A T-spin depends on the last move, so it needs every way in, and the fill cannot stop early.
    fill.spread(movement, corners.is_none());

    let if_immobile = movement.spins.if_immobile(kind);
    if corners.is_none() && if_immobile == Spin::None {
        return Landings::without_spins(kind, fill.landed()).into();
    }
    let mut landings = Landings::without_spins(kind, fill.landed());
    if let Some(corners) = &corners {
        fill.apply_corner_rule::<NORTH>(&mut landings, corners, start, movement);
        fill.apply_corner_rule::<EAST>(&mut landings, corners, start, movement);
        fill.apply_corner_rule::<SOUTH>(&mut landings, corners, start, movement);
        fill.apply_corner_rule::<WEST>(&mut landings, corners, start, movement);
    }
    // Only a rotation leads to an immobile position, so there is no need to know the last move.
    if if_immobile != Spin::None {
        landings.promote_immobile(&fill.fits, if_immobile);
    }
    landings.into()
}

/// A flood fill in progress.
///
/// The tetromino is a const parameter, so each gets its own copy of the code, in which orientations
/// that cover the same cells share their work.
struct FloodFill<const KIND: usize, const WORDS: usize> {
    fits: Positions<WORDS>,
    reached: Positions<WORDS>,
}

impl<const KIND: usize, const WORDS: usize> FloodFill<KIND, WORDS> {
    const KIND: Tetromino = Tetromino::ALL[KIND];
    const DISTINCT_ORIENTATIONS: usize = distinct_orientations(Self::KIND);

    #[inline(always)]
    fn above_stack(blocks: Bitboard<WORDS>) -> Self {
        let fits = fitting::<KIND, WORDS>(blocks);
        let dropped = fitting::<KIND, WORDS>(blocks.filled_down());
        let reached = by_orientation(
            #[inline(always)]
            |index| tucked(dropped[index], fits[index]),
        );
        Self { fits, reached }
    }

    /// The resting positions. Of orientations that cover the same cells, only the first has any.
    #[inline]
    fn resting(&self, orientation: usize) -> Bitboard<WORDS> {
        if orientation >= Self::DISTINCT_ORIENTATIONS {
            return Bitboard::EMPTY;
        }
        let fits = self.fits[orientation];
        fits.without(fits.shifted(0, 1))
    }

    /// The positions that are reached in this orientation or a later one with the same cells.
    #[inline(always)]
    fn reached_alike(&self, orientation: usize) -> Bitboard<WORDS> {
        let [north, east, south, west] = self.reached;
        match (Self::DISTINCT_ORIENTATIONS, orientation) {
            (1, NORTH) => north | east | south | west,
            (2, NORTH) => north | south,
            (2, EAST) => east | west,
            _ => self.reached[orientation],
        }
    }

    /// The resting positions that have been reached.
    #[inline(always)]
    fn landed(&self) -> Positions<WORDS> {
        by_orientation(
            #[inline(always)]
            |index| self.resting(index) & self.reached_alike(index),
        )
    }

    /// Whether every resting position has been reached.
    #[inline]
    fn is_complete(&self) -> bool {
        !self.rests_on_any(&by_orientation(
            #[inline(always)]
            |index| !self.reached_alike(index),
        ))
    }

    #[inline]
    fn rests_on_any(&self, positions: &Positions<WORDS>) -> bool {
        let [north, east, south, west] = by_orientation(
            #[inline(always)]
            |index| self.resting(index) & positions[index],
        );
        !(north | east | south | west).is_empty()
    }

    /// Grows each orientation in turn until none can grow. If `may_stop` is set, it stops as soon
    /// as every resting position is reached.
    #[inline(always)]
    fn spread(&mut self, movement: &Movement, may_stop: bool) {
        if may_stop && self.is_complete() {
            return;
        }
        // The orientations that have not been tried since another one grew.
        let mut untried = 4;
        while self.take_turn::<NORTH>(movement, may_stop, &mut untried)
            && self.take_turn::<EAST>(movement, may_stop, &mut untried)
            && self.take_turn::<SOUTH>(movement, may_stop, &mut untried)
            && self.take_turn::<WEST>(movement, may_stop, &mut untried)
        {}
    }

    /// Grows one orientation, and returns whether the fill must go on.
    #[inline(always)]
    fn take_turn<const TO: usize>(
        &mut self,
        movement: &Movement,
        may_stop: bool,
        untried: &mut u32,
    ) -> bool {
        if self.grow::<TO>(movement) {
            *untried = 3;
            return !(may_stop && self.is_complete());
        }
        *untried -= 1;
        *untried > 0
    }

    /// Adds all that can be reached in one orientation, and returns whether any of it is new.
    #[inline(always)]
    fn grow<const TO: usize>(&mut self, movement: &Movement) -> bool {
        let mut missed = self.fits[TO] ^ self.reached[TO];
        if missed.is_empty() {
            return false;
        }
        let arrivals = self.arrivals::<TO>(movement);
        let moved = after_one_move(self.reached[TO]);
        let mut added = missed & (moved | arrivals.other_kick | arrivals.fifth_kick);
        if added.is_empty() {
            return false;
        }
        while !added.is_empty() {
            missed = missed ^ added;
            added = missed & after_one_move(added);
        }
        self.reached[TO] = self.fits[TO] ^ missed;
        true
    }

    #[inline(always)]
    fn arrivals<const TO: usize>(&self, movement: &Movement) -> Arrivals<WORDS> {
        // An O covers the same cells after a rotation.
        if Self::KIND == Tetromino::O {
            return Arrivals::NONE;
        }
        rotation::arrivals::<TO, WORDS>(Self::KIND, &self.reached, &self.fits[TO], movement)
    }

    /// Gives a T's landings in one orientation their spins, once the fill has reached all it can.
    #[inline(always)]
    fn apply_corner_rule<const TO: usize>(
        &self,
        landings: &mut Landings<WORDS>,
        corners: &Corners<WORDS>,
        start: Start,
        movement: &Movement,
    ) {
        let cornered = landings.no_spin[TO] & corners.three[TO];
        if cornered.is_empty() {
            return;
        }
        let mut without_rotating = after_one_move(self.reached[TO]);
        if let Start::At(piece) = start {
            without_rotating |= position_of(piece)[TO];
        }
        let arrivals = self.arrivals::<TO>(movement);
        let mini = arrivals.other_kick.without(corners.front[TO]);
        let full = (arrivals.other_kick & corners.front[TO]) | arrivals.fifth_kick;
        landings.no_spin[TO] = landings.no_spin[TO] ^ cornered.without(without_rotating);
        landings.add(TO, Spin::Mini, cornered & mini);
        landings.add(TO, movement.spins.corners, cornered & full);
    }
}

fn position_of<const WORDS: usize>(piece: &Piece) -> Positions<WORDS> {
    let offset = SHAPES[piece.kind as usize][piece.orientation as usize].offset;
    let mut positions = [Bitboard::EMPTY; 4];
    positions[piece.orientation as usize] =
        Bitboard::single(piece.at.x + offset.x, (piece.at.y + offset.y).min(ROWS - 1));
    positions
}

/// The positions, and those up to two steps to the side of them where the piece fits.
#[inline]
fn tucked<const WORDS: usize>(from: Bitboard<WORDS>, fits: Bitboard<WORDS>) -> Bitboard<WORDS> {
    let once = from | (fits & after_step_aside(from));
    once | (fits & after_step_aside(once))
}

/// The positions one step left or right from these. They may be outside the well.
#[inline]
fn after_step_aside<const WORDS: usize>(from: Bitboard<WORDS>) -> Bitboard<WORDS> {
    from.shifted_unmasked(-1, 0) | from.shifted_unmasked(1, 0)
}

/// The positions one step left, right or down from these. They may be outside the well.
#[inline]
pub fn after_one_move<const WORDS: usize>(from: Bitboard<WORDS>) -> Bitboard<WORDS> {
    after_step_aside(from) | from.shifted(0, -1)
}
