//! The measures of a board that matter to a player.

use super::Field;
use super::field::{COLUMNS, height_of};
use super::grid::Grid;
use super::unrolled::unrolled;
use crate::game::{Cell, Orientation, Piece, Tetromino};

#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    pub height: i32,
    pub spawn_height: i32,
    pub holes: i32,
    pub overhangs: i32,
    pub rows_with_holes: i32,
    pub cover: i32,
    pub lid: i32,
    pub row_transitions: i32,
    pub bumps: i32,
    pub bumps_squared: i32,
    pub well_column: usize,
    /// The rows that are full but for the well.
    pub well_depth: i32,
    pub pits: i32,
}

/// A field in the forms that its measures share. Nothing here branches on a column.
#[derive(Clone, Copy)]
pub struct Scan<const WORDS: usize> {
    pub field: Field,
    blocks: Grid<WORDS>,
    shadow: Grid<WORDS>,
}

/// The most rows that a T-spin would clear, if the field is shaped for one.
pub fn best_slot(field: Field) -> Option<u32> {
    Scan::<5>::of(field).slot().map(|(_, lines)| lines)
}

impl<const WORDS: usize> Scan<WORDS> {
    #[inline(always)]
    pub fn of(field: Field) -> Self {
        let blocks = Grid::blocks(&field);
        Self {
            field,
            blocks,
            shadow: blocks.shadow(),
        }
    }

    #[inline(always)]
    pub fn shape(&self) -> Features {
        let Self {
            field,
            blocks,
            shadow,
        } = *self;
        let (mut heights, mut lowest) = ([0; COLUMNS], i32::MAX);
        let mut gaps = [0; 2];
        unrolled!(X in columns {
            heights[X] = height_of(field.0[X]);
            lowest = lowest.min(heights[X] * 16 + X as i32);
            gaps = [gaps[0] | !field.0[X], gaps[1] | (gaps[0] & !field.0[X])];
        });
        // The rows with at least one gap, and with at least two.
        let [_, two_gaps] = gaps;
        let (well_column, well_floor) = ((lowest % 16) as usize, lowest / 16);

        // An empty row changes at both walls, and a block against a wall takes that change away.
        let neighbours = (blocks & blocks.moved(1, 0)).count();
        let against_walls =
            (u64::from(field.0[0]) << 32 | u64::from(field.0[COLUMNS - 1])).count_ones();
        let row_transitions = 2 * (blocks.count() as i32 - (neighbours + against_walls) as i32);

        let holes = shadow & !blocks;
        let hole_rows = holes.rows();
        let open_sky = !shadow;
        let highest_holes = holes & Grid::row(height_of(hole_rows >> 1));

        let mut shape = Features {
            height: field.height(),
            spawn_height: field.spawn_height(),
            holes: holes.count() as i32,
            overhangs: (holes & (open_sky.moved(1, 0) | open_sky.moved(-1, 0))).count() as i32,
            rows_with_holes: hole_rows.count_ones() as i32,
            cover: (blocks & six_above(holes)).count() as i32,
            lid: (blocks & six_above(highest_holes)).count() as i32,
            row_transitions,
            well_column,
            well_depth: (u64::from(!two_gaps) >> well_floor).trailing_ones() as i32,
            ..Features::default()
        };
        shape.measure_surface(&heights);
        shape
    }

    /// The T-spin that the field is shaped for and that clears most, with the rows that it clears.
    #[inline(always)]
    pub fn slot(&self) -> Option<(Piece, u32)> {
        let Self {
            field,
            blocks,
            shadow,
        } = *self;
        let (vacant, sky) = (!blocks, !shadow);
        let ground = sky & !sky.moved(0, 1);
        // Each grid holds the places of the T's centre. A notch is a gap between two blocks.
        let notch = blocks.moved(0, 1) & vacant & blocks.moved(0, -1);

        let pointing_down = sky.moved(0, 1)
            & ((ground.moved(1, 0) & notch.moved(-1, 0))
                | (notch.moved(1, 0) & ground.moved(-1, 0)));
        // An upright T enters by the fifth kick, from under a roof three rows up.
        let shaft = vacant.moved(0, 1)
            & vacant
            & vacant.moved(0, -1)
            & vacant.moved(0, -2)
            & blocks.moved(0, -3);
        let (step, approach) = (notch & ground.moved(0, -2), sky.moved(0, -2));
        let pointing_right = shaft & step.moved(-1, 0) & approach.moved(-2, 0);
        let pointing_left = shaft & step.moved(1, 0) & approach.moved(2, 0);

        if (pointing_down | pointing_right | pointing_left).is_empty() {
            return None;
        }
        let mut best = None;
        let slots = [
            (pointing_down, Orientation::South),
            (pointing_right, Orientation::East),
            (pointing_left, Orientation::West),
        ];
        for (centres, orientation) in slots {
            centres.for_each(|x, y| {
                let piece = Piece {
                    kind: Tetromino::T,
                    orientation,
                    at: Cell { x: x - 1, y: y - 1 },
                };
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

impl Features {
    pub fn of(field: Field) -> Self {
        Scan::<5>::of(field).shape()
    }

    #[inline(always)]
    fn measure_surface(&mut self, heights: &[i32; COLUMNS]) {
        // The surface with the well taken out, between two high walls.
        let mut surface = [99; COLUMNS + 1];
        unrolled!(X in [1, 2, 3, 4, 5, 6, 7, 8, 9] {
            surface[X] = if X <= self.well_column { heights[X - 1] } else { heights[X] };
        });
        unrolled!(X in [1, 2, 3, 4, 5, 6, 7, 8] {
            let step = (surface[X] - surface[X + 1]).abs();
            self.bumps += step;
            self.bumps_squared += step.min(5) * step.min(5);
        });
        unrolled!(X in [1, 2, 3, 4, 5, 6, 7, 8, 9] {
            self.pits += i32::from(surface[X - 1].min(surface[X + 1]) - surface[X] >= 3);
        });
    }
}
