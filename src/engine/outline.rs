//! The core's shapes and kicks, restated at compile time for positions on a grid.
//!
//! A position is the bottom left of a piece's cells, not of its box. That keeps it on the grid,
//! and gives two facings that cover the same cells the same position.

use crate::game::{Cell, Orientation, Rotation, Tetromino, srs_offsets};

/// The smallest rectangle round a piece's cells, within its box.
#[derive(Clone, Copy)]
pub struct Outline {
    pub low: Cell,
    pub high: Cell,
}

pub const OUTLINES: [[Outline; 4]; 7] = {
    let mut outlines = [[Outline {
        low: Cell { x: 3, y: 3 },
        high: Cell { x: 0, y: 0 },
    }; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 * 4 {
        let (kind, facing) = (index / 16, index / 4 % 4);
        let Cell { x, y } = Tetromino::ALL[kind].shape(Orientation::CLOCKWISE[facing])[index % 4];
        let Outline { low, high } = &mut outlines[kind][facing];
        (low.x, high.x) = (
            if x < low.x { x } else { low.x },
            if x > high.x { x } else { high.x },
        );
        (low.y, high.y) = (
            if y < low.y { y } else { low.y },
            if y > high.y { y } else { high.y },
        );
        index += 1;
    }
    outlines
};

/// The facings of a shape that cover different cells.
pub const fn distinct_facings(kind: Tetromino) -> usize {
    match kind {
        Tetromino::O => 1,
        Tetromino::I | Tetromino::S | Tetromino::Z => 2,
        Tetromino::T | Tetromino::J | Tetromino::L => 4,
    }
}

/// How far one of a piece's cells is from its position.
pub const fn cell_offset(kind: Tetromino, facing: usize, index: usize) -> (i32, i32) {
    let (cell, low) = (
        kind.shape(Orientation::CLOCKWISE[facing])[index],
        OUTLINES[kind as usize][facing].low,
    );
    (cell.x - low.x, cell.y - low.y)
}

/// How far the position moves in a clockwise turn by so many quarters that takes this kick.
pub const fn kick_offset(
    kind: Tetromino,
    from: usize,
    quarters: usize,
    kick: usize,
) -> Option<(i32, i32)> {
    let turn = [Rotation::Clockwise, Rotation::Flip, Rotation::Anticlockwise][quarters - 1];
    let offsets = srs_offsets(kind, Orientation::CLOCKWISE[from], turn);
    if kick >= offsets.len() {
        return None;
    }
    let outlines = OUTLINES[kind as usize];
    let (before, after) = (outlines[from].low, outlines[(from + quarters) % 4].low);
    Some((
        offsets[kick].0 + after.x - before.x,
        offsets[kick].1 + after.y - before.y,
    ))
}
