//! The placements of one piece, kept as bitboards so that they can be counted without listing them.

use super::flood_fill::{Start, flood_fill};
use super::landings::Landings;
use crate::engine::bitboard::{Bitboard, Cells, LARGE, MEDIUM, SMALL};
use crate::engine::shapes::{SHAPES, distinct_orientations};
use crate::engine::{Field, Placement};
use crate::game::{Cell, HEIGHT, Movement, Orientation, Piece, Spin, SpinRules, Tetromino};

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
    /// The placements of a piece from where it is now. Its last move must not have been a rotation,
    /// and it must be able to move.
    pub fn from_here(piece: Piece, field: &Field, movement: &Movement) -> Self {
        flood_fill::<LARGE>(piece.kind, field, Start::At(&piece), movement)
    }

    /// The placements of a new piece, with no spins, so that each set of cells comes once.
    #[inline(always)]
    pub fn ignoring_spins(kind: Tetromino, field: &Field, movement: &Movement) -> Self {
        let movement = Movement {
            spins: SpinRules::NONE,
            ..*movement
        };
        Self::new(kind, field, &movement)
    }

    /// The placements of a piece that spawns facing north. It may always spawn higher, as in a
    /// clutch, so the caller must check that the game is not lost.
    #[inline(always)]
    pub fn new(kind: Tetromino, field: &Field, movement: &Movement) -> Self {
        // Over a low stack every orientation reaches every column, so the spawn does not matter.
        let start = Start::AboveStack;
        let height = field.height();
        let rows = height + HEADROOM;
        if rows <= Bitboard::<SMALL>::ROWS {
            return flood_fill::<SMALL>(kind, field, start, movement);
        }
        if rows <= Bitboard::<MEDIUM>::ROWS {
            return flood_fill::<MEDIUM>(kind, field, start, movement);
        }
        if height <= MAX_LOW_STACK {
            return flood_fill::<LARGE>(kind, field, start, movement);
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
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Placement)) {
        let kind = self.kind();
        let shapes = &SHAPES[kind as usize][..distinct_orientations(kind)];
        for spin in [Spin::None, Spin::Mini, Spin::Full] {
            for (index, shape) in shapes.iter().enumerate() {
                let Some(cells) = self.cells(spin, index) else {
                    return;
                };
                let orientation = Orientation::CLOCKWISE[index];
                let offset = shape.offset;
                cells.for_each(
                    #[inline(always)]
                    |x, y| {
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
                    },
                );
            }
        }
    }

    #[inline(always)]
    fn kind(&self) -> Tetromino {
        match self {
            Self::Small(landings) => landings.kind,
            Self::Medium(landings) => landings.kind,
            Self::Large(landings) => landings.kind,
        }
    }

    #[inline(always)]
    fn cells(&self, spin: Spin, orientation: usize) -> Option<Cells<'_>> {
        match self {
            Self::Small(landings) => landings.cells(spin, orientation),
            Self::Medium(landings) => landings.cells(spin, orientation),
            Self::Large(landings) => landings.cells(spin, orientation),
        }
    }

    /// Whether this placement is in the set. Of the orientations that cover the same cells, the
    /// piece must have the first, counting clockwise from north.
    #[inline]
    pub fn contains(&self, Placement { piece, spin }: Placement) -> bool {
        let orientation = piece.orientation as usize;
        let offset = SHAPES[piece.kind as usize][orientation].offset;
        self.cells(spin, orientation)
            .is_some_and(|cells| cells.contains(piece.at.x + offset.x, piece.at.y + offset.y))
    }

    pub fn to_vec(&self) -> Vec<Placement> {
        let mut all = Vec::new();
        self.append_to(&mut all);
        all
    }

    pub fn append_to(&self, list: &mut Vec<Placement>) {
        /// Enough for the placements of two pieces on most boards. A T has 34 on a flat one.
        const USUAL_MAX: usize = 80;
        list.reserve(USUAL_MAX.saturating_sub(list.len()));
        self.for_each(|placement| list.push(placement));
    }
}

impl From<Landings<SMALL>> for MoveSet {
    #[inline(always)]
    fn from(landings: Landings<SMALL>) -> Self {
        Self::Small(landings)
    }
}

impl From<Landings<MEDIUM>> for MoveSet {
    #[inline(always)]
    fn from(landings: Landings<MEDIUM>) -> Self {
        Self::Medium(landings)
    }
}

impl From<Landings<LARGE>> for MoveSet {
    #[inline(always)]
    fn from(landings: Landings<LARGE>) -> Self {
        Self::Large(landings)
    }
}
