//! The analysis of one position: the engine's best few moves, each with its whole line.

use std::cmp::Reverse;

use super::Step;
use crate::cancel::CancelToken;
use crate::engine::{
    Budget, Horizon, Position, ROW_OF_ATTACK, ScoredLine, Solver, Weights, best_line, line_worth,
    promising_moves,
};
use crate::game::GameState;

/// The most moves that an analysis lists.
const MAX_MOVES: usize = 5;
/// An analysis looks at up to this many next pieces, which is enough for a four-line perfect clear.
pub const MAX_PREVIEWS: usize = 10;
/// The budget of each round of analysis, in boards. Each round is a deeper search than the last.
pub const ROUNDS: [u64; 7] = [
    25_000,
    100_000,
    400_000,
    1_600_000,
    6_400_000,
    25_600_000,
    102_400_000,
];

/// This many moves get a search of their own. Their budgets are equal, so their results compare.
const CANDIDATES: usize = 8;
/// The solver expands a board in the time that the search evaluates about this many.
const POSITIONS_PER_SOLVER_BOARD: u64 = 16;
/// The solver stops after about a second.
const MAX_SOLVER_BOARDS: u64 = 300_000;

/// What the engine thinks of a position.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Analysis {
    /// The best move comes first. The list is empty if every move loses at once.
    pub moves: Vec<Variation>,
}

/// A move, and the best play that the engine sees after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Variation {
    /// What the line gains, with the board that it leaves, in rows of attack.
    pub worth: f64,
    /// What it leads to, such as "T-spin double on piece 3".
    pub summary: String,
    /// The line as `update` plays it, starting with the move itself.
    pub steps: Vec<Step>,
}

impl Analysis {
    /// Evaluates about `positions` boards, knowing `previews` pieces after the active one. Unless
    /// it is cancelled, the answer is the same each time.
    pub fn new(state: &GameState, previews: usize, positions: u64, cancel: &CancelToken) -> Self {
        let position = Position::with_lookahead(state, previews.min(MAX_PREVIEWS));
        let weights = Weights::suited_to(state.rules());
        let budget = |positions| Budget::positions(positions).cancelled_by(cancel);

        let mut moves = Vec::new();
        let candidates = promising_moves(&position, &weights, budget(positions / 2));
        for &first in candidates.iter().take(CANDIDATES) {
            let share = budget(positions / 2 / CANDIDATES as u64);
            if let Some(line) = best_line(&position, &[first], Horizon::EveryPiece, &weights, share)
            {
                moves.extend(Variation::played(&line, state));
            }
        }
        let mut analysis = Self { moves };
        analysis.keep_best(MAX_MOVES);
        if analysis.perfect_clear_in().is_none()
            && !cancel.is_cancelled()
            && let Some(clear) = perfect_clear(&position, &weights, positions, state)
        {
            analysis.moves.retain(|other| !other.starts_as(&clear));
            analysis.moves.truncate(MAX_MOVES - 1);
            analysis.moves.push(clear);
            analysis.keep_best(MAX_MOVES);
        }
        analysis
    }

    /// The fewest pieces in which one of its variations empties the board.
    pub fn perfect_clear_in(&self) -> Option<usize> {
        self.moves
            .iter()
            .filter_map(|variation| perfect_clear_in(&variation.steps))
            .min()
    }

    /// Keeps the best `count` moves, in order. Moves that fill the same cells count as one.
    fn keep_best(&mut self, count: usize) {
        let mut sorted = std::mem::take(&mut self.moves);
        sorted.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        for variation in sorted {
            if self.moves.len() < count && !self.moves.iter().any(|kept| kept.starts_as(&variation))
            {
                self.moves.push(variation);
            }
        }
    }
}

impl Variation {
    /// Plays the line by the game's own rules, for as long as they allow it.
    fn played(line: &ScoredLine, start: &GameState) -> Option<Self> {
        let steps = Step::along(&line.placements, start);
        Some(Self {
            worth: f64::from(line.worth) / f64::from(ROW_OF_ATTACK),
            summary: summary(&steps)?,
            steps,
        })
    }

    fn starts_as(&self, other: &Self) -> bool {
        let first = |variation: &Self| variation.steps[0].placement.piece.footprint();
        first(self) == first(other)
    }
}

/// Asks the solver for a perfect clear, since it tries moves that look too poor for the search.
fn perfect_clear(
    position: &Position,
    weights: &Weights,
    positions: u64,
    state: &GameState,
) -> Option<Variation> {
    let heights = Solver::heights(&position.field, position.known_pieces());
    let limit = (positions / POSITIONS_PER_SOLVER_BOARD).min(MAX_SOLVER_BOARDS);
    let placements = Solver::new(position.rules, limit)
        .solve(position.field, position.hold, &position.queue, heights)
        .ok()??;
    let worth = line_worth(position, &placements, weights)?;
    Variation::played(
        &ScoredLine {
            placements,
            worth,
            loses: false,
        },
        state,
    )
    .filter(|variation| perfect_clear_in(&variation.steps).is_some())
}

fn perfect_clear_in(steps: &[Step]) -> Option<usize> {
    Some(1 + steps.iter().position(|step| step.clear.perfect)?)
}

/// The most notable thing that happens in the steps, and whether it is this move or a later one
/// that does it. Returns `None` if there are no steps.
fn summary(steps: &[Step]) -> Option<String> {
    let (first, last) = (steps.first()?, steps.last()?);
    let event = |name: &str, index: usize| match index {
        0 => format!("{name} now"),
        _ => format!("{name} on piece {}", index + 1),
    };
    if let Some(pieces) = perfect_clear_in(steps) {
        return Some(event("perfect clear", pieces - 1));
    }
    if last.loses() {
        return Some(event("tops out", steps.len() - 1));
    }
    let clears = steps
        .iter()
        .enumerate()
        .filter(|(_, step)| step.clear.lines > 0);
    let best =
        clears.min_by_key(|(_, step)| Reverse(step.attack * u32::from(step.clear.is_difficult())));
    Some(match best {
        Some((index, step)) => event(&step.clear.name().unwrap_or_default(), index),
        None if first.field_after_clear().holes() > first.field_before().holes() => {
            "makes an overhang".into()
        }
        None => "stacks cleanly".into(),
    })
}

#[cfg(test)]
mod tests {
    //! What an analysis says, and that all of it can be played.

    use proptest::prelude::*;

    use super::*;
    use crate::game::tests::{any_mode, play, rough_board, seeded, start};
    use crate::game::{Event, Setup, update};

    fn analysis(state: &GameState, previews: usize) -> Analysis {
        Analysis::new(state, previews, ROUNDS[1], &CancelToken::new())
    }

    #[test]
    fn it_names_what_a_move_leads_to_and_plays_only_the_pieces_that_it_knows() {
        let slot = start("GGG......./GG...GGGGG/GGG.GGGGGG", "OOT");
        let best = &analysis(&slot, 2).moves[0];
        assert!(
            best.summary.starts_with("T-spin double on piece"),
            "{}",
            best.summary
        );
        assert_eq!(best.steps.len(), 3);

        let opener = start("GGGG....../GGGG....../GGGG....../GGGG......", "SZOLJIT");
        assert_eq!(analysis(&opener, 6).perfect_clear_in(), Some(6));
        assert_eq!(analysis(&opener, 4).perfect_clear_in(), None);
    }

    #[test]
    fn a_line_goes_on_over_garbage_that_rises() {
        let state = update(start("", "OOSZ"), Event::Attack(3));
        for variation in analysis(&state, 3).moves {
            assert_eq!(variation.steps.len(), 4);
            assert!(variation.steps[3].placement.piece.lowest_row() >= 2);
        }
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn every_line_is_legal_and_the_same_each_time(
            mode in any_mode(),
            board in rough_board(12),
            seed: u64,
            garbage in 0..4_u8,
        ) {
            let setup = Setup { board, ..Setup::new(mode, seed) };
            let start = update(GameState::new(&setup), Event::Attack(garbage));
            let think = || Analysis::new(&start, 5, ROUNDS[0], &CancelToken::new());
            let moves = think().moves;
            prop_assert_eq!(&moves, &think().moves);
            prop_assert!(moves.is_sorted_by(|a, b| a.worth >= b.worth));
            for variation in moves {
                let mut state = start.clone();
                for step in variation.steps {
                    let events = step.placement.events(&state).unwrap();
                    state = play(state, &events);
                    prop_assert_eq!(&state, &step.after);
                    if state.travelling_garbage() > 0 {
                        state = update(state, Event::Arrive);
                    }
                }
            }
        }
    }
}
