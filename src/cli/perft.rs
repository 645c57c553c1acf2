//! `tetroid perft`: counts sequences of placements, to check and to time move generation.

use super::board_options::BoardOptions;
use super::output::{self, CliResult, Failure};
use super::values::{Pieces, field};
use crate::engine::perft;
use crate::game::RuleSetName;

/// Twelve pieces would already take years.
const MAX_PIECES: usize = 12;

pub fn run(pieces: Option<Pieces>, board: &BoardOptions, rules: RuleSetName) -> CliResult {
    let mut position = board.position()?;
    position.leave_out_hold();
    position.leave_out_lines();
    position.notes.print();
    let pieces = match pieces {
        Some(Pieces(pieces)) => pieces,
        None if !position.queue.is_empty() => position.queue,
        None => {
            let advice =
                "name the pieces to count, such as IOLJS, or pass a quiz fumen with --board";
            return Err(Failure::Usage(advice.into()));
        }
    };
    if pieces.len() > MAX_PIECES {
        return Err(Failure::Usage(format!(
            "{} pieces are too many to count. The limit is {MAX_PIECES}",
            pieces.len()
        )));
    }
    output::line(perft(&field(&position.board)?, &pieces, &rules.rules()))
}
