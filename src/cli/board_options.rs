//! `--board` and `--page`, and the position that they choose.
//!
//! The doc comments of the flags are the help text that users see.

use clap::Args;

use super::output::{self, Failure};
use super::values::{self, PageChoice};
use crate::app::Context;
use crate::formats::diagrams::Diagrams;
use crate::formats::finder_options::FinderOptions;
use crate::formats::fumen::Page;
use crate::formats::text::counted;
use crate::game::{Board, Tetromino};

/// The flags of every command that starts from a position.
#[derive(Args)]
pub struct BoardOptions {
    /// The board to start from: its rows from top to bottom separated by /, a fumen, a link to a
    /// fumen, or a file that contains one of these
    #[arg(long, value_name = "B", value_parser = values::board)]
    pub board: Option<Diagrams>,
    /// The page of the fumen to start from, before its piece is placed. Use "end" for the board
    /// after the last piece [default: 1]
    #[arg(long, value_name = "N|end", value_parser = values::page)]
    page: Option<PageChoice>,
}

/// The position that the flags choose. It is empty if there is no `--board`.
#[derive(Default)]
pub struct StartPosition {
    /// The board, with any full rows cleared.
    pub board: Board,
    /// The piece in hold, from a quiz.
    pub held: Option<Tetromino>,
    /// The queue from a quiz, with the active piece first.
    pub queue: Vec<Tetromino>,
    /// From a field file: the most lines to clear, full rows included.
    pub lines: Option<u32>,
    /// How many full rows were cleared from the board.
    pub full_rows: u32,
    /// The solution-finder options in a fumen's comment.
    pub options: FinderOptions,
    pub notes: PositionNotes,
}

/// Notes that tell the user how a position was read, so that no part of it is silently ignored.
#[derive(Default)]
pub struct PositionNotes(Vec<String>);

impl BoardOptions {
    pub fn position(&self) -> Result<StartPosition, Failure> {
        let (pages, index) = self.pages()?;
        let mut position = StartPosition::default();
        let Some(diagrams) = &self.board else {
            return Ok(position);
        };
        if let Some(note) = &diagrams.left_out {
            position.notes.add(note);
        }
        match &diagrams.end {
            Some(Err(cause)) => position.notes.add(cause),
            Some(Ok(_)) if self.page.is_none() && diagrams.pages.len() > 1 => {
                position.notes.add(format!(
                    "this is page 1 of {}. You can choose another with --page N or --page end",
                    pages.len()
                ))
            }
            _ => {}
        }
        let page = &pages[index];
        match (page.piece, diagrams.pages[0].piece) {
            (Some(piece), _) => position.notes.add(format!(
                "the {} on this page has not been placed{}",
                piece.kind.letter(),
                match page.is_piece_only_shown {
                    true => ", because the fumen doesn't lock it".into(),
                    false if index + 1 == diagrams.pages.len() =>
                        " (use --page end to include it)".into(),
                    false => format!(" (use --page {} to include it)", index + 2),
                }
            )),
            (None, Some(piece)) if self.page.is_none() => position.notes.add(format!(
                "the fumen's {} has been placed (use --page 1 for the board before that)",
                piece.kind.letter()
            )),
            _ => {}
        }
        let (board, cleared) = page.board.clone().without_full_rows();
        if cleared > 0 {
            let rows = counted(cleared, "full row");
            position.notes.add(format!("cleared {rows}"));
        }
        let quiz = page.quiz().unwrap_or_default();
        Ok(StartPosition {
            board,
            held: quiz.held,
            queue: quiz.queue,
            lines: diagrams.lines,
            full_rows: cleared,
            options: FinderOptions::from_comment(&page.comment),
            ..position
        })
    }

    /// The pages, and the index of the chosen one. `--page end` adds a page after the others.
    pub fn pages(&self) -> Result<(Vec<Page>, usize), Failure> {
        let Some(choice) = self.page else {
            return Ok(self
                .board
                .as_ref()
                .map(Diagrams::to_open)
                .unwrap_or_default());
        };
        let mut pages = self
            .board
            .as_ref()
            .map_or(Vec::new(), |board| board.pages.clone());
        let refuse = |cause: &str| Err(Failure::Usage(format!("--page: {cause}")));
        let Some(end) = self.board.as_ref().and_then(|board| board.end.as_ref()) else {
            return refuse("only a fumen has pages. Pass one with --board, or leave out --page");
        };
        match (choice, end) {
            (PageChoice::Number(number), _) if number <= pages.len() => Ok((pages, number - 1)),
            (_, Err(cause)) => refuse(cause),
            (PageChoice::Number(number), Ok(_)) => refuse(&format!(
                "there is no page {number}, because this fumen has only {}",
                counted(pages.len() as u64, "page")
            )),
            (PageChoice::End, Ok(end)) => {
                if pages.last() != Some(end) {
                    pages.push(end.clone());
                }
                let last = pages.len() - 1;
                Ok((pages, last))
            }
        }
    }
}

impl StartPosition {
    /// Drops the held piece, with a note, for a command that plays without hold.
    pub fn leave_out_hold(&mut self) {
        if let Some(kind) = self.held.take() {
            let letter = kind.letter();
            self.notes.add(format!(
                "hold is off here, so the {letter} that the quiz has in hold is ignored"
            ));
        }
    }

    /// Drops the height and the solver's options, with a note, for any command but `solve`.
    pub fn leave_out_lines(&mut self) {
        if self.lines.take().is_some() {
            self.notes.add(
                "the line that gives the height is ignored, because only `tetroid solve` uses it",
            );
        }
        if std::mem::take(&mut self.options) != FinderOptions::default() {
            self.notes.add(
                "the options in the comment are ignored, because only `tetroid solve` uses them",
            );
        }
    }
}

impl PositionNotes {
    pub fn add(&mut self, note: impl Into<String>) {
        self.0.push(note.into());
    }

    /// Prints them on standard error.
    pub fn print(&self) {
        for note in &self.0 {
            output::remark(format_args!("note: {note}"));
        }
    }

    /// Shows them in the app, which hides standard error.
    pub fn show(&self, context: &mut Context) {
        if !self.0.is_empty() {
            context.notify(format!("Note: {}", self.0.join("; ")));
        }
    }
}
