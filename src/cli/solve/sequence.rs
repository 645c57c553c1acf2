//! One perfect clear as the pieces are played: as pictures, a fumen or JSON.

use serde::Serialize;

use crate::cli::output::{self, CliResult};
use crate::engine::Field;
use crate::formats::board_text::rows;
use crate::formats::fumen;
use crate::formats::state_json::PieceJson;
use crate::formats::text::counted;
use crate::game::{Board, Piece, WIDTH};

const CELLS_PER_PIECE: usize = 4;

/// A perfect clear in the form in which it is printed.
pub struct Sequence {
    lines: usize,
    moves: Vec<Move>,
}

/// A [`Sequence`] as JSON.
#[derive(Serialize)]
pub struct SequenceJson {
    /// A fumen with a page for each piece.
    fumen: String,
    lines: usize,
    /// Each piece's place on the board as it is after the earlier line clears.
    placements: Vec<PieceJson>,
}

/// One piece of a solution, with the board on which it is placed.
struct Move {
    board: Board,
    piece: Piece,
}

impl Sequence {
    pub fn new(start: Board, pieces: &[Piece]) -> Self {
        let cells = start.blocks().count() + CELLS_PER_PIECE * pieces.len();
        let mut moves = Vec::new();
        let mut board = start;
        for &piece in pieces {
            let next = board.clone().with_piece(piece).cleared(piece.lowest_row());
            moves.push(Move { board, piece });
            board = next;
        }
        Self {
            lines: cells / WIDTH as usize,
            moves,
        }
    }

    pub fn fumen(&self) -> String {
        let page = |played: &Move| fumen::Page::new(played.board.clone(), Some(played.piece));
        fumen::encode(self.moves.iter().map(page))
    }

    pub fn to_json(&self) -> SequenceJson {
        SequenceJson {
            fumen: self.fumen(),
            lines: self.lines,
            placements: self
                .moves
                .iter()
                .map(|played| played.piece.into())
                .collect(),
        }
    }

    pub fn print_text(&self) -> CliResult {
        output::line(format_args!(
            "A perfect clear of {} in {}:",
            counted(self.lines as u64, "line"),
            counted(self.moves.len() as u64, "piece")
        ))?;
        for (number, Move { board, piece }) in (1..).zip(&self.moves) {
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
