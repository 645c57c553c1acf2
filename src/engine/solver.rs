//! Perfect clears: an exhaustive search for placements that leave the board empty.

use std::collections::HashSet;

use super::field::COLUMNS;
use super::{Features, Field, MoveSet, Placement};
use crate::game::Tetromino;

/// The tallest perfect clear that can be asked for.
pub const MAX_LINES: u32 = 8;

/// The search met its limit before it found a clear or showed that there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge;

/// Remembers dead ends, so one solver answers many piece orders faster than many would.
pub struct Solver {
    /// The most boards to expand for one question.
    limit: u64,
    expanded: u64,
    dead_ends: HashSet<DeadEnd>,
}

/// The cells, the rows left, the spare piece and the pieces to come, each packed exactly.
type DeadEnd = ([u8; COLUMNS], u8, Option<Tetromino>, u64);

/// What is left to decide at one point of the search.
#[derive(Clone, Copy)]
struct Subproblem<'a> {
    field: Field,
    lines: u32,
    spare: Option<Tetromino>,
    queue: &'a [Tetromino],
}

impl Subproblem<'_> {
    fn pieces_needed(&self) -> usize {
        (self.lines * COLUMNS as u32 - self.field.blocks()) as usize / 4
    }

    fn key(&self) -> DeadEnd {
        let usable = self.queue.iter().take(self.pieces_needed());
        let queue = usable.fold(0, |packed, &kind| packed << 3 | (kind as u64 + 1));
        (
            self.field.0.map(|column| column as u8),
            self.lines as u8,
            self.spare,
            queue,
        )
    }

    /// No piece can cross between two columns that have no empty row in common, so the gaps on
    /// each side must come to whole pieces.
    fn gaps_divide(&self) -> bool {
        let gaps = self.field.0.map(|column| !column & ((1 << self.lines) - 1));
        let mut cells = 0;
        gaps.windows(2).all(|pair| {
            cells += pair[0].count_ones();
            pair[0] & pair[1] != 0 || cells.is_multiple_of(4)
        })
    }
}

impl Solver {
    /// Dead ends are forgotten at this many, which caps a solver at about 100 MB.
    const MEMORY: usize = 3_500_000;

    pub fn new(limit: u64) -> Self {
        Self {
            limit,
            expanded: 0,
            dead_ends: HashSet::new(),
        }
    }

    /// The heights, lowest first, at which whole pieces could fill the board, given so many.
    pub fn heights(field: &Field, pieces: usize) -> impl Iterator<Item = u32> + use<> {
        let blocks = field.blocks();
        (field.height().max(1) as u32..=MAX_LINES).filter(move |lines| {
            let gaps = lines * COLUMNS as u32 - blocks;
            gaps > 0 && gaps.is_multiple_of(4) && gaps as usize <= 4 * pieces
        })
    }

    /// Placements that clear the board at the first of `heights` that works.
    ///
    /// Each turn places the next of `queue` or the `spare`. The spare may be played last.
    pub fn solve(
        &mut self,
        field: Field,
        spare: Option<Tetromino>,
        queue: &[Tetromino],
        heights: impl IntoIterator<Item = u32>,
    ) -> Result<Option<Vec<Placement>>, TooLarge> {
        self.expanded = 0;
        for lines in heights {
            if let Some(solution) = self.solve_within_limit(field, spare, queue, lines)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// The same for one height, drawing on what the questions before it left of the limit.
    pub fn solve_within_limit(
        &mut self,
        field: Field,
        spare: Option<Tetromino>,
        queue: &[Tetromino],
        lines: u32,
    ) -> Result<Option<Vec<Placement>>, TooLarge> {
        let task = Subproblem {
            field,
            lines,
            spare,
            queue,
        };
        let backwards = if task.gaps_divide() {
            self.descend(task)?
        } else {
            None
        };
        Ok(backwards.map(|placements| placements.into_iter().rev().collect()))
    }

    /// The boards expanded for the last question.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    fn descend(&mut self, task: Subproblem) -> Result<Option<Vec<Placement>>, TooLarge> {
        if task.lines == 0 {
            return Ok(Some(Vec::new()));
        }
        let key = task.key();
        if self.dead_ends.contains(&key) {
            return Ok(None);
        }
        self.expanded += 1;
        if self.expanded > self.limit {
            return Err(TooLarge);
        }
        for (_, placement, next) in Self::choices(task) {
            if let Some(mut backwards) = self.descend(next)? {
                backwards.push(placement);
                return Ok(Some(backwards));
            }
        }
        if self.dead_ends.len() >= Self::MEMORY {
            self.dead_ends.clear();
        }
        self.dead_ends.insert(key);
        Ok(None)
    }

    /// The placements that stay under the line and leave gaps that could be filled, tidiest first.
    fn choices(task: Subproblem) -> Vec<(i32, Placement, Subproblem)> {
        let (next, queue) = task
            .queue
            .split_first()
            .map_or((None, task.queue), |(&next, rest)| (Some(next), rest));
        let mut choices = Vec::new();
        for (played, spare) in [
            (next, task.spare),
            (task.spare.filter(|_| task.spare != next), next),
        ] {
            let Some(played) = played else { continue };
            MoveSet::ignoring_spins(played, &task.field).for_each(|placement| {
                if placement
                    .piece
                    .cells()
                    .iter()
                    .any(|cell| cell.y >= task.lines as i32)
                {
                    return;
                }
                let (field, cleared) = task.field.after(placement.piece);
                let after = Subproblem {
                    field,
                    lines: task.lines - cleared,
                    spare,
                    queue,
                };
                if after.gaps_divide() {
                    let shape = Features::of(field);
                    choices.push((4 * shape.holes + shape.row_transitions, placement, after));
                }
            });
        }
        choices.sort_by_key(|&(untidiness, ..)| untidiness);
        choices
    }
}

/// Every order of `length` different pieces.
pub fn orders(length: usize) -> Vec<Vec<Tetromino>> {
    let extended = |order: Vec<Tetromino>| {
        let unused: Vec<_> = Tetromino::ALL
            .into_iter()
            .filter(|kind| !order.contains(kind))
            .collect();
        unused
            .into_iter()
            .map(move |kind| [&order[..], &[kind]].concat())
    };
    (0..length).fold(vec![Vec::new()], |orders, _| {
        orders.into_iter().flat_map(extended).collect()
    })
}
