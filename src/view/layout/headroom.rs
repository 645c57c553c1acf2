//! Keeps the piece in view under rules that spawn it higher than most windows have rows for.

use crate::game::{GameState, HEIGHT, Piece, Spawn};
use crate::view::well::Well;

/// The upper row of a new piece.
const TOP_SPAWN_ROW: i32 = HEIGHT + 2;

/// The well, scrolled up if the stack has reached its top. Every row up there then matters.
pub(super) fn following_stack(well: Well, state: &GameState) -> Well {
    let Some(piece) = high_piece(state) else {
        return well;
    };
    if state.board().height() < HEIGHT {
        return well;
    }
    let landing_row = piece.dropped(state.board()).lowest_row();
    well.scrolled_to(TOP_SPAWN_ROW.max(landing_row + 1))
}

/// Where to draw the active piece. One that is above the window waits at its top edge, over the
/// same columns, but is never drawn lower than it could fall.
pub fn piece_in_view(state: &GameState, well: Well) -> Option<Piece> {
    let Some(mut piece) = high_piece(state) else {
        return state.active_piece();
    };
    while piece.cells().iter().any(|cell| cell.y > well.highest_row())
        && let Some(lower) = piece.shifted(0, -1, state.board())
    {
        piece = lower;
    }
    Some(piece)
}

fn high_piece(state: &GameState) -> Option<Piece> {
    let spawns_high = state.rules().movement.spawn == Spawn::HighAboveWell;
    state.active_piece().filter(|_| spawns_high)
}
