//! The placements of one piece, kept as bitboards so that they can be counted without listing them.

use super::Positions;
use super::flood_fill::{self, Options, Rotations, Spins, Start};
use super::shapes::{SHAPES, distinct_orientations};
use crate::engine::bitboard::{Bitboard, LARGE, MEDIUM, SMALL};
use crate::engine::{Field, Placement};
use crate::game::{Cell, Orientation, Piece, Spawn, Spin, Tetromino};

/// The rows over the stack in which a kick can still matter.
const HEADROOM: i32 = 3;

/// Every placement that one piece can reach, in the smallest bitboards that hold the stack.
pub enum MoveSet {
    Small(Landings<SMALL>),
    Medium(Landings<MEDIUM>),
    Large(Landings<LARGE>),
}

impl MoveSet {
    /// For a piece that spawns by the modern rules, then moves, soft drops and rotates by 90°.
    pub fn of(kind: Tetromino, field: &Field) -> Self {
        Self::after_spawn(kind, field, Spins::Detect)
    }

    /// The same, for callers that care only for the cells. Each set of cells then comes once.
    pub fn ignoring_spins(kind: Tetromino, field: &Field) -> Self {
        Self::after_spawn(kind, field, Spins::Ignore)
    }

    /// For a piece that has not just rotated, wherever it is. It may rotate by 180° too.
    pub fn from_here(piece: Piece, field: &Field) -> Self {
        let options = Options {
            start: Start::At(piece),
            rotations: Rotations::With180,
            spins: Spins::Detect,
        };
        Self::Large(flood_fill::landings(piece.kind, field, &options))
    }

    fn after_spawn(kind: Tetromino, field: &Field, spins: Spins) -> Self {
        // Over a low stack every orientation reaches every column, so the spawn does not matter.
        let mut options = Options {
            start: Start::AboveStack,
            rotations: Rotations::Only90,
            spins,
        };
        let rows = field.height() + HEADROOM;
        if rows <= Bitboard::<SMALL>::ROWS {
            return Self::Small(flood_fill::landings(kind, field, &options));
        }
        if rows <= Bitboard::<MEDIUM>::ROWS {
            return Self::Medium(flood_fill::landings(kind, field, &options));
        }
        let Some(piece) = Piece::spawned(kind, Orientation::North, Spawn::AboveWell, field) else {
            return Self::Small(Landings::without_spins(kind, [Bitboard::EMPTY; 4]));
        };
        options.start = Start::At(piece);
        Self::Large(flood_fill::landings(kind, field, &options))
    }

    /// The number of placements with no spin.
    #[inline]
    pub fn count(&self) -> u32 {
        match self {
            Self::Small(landings) => landings.count(),
            Self::Medium(landings) => landings.count(),
            Self::Large(landings) => landings.count(),
        }
    }

    /// Visits each placement: those with no spin, then mini T-spins, then full ones.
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

/// The positions at which one piece can lock, by the spin that it locks with.
///
/// A position is in more than one set if it can be reached in ways that earn different spins.
pub struct Landings<const WORDS: usize> {
    pub(super) kind: Tetromino,
    pub(super) no_spin: Positions<WORDS>,
    /// `None` if there can be no T-spins.
    pub(super) t_spins: Option<TSpins<WORDS>>,
}

/// The positions at which a T can lock with each kind of spin.
pub(super) struct TSpins<const WORDS: usize> {
    pub mini: Positions<WORDS>,
    pub full: Positions<WORDS>,
}

impl<const WORDS: usize> Landings<WORDS> {
    #[inline]
    pub(super) fn without_spins(kind: Tetromino, positions: Positions<WORDS>) -> Self {
        Self {
            kind,
            no_spin: positions,
            t_spins: None,
        }
    }

    #[inline]
    fn count(&self) -> u32 {
        let distinct = &self.no_spin[..distinct_orientations(self.kind)];
        distinct.iter().map(|positions| positions.count()).sum()
    }

    #[inline]
    fn for_each(&self, mut visit: impl FnMut(Placement)) {
        self.visit_each(&self.no_spin, Spin::None, &mut visit);
        if let Some(t_spins) = &self.t_spins {
            self.visit_each(&t_spins.mini, Spin::Mini, &mut visit);
            self.visit_each(&t_spins.full, Spin::Full, &mut visit);
        }
    }

    #[inline]
    fn visit_each(
        &self,
        positions: &Positions<WORDS>,
        spin: Spin,
        visit: &mut impl FnMut(Placement),
    ) {
        let kind = self.kind;
        for &orientation in &Orientation::CLOCKWISE[..distinct_orientations(kind)] {
            let offset = SHAPES[kind as usize][orientation as usize].offset;
            positions[orientation as usize].for_each(|x, y| {
                let at = Cell {
                    x: x - offset.x,
                    y: y - offset.y,
                };
                let piece = Piece {
                    kind,
                    orientation,
                    at,
                };
                visit(Placement { piece, spin });
            });
        }
    }
}
