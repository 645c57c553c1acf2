//! Converts between two ways to give a piece's position. Fumen and the Tetris Bot Protocol use the
//! cell that it rotates about, and [`Piece`] uses the corner of its bounding box.

use crate::game::{Cell, Orientation, Piece, Tetromino};

/// The offset from the bottom left of the bounding box to the centre of rotation.
fn centre_in_box(kind: Tetromino, orientation: Orientation) -> (i32, i32) {
    let by_orientation = match kind {
        Tetromino::I => [(1, 2), (2, 2), (2, 1), (1, 1)],
        Tetromino::O => [(0, 0), (0, 1), (1, 1), (1, 0)],
        _ => [(1, 1); 4],
    };
    by_orientation[orientation as usize]
}

/// The cell that the piece rotates about.
pub fn centre_of(piece: Piece) -> Cell {
    let (dx, dy) = centre_in_box(piece.kind, piece.orientation);
    piece.offset(dx, dy).at
}

/// The piece that rotates about the cell `centre`.
pub fn centred_at(centre: Cell, kind: Tetromino, orientation: Orientation) -> Piece {
    let (dx, dy) = centre_in_box(kind, orientation);
    let at = Cell {
        x: centre.x - dx,
        y: centre.y - dy,
    };
    Piece {
        kind,
        orientation,
        at,
    }
}
