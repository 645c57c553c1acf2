//! How good a board is, and how good a lock was.

use super::features::Scan;
use super::field::COLUMNS;
use super::grid::Grid;
use super::{Features, Field, Weights};
use crate::game::{Clear, Spin, Tetromino};

/// What the worth of a board depends on besides its blocks.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// Rows of garbage that have risen or will, and so are not in the field.
    pub garbage: i32,
    /// The pieces to place before a T comes.
    pub wait_for_t: i32,
}

impl Weights {
    /// The worth of a board. One that is ready for a T-spin is judged as it will be afterwards.
    #[inline]
    pub(super) fn board(&self, field: Field, outlook: Outlook) -> i32 {
        match field.height() {
            height if height < Grid::<2>::ROWS => self.surveyed(Scan::<2>::of(field), outlook),
            height if height < Grid::<3>::ROWS => self.surveyed(Scan::<3>::of(field), outlook),
            _ => self.surveyed(Scan::<5>::of(field), outlook),
        }
    }

    #[inline(always)]
    fn surveyed<const WORDS: usize>(&self, mut survey: Scan<WORDS>, outlook: Outlook) -> i32 {
        let mut evaluation = 0;
        for is_first in [true, false] {
            let slot = if self.rewards_difficult_clears() {
                survey.slot()
            } else {
                None
            };
            let Some((piece, lines)) = slot else { break };
            let by_lines = [
                self.slot_clearing_0,
                self.slot_clearing_1,
                self.slot_clearing_2,
                self.slot_clearing_3,
            ];
            evaluation += match is_first {
                true => by_lines[lines.min(3) as usize] + self.slot_wait * outlook.wait_for_t,
                false => self.second_slot * lines as i32 / 2,
            };
            if lines < 2 {
                break;
            }
            survey = Scan::of(survey.field.after(piece).0);
        }
        evaluation + self.shape(&survey.shape(), outlook.garbage)
    }

    #[inline(always)]
    fn shape(&self, shape: &Features, garbage: i32) -> i32 {
        let height = shape.height + garbage;
        let from_wall = shape.well_column.min(COLUMNS - 1 - shape.well_column);
        let well_place = [
            self.well_at_wall,
            self.well_beside_wall,
            self.well_in_third,
            0,
            0,
        ][from_wall];
        self.height * height
            + self.height_over_10 * (height - 10).max(0)
            + self.height_over_15 * (height - 15).max(0)
            + self.spawn_height * (shape.spawn_height + garbage - 12).max(0)
            + self.hole * shape.holes
            + self.overhang * shape.overhangs
            + self.row_with_holes * shape.rows_with_holes
            + self.cover * shape.cover
            + self.lid * shape.lid
            + self.row_transitions * shape.row_transitions
            + self.bump * shape.bumps
            + self.bump_squared * shape.bumps_squared
            + self.well * shape.well_depth.min(4)
            + self.deep_well * (shape.well_depth - 4).clamp(0, 6)
            + well_place * i32::from(shape.well_depth > 0)
            + self.pit * shape.pits
    }

    /// The worth of the lock itself.
    #[inline]
    pub(super) fn lock(&self, kind: Tetromino, clear: Clear) -> i32 {
        let wasted = if kind == Tetromino::T && (clear.spin != Spin::Full || clear.lines == 0) {
            self.wasted_t
        } else {
            0
        };
        let by_kind = match (clear.lines, clear.spin) {
            (0, _) => return wasted,
            (_, Spin::Mini) => self.mini_spin,
            (1, Spin::Full) => self.spin_single,
            (2, Spin::Full) => self.spin_double,
            (_, Spin::Full) => self.spin_triple,
            (1, Spin::None) => self.single,
            (2, Spin::None) => self.double,
            (3, Spin::None) => self.triple,
            (_, Spin::None) => self.quad,
        };
        let perfect = if clear.perfect { self.perfect_clear } else { 0 };
        wasted
            + by_kind
            + perfect
            + self.line * clear.lines as i32
            + self.attack * clear.attack() as i32
    }
}
