//! What the flood fill finds: the places where a piece can lock, as bitboards.

use super::Positions;
use super::flood_fill::after_one_move;
use crate::engine::bitboard::{Bitboard, Cells};
use crate::engine::shapes::distinct_orientations;
use crate::game::{Spin, Tetromino};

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

    /// Adds positions at which the piece can lock with a mini spin or a full one.
    #[inline]
    pub(super) fn add(&mut self, orientation: usize, spin: Spin, positions: Bitboard<WORDS>) {
        let spins = self.spins.get_or_insert(Spins {
            mini: [Bitboard::EMPTY; 4],
            full: [Bitboard::EMPTY; 4],
        });
        match spin {
            Spin::Mini => spins.mini[orientation] |= positions,
            _ => spins.full[orientation] |= positions,
        }
    }

    /// Gives at least this spin to the landings at which the piece cannot move left, right or up.
    pub(super) fn promote_immobile(&mut self, fits: &Positions<WORDS>, spin: Spin) {
        for (orientation, &fits) in fits[..distinct_orientations(self.kind)].iter().enumerate() {
            let immobile = fits.without(after_one_move(fits));
            let mut promoted = self.no_spin[orientation] & immobile;
            self.no_spin[orientation] = self.no_spin[orientation] ^ promoted;
            if let (Spin::Full, Some(spins)) = (spin, &mut self.spins) {
                promoted |= spins.mini[orientation] & immobile;
                spins.mini[orientation] = spins.mini[orientation].without(immobile);
            }
            if !promoted.is_empty() {
                self.add(orientation, spin, promoted);
            }
        }
    }

    /// The number of positions with no spin.
    #[inline(always)]
    pub(super) fn count(&self) -> u32 {
        let [north, east, south, west] = &self.no_spin;
        north.count() + east.count() + south.count() + west.count()
    }

    /// The positions with this spin and orientation. If the piece has no spins at all, asking for
    /// one gives `None`.
    #[inline(always)]
    pub(super) fn cells(&self, spin: Spin, orientation: usize) -> Option<Cells<'_>> {
        let positions = match spin {
            Spin::None => &self.no_spin,
            Spin::Mini => &self.spins.as_ref()?.mini,
            Spin::Full => &self.spins.as_ref()?.full,
        };
        Some(positions[orientation].cells())
    }
}
