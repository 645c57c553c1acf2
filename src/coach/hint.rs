//! Hints: where the coach would put the active piece.

use super::{Judge, Standard, Step};
use crate::cancel::CancelToken;
use crate::engine::{Placement, Position, Route, Solver, placements};
use crate::game::{Event, GameState, Gravity, Hazard};
use crate::sorting::SortOn;
use crate::timing::History;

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
    /// The start of a perfect clear if the visible pieces allow one, or else the move that a review
    /// would call the best. Returns `None` if there is no move, or the work is cancelled.
    pub fn new(history: &History, cancel: &CancelToken) -> Option<Self> {
        let state = history.state();
        let mut position = Position::from_state(state);
        if state.rules().gravity != Gravity::None {
            // A soft drop is hard to copy while the piece falls, so try the moves without one
            // first.
            position
                .first_moves
                .sort_on(|&first| needs_soft_drop(first, state));
        }
        let hint = Self::towards_perfect_clear(&position, state, cancel)
            .or_else(|| Self::best_move(history, &position));
        if cancel.is_cancelled() { None } else { hint }
    }

    /// A review judges each move from the piece's spawn. The hint does the same while that move can
    /// still be reached, so that following a hint is never criticised.
    fn best_move(history: &History, position: &Position) -> Option<Self> {
        let (now, at_spawn) = (history.state(), history.at_start_of(history.pieces()));
        let best_in = |state| Judge::new(state, Standard::new(&at_spawn.figures)).best();
        let is_in_reach = |best: &Placement| {
            now.board() == at_spawn.state.board()
                && placements(now).iter().any(|open| open.is_same_as(*best))
        };
        let best = best_in(&at_spawn.state)
            .filter(is_in_reach)
            .or_else(|| best_in(now));
        Some(Self {
            placement: best.or(position.first_moves.first().copied())?,
            perfect_clear_in: None,
        })
    }

    fn towards_perfect_clear(
        position: &Position,
        state: &GameState,
        cancel: &CancelToken,
    ) -> Option<Self> {
        if position.rules.hazard != Hazard::None || position.waiting_garbage > 0 {
            return None;
        }
        let mut solver = Solver::new(position.rules, SOLVER_LIMIT);
        for lines in Solver::heights(&position.field, position.known_pieces()) {
            // The first moves come from the game itself, so they allow for a hold that was already
            // used and for a piece that has fallen.
            for &first in &position.first_moves {
                if cancel.is_cancelled() {
                    return None;
                }
                // Only `update` knows all that can cut a line short, such as reaching the goal.
                if let Some(line) = perfect_clear_from(first, lines, position, &mut solver)
                    && Step::along(&line, state)
                        .last()
                        .is_some_and(|step| step.clear.perfect)
                {
                    return Some(Self {
                        placement: first,
                        perfect_clear_in: Some(line.len()),
                    });
                }
            }
        }
        None
    }
}

/// Whether the visible pieces allow a perfect clear that starts with this move.
pub(super) fn keeps_perfect_clear(first: Placement, state: &GameState) -> bool {
    let position = Position {
        first_moves: vec![first],
        ..Position::from_state(state)
    };
    Hint::towards_perfect_clear(&position, state, &CancelToken::new()).is_some()
}

/// Whether the piece must be let down and then moved or turned, as for a tuck or a spin.
fn needs_soft_drop(placement: Placement, state: &GameState) -> bool {
    Route::to(placement, state)
        .is_none_or(|route| route.presses().any(|press| press.event() == Event::Down))
}

/// Looks for a perfect clear that starts with `first` and is `lines` rows high.
fn perfect_clear_from(
    first: Placement,
    lines: u32,
    position: &Position,
    solver: &mut Solver,
) -> Option<Vec<Placement>> {
    let cells = first.piece.cells();
    if cells.iter().any(|cell| cell.y >= lines as i32) {
        return None;
    }
    let (field, cleared) = position.field.after(first.piece);
    let (hold, queue) = position.hold.play(first.piece.kind, &position.queue)?;
    let mut line = solver
        .solve_within_limit(field, hold, queue, lines - cleared)
        .ok()??;
    line.insert(0, first);
    Some(line)
}

#[cfg(test)]
mod tests {
    //! A perfect clear that a hint promises can be played to its end.

    use super::*;
    use crate::formats::pattern::Pattern;
    use crate::game::tests::setup;
    use crate::game::{Kicks, Mode, RuleSetName, Setup};
    use crate::names::Named;

    const STAIRS: &str = "GGGGG...../GGGGGG..../GGGGGGG.../GGGGGG....";

    /// The hint, if it is for a perfect clear.
    fn promise(state: &GameState) -> Option<Hint> {
        Hint::towards_perfect_clear(&Position::from_state(state), state, &CancelToken::new())
    }

    /// Follows the hints if the first promises a perfect clear, and says whether it did.
    #[track_caller]
    fn follow_promise(setup: &Setup) -> bool {
        let mut state = GameState::new(setup);
        let Some(pieces) = promise(&state).and_then(|hint| hint.perfect_clear_in) else {
            return false;
        };
        for _ in 0..pieces {
            let hint = promise(&state).unwrap_or_else(|| panic!("it was withdrawn: {setup:?}"));
            state = hint.placement.played(&state).unwrap();
        }
        assert!(state.board().is_empty(), "{setup:?}");
        true
    }

    #[test]
    fn a_clear_that_needs_a_kick_is_not_promised_without_kicks() {
        let mut setup = setup(Mode::Practice, STAIRS, "LTSZOO");
        setup.custom.previews = Some(4);
        assert!(follow_promise(&setup));
        setup.custom.kicks = Some(Kicks::None);
        assert!(!follow_promise(&setup));
    }

    #[test]
    fn a_clear_that_would_come_after_the_goal_is_not_promised() {
        let mut setup = setup(Mode::Sprint, "GGGGGG..../GGGGGG....", "IIS");
        setup.custom.previews = Some(1);
        assert!(follow_promise(&setup));
        setup.custom.lines = Some(1);
        assert!(!follow_promise(&setup));
    }

    #[test]
    fn a_promise_is_kept_under_any_rules() {
        let mut games = Vec::new();
        for mode in [Mode::Practice, Mode::Master, Mode::Classic] {
            let plain = setup(mode, STAIRS, "");
            for &kicks in Kicks::ALL {
                games.push(plain.clone());
                games.last_mut().unwrap().custom.kicks = Some(kicks);
            }
            games.push(plain.clone().under(RuleSetName::Tetrio));
            games.push(plain);
            games.last_mut().unwrap().custom.no_hold = true;
        }
        let orders = Pattern::any(5).orders();
        for mut game in games {
            game.custom.previews = Some(4);
            let mut promises = 0;
            for order in orders.iter().step_by(41) {
                game.queue = order.clone();
                promises += u32::from(follow_promise(&game));
            }
            assert!(promises > 0, "{game:?}");
        }
    }
}
