//! Perft: counting placements to a fixed depth, which checks and times move generation.

use multiversion::multiversion;

use super::MoveSet;
use crate::engine::Field;
use crate::game::{HEIGHT, Movement, Orientation, Piece, Spawn, Tetromino};

/// The number of ways to place the pieces in order, each set of resting cells counted once.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn perft(field: &Field, pieces: &[Tetromino]) -> u64 {
    let [first, rest @ ..] = pieces else {
        return 1;
    };
    if is_blocked_out(*first, field) {
        return 0;
    }
    let moves = MoveSet::ignoring_spins(*first, field, &Movement::WITHOUT_FLIPS);
    if rest.is_empty() {
        return moves.count().into();
    }
    let mut ways = 0;
    moves.for_each(|placement| {
        let (next, _) = field.after(placement.piece);
        ways += perft(&next, rest);
    });
    ways
}

/// Published counts spawn a piece in the well's top row, so one that cannot step down has no moves.
#[inline]
fn is_blocked_out(kind: Tetromino, field: &Field) -> bool {
    field.height() >= HEIGHT
        && Piece::spawned(kind, Orientation::North, Spawn::AboveWell, field)
            .is_none_or(|piece| piece.lowest_row() >= HEIGHT)
}
