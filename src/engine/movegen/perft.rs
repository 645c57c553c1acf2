//! Perft: counting placements to a fixed depth, which checks and times move generation.

use super::MoveSet;
use crate::engine::Field;
use crate::game::{HEIGHT, Movement, Orientation, Piece, Spawn, Tetromino};

/// The number of ways to place the pieces in order, each set of resting cells counted once.
pub fn perft(field: &Field, pieces: &[Tetromino]) -> u64 {
    match pieces {
        [] => 1,
        [first, ..] if is_blocked_out(*first, field) => 0,
        [last] => MoveSet::ignoring_spins(*last, field, &Movement::WITHOUT_FLIPS)
            .count()
            .into(),
        [first, rest @ ..] => {
            let mut ways = 0;
            MoveSet::ignoring_spins(*first, field, &Movement::WITHOUT_FLIPS).for_each(
                |placement| {
                    let (next, _) = field.after(placement.piece);
                    ways += perft(&next, rest);
                },
            );
            ways
        }
    }
}

/// Published counts spawn a piece in the well's top row, so one that cannot step down has no moves.
fn is_blocked_out(kind: Tetromino, field: &Field) -> bool {
    field.height() >= HEIGHT
        && Piece::spawned(kind, Orientation::North, Spawn::AboveWell, field)
            .is_none_or(|piece| piece.lowest_row() >= HEIGHT)
}
