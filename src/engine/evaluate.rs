//! The evaluation: how good a board is, and how good a lock was. Higher is better.

use multiversion::multiversion;

use super::COLUMNS;
use super::features::{Scan, with_scan};
use super::{Features, Field, USEFUL_SLOT_LINES, Weights};
use crate::game::{Clear, Movement, QUAD, Spin, Tetromino};

/// The height above which the columns where pieces spawn are penalised.
const SAFE_SPAWN_HEIGHT: i32 = 12;
/// The most rows beyond a quad's that add to a well's value.
const MAX_EXTRA_DEPTH: i32 = 6;

/// What the evaluation of a board depends on besides its blocks.
#[derive(Clone, Copy)]
pub struct BoardContext {
    /// Rows of garbage that have risen or will, and so are not in the field.
    pub garbage: i32,
    /// The pieces to place before a T comes.
    pub wait_for_t: i32,
}

/// A board that is ready for a T-spin is evaluated as it will be afterwards.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
#[inline(never)]
pub fn evaluate_board(
    weights: &Weights,
    field: Field,
    context: BoardContext,
    movement: &Movement,
) -> i32 {
    with_scan!(field, |scan| weights.evaluate_scan(scan, context, movement))
}

impl Weights {
    #[inline(always)]
    fn evaluate_scan<const WORDS: usize>(
        &self,
        mut scan: Scan<WORDS>,
        context: BoardContext,
        movement: &Movement,
    ) -> i32 {
        let mut slots = 0;
        if self.rewards_difficult_clears() {
            slots = self.use_slots(&mut scan, context.wait_for_t, movement);
        }
        slots + self.evaluate_features(&scan.features(), context.garbage)
    }

    /// Plays up to two T-spins that the board is ready for, and returns the value of their slots.
    #[inline(always)]
    fn use_slots<const WORDS: usize>(
        &self,
        scan: &mut Scan<WORDS>,
        wait_for_t: i32,
        movement: &Movement,
    ) -> i32 {
        let mut evaluation = 0;
        for slots_used in 0..2 {
            let Some(slot) = scan.best_t_slot(movement) else {
                break;
            };
            evaluation += if slots_used == 0 {
                self.slot_clearing(slot.lines) + self.slot_wait * wait_for_t
            } else {
                self.second_slot * slot.lines as i32 / 2
            };
            if slot.lines < USEFUL_SLOT_LINES {
                break;
            }
            let (cleared, _) = scan.field.after(slot.piece);
            *scan = Scan::new(cleared);
        }
        evaluation
    }

    fn slot_clearing(&self, lines: u32) -> i32 {
        match lines {
            0 => self.slot_clearing_0,
            1 => self.slot_clearing_1,
            2 => self.slot_clearing_2,
            _ => self.slot_clearing_3,
        }
    }

    #[inline(always)]
    fn evaluate_features(&self, features: &Features, garbage: i32) -> i32 {
        let height = features.height + garbage;
        let spawn_height = features.spawn_height + garbage;
        self.height * height
            + self.height_over_10 * (height - 10).max(0)
            + self.height_over_15 * (height - 15).max(0)
            + self.spawn_height * (spawn_height - SAFE_SPAWN_HEIGHT).max(0)
            + self.hole * features.holes
            + self.overhang * features.overhangs
            + self.row_with_holes * features.rows_with_holes
            + self.cover * features.cover
            + self.lid * features.lid
            + self.row_transitions * features.row_transitions
            + self.bump * features.bumps
            + self.bump_squared * features.bumps_squared
            + self.pit * features.pits
            + self.evaluate_well(features.well_column, features.well_depth)
    }

    #[inline]
    fn evaluate_well(&self, column: usize, depth: i32) -> i32 {
        let by_distance_from_wall = [
            self.well_at_wall,
            self.well_beside_wall,
            self.well_in_third,
            0,
            0,
        ];
        let place = by_distance_from_wall[column.min(COLUMNS - 1 - column)];
        self.well * depth.min(QUAD as i32)
            + self.deep_well * (depth - QUAD as i32).clamp(0, MAX_EXTRA_DEPTH)
            + place * i32::from(depth > 0)
    }

    /// The value of the lock itself, apart from the board that it leaves.
    #[inline]
    pub(super) fn evaluate_lock(&self, kind: Tetromino, clear: Clear, attack: u32) -> i32 {
        let wastes_t = kind == Tetromino::T && (clear.spin != Spin::Full || clear.lines == 0);
        let wasted = if wastes_t { self.wasted_t } else { 0 };
        let by_kind = match (clear.lines, clear.spin) {
            (0, _) => return wasted,
            (_, Spin::Mini) if kind == Tetromino::T => self.mini_spin,
            (_, Spin::Mini) => self.mini_spin + self.other_spin,
            (1, Spin::Full) => self.spin_single,
            (2, Spin::Full) => self.spin_double,
            (_, Spin::Full) => self.spin_triple,
            (1, Spin::None) => self.single,
            (2, Spin::None) => self.double,
            (3, Spin::None) => self.triple,
            (_, Spin::None) => self.quad,
        };
        let perfect = if clear.perfect { self.perfect_clear } else { 0 };
        wasted + by_kind + perfect + self.line * clear.lines as i32 + self.attack * attack as i32
    }
}
