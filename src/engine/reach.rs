//! Every resting place that a piece can reach.

use super::flood::Found;
use super::grid::Grid;
use super::{Field, Placement};
use crate::game::{Orientation, Piece, Spawn, Tetromino};

/// The rows over the stack in which a kick can still matter.
const HEADROOM: i32 = 3;

/// The resting places of one piece, in the smallest grid that holds the stack.
pub enum MoveSet {
    Low(Found<2>),
    Middling(Found<3>),
    Tall(Found<5>),
}

impl MoveSet {
    /// For a piece that spawns by the modern rules, and moves, drops softly and turns by quarters.
    #[inline]
    pub fn of(kind: Tetromino, field: &Field) -> Self {
        Self::after_spawn::<true>(kind, field)
    }

    /// The same, for callers that care only for the cells. Each place then comes once.
    #[inline]
    pub fn ignoring_spins(kind: Tetromino, field: &Field) -> Self {
        Self::after_spawn::<false>(kind, field)
    }

    /// For a piece that has not just turned, wherever it is. It may flip too.
    pub fn from_here(piece: Piece, field: &Field) -> Self {
        Self::Tall(Found::explore::<true, true>(piece.kind, field, Some(piece)))
    }

    #[inline]
    fn after_spawn<const SPINS: bool>(kind: Tetromino, field: &Field) -> Self {
        // Over stacks this low every facing reaches every column, so the spawn does not matter.
        let rows = field.height() + HEADROOM;
        if rows <= Grid::<2>::ROWS {
            return Self::Low(Found::explore::<SPINS, false>(kind, field, None));
        }
        if rows <= Grid::<3>::ROWS {
            return Self::Middling(Found::explore::<SPINS, false>(kind, field, None));
        }
        match Piece::spawned(kind, Orientation::North, Spawn::AboveWell, field) {
            Some(piece) => Self::Tall(Found::explore::<SPINS, false>(kind, field, Some(piece))),
            None => Self::Low(Found::nothing(kind)),
        }
    }

    /// The number of places where it can lock with no spin.
    #[inline]
    pub fn count(&self) -> u32 {
        match self {
            Self::Low(found) => found.count(),
            Self::Middling(found) => found.count(),
            Self::Tall(found) => found.count(),
        }
    }

    #[inline]
    pub fn for_each(&self, visit: impl FnMut(Placement)) {
        match self {
            Self::Low(found) => found.for_each(visit),
            Self::Middling(found) => found.for_each(visit),
            Self::Tall(found) => found.for_each(visit),
        }
    }

    pub fn to_vec(&self) -> Vec<Placement> {
        let mut all = Vec::with_capacity(48);
        self.for_each(|placement| all.push(placement));
        all
    }
}
