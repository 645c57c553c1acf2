//! An exhaustive depth-first search for a perfect clear with one order of pieces.

use std::collections::HashSet;

use super::{CELLS_PER_PIECE, MAX_LINES, TooLarge, gaps, pieces_needed};
use crate::engine::field::COLUMNS;
use crate::engine::placement::can_lock;
use crate::engine::{Features, Field, Hold, MoveSet, Placement};
use crate::game::{Movement, Rules, Tetromino};

/// Dead ends are forgotten at this many, which caps a solver at about 100 MB.
const MAX_DEAD_ENDS: usize = 3_500_000;

/// In ordering the choices, a hole counts as this many row transitions.
const HOLE_COST: i32 = 4;

/// Finds perfect clears. It remembers dead ends, so one solver answers many piece orders faster
/// than many would.
pub struct Solver {
    rules: Rules,
    /// The most boards to expand for one question.
    limit: u64,
    expanded: u64,
    dead_ends: HashSet<SubproblemKey>,
}

impl Solver {
    pub fn new(rules: Rules, limit: u64) -> Self {
        Self {
            rules,
            limit,
            expanded: 0,
            dead_ends: HashSet::new(),
        }
    }

    /// The heights, lowest first, at which whole pieces could fill the board, given so many.
    pub fn heights(field: &Field, pieces: usize) -> impl Iterator<Item = u32> + use<> {
        let field = *field;
        (field.height().max(1) as u32..=MAX_LINES).filter(move |&lines| {
            gaps(&field, lines).is_multiple_of(CELLS_PER_PIECE)
                && (1..=pieces).contains(&pieces_needed(&field, lines))
        })
    }

    /// Whether walls of blocks leave a part of so many lines that whole pieces cannot fill.
    pub fn is_badly_divided(field: Field, lines: u32) -> bool {
        let problem = Subproblem {
            field,
            lines,
            hold: Hold::Off,
            queue: &[],
        };
        !problem.gaps_fit_whole_pieces()
    }

    /// Placements that clear the board at the first of `heights` that works.
    ///
    /// Each piece starts from its spawn. The placements have no spins, whatever the rules credit.
    pub fn solve(
        &mut self,
        field: Field,
        hold: Hold,
        queue: &[Tetromino],
        heights: impl IntoIterator<Item = u32>,
    ) -> Result<Option<Vec<Placement>>, TooLarge> {
        self.expanded = 0;
        for lines in heights {
            if let Some(solution) = self.solve_within_limit(field, hold, queue, lines)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// The same for one height, drawing on what the questions before it left of the limit.
    pub fn solve_within_limit(
        &mut self,
        field: Field,
        hold: Hold,
        queue: &[Tetromino],
        lines: u32,
    ) -> Result<Option<Vec<Placement>>, TooLarge> {
        let (hold, queue) = hold.filled(queue);
        let problem = Subproblem {
            field,
            lines,
            hold,
            queue,
        };
        if !problem.gaps_fit_whole_pieces() || !problem.pieces_can_balance_columns() {
            return Ok(None);
        }
        let mut solution = self.solve_backwards(problem)?;
        if let Some(placements) = &mut solution {
            placements.reverse();
        }
        Ok(solution)
    }

    /// A solution with its last placement first, which is the order in which the recursion returns.
    fn solve_backwards(&mut self, problem: Subproblem) -> Result<Option<Vec<Placement>>, TooLarge> {
        if problem.lines == 0 {
            return Ok(Some(Vec::new()));
        }
        let key = problem.key();
        if self.dead_ends.contains(&key) {
            return Ok(None);
        }
        self.expanded += 1;
        if self.expanded > self.limit {
            return Err(TooLarge);
        }
        for choice in problem.choices(&self.rules.movement) {
            // Instant gravity rules out some choices. It is slow to follow, so it is asked last.
            if let Some(mut backwards) = self.solve_backwards(choice.rest)?
                && can_lock(choice.placement.piece, &problem.field, &self.rules)
            {
                backwards.push(choice.placement);
                return Ok(Some(backwards));
            }
        }
        if self.dead_ends.len() >= MAX_DEAD_ENDS {
            self.dead_ends.clear();
        }
        self.dead_ends.insert(key);
        Ok(None)
    }
}

/// What is left to decide at one point of the search.
#[derive(Clone, Copy)]
struct Subproblem<'a> {
    field: Field,
    /// The rows that are still to be cleared. Nothing may be placed above them.
    lines: u32,
    hold: Hold,
    queue: &'a [Tetromino],
}

/// A subproblem packed small for the set of dead ends. It is exact, so no solution is missed.
#[derive(PartialEq, Eq, Hash)]
struct SubproblemKey {
    columns: [u8; COLUMNS],
    lines: u8,
    hold: Hold,
    /// Three bits for each piece that could still be used, from 1 to 7.
    queue: u64,
}

/// A placement that is worth trying, and the subproblem that it leaves.
struct Choice<'a> {
    placement: Placement,
    rest: Subproblem<'a>,
    /// How untidy the board is afterwards. Tidy boards are likelier to have a solution.
    untidiness: i32,
}

impl<'a> Subproblem<'a> {
    fn pieces_needed(&self) -> usize {
        pieces_needed(&self.field, self.lines)
    }

    fn key(&self) -> SubproblemKey {
        let usable = self.queue.iter().take(self.pieces_needed());
        SubproblemKey {
            columns: self.field.0.map(|column| column as u8),
            lines: self.lines as u8,
            hold: self.hold,
            queue: usable.fold(0, |packed, &kind| packed << 3 | (kind as u64 + 1)),
        }
    }

    /// No piece can cross between two columns that have no empty row in common, so the gaps on
    /// each side must come to whole pieces.
    fn gaps_fit_whole_pieces(&self) -> bool {
        let gaps = self.field.0.map(|column| !column & ((1 << self.lines) - 1));
        let mut gaps_on_left = 0;
        for pair in gaps.windows(2) {
            gaps_on_left += pair[0].count_ones();
            let is_divided = pair[0] & pair[1] == 0;
            if is_divided && !gaps_on_left.is_multiple_of(CELLS_PER_PIECE) {
                return false;
            }
        }
        true
    }

    /// Whether the pieces could make up the difference between the gaps in even and odd columns,
    /// which clearing a row does not change.
    ///
    /// Counted in pairs of cells, a J or an L always changes it by 1, a T by 0 or 1, an I by 0 or
    /// 2, and the others by 0. It is asked only at the start: deeper down it saves little, and it
    /// would change which drills are found within their limit, and so what a seed deals.
    fn pieces_can_balance_columns(&self) -> bool {
        let mut difference = 0;
        for pair in self.field.0.chunks_exact(2) {
            difference += pair[0].count_ones() as i32 - pair[1].count_ones() as i32;
        }
        let pairs = difference.abs() / 2;

        let needed = self.pieces_needed();
        let held = self.hold.piece();
        let usable = held.iter().chain(self.queue).take(needed + 1);
        let mut counts = [0; Tetromino::ALL.len()];
        for &kind in usable.clone() {
            counts[kind as usize] += 1;
        }
        let can_balance = |unused: Option<Tetromino>| {
            let count = |kind: Tetromino| counts[kind as usize] - i32::from(unused == Some(kind));
            let j_and_l = count(Tetromino::J) + count(Tetromino::L);
            let t = count(Tetromino::T);
            let most = j_and_l + t + 2 * count(Tetromino::I);
            pairs <= most && (t > 0 || pairs % 2 == j_and_l % 2)
        };
        if usable.clone().count() > needed {
            // Any one of them may stay in hold to the end.
            usable.copied().map(Some).any(can_balance)
        } else {
            can_balance(None)
        }
    }

    /// The choices for the next piece and for the held one, tidiest first.
    fn choices(self, movement: &Movement) -> Vec<Choice<'a>> {
        let next = self.queue.first().copied();
        let queue = self.queue.get(1..).unwrap_or_default();
        let mut choices = Vec::new();
        for (kind, hold) in self.hold.choices(next) {
            Self {
                hold,
                queue,
                ..self
            }
            .add_choices(kind, movement, &mut choices);
        }
        choices.sort_by_key(|choice| choice.untidiness);
        choices
    }

    /// Adds the placements that stay within the rows and leave gaps that could be filled. The piece
    /// has been taken from the queue or the hold already.
    fn add_choices(self, kind: Tetromino, movement: &Movement, choices: &mut Vec<Choice<'a>>) {
        MoveSet::ignoring_spins(kind, &self.field, movement).for_each(|placement| {
            let cells = placement.piece.cells();
            if cells.iter().any(|cell| cell.y >= self.lines as i32) {
                return;
            }
            let (field, cleared) = self.field.after(placement.piece);
            let rest = Self {
                field,
                lines: self.lines - cleared,
                ..self
            };
            if rest.gaps_fit_whole_pieces() {
                let features = Features::of(field);
                choices.push(Choice {
                    placement,
                    rest,
                    untidiness: HOLE_COST * features.holes + features.row_transitions,
                });
            }
        });
    }
}
