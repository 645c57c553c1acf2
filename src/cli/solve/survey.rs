//! Solves many orders on all cores, shows its progress, and stops when it is cancelled.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::cancel::CancelToken;
use crate::cli::output::{Failure, Progress};
use crate::engine::{MAX_TILINGS, PerfectClearQuery, Solution, Verdict};
use crate::game::Tetromino;
use crate::sorting::SortOn;

/// The orders are solved in about this many batches, so that all cores have work to the end.
const BATCHES: usize = 16;
/// Each solution is tried on every order in its batch, so a larger batch needs fewer searches.
/// Beyond this size, trying costs as much as it saves.
const MAX_BATCH: usize = 32_768;
/// The most solutions that are listed. Each has a fumen, so the output is then about 10 MB.
const MAX_SOLUTIONS: usize = 100_000;
/// The most ranges of orders that all the solutions together may list. They take about 300 MB.
const MAX_RUNS: usize = 20_000_000;

/// What was found out about some orders.
pub struct Survey {
    /// The verdict on each order.
    pub verdicts: Vec<Verdict>,
    /// Every solution, the most useful first, if they were asked for and the search finished.
    pub solutions: Option<Vec<Solution>>,
    pub is_interrupted: bool,
}

impl Survey {
    /// Finds whether each order has a perfect clear, searching at most `limit` boards for each.
    pub fn new(
        question: &PerfectClearQuery,
        orders: &[Vec<Tetromino>],
        limit: u64,
        cancel: &CancelToken,
    ) -> Self {
        let progress = Progress::new(orders.len());
        let batch_size = orders.len().div_ceil(BATCHES).min(MAX_BATCH);
        // With `par_bridge` each thread keeps one solver, whose dead ends speed up later orders.
        // `par_chunks` would make a new one for each batch.
        let batches = orders.chunks(batch_size).enumerate().par_bridge().map_init(
            || question.solver(limit).cancelled_by(cancel),
            |solver, (index, batch)| {
                let verdicts = question.verdicts(batch, solver, |count| progress.add(count));
                (index, verdicts)
            },
        );
        let mut batches: Vec<_> = progress.timing("orders", || batches.collect());
        batches.sort_on(|&(index, _)| index);
        Self {
            verdicts: batches.into_iter().flat_map(|(_, batch)| batch).collect(),
            solutions: None,
            is_interrupted: cancel.is_cancelled(),
        }
    }

    /// Like [`Self::new`], but finds every solution. No order is known to fail until it has them
    /// all.
    pub fn with_solutions(
        question: &PerfectClearQuery,
        orders: &[Vec<Tetromino>],
        cancel: &CancelToken,
    ) -> Result<Self, Failure> {
        let solutions = solutions(question, orders, cancel)?;
        let is_interrupted = cancel.is_cancelled();
        let unserved = if is_interrupted {
            Verdict::NotReached
        } else {
            Verdict::Failed
        };
        let mut verdicts = vec![unserved; orders.len()];
        for run in solutions.iter().flat_map(|solution| &solution.served) {
            verdicts[run.clone()].fill(Verdict::Solved);
        }
        Ok(Self {
            verdicts,
            solutions: (!is_interrupted).then_some(solutions),
            is_interrupted,
        })
    }
}

/// Every solution or, if it is cancelled, those so far.
fn solutions(
    question: &PerfectClearQuery,
    orders: &[Vec<Tetromino>],
    cancel: &CancelToken,
) -> Result<Vec<Solution>, Failure> {
    let too_large = |limit: String| {
        Failure::Other(format!(
            "--all: this search is too large, because {limit}. Try a fuller board, or leave out \
             --all"
        ))
    };
    let list = || question.tilings(orders, cancel);
    let by_height = match Progress::new(1).timing("lists of ways to fill the board", list) {
        Ok(by_height) => by_height,
        Err(_) if cancel.is_cancelled() => return Ok(Vec::new()),
        Err(_) => {
            return Err(too_large(format!(
                "listing the ways to fill the board passed the limit of {MAX_TILINGS}"
            )));
        }
    };
    let progress = Progress::new(by_height.iter().map(|tilings| tilings.count()).sum());
    let found = AtomicUsize::new(0);
    let runs = AtomicUsize::new(0);
    let within_limits = |solution: Solution| {
        if found.fetch_add(1, Ordering::Relaxed) >= MAX_SOLUTIONS {
            Err(too_large(format!(
                "it has more than {MAX_SOLUTIONS} solutions"
            )))
        } else if runs.fetch_add(solution.served.len(), Ordering::Relaxed) > MAX_RUNS {
            Err(too_large(
                "listing the orders for each solution would take more than 300 MB".into(),
            ))
        } else {
            Ok(solution)
        }
    };
    progress.timing("ways", || {
        let mut solutions = Vec::new();
        for tilings in &by_height {
            let tested = (0..tilings.count()).into_par_iter().filter_map(|index| {
                progress.add(1);
                (!cancel.is_cancelled()).then(|| question.solution(tilings, index, orders))?
            });
            solutions.extend(tested.map(within_limits).collect::<Result<Vec<_>, _>>()?);
        }
        solutions.sort_on(|solution| Reverse(solution.orders()));
        Ok(solutions)
    })
}
