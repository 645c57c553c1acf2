//! What the flood fill finds: the places where a piece can lock, as bitboards.

use super::Positions;
use crate::engine::Placement;
use crate::engine::bitboard::Bitboard;
use crate::engine::shapes::{SHAPES, distinct_orientations};
use crate::game::{Cell, Orientation, Piece, Spin, Tetromino};

/// The positions at which one piece can lock, by the spin that it locks with.
///
/// A position is in more than one set if it can be reached in ways that earn different spins.
pub struct Landings<const WORDS: usize> {
    pub(super) kind: Tetromino,
    pub(super) no_spin: Positions<WORDS>,
    /// `None` if there are no spins.
    pub(super) spins: Option<Spins<WORDS>>,
}

/// The positions at which a piece can lock with each kind of spin.
pub(super) struct Spins<const WORDS: usize> {
    pub mini: Positions<WORDS>,
    pub full: Positions<WORDS>,
}

impl<const WORDS: usize> Landings<WORDS> {
    #[inline]
    pub(super) fn without_spins(kind: Tetromino, positions: Positions<WORDS>) -> Self {
        Self {
            kind,
            no_spin: positions,
            spins: None,
        }
    }

    /// Gives at least this spin to the landings that are at these positions.
    #[inline]
    pub(super) fn promote(&mut self, positions: &Positions<WORDS>, spin: Spin) {
        for (orientation, &positions) in positions.iter().enumerate() {
            let mut promoted = self.no_spin[orientation] & positions;
            if promoted.is_empty() && spin == Spin::Mini {
                continue;
            }
            self.no_spin[orientation] = self.no_spin[orientation] & !positions;
            let spins = self.spins.get_or_insert(Spins {
                mini: [Bitboard::EMPTY; 4],
                full: [Bitboard::EMPTY; 4],
            });
            if spin == Spin::Mini {
                spins.mini[orientation] |= promoted;
            } else {
                promoted |= spins.mini[orientation] & positions;
                spins.mini[orientation] = spins.mini[orientation] & !positions;
                spins.full[orientation] |= promoted;
            }
        }
    }

    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        let mut count = 0;
        for positions in &self.no_spin[..distinct_orientations(self.kind)] {
            count += positions.count();
        }
        count
    }

    #[inline]
    pub(super) fn for_each(&self, mut visit: impl FnMut(Placement)) {
        self.visit_each(&self.no_spin, Spin::None, &mut visit);
        if let Some(spins) = &self.spins {
            self.visit_each(&spins.mini, Spin::Mini, &mut visit);
            self.visit_each(&spins.full, Spin::Full, &mut visit);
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
