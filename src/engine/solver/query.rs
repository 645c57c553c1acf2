//! Perfect clears over many orders of pieces: which orders have one, and all the ways.
//!
//! The work comes in independent parts, which the caller may spread over threads.

use std::ops::Range;

use super::build::Builder;
use super::tiling::{Rows, SplitPiece, Tilings, cells_of, field_of};
use super::{MAX_LINES, Solver, TooLarge, gaps, pieces_needed};

use crate::cancel::CancelToken;
use crate::engine::{Field, Hold, Placement};
use crate::game::{Cell, Piece, Rules, Tetromino};

/// A board to clear, with the rules, the hold and the heights that are allowed.
pub struct PerfectClearQuery {
    rules: Rules,
    field: Field,
    hold: Hold,
    /// The numbers of lines that there are enough pieces to clear, lowest first.
    heights: Vec<u32>,
    /// Why no order of the pieces can clear the board, if that is plain without a search.
    pub obstacle: Option<String>,
}

/// One set of placed pieces that clears the board, in whatever order they are placed.
pub struct Solution {
    pieces: Vec<SplitPiece>,
    /// The orders that can play it, as ranges of their indices.
    pub served: Vec<Range<usize>>,
}

/// What is known of one order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It has a perfect clear.
    Solved,
    /// It has none.
    Failed,
    /// Its search met the limit.
    TooHard,
    /// The work was cancelled first.
    NotReached,
}

/// An order that has no verdict yet, with its place among the others.
struct OpenOrder<'a> {
    index: usize,
    pieces: &'a [Tetromino],
}

impl AsRef<[Tetromino]> for OpenOrder<'_> {
    #[inline]
    fn as_ref(&self) -> &[Tetromino] {
        self.pieces
    }
}

impl PerfectClearQuery {
    /// `heights` are the numbers of lines that are allowed, and `pieces` is the length of the
    /// longest order. The field must be no higher than the last of `heights`.
    pub fn new(rules: Rules, field: Field, hold: Hold, heights: Range<u32>, pieces: usize) -> Self {
        let pieces = pieces + usize::from(hold.piece().is_some());
        let allowed =
            |pieces| Solver::heights(&field, pieces).filter(|lines| heights.contains(lines));

        let obstacle = match allowed(usize::MAX).next() {
            None if field.blocks() % 2 == 1 => Some(format!(
                "the board has an odd number of blocks ({}), so pieces can never fill its rows \
                 exactly",
                field.blocks()
            )),
            None => {
                let lines = (heights.end - 1).min(MAX_LINES);
                Some(format!(
                    "there are {} empty cells up to row {lines}, which is not a multiple of four",
                    gaps(&field, lines)
                ))
            }
            Some(lines) if allowed(pieces).next().is_none() => Some(format!(
                "filling the board up to row {lines} takes {} pieces, and you have only {pieces}",
                pieces_needed(&field, lines)
            )),
            Some(_) if allowed(pieces).all(|lines| Solver::is_badly_divided(field, lines)) => Some(
                "the blocks split the empty cells into areas that whole pieces can't fill".into(),
            ),
            Some(_) => None,
        };
        Self {
            rules,
            field,
            hold,
            heights: allowed(pieces).collect(),
            obstacle,
        }
    }

    /// A solver for this query, which may expand `limit` boards for each order.
    pub fn solver(&self, limit: u64) -> Solver {
        let tallest = self.heights.last().copied().unwrap_or(1);
        Solver::new(self.rules, limit).with_tiling_test(tallest)
    }

    /// The placements of the lowest perfect clear with this order, if there is one.
    pub fn solve(
        &self,
        order: &[Tetromino],
        solver: &mut Solver,
    ) -> Result<Option<Vec<Placement>>, TooLarge> {
        solver.solve(self.field, self.hold, order, self.heights.iter().copied())
    }

    /// The verdict on each of the `orders`, which must be sorted. `on_progress` is called with the
    /// number of orders that have just been decided.
    ///
    /// One solution serves many orders, so most solvable orders need no search.
    pub fn verdicts(
        &self,
        orders: &[Vec<Tetromino>],
        solver: &mut Solver,
        on_progress: impl Fn(usize),
    ) -> Vec<Verdict> {
        let mut verdicts = vec![Verdict::NotReached; orders.len()];
        let mut open: Vec<_> = (0..)
            .zip(orders)
            .map(|(index, pieces)| OpenOrder { index, pieces })
            .collect();
        while !solver.is_cancelled()
            && let Some(OpenOrder { index, pieces }) = open.pop()
        {
            let mut decided = 1;
            verdicts[index] = match self.solve(pieces, solver) {
                Ok(Some(placements)) => {
                    let solution = self.split(&placements);
                    for served in self.builder(&solution).orders_served(&open) {
                        decided += served.len();
                        for order in &open[served] {
                            verdicts[order.index] = Verdict::Solved;
                        }
                    }
                    open.retain(|order| verdicts[order.index] != Verdict::Solved);
                    Verdict::Solved
                }
                Ok(None) => Verdict::Failed,
                Err(TooLarge) if solver.is_cancelled() => break,
                Err(TooLarge) => Verdict::TooHard,
            };
            on_progress(decided);
        }
        verdicts
    }

    /// Every tiling at each height. [`Self::solution`] tests whether one can be played.
    pub fn tilings(
        &self,
        orders: &[Vec<Tetromino>],
        cancel: &CancelToken,
    ) -> Result<Vec<Tilings>, TooLarge> {
        let mut all = Vec::new();
        for &lines in &self.heights {
            let needed = pieces_needed(&self.field, lines);
            all.push(Tilings::find(
                self.field,
                lines,
                self.stock(orders, needed),
                cancel,
            )?);
        }
        Ok(all)
    }

    /// One of the tilings as a solution, if any of the sorted orders can play it.
    pub fn solution(
        &self,
        tilings: &Tilings,
        index: usize,
        orders: &[Vec<Tetromino>],
    ) -> Option<Solution> {
        let pieces = tilings.get(index);
        let served = self.builder(&pieces).orders_served(orders);
        (!served.is_empty()).then_some(Solution { pieces, served })
    }

    /// A solution's pieces, as they are placed by the first order that can play it.
    pub fn placements(&self, solution: &Solution, orders: &[Vec<Tetromino>]) -> Vec<Piece> {
        let order = &orders[solution.served[0].start];
        self.builder(&solution.pieces)
            .placements(order)
            .unwrap_or_default()
    }

    fn builder<'a>(&'a self, pieces: &'a [SplitPiece]) -> Builder<'a> {
        Builder::new(cells_of(self.field), pieces, self.hold, &self.rules)
    }

    /// The most of each tetromino that any order offers for a clear of `needed` pieces.
    fn stock(&self, orders: &[Vec<Tetromino>], needed: usize) -> [usize; 7] {
        let held = self.hold.piece();
        let usable = needed + usize::from(self.hold != Hold::Off);
        let mut most = [0; 7];
        for order in orders {
            let mut counts = [0; 7];
            for &kind in held.iter().chain(order).take(usable) {
                counts[kind as usize] += 1;
                most[kind as usize] = most[kind as usize].max(counts[kind as usize]);
            }
        }
        most
    }

    /// The placements as they would lie if no row were cleared.
    fn split(&self, placements: &[Placement]) -> Vec<SplitPiece> {
        let mut picture = cells_of(self.field);
        let mut pieces = Vec::new();
        for placement in placements {
            let cleared = field_of(picture).full_rows() as Rows;
            let piece = SplitPiece::placed(placement.piece, cleared);
            picture |= piece.cells;
            pieces.push(piece);
        }
        pieces
    }
}

impl Solution {
    /// How many orders can play it.
    pub fn orders(&self) -> usize {
        self.served.iter().map(Range::len).sum()
    }

    /// The cells that each piece takes, if no row were cleared.
    pub fn picture(&self) -> impl Iterator<Item = (Cell, Tetromino)> {
        self.pieces
            .iter()
            .flat_map(|piece| piece.picture().map(|cell| (cell, piece.kind())))
    }
}
