//! Where the engine would put this piece.

use crate::engine::{Budget, Placement, Position, Route, Solver, Weights, search};
use crate::game::{GameState, Hazard};

const POSITIONS: u64 = 200_000;
/// Enough to settle nearly every perfect clear of seven pieces in a tenth of a second.
const SOLVER_LIMIT: u64 = 150_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub placement: Placement,
    /// The pieces to a perfect clear, if this leads to one.
    pub perfect_clear_in: Option<usize>,
}

impl Hint {
    pub fn of(state: &GameState) -> Option<Self> {
        let position = Position::of(state);
        Self::towards_perfect_clear(&position, state).or_else(|| {
            let verdict = search(
                &position,
                &Weights::suited_to(state.rules()),
                Budget::positions(POSITIONS),
            );
            Some(Self {
                placement: *verdict.moves.first()?,
                perfect_clear_in: None,
            })
        })
    }

    fn towards_perfect_clear(position: &Position, state: &GameState) -> Option<Self> {
        if state.rules().hazard != Hazard::None || position.waiting_garbage > 0 {
            return None;
        }
        let pieces = position.queue.len() + usize::from(position.spare.is_some());
        let mut solver = Solver::new(SOLVER_LIMIT);
        // This turn's moves come from the real rules, so a spent hold or a fallen piece is respected.
        let mut from = |first: Placement, lines: u32| {
            let (field, cleared) = position.field.after(first.piece);
            let (&next, rest) = position.queue.split_first()?;
            let spare = if first.piece.kind == next {
                position.spare
            } else {
                Some(next)
            };
            first
                .piece
                .cells()
                .iter()
                .all(|cell| cell.y < lines as i32)
                .then_some(())?;
            let rest = solver
                .solve_within_limit(field, spare, rest, lines - cleared)
                .ok()??;
            Route::to(first, state).map(|_| Self {
                placement: first,
                perfect_clear_in: Some(1 + rest.len()),
            })
        };
        Solver::heights(&position.field, pieces).find_map(|lines| {
            position
                .first_moves
                .iter()
                .find_map(|&first| from(first, lines))
        })
    }
}
