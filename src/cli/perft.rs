//! `tetroid perft`.

use super::output::{self, CliResult, Failure};
use super::values::field;
use crate::engine::perft;
use crate::game::{Board, Tetromino};

/// Twelve pieces would already take years.
const MOST_PIECES: usize = 12;

pub fn run(pieces: &[Tetromino], board: Option<Board>) -> CliResult {
    if pieces.len() > MOST_PIECES {
        return Err(Failure::Usage(format!(
            "{} pieces are too many to count; give at most {MOST_PIECES}",
            pieces.len()
        )));
    }
    output::line(perft(&field(board.as_ref())?, pieces))
}
