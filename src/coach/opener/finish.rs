//! The search for moves that finish a plan with the pieces at hand.

use std::collections::HashSet;

use super::progress::{PlanProgress, Stack};
use crate::engine::{Field, Hold, Placement, Solver, placements_from_spawn};
use crate::game::{GameState, Rules, Tetromino};
use crate::sorting::SortOn;

/// The boards that the solver may expand for one perfect clear.
const SOLVER_LIMIT: u64 = 50_000;
/// The places that are tried for a piece that the book has no place for.
const FREE_PLACES: usize = 2;

/// The pieces that a player has to build with.
#[derive(Clone, Debug)]
pub struct Hand {
    /// An empty hold box is [filled](Hold::filled) from the queue.
    hold: Hold,
    queue: Vec<Tetromino>,
    /// Whether hold has been used this turn, so that the first of the queue must be placed.
    has_held: bool,
    rules: Rules,
}

impl Hand {
    /// The hand of a player who knows `previews` pieces after the active one.
    pub fn new(state: &GameState, previews: usize) -> Self {
        let known = state.pieces_in_view(previews);
        let (hold, queue) = Hold::from_state(state).filled(&known);
        Self {
            hold,
            queue: queue.to_vec(),
            has_held: hold != Hold::Off && !state.can_hold(),
            rules: *state.rules(),
        }
    }

    /// The hand of a player who knows only the pieces on show.
    pub fn visible(state: &GameState) -> Self {
        Self::new(state, state.rules().previews)
    }

    /// Moves that keep to the plan until it is finished or the known pieces run out.
    pub fn line(&self, progress: PlanProgress) -> Option<Vec<Placement>> {
        let mut search = Search {
            rules: &self.rules,
            dead_ends: HashSet::new(),
        };
        if !self.has_held {
            return search.line(progress, self.hold, &self.queue);
        }
        let (&active, later) = self.queue.split_first()?;
        let moves = search.moves(progress, active, usize::MAX);
        search.line_from(moves, self.hold, later)
    }
}

/// A depth-first search, which remembers where it has failed.
struct Search<'a> {
    rules: &'a Rules,
    dead_ends: HashSet<(Stack, Hold)>,
}

impl Search<'_> {
    fn line(
        &mut self,
        progress: PlanProgress,
        hold: Hold,
        queue: &[Tetromino],
    ) -> Option<Vec<Placement>> {
        if progress.target().is_none() {
            return Some(Vec::new());
        }
        if !self.dead_ends.insert((progress.stack, hold)) {
            return None;
        }
        if progress.is_solving() {
            return perfect_clear(progress, hold, queue, self.rules);
        }
        let Some((&next, later)) = queue.split_first() else {
            return Some(Vec::new());
        };
        let mut choices: Vec<_> = hold.choices(Some(next)).collect();
        // A spin is made as soon as it can be.
        choices.sort_on(|&(kind, _)| kind != Tetromino::T);
        for (kind, hold) in choices {
            let moves = self.moves(progress, kind, FREE_PLACES);
            if let Some(line) = self.line_from(moves, hold, later) {
                return Some(line);
            }
        }
        None
    }

    /// A line that starts with the first of these moves that has one.
    fn line_from(
        &mut self,
        moves: Vec<(Placement, PlanProgress)>,
        hold: Hold,
        queue: &[Tetromino],
    ) -> Option<Vec<Placement>> {
        for (placement, after) in moves {
            if let Some(mut line) = self.line(after, hold, queue) {
                line.insert(0, placement);
                return Some(line);
            }
        }
        None
    }

    /// The moves of one piece that keep to the plan, with the progress after each.
    fn moves<'a>(
        &self,
        progress: PlanProgress<'a>,
        kind: Tetromino,
        most: usize,
    ) -> Vec<(Placement, PlanProgress<'a>)> {
        let is_free = progress.is_free();
        if !is_free && progress.open_slots().all(|slot| slot.kind != kind) {
            return Vec::new();
        }
        let field = progress.stack.field();
        let mut placements = placements_from_spawn(kind, &field, self.rules);
        if is_free {
            placements.sort_on(|placement| untidiness(field.after(placement.piece).0));
        }
        placements
            .into_iter()
            .filter_map(|placement| {
                Some((placement, progress.after(placement, &self.rules.movement)?))
            })
            .take(most)
            .collect()
    }
}

/// Orders stacks by their covered cells, and then by how low and level they are.
fn untidiness(field: Field) -> (u32, u32) {
    let heights = field.0.map(|column| u32::BITS - column.leading_zeros());
    let steps: u32 = heights.windows(2).map(|two| two[0].abs_diff(two[1])).sum();
    (field.holes(), steps + field.height() as u32)
}

/// Finds the rest of a perfect clear. The line is empty if too few pieces are known to tell.
fn perfect_clear(
    progress: PlanProgress,
    hold: Hold,
    queue: &[Tetromino],
    rules: &Rules,
) -> Option<Vec<Placement>> {
    let PlanProgress { plan, stack, .. } = progress;
    if stack.0.height() as u32 > plan.perfect_clear_rows() {
        return None;
    }
    let lines = plan.perfect_clear_rows() - stack.lines();
    if stack.pieces() + queue.len() < plan.perfect_clear_pieces() {
        return (!Solver::is_badly_divided(stack.field(), lines)).then(Vec::new);
    }
    let mut solver = Solver::new(rules.as_published(), SOLVER_LIMIT);
    solver.solve(stack.field(), hold, queue, [lines]).ok()?
}
