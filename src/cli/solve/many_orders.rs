//! The chance of a perfect clear over many orders and, with `--all`, every solution.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use serde::Serialize;

use super::{MAX_BOARDS, Sequence, SolveOptions, order_too_hard};
use crate::cli::output::{self, CliResult, Failure, Progress};
use crate::engine::{MAX_TILINGS, Question, Solution, small_cover};
use crate::formats::board_text::{letters, rows};
use crate::formats::fumen;
use crate::formats::text::counted;
use crate::game::{Board, Tetromino, Tile};

/// The orders are solved in about this many batches, so that all cores have work to the end.
const BATCHES: usize = 16;
/// A larger batch would take too long to check against each solution that is found for it.
const MAX_BATCH: usize = 4096;
/// The most solutions that are listed. Each has a fumen, so the output is then about 10 MB.
const MAX_SOLUTIONS: usize = 100_000;
/// The most runs of neighbouring orders that all solutions may serve: about 300 MB of them.
const MAX_RUNS: usize = 20_000_000;
/// The most failed orders, and solutions, that the text shows. The JSON has them all.
const FAILED_IN_TEXT: usize = 60;
const SOLUTIONS_IN_TEXT: usize = 24;
const PICTURES_IN_A_ROW: usize = 6;
const ORDERS_IN_A_ROW: usize = 6;

/// What was found, with what is needed to print it.
struct Answer<'a> {
    question: &'a Question,
    board: &'a Board,
    orders: &'a [Vec<Tetromino>],
    failed: Vec<String>,
    /// Whether the failed orders are printed. `--any` gives only their number.
    lists_failed: bool,
    /// With `--all`, the most useful first.
    solutions: Option<Vec<Solution>>,
}

/// What `--json` prints. The options are there only with `--all`, but for `failed`.
#[derive(Serialize)]
struct AnswerJson<'a> {
    /// The solutions that are enough together, as indices into `ways`.
    #[serde(skip_serializing_if = "Option::is_none")]
    cover: Option<Vec<usize>>,
    /// The orders that have no perfect clear. `--any` leaves them out.
    #[serde(skip_serializing_if = "Option::is_none")]
    failed: Option<&'a [String]>,
    /// A page for each solution, or null if there are none.
    #[serde(skip_serializing_if = "Option::is_none")]
    fumen: Option<Option<String>>,
    orders: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<usize>,
    /// The number of orders that have a perfect clear.
    solved: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    ways: Option<Vec<WayJson>>,
}

/// One solution as JSON.
#[derive(Serialize)]
struct WayJson {
    /// A page for each piece.
    fumen: String,
    /// The number of orders that can play it.
    orders: usize,
}

pub fn run(
    question: &Question,
    board: &Board,
    orders: &[Vec<Tetromino>],
    options: &SolveOptions,
) -> CliResult {
    let mut solutions = None;
    let mut is_solved = vec![false; orders.len()];
    if options.all {
        for solution in solutions.insert(all_solutions(question, orders)?) {
            for run in &solution.served {
                is_solved[run.clone()].fill(true);
            }
        }
    } else {
        is_solved = solvable(question, orders)?;
    }
    let failed = orders
        .iter()
        .zip(is_solved)
        .filter(|(_, is_solved)| !is_solved);
    let failed = failed.map(|(order, _)| letters(order)).collect();
    let answer = Answer {
        question,
        board,
        orders,
        failed,
        lists_failed: options.any.is_none(),
        solutions,
    };
    if options.json {
        output::json(&answer.to_json())
    } else {
        answer.print()
    }
}

/// Whether each order has a perfect clear. It stops at the first that is too hard.
fn solvable(question: &Question, orders: &[Vec<Tetromino>]) -> Result<Vec<bool>, Failure> {
    let progress = Progress::new(orders.len());
    let batch_size = orders.len().div_ceil(BATCHES).min(MAX_BATCH);
    // With `par_bridge` each thread keeps one solver, whose dead ends speed up later orders.
    // `par_chunks` would make a new one for each batch.
    let batches = orders.chunks(batch_size).enumerate().par_bridge().map_init(
        || question.solver(MAX_BOARDS),
        |solver, (index, batch)| {
            let answers = question.solvable(batch, solver, || progress.step("orders"));
            Ok((index, answers.map_err(order_too_hard)?))
        },
    );
    let mut batches: Vec<_> = batches.collect::<Result<_, Failure>>()?;
    batches.sort_unstable_by_key(|&(index, _)| index);
    Ok(batches
        .into_iter()
        .flat_map(|(_, answers)| answers)
        .collect())
}

fn all_solutions(question: &Question, orders: &[Vec<Tetromino>]) -> Result<Vec<Solution>, Failure> {
    let too_large = |limit: String| {
        Failure::Other(format!(
            "--all: this question is too large: {limit}; try a fuller board, or leave out --all"
        ))
    };
    let by_height = question.tilings(orders).map_err(|_| {
        too_large(format!(
            "the ways to fill the board could not be listed within the limit of {MAX_TILINGS}"
        ))
    })?;
    let progress = Progress::new(by_height.iter().map(|tilings| tilings.count()).sum());
    let found = AtomicUsize::new(0);
    let runs = AtomicUsize::new(0);
    let within_limits = |solution: Solution| {
        if found.fetch_add(1, Ordering::Relaxed) >= MAX_SOLUTIONS {
            Err(too_large(format!(
                "it passed the limit of {MAX_SOLUTIONS} solutions"
            )))
        } else if runs.fetch_add(solution.served.len(), Ordering::Relaxed) > MAX_RUNS {
            Err(too_large(
                "listing the orders of each solution passed the limit of 300 MB".into(),
            ))
        } else {
            Ok(solution)
        }
    };
    let mut solutions = Vec::new();
    for tilings in &by_height {
        let tested = (0..tilings.count()).into_par_iter().filter_map(|index| {
            progress.step("ways");
            question.solution(tilings, index, orders)
        });
        solutions.extend(tested.map(within_limits).collect::<Result<Vec<_>, _>>()?);
    }
    solutions.sort_by_cached_key(|solution| Reverse(solution.orders()));
    Ok(solutions)
}

impl Answer<'_> {
    fn solved(&self) -> usize {
        self.orders.len() - self.failed.len()
    }

    fn percent(&self, orders: usize) -> String {
        format!("{:.2}%", 100.0 * orders as f64 / self.orders.len() as f64)
    }

    /// The board with the whole solution on it, and no row cleared.
    fn picture(&self, solution: &Solution) -> Board {
        let blocks = solution
            .picture()
            .map(|(cell, kind)| (cell, Tile::Piece(kind)));
        self.board.clone().with(blocks)
    }

    /// A page for each solution. `cover` has the indices of those that are enough together.
    fn fumen(&self, solutions: &[Solution], cover: &[usize]) -> String {
        let page = |(index, solution): (usize, &Solution)| {
            let share = self.percent(solution.orders());
            let place = if cover.contains(&index) {
                "in"
            } else {
                "not in"
            };
            fumen::Page {
                board: self.picture(solution),
                comment: format!(
                    "Solution {}: {share} of orders, {place} the cover",
                    index + 1
                ),
                piece: None,
            }
        };
        fumen::encode(solutions.iter().enumerate().map(page))
    }

    fn to_json(&self) -> AnswerJson<'_> {
        let way = |solution: &Solution| {
            let pieces = self.question.placements(solution, self.orders);
            WayJson {
                fumen: Sequence::new(self.board.clone(), &pieces).fumen(),
                orders: solution.orders(),
            }
        };
        let solutions = self.solutions.as_deref();
        let cover = solutions.map(|all| small_cover(all, self.orders.len()));
        let pages = |(all, cover): (&[_], _)| (!all.is_empty()).then(|| self.fumen(all, cover));
        AnswerJson {
            fumen: solutions.zip(cover.as_deref()).map(pages),
            cover,
            failed: self.lists_failed.then_some(&self.failed),
            orders: self.orders.len(),
            solutions: solutions.map(<[_]>::len),
            solved: self.solved(),
            ways: solutions.map(|all| all.par_iter().map(way).collect()),
        }
    }

    fn print(&self) -> CliResult {
        let solved = self.solved();
        output::line(format_args!(
            "{solved} of {} orders have a perfect clear: {}",
            self.orders.len(),
            self.percent(solved)
        ))?;
        if self.lists_failed && solved > 0 {
            self.print_failed()?;
        }
        match &self.solutions {
            Some(solutions) if !solutions.is_empty() => self.print_solutions(solutions),
            _ => Ok(()),
        }
    }

    fn print_failed(&self) -> CliResult {
        if self.failed.is_empty() {
            return Ok(());
        }
        output::line("\nThese fail:")?;
        let (shown, others) = self.failed.split_at(self.failed.len().min(FAILED_IN_TEXT));
        for row in shown.chunks(ORDERS_IN_A_ROW) {
            output::line(format_args!("  {}", row.join("  ")))?;
        }
        if !others.is_empty() {
            output::line(format_args!(
                "  and {} more, which --json lists",
                others.len()
            ))?;
        }
        Ok(())
    }

    fn print_solutions(&self, solutions: &[Solution]) -> CliResult {
        let count = counted(solutions.len() as u64, "solution");
        output::line(format_args!(
            "\n{count}, with the share of orders that each serves:"
        ))?;
        let shown: Vec<_> = (1..).zip(solutions).take(SOLUTIONS_IN_TEXT).collect();
        for row in shown.chunks(PICTURES_IN_A_ROW) {
            self.print_side_by_side(row)?;
        }
        let cover = small_cover(solutions, self.orders.len());
        let numbers: Vec<_> = cover.iter().map(|index| (index + 1).to_string()).collect();
        output::line(format_args!(
            "\nEvery order that can be solved is served by {} of them: {}",
            cover.len(),
            numbers.join(", ")
        ))?;
        output::line(
            "\nThis fumen has a page for each; `tetroid analyse --board FUMEN` opens it.",
        )?;
        output::line(self.fumen(solutions, &cover))
    }

    fn print_side_by_side(&self, numbered: &[(usize, &Solution)]) -> CliResult {
        let mut columns = Vec::new();
        for &(number, solution) in numbered {
            let mut column = vec![format!("{number}. {}", self.percent(solution.orders()))];
            // The board is drawn without its own colours, so that the solution stands out.
            let plain = self.board.blocks().map(|(cell, _)| (cell, Tile::Garbage));
            let picture = self.picture(solution).with(plain);
            column.extend(rows(&picture).iter().map(|row| row.replace('G', "#")));
            columns.push(column);
        }
        output::line("")?;
        for line in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
            let cell = |column: &Vec<String>| {
                format!("  {:<11}", column.get(line).map_or("", String::as_str))
            };
            output::line(columns.iter().map(cell).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}
