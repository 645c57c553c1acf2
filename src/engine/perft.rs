//! Counts placements, which checks and times the generator.

use super::{Field, MoveSet};
use crate::game::{HEIGHT, Orientation, Piece, Spawn, Tetromino};

/// The number of ways to place the pieces in order, each set of resting cells counted once.
pub fn perft(field: &Field, pieces: &[Tetromino]) -> u64 {
    match pieces {
        [] => 1,
        [first, ..] if is_shut_out(*first, field) => 0,
        [last] => MoveSet::ignoring_spins(*last, field).count().into(),
        [first, rest @ ..] => {
            let mut ways = 0;
            MoveSet::ignoring_spins(*first, field)
                .for_each(|place| ways += perft(&field.after(place.piece).0, rest));
            ways
        }
    }
}

/// Published counts spawn a piece in the well's top row, so one that cannot step down has no moves.
fn is_shut_out(kind: Tetromino, field: &Field) -> bool {
    let spawned = || Piece::spawned(kind, Orientation::North, Spawn::AboveWell, field);
    field.height() >= HEIGHT && spawned().is_none_or(|piece| piece.lowest_row() >= HEIGHT)
}
