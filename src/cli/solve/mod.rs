//! `tetroid solve`: finds a perfect clear for one order of pieces, or its chance over many.

mod many_orders;
mod sequence;

use serde_json::json;

use super::args::SolveOptions;
use super::output::{self, CliResult, Failure};
use super::values::field;
use crate::engine::{HoldRule, MAX_LINES, Question, Solver, TooLarge};
use crate::formats::pattern::Pattern;
use crate::formats::text::counted;
use crate::game::{Board, Tetromino};
use sequence::Sequence;

/// The boards that may be expanded for one order, which takes a few seconds at most.
const MAX_BOARDS: u64 = 500_000;

pub fn run(options: &SolveOptions) -> CliResult {
    let board = options.board.clone().unwrap_or_default();
    let pattern = options.pattern.clone().or(options.any.map(Pattern::any));
    let orders = match &pattern {
        Some(pattern) => pattern.orders(),
        None => vec![options.queue.clone().unwrap_or_default().0],
    };
    let question = question(&board, &orders, options)?;
    if let Some(obstacle) = &question.obstacle {
        output::remark(format_args!(
            "note: there can be no perfect clear: {obstacle}"
        ));
    }
    if pattern.is_some() || options.all {
        many_orders::run(&question, &board, &orders, options)
    } else {
        solve_queue(&question, board, &orders[0], options)
    }
}

fn question(
    board: &Board,
    orders: &[Vec<Tetromino>],
    options: &SolveOptions,
) -> Result<Question, Failure> {
    let field = field(Some(board))?;
    let stack_height = field.height() as u32;
    let max_lines = options.lines.unwrap_or(MAX_LINES);
    if stack_height > max_lines {
        return Err(Failure::Usage(format!(
            "the board is {stack_height} rows high, and the limit for this search is {}",
            counted(max_lines, "line")
        )));
    }
    let hold = if options.no_hold {
        HoldRule::Off
    } else {
        HoldRule::On(options.hold)
    };
    let heights = options.lines.unwrap_or(1)..max_lines + 1;
    let longest = orders.iter().map(Vec::len).max().unwrap_or(0);
    Ok(Question::new(field, hold, heights, longest))
}

fn solve_queue(
    question: &Question,
    board: Board,
    queue: &[Tetromino],
    options: &SolveOptions,
) -> CliResult {
    let found = question
        .solve(queue, &mut Solver::new(MAX_BOARDS))
        .map_err(order_too_hard)?;
    let Some(placements) = found else {
        return if options.json {
            output::json(&json!({ "solved": false }))
        } else {
            output::line("There is no perfect clear with these pieces.")
        };
    };
    let pieces: Vec<_> = placements.iter().map(|placement| placement.piece).collect();
    let sequence = Sequence::new(board, &pieces);
    if options.json {
        sequence.print_json()
    } else {
        sequence.print_text()
    }
}

fn order_too_hard(_: TooLarge) -> Failure {
    Failure::Other(format!(
        "this search is too large: it passed the limit of {MAX_BOARDS} boards; \
         try fewer lines or a fuller board"
    ))
}
