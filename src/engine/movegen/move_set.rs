//! The placements of one piece, kept as bitboards so that they can be counted without listing them.

use super::flood_fill::{self, Options, Start};
use super::landings::Landings;
use crate::engine::bitboard::{Bitboard, LARGE, MEDIUM, SMALL};
use crate::engine::{Field, Placement};
use crate::game::{HEIGHT, Movement, Orientation, Piece, SpinRules, Tetromino};

/// The rows over the stack in which a kick can still matter.
const HEADROOM: i32 = 3;
/// Over a stack no higher than this, a piece can rotate and move freely wherever it spawns.
pub const MAX_LOW_STACK: i32 = HEIGHT - 4;

/// Every placement that one piece can reach, in the smallest bitboards that hold the stack.
pub enum MoveSet {
    Small(Landings<SMALL>),
    Medium(Landings<MEDIUM>),
    Large(Landings<LARGE>),
}

impl MoveSet {
    /// For a piece that has not just rotated, wherever it is. It must not be immobile there.
    pub fn from_here(piece: Piece, field: &Field, movement: &Movement) -> Self {
        let options = Options {
            start: Start::At(piece),
            movement,
        };
        Self::Large(flood_fill::landings(piece.kind, field, &options))
    }

    /// For callers that care only for the cells. Each set of cells then comes once.
    #[inline(always)]
    pub fn ignoring_spins(kind: Tetromino, field: &Field, movement: &Movement) -> Self {
        let movement = Movement {
            spins: SpinRules::NONE,
            ..*movement
        };
        Self::of(kind, field, &movement)
    }

    /// For a piece that spawns facing north, and then moves, soft drops and rotates. It is granted
    /// any clutch, so the caller must know that the game is not lost.
    #[inline(always)]
    pub fn of(kind: Tetromino, field: &Field, movement: &Movement) -> Self {
        // Over a low stack every orientation reaches every column, so the spawn does not matter.
        let options = Options {
            start: Start::AboveStack,
            movement,
        };
        let height = field.height();
        let rows = height + HEADROOM;
        if rows <= Bitboard::<SMALL>::ROWS {
            return Self::Small(flood_fill::landings(kind, field, &options));
        }
        if rows <= Bitboard::<MEDIUM>::ROWS {
            return Self::Medium(flood_fill::landings(kind, field, &options));
        }
        if height <= MAX_LOW_STACK {
            return Self::Large(flood_fill::landings(kind, field, &options));
        }
        Self::from_spawn(kind, field, movement)
    }

    fn from_spawn(kind: Tetromino, field: &Field, movement: &Movement) -> Self {
        match Piece::spawned(kind, Orientation::North, movement, true, field) {
            Some(piece) => Self::from_here(piece, field, movement),
            None => Self::Small(Landings::without_spins(kind, [Bitboard::EMPTY; 4])),
        }
    }

    /// The number of placements with no spin.
    #[inline(always)]
    pub fn count(&self) -> u32 {
        match self {
            Self::Small(landings) => landings.count(),
            Self::Medium(landings) => landings.count(),
            Self::Large(landings) => landings.count(),
        }
    }

    /// Visits each placement: those with no spin, then mini spins, then full ones.
    #[inline]
    pub fn for_each(&self, visit: impl FnMut(Placement)) {
        match self {
            Self::Small(landings) => landings.for_each(visit),
            Self::Medium(landings) => landings.for_each(visit),
            Self::Large(landings) => landings.for_each(visit),
        }
    }

    pub fn to_vec(&self) -> Vec<Placement> {
        /// A T has 34 placements on a flat board, and seldom many more on any other.
        const USUAL_MAX: usize = 48;
        let mut all = Vec::with_capacity(USUAL_MAX);
        self.for_each(|placement| all.push(placement));
        all
    }
}
