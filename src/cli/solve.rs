//! `tetroid solve`.

use serde_json::json;

use super::args::SolveOptions;
use super::output::{self, CliResult, Failure, Progress};
use super::values::field;
use crate::engine::{Field, MAX_LINES, Placement, Solver, TooLarge, orders};
use crate::formats::board_text::rows;
use crate::formats::fumen;
use crate::formats::state_json::PieceJson;
use crate::formats::text::counted;
use crate::game::{Board, Tetromino, WIDTH};
use crate::runtime::parallel;

/// The boards that may be expanded for one order of pieces, and for all orders together.
const LIMIT: u64 = 5_000_000;
const LIMIT_IN_ALL: u64 = 50_000_000;

pub fn run(options: &SolveOptions) -> CliResult {
    let field = field(options.board.as_ref())?;
    let queue = options.queue.as_ref().map_or(&[][..], |pieces| &pieces.0);
    let pieces = options.any.unwrap_or(queue.len()) + usize::from(options.hold.is_some());
    let question = Question {
        field,
        hold: options.hold,
        heights: heights(&field, pieces, options.lines)?,
    };
    match options.any {
        Some(length) => chance(&question, length, options.json),
        None => {
            let solution = question
                .ask(&mut Solver::new(LIMIT), queue)
                .map_err(|TooLarge| too_large(LIMIT))?;
            report(
                options.board.clone().unwrap_or_default(),
                solution,
                options.json,
            )
        }
    }
}

fn heights(field: &Field, pieces: usize, lines: Option<u32>) -> Result<Vec<u32>, Failure> {
    let (height, most) = (field.height() as u32, lines.unwrap_or(MAX_LINES));
    if height > most {
        return Err(Failure::Usage(format!(
            "the board is {height} rows high, and the limit for this search is {}",
            counted(most, "line")
        )));
    }
    Ok(Solver::heights(field, pieces)
        .filter(|&height| lines.is_none_or(|lines| height == lines))
        .collect())
}

fn too_large(limit: u64) -> Failure {
    Failure::Other(format!(
        "this search is too large: it passed the limit of {limit} boards; try fewer lines or a fuller board"
    ))
}

struct Question {
    field: Field,
    hold: Option<Tetromino>,
    heights: Vec<u32>,
}

impl Question {
    fn ask(
        &self,
        solver: &mut Solver,
        queue: &[Tetromino],
    ) -> Result<Option<Vec<Placement>>, TooLarge> {
        // An empty hold offers the same choices as one that holds the first piece.
        let pieces: Vec<_> = self.hold.iter().chain(queue).copied().collect();
        let Some((&spare, queue)) = pieces.split_first() else {
            return Ok(None);
        };
        solver.solve(self.field, Some(spare), queue, self.heights.iter().copied())
    }
}

fn chance(question: &Question, length: usize, json: bool) -> CliResult {
    let orders = &orders(length);
    let progress = Progress::new(orders.len());
    let (mut done, mut solved, mut expanded, mut passed_limit) = (0, 0, 0, None);
    let worker = || {
        let mut solver = Solver::new(LIMIT);
        move |index: usize| (question.ask(&mut solver, &orders[index]), solver.expanded())
    };
    parallel::for_each(orders.len(), worker, |(answer, boards)| {
        (done, expanded) = (done + 1, expanded + boards);
        solved += usize::from(matches!(answer, Ok(Some(_))));
        progress.show(done, "orders");
        passed_limit = answer
            .is_err()
            .then_some(LIMIT)
            .or((expanded > LIMIT_IN_ALL).then_some(LIMIT_IN_ALL));
        passed_limit.is_none()
    });
    drop(progress);
    match passed_limit {
        Some(limit) => Err(too_large(limit)),
        None if json => output::json(&json!({ "solved": solved, "orders": done })),
        None => output::line(format_args!(
            "{solved} of {done} orders have a perfect clear: {:.2}%",
            100.0 * solved as f64 / done as f64
        )),
    }
}

fn report(start: Board, solution: Option<Vec<Placement>>, json: bool) -> CliResult {
    let Some(solution) = solution else {
        return if json {
            output::json(&json!({ "solved": false }))
        } else {
            output::line("There is no perfect clear with these pieces.")
        };
    };
    let lines = (start.blocks().count() + 4 * solution.len()) / WIDTH as usize;
    let pieces = || solution.iter().map(|placement| placement.piece);
    let boards = pieces().scan(start, |board, piece| {
        Some(std::mem::replace(
            board,
            board.clone().with_piece(piece).cleared(piece.lowest_row()),
        ))
    });
    let steps: Vec<_> = boards.zip(pieces()).collect();
    let fumen = fumen::encode(
        steps
            .iter()
            .map(|(board, piece)| (board.clone(), Some(*piece))),
    );
    if json {
        return output::json(
            &json!({ "solved": true, "lines": lines, "placements": pieces().map(PieceJson::from).collect::<Vec<_>>(), "fumen": fumen }),
        );
    }
    output::line(format_args!(
        "A perfect clear of {} in {}:",
        counted(lines as u64, "line"),
        counted(steps.len() as u64, "piece")
    ))?;
    for (number, (board, piece)) in (1..).zip(&steps) {
        // Only the new piece keeps its letter, so that it stands out.
        let picture = rows(&Field::from(board).to_board().with_piece(*piece))
            .join("\n   ")
            .replace('G', "#");
        output::line(format_args!(
            "\n{number}. {} {}\n   {picture}",
            piece.kind.letter(),
            piece.orientation
        ))?;
    }
    output::line(format_args!("\n{fumen}"))
}
