//! The core's shapes and kicks, restated at compile time in the form that bitboards need.

use super::COLUMNS;
use crate::game::{Cell, Kicks, Orientation, Rotation, Tetromino};

/// A tetromino in one orientation, measured within the smallest rectangle round its cells.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The position of a piece whose box is at (0, 0). Add it to `Piece::at` to get a position.
    pub offset: Cell,
    pub width: i32,
    pub height: i32,
    /// The cells of a piece whose position is (0, 0).
    pub cells: [Cell; 4],
    /// The same cells as columns of bits, with as many empty columns before them as the well has.
    padded_columns: [u32; 2 * COLUMNS],
}

/// Every shape, indexed by tetromino and then by orientation.
pub const SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [Shape::all_orientations(Tetromino::I); 7];
    let mut kind = 0;
    while kind < shapes.len() {
        shapes[kind] = Shape::all_orientations(Tetromino::ALL[kind]);
        kind += 1;
    }
    shapes
};

impl Shape {
    const fn all_orientations(kind: Tetromino) -> [Self; 4] {
        [
            Self::new(kind.shape(Orientation::North)),
            Self::new(kind.shape(Orientation::East)),
            Self::new(kind.shape(Orientation::South)),
            Self::new(kind.shape(Orientation::West)),
        ]
    }

    /// Makes a shape from cells that are counted from the corner of the piece's box.
    const fn new(mut cells: [Cell; 4]) -> Self {
        let [a, b, c, d] = cells;
        let columns = Span::new([a.x, b.x, c.x, d.x]);
        let rows = Span::new([a.y, b.y, c.y, d.y]);
        let mut padded_columns = [0; 2 * COLUMNS];
        let mut index = 0;
        while index < cells.len() {
            cells[index].x -= columns.min;
            cells[index].y -= rows.min;
            padded_columns[COLUMNS + cells[index].x as usize] |= 1 << cells[index].y;
            index += 1;
        }
        Self {
            offset: Cell {
                x: columns.min,
                y: rows.min,
            },
            width: columns.max - columns.min + 1,
            height: rows.max - rows.min + 1,
            cells,
            padded_columns,
        }
    }

    /// The columns of a field that holds only this shape, at the position (`x`, 0).
    #[inline]
    pub fn columns_at(&self, x: i32) -> &[u32] {
        &self.padded_columns[COLUMNS - x as usize..][..COLUMNS]
    }
}

/// The least and greatest of some coordinates. `Iterator::min` cannot run at compile time.
struct Span {
    min: i32,
    max: i32,
}

impl Span {
    const fn new(values: [i32; 4]) -> Self {
        let mut min = i32::MAX;
        let mut max = i32::MIN;
        let mut index = 0;
        while index < values.len() {
            if values[index] < min {
                min = values[index];
            }
            if values[index] > max {
                max = values[index];
            }
            index += 1;
        }
        Self { min, max }
    }
}

/// The number of orientations that cover different cells. Later ones repeat the earlier.
#[inline]
pub const fn distinct_orientations(kind: Tetromino) -> usize {
    match kind {
        Tetromino::O => 1,
        Tetromino::I | Tetromino::S | Tetromino::Z => 2,
        Tetromino::T | Tetromino::J | Tetromino::L => 4,
    }
}

/// The kicks between two different orientations, which are given as indices.
pub const fn kicks_between(
    kicks: Kicks,
    kind: Tetromino,
    from: usize,
    to: usize,
) -> &'static [(i32, i32)] {
    let rotation = match (to + 4 - from) % 4 {
        1 => Rotation::Clockwise,
        2 => Rotation::Flip,
        _ => Rotation::Anticlockwise,
    };
    kicks.offsets(kind, Orientation::CLOCKWISE[from], rotation)
}
