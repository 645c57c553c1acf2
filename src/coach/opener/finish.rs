//! The search for moves that finish a plan with the pieces at hand.

use std::collections::HashSet;

use super::progress::{Progress, Stack};
use crate::engine::{Field, MoveSet, Placement, Solver};
use crate::game::{GameState, Movement, Tetromino};

/// The boards that the solver may expand for one perfect clear.
const SOLVER_LIMIT: u64 = 50_000;
/// The places that are tried for a piece that the book has no place for.
const FREE_PLACES: usize = 2;

/// The pieces that a player has to build with.
#[derive(Clone, Debug)]
pub struct Hand {
    /// The held piece or, while hold is empty, the active one. `None` if the rules have no hold.
    spare: Option<Tetromino>,
    queue: Vec<Tetromino>,
    /// Whether hold has been used this turn, so that the first of the queue must be placed.
    has_held: bool,
    movement: Movement,
}

impl Hand {
    /// For one who knows so many pieces after the active one.
    pub fn of(state: &GameState, previews: usize) -> Self {
        let mut queue: Vec<_> = state.held().into_iter().collect();
        queue.extend(state.active_piece().map(|piece| piece.kind));
        queue.extend(state.upcoming().take(previews));
        let has_spare = state.rules().hold && !queue.is_empty();
        Self {
            spare: has_spare.then(|| queue.remove(0)),
            queue,
            has_held: has_spare && !state.can_hold(),
            movement: state.rules().movement,
        }
    }

    /// What the player sees.
    pub fn visible(state: &GameState) -> Self {
        Self::of(state, state.rules().previews)
    }

    /// Moves that keep to the plan until it is finished or the known pieces run out.
    pub fn line(&self, progress: Progress) -> Option<Vec<Placement>> {
        let mut search = Search {
            movement: &self.movement,
            dead_ends: HashSet::new(),
        };
        if !self.has_held {
            return search.line(progress, self.spare, &self.queue);
        }
        let (&active, later) = self.queue.split_first()?;
        let moves = search.moves(progress, active, usize::MAX);
        search.line_from(moves, self.spare, later)
    }
}

/// A depth-first search, which remembers where it has failed.
struct Search<'a> {
    movement: &'a Movement,
    dead_ends: HashSet<(Stack, Option<Tetromino>)>,
}

impl Search<'_> {
    fn line(
        &mut self,
        progress: Progress,
        spare: Option<Tetromino>,
        queue: &[Tetromino],
    ) -> Option<Vec<Placement>> {
        if progress.target().is_none() {
            return Some(Vec::new());
        }
        if !self.dead_ends.insert((progress.stack, spare)) {
            return None;
        }
        if progress.is_solving() {
            return perfect_clear(progress, spare, queue);
        }
        let Some((&next, later)) = queue.split_first() else {
            return Some(Vec::new());
        };
        let mut choices = vec![(next, spare)];
        choices.extend(spare.map(|spare| (spare, Some(next))));
        // A spin is made as soon as it can be.
        choices.sort_by_key(|&(kind, _)| kind != Tetromino::T);
        for (kind, spare) in choices {
            let moves = self.moves(progress, kind, FREE_PLACES);
            if let Some(line) = self.line_from(moves, spare, later) {
                return Some(line);
            }
        }
        None
    }

    /// A line that starts with the first of these moves that has one.
    fn line_from(
        &mut self,
        moves: Vec<(Placement, Progress)>,
        spare: Option<Tetromino>,
        queue: &[Tetromino],
    ) -> Option<Vec<Placement>> {
        for (placement, after) in moves {
            if let Some(mut line) = self.line(after, spare, queue) {
                line.insert(0, placement);
                return Some(line);
            }
        }
        None
    }

    /// The moves of one piece that keep to the plan, with the progress after each.
    fn moves<'a>(
        &self,
        progress: Progress<'a>,
        kind: Tetromino,
        most: usize,
    ) -> Vec<(Placement, Progress<'a>)> {
        let is_free = progress.is_free();
        if !is_free && progress.open_slots().all(|slot| slot.kind != kind) {
            return Vec::new();
        }
        let field = progress.stack.field();
        let mut placements = MoveSet::of(kind, &field, self.movement).to_vec();
        if is_free {
            placements.sort_by_cached_key(|placement| untidiness(field.after(placement.piece).0));
        }
        placements
            .into_iter()
            .filter_map(|placement| Some((placement, progress.after(placement, self.movement)?)))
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

/// With too few pieces known to tell, the line is empty.
fn perfect_clear(
    progress: Progress,
    spare: Option<Tetromino>,
    queue: &[Tetromino],
) -> Option<Vec<Placement>> {
    let Progress { plan, stack, .. } = progress;
    if stack.0.height() as u32 > plan.perfect_clear_rows() {
        return None;
    }
    let lines = plan.perfect_clear_rows() - stack.lines();
    if stack.pieces() + queue.len() < plan.perfect_clear_pieces() {
        return (!Solver::is_badly_divided(stack.field(), lines)).then(Vec::new);
    }
    let solution = Solver::new(SOLVER_LIMIT).solve(stack.field(), spare, queue, [lines]);
    solution.ok().flatten()
}
