//! Other programs place a piece by the cell that it turns about, not by its box.

use crate::game::{Cell, Orientation, Piece, Tetromino};

fn centre_in_box(kind: Tetromino, orientation: Orientation) -> (i32, i32) {
    let by_facing = match kind {
        Tetromino::I => [(1, 2), (2, 2), (2, 1), (1, 1)],
        Tetromino::O => [(0, 0), (0, 1), (1, 1), (1, 0)],
        _ => [(1, 1); 4],
    };
    by_facing[orientation as usize]
}

pub fn centre_of(piece: Piece) -> Cell {
    let (dx, dy) = centre_in_box(piece.kind, piece.orientation);
    piece.offset(dx, dy).at
}

pub fn centred_at(at: Cell, kind: Tetromino, orientation: Orientation) -> Piece {
    let (dx, dy) = centre_in_box(kind, orientation);
    Piece {
        kind,
        orientation,
        at,
    }
    .offset(-dx, -dy)
}
