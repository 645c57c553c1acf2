//! `tetroid perft`: counts sequences of placements, to check and to time move generation.

use super::output::{self, CliResult, Failure};
use super::values::field;
use crate::engine::perft;
use crate::game::{Board, Tetromino};

/// Twelve pieces would already take years.
const MAX_PIECES: usize = 12;

pub fn run(pieces: &[Tetromino], board: Option<Board>) -> CliResult {
    if pieces.len() > MAX_PIECES {
        return Err(Failure::Usage(format!(
            "{} pieces are too many to count; give at most {MAX_PIECES}",
            pieces.len()
        )));
    }
    output::line(perft(&field(board.as_ref())?, pieces))
}
