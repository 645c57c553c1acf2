//! Works out the question for the solver from the flags, and then from what came with the board.

use super::SolveOptions;
use crate::cli::board_options::{PositionNotes, StartPosition};
use crate::cli::output::Failure;
use crate::cli::values::field;
use crate::engine::{Hold, MAX_LINES, PerfectClearQuery};
use crate::formats::pattern::Pattern;
use crate::formats::text::{counted, excerpt};
use crate::game::Tetromino;

/// The most characters of a comment's pattern that a note quotes.
const MAX_QUOTED_LENGTH: usize = 60;

/// The pieces to clear the board with.
pub enum Supply {
    Queue(Vec<Tetromino>),
    Pattern(Pattern),
}

/// Returns the question and its pieces. Whatever is taken from a fumen, or ignored, is added to the
/// position's notes.
pub fn question(
    position: &mut StartPosition,
    options: &SolveOptions,
) -> Result<(PerfectClearQuery, Supply), Failure> {
    let field = field(&position.board)?;
    let max_lines = max_lines(position, options)?;
    let supply = supply(position, options)?;
    let hold = hold(position, options);
    if !position.options.unknown.is_empty() {
        let unknown = position.options.unknown.join(", ");
        position.notes.add(format!(
            "these options in the comment are not supported, so they are ignored: {unknown}"
        ));
    }
    let heights = options.lines.unwrap_or(1)..max_lines + 1;
    let longest = match &supply {
        Supply::Queue(queue) => queue.len(),
        Supply::Pattern(pattern) => pattern.longest(),
    };
    let rules = options.rules.rule_set.rules().as_published();
    Ok((
        PerfectClearQuery::new(rules, field, hold, heights, longest),
        supply,
    ))
}

fn max_lines(position: &mut StartPosition, options: &SolveOptions) -> Result<u32, Failure> {
    let stack_height = position.board.height() as u32;
    let less_full_rows = |lines: u32| lines.saturating_sub(position.full_rows);
    let mut given = options.lines.or(position.lines.map(less_full_rows));
    if let (None, Some(lines)) = (given, position.options.lines) {
        // A comment that is only a number may be a label, so it is never an error.
        let allowed = stack_height.max(1)..=MAX_LINES;
        given = Some(less_full_rows(lines)).filter(|lines| allowed.contains(lines));
        match given {
            Some(_) => note_taken(&mut position.notes, &format!("a height of {lines}")),
            None => position.notes.add(format!(
                "the comment's height of {lines} is ignored, because a height must cover the \
                 board and leave 1 to {MAX_LINES} lines to clear"
            )),
        }
    }
    let max_lines = given.unwrap_or(MAX_LINES);
    if !(1..=MAX_LINES).contains(&max_lines) {
        return Err(Failure::Usage(format!(
            "--board: the height that it gives leaves {} to clear. Use --lines with a number \
             from 1 to {MAX_LINES}",
            counted(max_lines, "line")
        )));
    }
    if stack_height > max_lines {
        return Err(Failure::Usage(format!(
            "the board is {stack_height} rows high, but this search can only clear {}",
            counted(max_lines, "line")
        )));
    }
    Ok(max_lines)
}

fn supply(position: &mut StartPosition, options: &SolveOptions) -> Result<Supply, Failure> {
    if let Some(pattern) = options.pattern.clone().or(options.any.map(Pattern::any)) {
        Ok(Supply::Pattern(pattern))
    } else if let Some(queue) = &options.queue {
        Ok(Supply::Queue(queue.0.clone()))
    } else if let Some(text) = &position.options.pattern {
        let pattern = text.parse().map_err(|cause| {
            Failure::Usage(format!(
                "the pattern in the fumen's comment can't be used ({cause}). Pass another with \
                 --pattern"
            ))
        })?;
        let text = excerpt(text, MAX_QUOTED_LENGTH);
        note_taken(&mut position.notes, &format!("the pattern {text}"));
        Ok(Supply::Pattern(pattern))
    } else if !position.queue.is_empty() {
        Ok(Supply::Queue(position.queue.clone()))
    } else {
        let advice =
            "say which pieces to use with --queue, --any or --pattern, or in a fumen's comment";
        Err(Failure::Usage(advice.into()))
    }
}

fn hold(position: &mut StartPosition, options: &SolveOptions) -> Hold {
    if options.no_hold {
        position.leave_out_hold();
        Hold::Off
    } else if options.hold.is_some() {
        Hold::On(options.hold)
    } else if position.options.uses_hold == Some(false) && !options.use_hold {
        note_taken(&mut position.notes, "no hold");
        Hold::Off
    } else {
        if let Some(kind) = position.held {
            let letter = kind.letter();
            position.notes.add(format!("the quiz has {letter} in hold"));
        }
        Hold::On(position.held)
    }
}

fn note_taken(notes: &mut PositionNotes, option: &str) {
    notes.add(format!("the comment asks for {option}"));
}
