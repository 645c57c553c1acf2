//! The measures of a board that matter to a player, which the bot weighs and the coach explains.

use super::COLUMNS;
use super::Field;
use super::bitboard::{Bitboard, LARGE};
use super::field::height_of;

/// A step between columns counts as no higher than this when it is squared.
const MAX_SQUARED_STEP: i32 = 5;
/// A gap one column wide and at least this deep can be filled only by an I.
const PIT_DEPTH: i32 = 3;
/// A height for the walls that is well above any column.
const WALL_HEIGHT: i32 = 99;

/// Counts that describe the shape of a stack.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    /// The height of the highest column.
    pub height: i32,
    /// The height of the columns where pieces spawn.
    pub spawn_height: i32,
    /// Empty cells with a block somewhere above them.
    pub holes: i32,
    /// Holes that are open from the side.
    pub overhangs: i32,
    pub rows_with_holes: i32,
    /// Blocks that lie up to six rows over a hole.
    pub cover: i32,
    /// The part of `cover` over the highest row with a hole, which is the next to dig out.
    pub lid: i32,
    /// Changes between block and gap along the rows, beyond the two that an empty row has.
    pub row_transitions: i32,
    /// The sum of the steps in height between neighbouring columns, leaving out the well.
    pub bumps: i32,
    /// The sum of the squares of those steps.
    pub bumps_squared: i32,
    /// The lowest column, or the leftmost of several. Here that is called the well.
    pub well_column: usize,
    /// The rows from the bottom of the well up that are full but for the well.
    pub well_depth: i32,
    /// Columns other than the well that only an I can fill.
    pub pits: i32,
}

impl Features {
    pub fn from_field(field: Field) -> Self {
        Scan::<LARGE>::new(field).features()
    }

    /// Fills in the bumps and pits, given the well.
    #[inline(always)]
    fn measure_surface(&mut self, heights: &[i32; COLUMNS]) {
        // The heights with the well taken out, between the two walls.
        let mut surface = [WALL_HEIGHT; COLUMNS + 1];
        for x in 1..COLUMNS {
            surface[x] = if x <= self.well_column {
                heights[x - 1]
            } else {
                heights[x]
            };
        }
        for x in 1..COLUMNS - 1 {
            let step = (surface[x] - surface[x + 1]).abs();
            let capped = step.min(MAX_SQUARED_STEP);
            self.bumps += step;
            self.bumps_squared += capped * capped;
        }
        for x in 1..COLUMNS {
            let depth = surface[x - 1].min(surface[x + 1]) - surface[x];
            self.pits += i32::from(depth >= PIT_DEPTH);
        }
    }
}

/// A field with the bitboards from which its features are counted. Bitboards handle all columns at
/// once, which avoids branches that the processor cannot predict.
#[derive(Clone, Copy)]
pub struct Scan<const WORDS: usize> {
    pub field: Field,
    pub blocks: Bitboard<WORDS>,
    /// The empty cells with no block above them.
    pub sky: Bitboard<WORDS>,
}

/// Evaluates an expression with a [`Scan`] of the smallest size that holds the field. It is a macro
/// because a closure cannot be generic over that size.
macro_rules! with_scan {
    ($field:expr, |$scan:ident| $body:expr) => {{
        use $crate::engine::bitboard::{Bitboard, LARGE, MEDIUM, SMALL};
        use $crate::engine::features::Scan;
        let height = $field.height();
        if height < Bitboard::<SMALL>::ROWS {
            let $scan = Scan::<SMALL>::new($field);
            $body
        } else if height < Bitboard::<MEDIUM>::ROWS {
            let $scan = Scan::<MEDIUM>::new($field);
            $body
        } else {
            let $scan = Scan::<LARGE>::new($field);
            $body
        }
    }};
}
pub(super) use with_scan;

impl<const WORDS: usize> Scan<WORDS> {
    /// The stack must be lower than the bitboard, except that the largest size takes any stack.
    #[inline(always)]
    pub fn new(field: Field) -> Self {
        let blocks = Bitboard::blocks(&field);
        Self {
            field,
            blocks,
            sky: !blocks.filled_down(),
        }
    }

    #[inline(always)]
    pub fn features(&self) -> Features {
        let Self { field, blocks, sky } = *self;
        let mut heights = [0; COLUMNS];
        let mut well_column = 0;
        let mut well_floor = i32::MAX;
        for (x, &column) in field.0.iter().enumerate() {
            heights[x] = height_of(column);
            if heights[x] < well_floor {
                well_column = x;
                well_floor = heights[x];
            }
        }

        let holes = !(blocks | sky);
        let hole_rows = holes.occupied_rows();
        let highest_hole_row = height_of(hole_rows >> 1);
        let highest_holes = holes & Bitboard::row(highest_hole_row);
        let beside_sky = sky.shifted(1, 0) | sky.shifted(-1, 0);

        let mut features = Features {
            height: field.height(),
            spawn_height: field.spawn_height(),
            holes: holes.count() as i32,
            overhangs: (holes & beside_sky).count() as i32,
            rows_with_holes: hole_rows.count_ones() as i32,
            cover: (blocks & six_above(holes)).count() as i32,
            lid: (blocks & six_above(highest_holes)).count() as i32,
            row_transitions: self.row_transitions(),
            well_column,
            well_depth: self.well_depth(well_floor),
            ..Features::default()
        };
        features.measure_surface(&heights);
        features
    }

    /// Each block adds two transitions, and each contact with a block or a wall takes two away.
    #[inline(always)]
    fn row_transitions(&self) -> i32 {
        let Self { field, blocks, .. } = self;
        let between_blocks = (*blocks & blocks.shifted(1, 0)).count();
        let edge_columns = u64::from(field.0[0]) << 32 | u64::from(field.0[COLUMNS - 1]);
        let contacts = between_blocks + edge_columns.count_ones();
        2 * (blocks.count() as i32 - contacts as i32)
    }

    /// The number of consecutive rows, from `floor` up, that have at most one empty cell.
    #[inline(always)]
    fn well_depth(&self, floor: i32) -> i32 {
        // A bit for each row with at least one gap in the columns so far, and with at least two.
        let mut one_gap = 0;
        let mut two_gaps = 0;
        for column in &self.field.0 {
            two_gaps |= one_gap & !column;
            one_gap |= !column;
        }
        (u64::from(!two_gaps) >> floor).trailing_ones() as i32
    }
}

/// The cells from one to six rows above these.
#[inline]
fn six_above<const WORDS: usize>(cells: Bitboard<WORDS>) -> Bitboard<WORDS> {
    let two_above = cells.shifted(0, 1) | cells.shifted(0, 2);
    two_above | two_above.shifted(0, 2) | two_above.shifted(0, 4)
}
