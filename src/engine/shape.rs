//! The measures of a board that matter to a player.

use super::Field;
use super::field::{COLUMNS, height_of};
use super::grid::Grid;
use crate::game::{Cell, Orientation, Piece, Tetromino};

#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    pub height: i32,
    pub spawn_height: i32,
    pub holes: i32,
    pub overhangs: i32,
    pub rows_with_holes: i32,
    pub cover: i32,
    pub lid: i32,
    pub row_changes: i32,
    pub bumps: i32,
    pub bumps_squared: i32,
    pub well_column: usize,
    /// The rows that are full but for the well.
    pub well_depth: i32,
    pub pits: i32,
}

/// A field in the forms that its measures share. Nothing here branches on a column.
#[derive(Clone, Copy)]
pub struct Survey<const WORDS: usize> {
    pub field: Field,
    blocks: Grid<WORDS>,
    shadow: Grid<WORDS>,
}

/// The most rows that a T-spin would clear, if the field is shaped for one.
pub fn best_slot(field: Field) -> Option<u32> {
    Survey::<5>::of(field).slot().map(|(_, lines)| lines)
}

impl<const WORDS: usize> Survey<WORDS> {
    #[inline(always)]
    pub fn of(field: Field) -> Self {
        let blocks = Grid::blocks(&field);
        Self { field, blocks, shadow: blocks.shadow() }
    }

    #[inline(always)]
    pub fn shape(&self) -> Shape {
        let Self { field, blocks, shadow } = *self;
        let mut heights = [0; COLUMNS];
        for (height, column) in heights.iter_mut().zip(field.0) {
            *height = height_of(column);
        }
        let lowest = (0..COLUMNS).fold(i32::MAX, |lowest, x| lowest.min(heights[x] * 16 + x as i32));
        let (well_column, well_floor) = ((lowest % 16) as usize, lowest / 16);
        let (mut one_gap, mut two_gaps) = (0, 0);
        for column in field.0 {
            two_gaps |= one_gap & !column;
            one_gap |= !column;
        }

        // An empty row changes at both walls, and a block against a wall takes that change away.
        let neighbours = (blocks & blocks.moved(1, 0)).count();
        let against_walls = (u64::from(field.0[0]) << 32 | u64::from(field.0[COLUMNS - 1])).count_ones();
        let row_changes = 2 * (blocks.count() as i32 - (neighbours + against_walls) as i32);

        let holes = shadow & !blocks;
        let hole_rows = holes.rows();
        let open_sky = !shadow;
        let highest_holes = holes & Grid::row(height_of(hole_rows >> 1));

        let mut shape = Shape {
            height: field.height(),
            spawn_height: field.spawn_height(),
            holes: holes.count() as i32,
            overhangs: (holes & (open_sky.moved(1, 0) | open_sky.moved(-1, 0))).count() as i32,
            rows_with_holes: hole_rows.count_ones() as i32,
            cover: (blocks & six_above(holes)).count() as i32,
            lid: (blocks & six_above(highest_holes)).count() as i32,
            row_changes,
            well_column,
            well_depth: (u64::from(!two_gaps) >> well_floor).trailing_ones() as i32,
            ..Shape::default()
        };
        shape.measure_surface(&heights);
        shape
    }

    /// The T-spin that the field is shaped for and that clears most, with the rows that it clears.
    #[inline(always)]
    pub fn slot(&self) -> Option<(Piece, u32)> {
        let Self { field, blocks, shadow } = *self;
        let (vacant, sky) = (!blocks, !shadow);
        let ground = sky & !sky.moved(0, 1);
        // Each grid holds the places of the T's centre. A notch is a gap between two blocks.
        let notch = blocks.moved(0, 1) & vacant & blocks.moved(0, -1);
        let beside = |left: Grid<WORDS>, right: Grid<WORDS>| left.moved(1, 0) & right.moved(-1, 0);
        let pointing_down = sky.moved(0, 1) & (beside(ground, notch) | beside(notch, ground));
        // An upright T enters by the fifth kick, from under a roof three rows up.
        let shaft =
            vacant.moved(0, 1) & vacant & vacant.moved(0, -1) & vacant.moved(0, -2) & blocks.moved(0, -3);
        let (step, approach) = (notch & ground.moved(0, -2), sky.moved(0, -2));
        let pointing_right = shaft & step.moved(-1, 0) & approach.moved(-2, 0);
        let pointing_left = shaft & step.moved(1, 0) & approach.moved(2, 0);

        let mut best = None;
        let slots = [
            (pointing_down, Orientation::South),
            (pointing_right, Orientation::East),
            (pointing_left, Orientation::West),
        ];
        for (centres, orientation) in slots {
            if centres.is_empty() {
                continue;
            }
            centres.for_each(|x, y| {
                let piece = Piece { kind: Tetromino::T, orientation, at: Cell { x: x - 1, y: y - 1 } };
                let lines = field.with_piece(piece).full_rows().count_ones();
                if best.is_none_or(|(_, most)| lines > most) {
                    best = Some((piece, lines));
                }
            });
        }
        best
    }
}

#[inline(always)]
fn six_above<const WORDS: usize>(cells: Grid<WORDS>) -> Grid<WORDS> {
    let two = cells.moved(0, 1) | cells.moved(0, 2);
    two | two.moved(0, 2) | two.moved(0, 4)
}

impl Shape {
    pub fn of(field: Field) -> Self {
        Survey::<5>::of(field).shape()
    }

    #[inline(always)]
    fn measure_surface(&mut self, heights: &[i32]) {
        // The surface with the well taken out, between two high walls.
        let mut surface = [99; COLUMNS + 1];
        for x in 1..COLUMNS {
            surface[x] = if x <= self.well_column { heights[x - 1] } else { heights[x] };
        }
        for x in 1..COLUMNS - 1 {
            let step = (surface[x] - surface[x + 1]).abs();
            self.bumps += step;
            self.bumps_squared += step.min(5) * step.min(5);
        }
        for x in 1..COLUMNS {
            self.pits += i32::from(surface[x - 1].min(surface[x + 1]) - surface[x] >= 3);
        }
    }
}
