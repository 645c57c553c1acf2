//! An exhaustive depth-first search for a perfect clear with one order of pieces.

use multiversion::multiversion;

use super::hashing::FastSet;
use super::tileable::TilingTest;
use super::{CELLS_PER_PIECE, MAX_LINES, TooLarge, gaps, pieces_needed};
use crate::cancel::CancelToken;
use crate::engine::COLUMNS;
use crate::engine::bitboard::SMALL;
use crate::engine::features::Scan;
use crate::engine::placement::can_lock;
use crate::engine::{Field, Hold, MoveSet, Placement};
use crate::game::{Movement, Rules, Tetromino};

/// Dead ends are forgotten at this many, which caps a solver at about 100 MB.
const MAX_DEAD_ENDS: usize = 3_500_000;

/// The tiling test may take this many steps for each board of the limit. They take about as long
/// as expanding a board.
const TILING_STEPS_PER_BOARD: u64 = 40;

/// In ordering the choices, a hole counts as this many row transitions.
const HOLE_COST: i32 = 4;

/// Finds perfect clears. It remembers dead ends, so one solver answers many piece orders faster
/// than many would.
pub struct Solver {
    rules: Rules,
    /// The most boards to expand for one call of [`Self::solve`].
    limit: u64,
    expanded: u64,
    dead_ends: FastSet<SubproblemKey>,
    tiling_test: Option<TilingTest>,
    cancel: CancelToken,
}

impl Solver {
    pub fn new(rules: Rules, limit: u64) -> Self {
        Self {
            rules,
            limit,
            expanded: 0,
            dead_ends: FastSet::default(),
            tiling_test: None,
            cancel: CancelToken::new(),
        }
    }

    /// Makes it skip the boards that the remaining pieces cannot tile, for clears of up to `lines`.
    /// It then finds the same solutions far sooner. Drills must not use this, because what a seed
    /// deals depends on which solutions are found within their limit.
    pub(super) fn with_tiling_test(self, lines: u32) -> Self {
        Self {
            tiling_test: Some(TilingTest::new(lines)),
            ..self
        }
    }

    /// Makes it give up once the token is cancelled.
    pub fn cancelled_by(self, cancel: &CancelToken) -> Self {
        Self {
            cancel: cancel.clone(),
            ..self
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.is_cancelled()
    }

    /// The heights, lowest first, up to which at most `pieces` whole pieces could fill the board.
    pub fn heights(field: &Field, pieces: usize) -> impl Iterator<Item = u32> + use<> {
        let field = *field;
        (field.height().max(1) as u32..=MAX_LINES).filter(move |&lines| {
            gaps(&field, lines).is_multiple_of(CELLS_PER_PIECE)
                && (1..=pieces).contains(&pieces_needed(&field, lines))
        })
    }

    /// Whether blocks divide the lowest `lines` rows into parts that whole pieces cannot fill.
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
        if let Some(test) = &mut self.tiling_test {
            test.steps_left = self.limit.saturating_mul(TILING_STEPS_PER_BOARD);
        }
        for lines in heights {
            if let Some(solution) = self.solve_within_limit(field, hold, queue, lines)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// Like [`Self::solve`] for one height, but the limit is shared with the calls before it.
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
        if let Some(test) = &mut self.tiling_test
            && test.rules_out(problem.field, problem.lines, problem.usable_pieces())
        {
            return Ok(None);
        }
        self.expanded += 1;
        if self.expanded > self.limit || self.is_cancelled() {
            return Err(TooLarge);
        }
        for choice in choices(problem, &self.rules.movement) {
            // Instant gravity rules out some choices. That is slow to check, so it comes last.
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

    /// The held piece, and those of the queue that could be played.
    fn usable_pieces(&self) -> impl Iterator<Item = Tetromino> {
        let queue = self.queue.iter().copied().take(self.pieces_needed());
        self.hold.piece().into_iter().chain(queue)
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
    #[inline(always)]
    fn gaps_fit_whole_pieces(&self) -> bool {
        let gaps_in = |x: usize| !self.field.0[x] & ((1 << self.lines) - 1);
        let mut gaps_on_left = 0;
        for x in 0..COLUMNS - 1 {
            gaps_on_left += gaps_in(x).count_ones();
            let is_divided = gaps_in(x) & gaps_in(x + 1) == 0;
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
    /// 2, and the others by 0. It is checked only at the start: deeper down it saves little, and it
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
}

/// The placements of the next piece and of the held one that stay within the rows and leave gaps
/// that could be filled, tidiest first.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn choices<'a>(problem: Subproblem<'a>, movement: &Movement) -> Vec<Choice<'a>> {
    let next = problem.queue.first().copied();
    let queue = problem.queue.get(1..).unwrap_or_default();
    let mut choices = Vec::new();
    for (kind, hold) in problem.hold.choices(next) {
        for placement in MoveSet::ignoring_spins(kind, &problem.field, movement).to_vec() {
            let field = problem.field.with_piece(placement.piece);
            if field.height() > problem.lines as i32 {
                continue;
            }
            let (field, cleared) = field.cleared();
            let rest = Subproblem {
                field,
                lines: problem.lines - cleared,
                hold,
                queue,
            };
            if rest.gaps_fit_whole_pieces() {
                let features = Scan::<SMALL>::new(field).features();
                choices.push(Choice {
                    placement,
                    rest,
                    untidiness: HOLE_COST * features.holes + features.row_transitions,
                });
            }
        }
    }
    choices.sort_by_key(|choice| choice.untidiness);
    choices
}
