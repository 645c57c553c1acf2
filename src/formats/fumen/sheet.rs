//! A fumen's board: 23 rows from the top down, then a row of garbage that waits under the floor.

use crate::formats::centre::{centre_of, centred_at};
use crate::game::Orientation::{self, East, North, South, West};
use crate::game::Tetromino::{self, I, J, L, O, S, T, Z};
use crate::game::{Board, Cell, Piece, Tile};

const COLUMNS: usize = 10;
/// The rows above the floor.
const ROWS: usize = 23;
/// The cells of a sheet, with the row under the floor.
pub const CELLS: usize = (ROWS + 1) * COLUMNS;

const EMPTY_CELL: u8 = 0;
/// The number of a garbage cell, which is the highest that a cell can have.
pub const GARBAGE: u8 = 8;
/// Added to the change in a cell's number, so that what is stored is never negative.
pub const CHANGE_BIAS: u8 = GARBAGE;

/// The kinds of piece in the order of their numbers, which start at 1.
const KINDS: [Tetromino; 7] = [I, L, O, Z, T, J, S];
/// The seven kinds, and 0 for no piece.
const KIND_NUMBERS: usize = KINDS.len() + 1;
/// The orientations in the order of their numbers, which start at 0.
const ORIENTATIONS: [Orientation; 4] = [South, East, North, West];
/// How many numbers can describe a page's piece: one for each kind, orientation and cell.
pub const PIECE_NUMBERS: usize = KIND_NUMBERS * ORIENTATIONS.len() * CELLS;

/// A board as a fumen stores it: a number for each cell, row by row from the top left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sheet(pub [u8; CELLS]);

impl Sheet {
    pub const EMPTY: Self = Self([EMPTY_CELL; CELLS]);

    /// Converts a board. Blocks above the 23 rows are left out.
    pub fn from_board(board: &Board) -> Self {
        let mut sheet = Self::EMPTY;
        for (cell, tile) in board.blocks() {
            if let Some(index) = index_of(cell) {
                sheet.0[index] = match tile {
                    Tile::Piece(kind) => number_of(kind),
                    Tile::Garbage => GARBAGE,
                };
            }
        }
        sheet
    }

    /// Whether the whole piece lies in the rows above the floor.
    pub fn holds(piece: Piece) -> bool {
        piece
            .cells()
            .into_iter()
            .all(|cell| index_of(cell).is_some())
    }

    /// The rows above the floor.
    pub fn board(&self) -> Board {
        let blocks = self.0[..ROWS * COLUMNS]
            .iter()
            .enumerate()
            .filter(|&(_, &number)| number != EMPTY_CELL)
            .map(|(index, &number)| {
                let tile = kind_from(number.into()).map_or(Tile::Garbage, Tile::Piece);
                (cell_at(index), tile)
            });
        Board::default().with(blocks)
    }

    /// Adds the piece, if there is one, and clears full rows. Returns `None` if it is off the
    /// sheet.
    pub fn locked(mut self, piece: Option<Piece>) -> Option<Self> {
        if let Some(piece) = piece {
            for cell in piece.cells() {
                self.0[index_of(cell)?] = number_of(piece.kind);
            }
        }
        for row in 0..ROWS {
            let start = row * COLUMNS;
            let is_full = !self.0[start..start + COLUMNS].contains(&EMPTY_CELL);
            if is_full {
                // The rows above move down over it.
                self.0.copy_within(..start, COLUMNS);
                self.0[..COLUMNS].fill(EMPTY_CELL);
            }
        }
        Some(self)
    }

    /// Moves every row up by one, which brings in the row from under the floor.
    pub fn rise(&mut self) {
        self.0.copy_within(COLUMNS.., 0);
        self.0[ROWS * COLUMNS..].fill(EMPTY_CELL);
    }

    /// Mirrors the rows above the floor from left to right.
    pub fn mirror(&mut self) {
        for row in self.0.chunks_exact_mut(COLUMNS).take(ROWS) {
            row.reverse();
        }
    }
}

/// A cell's index in a sheet, or `None` if it is outside the rows above the floor.
fn index_of(Cell { x, y }: Cell) -> Option<usize> {
    if !(0..COLUMNS as i32).contains(&x) || !(0..ROWS as i32).contains(&y) {
        return None;
    }
    let rows_above = ROWS - 1 - y as usize;
    Some(rows_above * COLUMNS + x as usize)
}

fn cell_at(index: usize) -> Cell {
    let rows_above = (index / COLUMNS) as i32;
    Cell {
        x: (index % COLUMNS) as i32,
        y: ROWS as i32 - 1 - rows_above,
    }
}

fn number_of(kind: Tetromino) -> u8 {
    let index = KINDS.iter().position(|&other| other == kind);
    index.map_or(0, |index| index as u8 + 1)
}

/// The kind with this number. `None` for 0 and for garbage.
fn kind_from(number: usize) -> Option<Tetromino> {
    KINDS.get(number.checked_sub(1)?).copied()
}

/// The offset from a piece's centre to the cell by which a fumen places it.
fn anchor_offset(kind: Tetromino, orientation: Orientation) -> (i32, i32) {
    match (kind, orientation) {
        (S, East) => (1, 0),
        (Z, West) | (O | I, South) => (-1, 0),
        (O, West) => (-1, 1),
        (S | Z | O, North) | (I, West) => (0, 1),
        _ => (0, 0),
    }
}

/// The piece that a number below [`PIECE_NUMBERS`] describes, or `None` if the page has no piece.
pub fn piece_from(number: usize) -> Option<Piece> {
    let kind = kind_from(number % KIND_NUMBERS)?;
    let position = number / KIND_NUMBERS;
    let orientation = ORIENTATIONS[position % ORIENTATIONS.len()];
    let anchor = cell_at(position / ORIENTATIONS.len());
    let (dx, dy) = anchor_offset(kind, orientation);
    Some(centred_at(anchor, kind, orientation).offset(-dx, -dy))
}

/// The number that [`piece_from`] reads, or `None` if the piece's anchor is off the sheet.
pub fn piece_number(piece: Piece) -> Option<usize> {
    let (dx, dy) = anchor_offset(piece.kind, piece.orientation);
    let anchor = index_of(centre_of(piece.offset(dx, dy)))?;
    let orientation = ORIENTATIONS
        .iter()
        .position(|&other| other == piece.orientation)?;
    let position = anchor * ORIENTATIONS.len() + orientation;
    Some(position * KIND_NUMBERS + usize::from(number_of(piece.kind)))
}
