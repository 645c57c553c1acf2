//! `tetroid solve`: finds a perfect clear for one order of pieces, or its chance over many.

mod many_orders;
mod sequence;
mod survey;
mod terms;

use clap::Args;
use serde::Serialize;

use super::board_options::BoardOptions;
use super::output::{self, CliResult, Failure, Progress};
use super::rules_option::RulesOption;
use super::values::{self, Pieces};
use crate::engine::{MAX_LINES, PerfectClearQuery, TooLarge};
use crate::formats::pattern::Pattern;
use crate::game::{Board, Tetromino};
use sequence::{Sequence, SequenceJson};
use terms::Supply;

/// The most boards that are searched for one order. That takes a few seconds at most.
const MAX_BOARDS: u64 = 500_000;

/// The flags of `tetroid solve`.
#[derive(Args)]
pub struct SolveOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    /// The pieces in order, such as TILJSZO [default: the pieces in the fumen's comment]
    #[arg(long, value_name = "PIECES", value_parser = values::pieces, group = "pieces")]
    pub queue: Option<Pieces>,
    /// Try every possible order of this many different pieces
    #[arg(long, value_name = "N")]
    #[arg(value_parser = values::number(1..=Tetromino::ALL.len()), group = "pieces")]
    pub any: Option<usize>,
    /// Try every order that matches a pattern, such as I,*p4, or a file of patterns
    #[arg(long, value_name = "P", value_parser = values::pattern, group = "pieces")]
    pub pattern: Option<Pattern>,
    /// Start with this piece in hold
    #[arg(long, value_name = "P", value_parser = values::piece)]
    pub hold: Option<Tetromino>,
    /// Solve without hold
    #[arg(long, conflicts_with = "hold")]
    pub no_hold: bool,
    /// Solve with hold, even if a fumen's comment says not to
    #[arg(long, conflicts_with = "no_hold")]
    pub use_hold: bool,
    /// Find every solution, and a small set of them that covers every solvable order
    #[arg(long)]
    pub all: bool,
    /// How many lines to clear [default: the fewest that work]
    #[arg(long, value_name = "N", value_parser = values::number(1..=MAX_LINES))]
    pub lines: Option<u32>,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub rules: RulesOption,
}

/// What `--json` prints for one order.
#[derive(Serialize)]
struct AnswerJson {
    #[serde(flatten)]
    clear: Option<SequenceJson>,
    solved: bool,
}

pub fn run(options: &SolveOptions) -> CliResult {
    let mut position = options.board.position()?;
    let asked = terms::question(&mut position, options);
    // The notes are printed first, since they may explain an error.
    position.notes.print();
    let (question, supply) = asked?;
    if let Some(obstacle) = &question.obstacle {
        output::remark(format_args!(
            "note: a perfect clear is impossible, because {obstacle}"
        ));
    }
    let board = position.board;
    match supply {
        Supply::Queue(queue) if options.all => {
            many_orders::run(&question, &board, &[queue], options)
        }
        Supply::Queue(queue) => solve_queue(&question, board, &queue, options),
        Supply::Pattern(pattern) => many_orders::run(&question, &board, &pattern.orders(), options),
    }
}

fn solve_queue(
    question: &PerfectClearQuery,
    board: Board,
    queue: &[Tetromino],
    options: &SolveOptions,
) -> CliResult {
    let search = || question.solve(queue, &mut question.solver(MAX_BOARDS));
    let found = Progress::new(1).timing("orders", search);
    let found = found.map_err(order_too_hard)?;
    let sequence = found.map(|placements| {
        let pieces: Vec<_> = placements.iter().map(|placement| placement.piece).collect();
        Sequence::new(board, &pieces)
    });
    match sequence {
        _ if options.json => output::json(&AnswerJson {
            solved: sequence.is_some(),
            clear: sequence.as_ref().map(Sequence::to_json),
        }),
        Some(sequence) => sequence.print_text(),
        None => output::line("There is no perfect clear with these pieces."),
    }
}

fn order_too_hard(_: TooLarge) -> Failure {
    Failure::Other(format!(
        "this search is too large, and gave up after {MAX_BOARDS} boards. Try fewer lines or a \
         fuller board"
    ))
}
