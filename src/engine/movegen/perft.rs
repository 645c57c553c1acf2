//! Perft: counting placements to a fixed depth, which checks and times move generation.

use multiversion::multiversion;

use super::MoveSet;
use crate::engine::Field;
use crate::game::{HEIGHT, Movement, Orientation, Piece, Rules, Spawn, SpinRules, Tetromino};

/// The number of ways to place the pieces in order, each set of resting cells counted once.
pub fn perft(field: &Field, pieces: &[Tetromino], rules: &Rules) -> u64 {
    let movement = Movement {
        spins: SpinRules::NONE,
        ..rules.as_published().movement
    };
    ways(field, pieces, &movement, false)
}

/// Counting the last piece's placements is nearly all of the work, so it is inlined into the loop.
#[inline(always)]
fn ways(field: &Field, pieces: &[Tetromino], movement: &Movement, follows_clear: bool) -> u64 {
    let [first, rest @ ..] = pieces else {
        return 1;
    };
    if field.height() >= HEIGHT && is_blocked_out(*first, field, movement, follows_clear) {
        return 0;
    }
    let moves = MoveSet::new(*first, field, movement);
    if rest.is_empty() {
        return moves.count().into();
    }
    ways_after(&moves, field, rest, movement)
}

/// The ways to place `pieces` after each of the `moves`, added up.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn ways_after(moves: &MoveSet, field: &Field, pieces: &[Tetromino], movement: &Movement) -> u64 {
    let mut total = 0;
    moves.for_each(
        #[inline(always)]
        |placement| {
            let (next, lines) = field.after(placement.piece);
            total += ways(&next, pieces, movement, lines > 0);
        },
    );
    total
}

#[cold]
fn is_blocked_out(
    kind: Tetromino,
    field: &Field,
    movement: &Movement,
    follows_clear: bool,
) -> bool {
    // Published counts spawn a piece in the well's top row, so it must be able to step down.
    let cannot_step_down =
        |piece: Piece| movement.spawn == Spawn::AboveWell && piece.lowest_row() >= HEIGHT;
    Piece::spawned(kind, Orientation::North, movement, follows_clear, field)
        .is_none_or(cannot_step_down)
}
