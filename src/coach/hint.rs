//! Hints: where the engine would put the active piece.

use crate::cancel::CancelToken;
use crate::engine::{Budget, Placement, Position, Route, Solver, Weights, search};
use crate::game::{GameState, Hazard};

/// The positions that the search may look at for one hint.
const SEARCH_BUDGET: u64 = 200_000;
/// Enough boards to decide nearly every perfect clear of seven pieces in a tenth of a second.
const SOLVER_LIMIT: u64 = 150_000;

/// A placement to suggest to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub placement: Placement,
    /// The pieces to a perfect clear, this one included, if the placement leads to one.
    pub perfect_clear_in: Option<usize>,
}

impl Hint {
    /// The start of a perfect clear if the visible pieces allow one, or else the best move.
    ///
    /// `None` if there is no move, or it is cancelled.
    pub fn of(state: &GameState, cancel: &CancelToken) -> Option<Self> {
        let position = Position::of(state);
        let hint = Self::towards_perfect_clear(&position, state, cancel)
            .or_else(|| Self::best_move(&position, state, cancel));
        if cancel.is_cancelled() { None } else { hint }
    }

    fn best_move(position: &Position, state: &GameState, cancel: &CancelToken) -> Option<Self> {
        let weights = Weights::suited_to(state.rules());
        let result = search(
            position,
            &weights,
            Budget::positions(SEARCH_BUDGET).unless(cancel),
        );
        Some(Self {
            placement: *result.moves.first()?,
            perfect_clear_in: None,
        })
    }

    fn towards_perfect_clear(
        position: &Position,
        state: &GameState,
        cancel: &CancelToken,
    ) -> Option<Self> {
        if state.rules().hazard != Hazard::None || position.waiting_garbage > 0 {
            return None;
        }
        let visible_pieces = position.queue.len() + usize::from(position.spare.is_some());
        let mut solver = Solver::new(SOLVER_LIMIT);
        for lines in Solver::heights(&position.field, visible_pieces) {
            // The first moves come from the real rules, so they allow for a hold that was already
            // used and for a piece that has fallen.
            for &first in &position.first_moves {
                if cancel.is_cancelled() {
                    return None;
                }
                if let Some(pieces) = pieces_to_clear(&mut solver, position, first, lines)
                    && Route::to(first, state).is_some()
                {
                    return Some(Self {
                        placement: first,
                        perfect_clear_in: Some(pieces),
                    });
                }
            }
        }
        None
    }
}

/// The pieces in a perfect clear of `lines` lines that starts with `first`, if one is found.
fn pieces_to_clear(
    solver: &mut Solver,
    position: &Position,
    first: Placement,
    lines: u32,
) -> Option<usize> {
    let cells = first.piece.cells();
    if cells.iter().any(|cell| cell.y >= lines as i32) {
        return None;
    }
    let (field, cleared) = position.field.after(first.piece);
    let (&next, queue) = position.queue.split_first()?;
    let spare = if first.piece.kind == next {
        position.spare
    } else {
        Some(next)
    };
    match solver.solve_within_limit(field, spare, queue, lines - cleared) {
        Ok(Some(rest)) => Some(1 + rest.len()),
        Ok(None) | Err(_) => None,
    }
}
