//! The evaluation for digging: an estimate of the pieces that it will take to reach each hole.
//!
//! A piece fills at most one hole of messy garbage, and the rest of it lies on top. So the cost of
//! a board is in the rows that must be cleared before each hole is open again.

use multiversion::multiversion;

use super::evaluate::{BoardContext, evaluate_board};
use super::{Field, Weights};
use crate::game::{Movement, Tetromino};

/// How many rows of garbage, from the top, have weights of their own.
const WEIGHED_HOLES: usize = 5;
/// With fewer rows than this left to dig, the shape of the stack matters less and less.
const END_GAME_ROWS: u32 = 4;
/// Once the goal is reached the shape only breaks ties, so its value is divided by this.
const TIE_BREAK_PARTS: i32 = 64;

/// What digging values, on top of the shape of the stack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DigWeights {
    /// Each row of garbage that is cleared.
    pub row: i32,
    /// Each block above the garbage.
    pub block: i32,
    /// A piece in hold that seldom fits a hole.
    pub held_o: i32,
    pub held_s_or_z: i32,
    /// The weights of each hole's obstruction, from the top hole down.
    pub obstructions: [Obstruction; WEIGHED_HOLES],
}

/// The rows of the stack that must be cleared to open a hole and all those above it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Obstruction {
    pub rows: i32,
    /// The empty cells in those rows.
    pub gaps: i32,
    /// The runs that those cells form along the rows. Many short runs take more pieces.
    pub runs: i32,
}

/// How much garbage there is.
#[derive(Clone, Copy)]
pub struct GarbageDepths {
    /// The rows at the bottom of the field.
    pub in_field: u32,
    /// The rows that have risen or will, and so are not in the field.
    pub under_field: u32,
    /// The rows still to dig, if that is the goal.
    pub to_goal: Option<u32>,
}

impl DigWeights {
    /// What it is worth to need one piece fewer. A row takes about two.
    pub fn piece(&self) -> i32 {
        self.row / 2
    }

    /// The value of a board with garbage under it, and of the piece in hold.
    #[inline]
    pub(super) fn evaluate(
        &self,
        weights: &Weights,
        field: Field,
        held: Option<Tetromino>,
        depths: GarbageDepths,
        movement: &Movement,
    ) -> i32 {
        // Only the top row of garbage is part of the shape. Clears do not change what lies deeper.
        let deeper = depths.in_field.saturating_sub(1);
        let context = BoardContext {
            garbage: (deeper + depths.under_field) as i32,
            wait_for_t: 0,
        };
        let shape = evaluate_board(
            weights,
            field.without_bottom_rows(deeper),
            context,
            movement,
        );
        let stack = field.without_bottom_rows(depths.in_field);
        let shape = shape + self.block * stack.blocks() as i32;

        let rows_that_matter = depths.to_goal.unwrap_or(u32::MAX).min(END_GAME_ROWS);
        if rows_that_matter == 0 {
            return shape / TIE_BREAK_PARTS;
        }
        let held = match held {
            Some(Tetromino::O) => self.held_o,
            Some(Tetromino::S | Tetromino::Z) => self.held_s_or_z,
            _ => 0,
        };
        shape * rows_that_matter as i32 / END_GAME_ROWS as i32
            + evaluate_holes(self, &field, depths.in_field)
            + held
    }
}

/// The value of the obstructions over the top holes.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn evaluate_holes(weights: &DigWeights, field: &Field, garbage_rows: u32) -> i32 {
    let stack = field.without_bottom_rows(garbage_rows);
    let mut evaluation = 0;
    // A bit for each row of the stack that is in the way.
    let mut rows = 0;
    let mut found = Obstruction::default();
    for (y, weights) in (0..garbage_rows).rev().zip(&weights.obstructions) {
        let mut over_hole = 0;
        for (column, above) in field.0.iter().zip(&stack.0) {
            if column.unbounded_shr(y) & 1 == 0 {
                over_hole |= above;
            }
        }
        if over_hole & !rows != 0 {
            rows = with_rows_over_gaps(&stack, rows | over_hole);
            found = Obstruction::new(&stack, rows);
        }
        evaluation +=
            weights.rows * found.rows + weights.gaps * found.gaps + weights.runs * found.runs;
    }
    evaluation
}

/// These rows, and all that must go first because they have a block over a gap in one of them.
#[inline(always)]
fn with_rows_over_gaps(stack: &Field, mut rows: u32) -> u32 {
    loop {
        let before = rows;
        for column in &stack.0 {
            let gaps = before & !column;
            let from_lowest_gap = gaps | gaps.wrapping_neg();
            rows |= column & from_lowest_gap;
        }
        if rows == before {
            return rows;
        }
    }
}

impl Obstruction {
    /// Measures the rows of the stack that are given as bits.
    #[inline(always)]
    fn new(stack: &Field, rows: u32) -> Self {
        let mut found = Self {
            rows: rows.count_ones() as i32,
            ..Self::default()
        };
        let mut on_left = u32::MAX;
        for &column in &stack.0 {
            let gaps = rows & !column;
            found.gaps += gaps.count_ones() as i32;
            found.runs += (gaps & on_left).count_ones() as i32;
            on_left = column;
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::best_placement;
    use crate::game::{GameState, Setup};

    #[test]
    fn a_row_that_covers_a_gap_in_a_needed_row_is_in_the_way_too() {
        // Row 2  ___X______
        // Row 1  X_XX______
        // Row 0  XX_XXXXXXX
        let stack = Field([0b011, 0b001, 0b010, 0b111, 1, 1, 1, 1, 1, 1]);
        let rows = with_rows_over_gaps(&stack, 0b001);
        assert_eq!(rows, 0b011);
        let expected = Obstruction {
            rows: 2,
            gaps: 8,
            runs: 3,
        };
        assert_eq!(Obstruction::new(&stack, rows), expected);
    }

    #[test]
    fn the_bot_digs_a_row_with_about_two_pieces() {
        let mut pieces = 0;
        for seed in 1..=5 {
            let mut state = GameState::new(&Setup::dig(100, seed));
            while state.pieces() < 400
                && let Some(placement) = best_placement(&state, 3_000)
            {
                state = placement.played(&state).unwrap();
            }
            assert_eq!(state.lines_left(), Some(0));
            pieces += state.pieces();
        }
        assert!(pieces <= 5 * 212, "{pieces}");
    }
}
