//! `tetroid solve`: finds a perfect clear for one order of pieces, or its chance over many.

mod many_orders;
mod sequence;
mod survey;

use clap::Args;
use serde::Serialize;

use super::board_options::{BoardOptions, Position};
use super::output::{self, CliResult, Failure};
use super::rules_option::RulesOption;
use super::values::{self, Pieces, field};
use crate::engine::{Hold, MAX_LINES, Question, TooLarge};
use crate::formats::pattern::Pattern;
use crate::formats::text::counted;
use crate::game::{Board, Tetromino};
use sequence::{Sequence, SequenceJson};

/// The boards that may be expanded for one order, which takes a few seconds at most.
const MAX_BOARDS: u64 = 500_000;

/// The flags of `tetroid solve`.
#[derive(Args)]
pub struct SolveOptions {
    #[command(flatten)]
    pub board: BoardOptions,
    /// The pieces in order, such as TILJSZO [default: those of a quiz fumen]
    #[arg(long, value_name = "PIECES", value_parser = values::pieces, group = "pieces")]
    pub queue: Option<Pieces>,
    /// Try every order of so many different pieces
    #[arg(long, value_name = "N")]
    #[arg(value_parser = values::number(1..=Tetromino::ALL.len()), group = "pieces")]
    pub any: Option<usize>,
    /// Try every order of a pattern such as I,*p4, or of those in a file
    #[arg(long, value_name = "P", value_parser = values::pattern, group = "pieces")]
    pub pattern: Option<Pattern>,
    /// The piece in hold
    #[arg(long, value_name = "P", value_parser = values::piece)]
    pub hold: Option<Tetromino>,
    /// Solve without hold
    #[arg(long, conflicts_with = "hold")]
    pub no_hold: bool,
    /// Find every solution, and a small set of them that is enough
    #[arg(long)]
    pub all: bool,
    /// The height to clear [default: the least that works]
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
    let position = position(options)?;
    let pattern = options.pattern.clone().or(options.any.map(Pattern::any));
    let orders = match (&pattern, &options.queue) {
        (Some(pattern), _) => pattern.orders(),
        (None, Some(queue)) => vec![queue.0.clone()],
        (None, None) if !position.queue.is_empty() => vec![position.queue.clone()],
        (None, None) => {
            let advice = "give the pieces with --queue, --any or --pattern, or in a quiz fumen";
            return Err(Failure::Usage(advice.into()));
        }
    };
    let question = question(&position, &orders, options)?;
    if let Some(obstacle) = &question.obstacle {
        output::remark(format_args!(
            "note: there can be no perfect clear: {obstacle}"
        ));
    }
    if pattern.is_some() || options.all {
        many_orders::run(&question, &position.board, &orders, options)
    } else {
        solve_queue(&question, position.board, &orders[0], options)
    }
}

/// Prints its notes too.
fn position(options: &SolveOptions) -> Result<Position, Failure> {
    let mut position = options.board.position()?;
    if options.no_hold {
        position.leave_out_hold();
    }
    if let (Some(kind), None) = (position.held, options.hold) {
        position
            .notes
            .add(format!("the quiz has {} in hold", kind.letter()));
    }
    position.notes.print();
    Ok(position)
}

fn question(
    position: &Position,
    orders: &[Vec<Tetromino>],
    options: &SolveOptions,
) -> Result<Question, Failure> {
    let field = field(&position.board)?;
    let stack_height = field.height() as u32;
    let max_lines = options.lines.or(position.lines).unwrap_or(MAX_LINES);
    if !(1..=MAX_LINES).contains(&max_lines) {
        return Err(Failure::Usage(format!(
            "--board: its height line leaves {} to clear; give --lines from 1 to {MAX_LINES}",
            counted(max_lines, "line")
        )));
    }
    if stack_height > max_lines {
        return Err(Failure::Usage(format!(
            "the board is {stack_height} rows high, and the limit for this search is {}",
            counted(max_lines, "line")
        )));
    }
    let hold = if options.no_hold {
        Hold::Off
    } else {
        Hold::On(options.hold.or(position.held))
    };
    let heights = options.lines.unwrap_or(1)..max_lines + 1;
    let longest = orders.iter().map(Vec::len).max().unwrap_or(0);
    let rules = options.rules.rule_set.rules().as_published();
    Ok(Question::new(rules, field, hold, heights, longest))
}

fn solve_queue(
    question: &Question,
    board: Board,
    queue: &[Tetromino],
    options: &SolveOptions,
) -> CliResult {
    let found = question
        .solve(queue, &mut question.solver(MAX_BOARDS))
        .map_err(order_too_hard)?;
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
        "this search is too large: it passed the limit of {MAX_BOARDS} boards; \
         try fewer lines or a fuller board"
    ))
}
