//! Hints: where the engine would put the active piece.

use crate::cancel::CancelToken;
use crate::engine::{Budget, Placement, Position, Route, Solver, Weights, search};
use crate::game::{Event, GameState, Gravity, Hazard};

/// The positions that the search may look at for one hint.
const SEARCH_BUDGET: u64 = 200_000;
/// Enough boards to decide nearly every perfect clear of seven pieces in a tenth of a second.
const SOLVER_LIMIT: u64 = 150_000;
/// Under gravity, a plain drop is suggested unless a move with a soft drop is better by more than
/// this, where 100 is about one row of attack. A wider margin mostly just costs attack.
const PLAIN_DROP_MARGIN: i32 = 130;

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
        let mut position = Position::of(state);
        if has_gravity(state) {
            // The first perfect clear that is found is taken, so plain drops are tried first.
            position
                .first_moves
                .sort_by_cached_key(|&first| needs_soft_drop(first, state));
        }
        let hint = Self::towards_perfect_clear(&position, state, cancel)
            .or_else(|| Self::best_move(&position, state, PLAIN_DROP_MARGIN, cancel));
        if cancel.is_cancelled() { None } else { hint }
    }

    fn best_move(
        position: &Position,
        state: &GameState,
        margin: i32,
        cancel: &CancelToken,
    ) -> Option<Self> {
        let weights = Weights::suited_to(state.rules());
        let budget = Budget::positions(SEARCH_BUDGET).unless(cancel);
        let mut result = search(position, &weights, budget);
        if has_gravity(state) && needs_soft_drop(*result.moves.first()?, state) {
            let mut plain_drops = position.clone();
            plain_drops
                .first_moves
                .retain(|&first| !needs_soft_drop(first, state));
            let plain = search(&plain_drops, &weights, budget);
            if plain.depth > 0 && result.evaluation - plain.evaluation <= margin {
                result = plain;
            }
        }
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

/// Whether the piece falls while the player reads the hint.
fn has_gravity(state: &GameState) -> bool {
    state.rules().gravity != Gravity::None
}

/// Whether the piece must be let down and then moved or turned, as for a tuck or a spin.
fn needs_soft_drop(placement: Placement, state: &GameState) -> bool {
    Route::to(placement, state)
        .is_none_or(|route| route.presses().any(|press| press.event() == Event::Down))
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

/// Follows the hints through a marathon, but for those towards perfect clears, to show what a
/// margin for plain drops does. Returns how many needed a soft drop, and the game at the end.
#[cfg(any(test, feature = "workshop"))]
pub fn follow_hints(seed: u64, pieces: u32, margin: i32) -> (u32, GameState) {
    use crate::game::{Mode, Setup};

    let mut state = GameState::new(&Setup::new(Mode::Marathon, seed));
    let mut soft_drops = 0;
    while state.pieces() < pieces
        && let Some(hint) =
            Hint::best_move(&Position::of(&state), &state, margin, &CancelToken::new())
        && let Some(after) = hint.placement.played(&state)
    {
        soft_drops += u32::from(needs_soft_drop(hint.placement, &state));
        state = after;
    }
    (soft_drops, state)
}

#[cfg(test)]
mod tests {
    //! The margin for plain drops.

    use super::follow_hints;

    #[test]
    fn a_plain_drop_within_the_margin_is_hinted_in_place_of_a_tuck() {
        let soft_drops = |margin| follow_hints(1, 25, margin).0;
        assert!(soft_drops(i32::MIN) > 0);
        assert_eq!(soft_drops(i32::MAX), 0);
    }
}
