//! `tetroid solve`: finds a perfect clear for one order of pieces, or its chance over every order.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::iter::{ParallelBridge, ParallelIterator};
use serde_json::json;

use super::args::SolveOptions;
use super::output::{self, CliResult, Failure, Progress};
use super::values::field;
use crate::engine::{Field, MAX_LINES, Placement, Solver, TooLarge, orders};
use crate::formats::board_text::rows;
use crate::formats::fumen;
use crate::formats::state_json::PieceJson;
use crate::formats::text::counted;
use crate::game::{Board, Piece, Tetromino, WIDTH};

/// The boards that one core may expand for a question, which takes a few seconds at most.
const MAX_BOARDS: u64 = 500_000;
const CELLS_PER_PIECE: usize = 4;

pub fn run(options: &SolveOptions) -> CliResult {
    let queue = options.queue.clone().unwrap_or_default().0;
    match options.any {
        Some(length) => solve_every_order(options, length),
        None => solve_queue(options, &queue),
    }
}

fn solve_queue(options: &SolveOptions, queue: &[Tetromino]) -> CliResult {
    let problem = Problem::new(options, queue.len())?;
    let placements = problem.solve(&mut Solver::new(MAX_BOARDS), queue)?;
    let start = options.board.clone().unwrap_or_default();
    match placements.map(|placements| Solution::new(start, &placements)) {
        Some(solution) if options.json => solution.print_json(),
        Some(solution) => solution.print_text(),
        None if options.json => output::json(&json!({ "solved": false })),
        None => output::line("There is no perfect clear with these pieces."),
    }
}

fn solve_every_order(options: &SolveOptions, length: usize) -> CliResult {
    let orders = orders(length);
    let solved = Problem::new(options, length)?.count_solvable(&orders)?;
    let total = orders.len();
    if options.json {
        return output::json(&json!({ "solved": solved, "orders": total }));
    }
    let percent = 100.0 * solved as f64 / total as f64;
    output::line(format_args!(
        "{solved} of {total} orders have a perfect clear: {percent:.2}%"
    ))
}

/// All that the solver needs to know, except for the order of the pieces.
struct Problem {
    field: Field,
    hold: Option<Tetromino>,
    /// The numbers of lines to try to clear, lowest first.
    heights: Vec<u32>,
}

impl Problem {
    fn new(options: &SolveOptions, queue_length: usize) -> Result<Self, Failure> {
        let field = field(options.board.as_ref())?;
        let stack_height = field.height() as u32;
        let max_lines = options.lines.unwrap_or(MAX_LINES);
        if stack_height > max_lines {
            return Err(Failure::Usage(format!(
                "the board is {stack_height} rows high, and the limit for this search is {}",
                counted(max_lines, "line")
            )));
        }
        let pieces = queue_length + usize::from(options.hold.is_some());
        let heights = Solver::heights(&field, pieces)
            .filter(|&height| options.lines.is_none_or(|lines| height == lines))
            .collect();
        Ok(Self {
            field,
            hold: options.hold,
            heights,
        })
    }

    /// The placements of a perfect clear with this queue, if there is one.
    ///
    /// All the queues that one solver is given share its limit.
    fn solve(
        &self,
        solver: &mut Solver,
        queue: &[Tetromino],
    ) -> Result<Option<Vec<Placement>>, Failure> {
        // An empty hold offers the same choices as one that holds the first piece.
        let pieces: Vec<_> = self.hold.iter().chain(queue).copied().collect();
        let Some((&spare, queue)) = pieces.split_first() else {
            return Ok(None);
        };
        for &lines in &self.heights {
            let solution = solver
                .solve_within_limit(self.field, Some(spare), queue, lines)
                .map_err(too_large)?;
            if solution.is_some() {
                return Ok(solution);
            }
        }
        Ok(None)
    }

    /// Counts the orders that have a perfect clear, on all cores. It stops at the first limit.
    fn count_solvable(&self, orders: &[Vec<Tetromino>]) -> Result<usize, Failure> {
        let progress = Progress::new(orders.len());
        let orders_done = AtomicUsize::new(0);
        let count_one = |solver: &mut Solver, order: &Vec<Tetromino>| {
            let is_solvable = self.solve(solver, order)?.is_some();
            progress.show(orders_done.fetch_add(1, Ordering::Relaxed) + 1, "orders");
            Ok(usize::from(is_solvable))
        };
        // With `par_bridge` each thread keeps one solver, whose dead ends speed up later orders.
        // `par_iter` would split the work further, and make a new solver for each part.
        orders
            .iter()
            .par_bridge()
            .map_init(|| Solver::new(MAX_BOARDS), count_one)
            .try_reduce(|| 0, |a, b| Ok(a + b))
    }
}

fn too_large(_: TooLarge) -> Failure {
    Failure::Other(format!(
        "this search is too large: it passed the limit of {MAX_BOARDS} boards; \
         try fewer lines or a fuller board"
    ))
}

/// A perfect clear in the form in which it is printed.
struct Solution {
    lines: usize,
    moves: Vec<SolutionMove>,
}

/// One piece of a solution, with the board on which it is placed.
struct SolutionMove {
    board: Board,
    piece: Piece,
}

impl Solution {
    fn new(start: Board, placements: &[Placement]) -> Self {
        let cells = start.blocks().count() + CELLS_PER_PIECE * placements.len();
        let mut moves = Vec::new();
        let mut board = start;
        for &Placement { piece, .. } in placements {
            let next = board.clone().with_piece(piece).cleared(piece.lowest_row());
            moves.push(SolutionMove { board, piece });
            board = next;
        }
        Self {
            lines: cells / WIDTH as usize,
            moves,
        }
    }

    fn fumen(&self) -> String {
        let page = |played: &SolutionMove| (played.board.clone(), Some(played.piece));
        fumen::encode(self.moves.iter().map(page))
    }

    fn print_json(&self) -> CliResult {
        let placements: Vec<_> = self
            .moves
            .iter()
            .map(|played| PieceJson::from(played.piece))
            .collect();
        output::json(&json!({
            "solved": true,
            "lines": self.lines,
            "placements": placements,
            "fumen": self.fumen(),
        }))
    }

    fn print_text(&self) -> CliResult {
        output::line(format_args!(
            "A perfect clear of {} in {}:",
            counted(self.lines as u64, "line"),
            counted(self.moves.len() as u64, "piece")
        ))?;
        for (number, SolutionMove { board, piece }) in (1..).zip(&self.moves) {
            let letter = piece.kind.letter();
            output::line(format_args!("\n{number}. {letter} {}", piece.orientation))?;
            // A field has no colours, so only the new piece keeps its letter and stands out.
            let picture = Field::from(board).to_board().with_piece(*piece);
            for row in rows(&picture) {
                output::line(format_args!("   {}", row.replace('G', "#")))?;
            }
        }
        output::line(format_args!("\n{}", self.fumen()))
    }
}
