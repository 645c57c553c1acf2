//! A fumen's board: 23 rows from the top down, then a row of garbage that waits under the floor.

use crate::formats::centre::{centre_of, centred_at};
use crate::game::Orientation::{self, East, North, South, West};
use crate::game::Tetromino::{self, I, J, L, O, S, T, Z};
use crate::game::{Board, Cell, Piece, Tile};

pub const CELLS: usize = 240;
/// The number of ways to describe a page's piece.
pub const PIECES: usize = 8 * 4 * CELLS;
pub const GARBAGE: u8 = 8;
const ROWS: usize = 23;
/// In the order of their numbers, which start at 1.
const KINDS: [Tetromino; 7] = [I, L, O, Z, T, J, S];
const FACINGS: [Orientation; 4] = [South, East, North, West];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sheet(pub [u8; CELLS]);

impl Sheet {
    pub const EMPTY: Self = Self([0; CELLS]);

    /// Blocks above the 23 rows are left out.
    pub fn of(board: &Board) -> Self {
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

    pub fn board(&self) -> Board {
        let filled = self.0[..ROWS * 10]
            .iter()
            .enumerate()
            .filter(|&(_, &number)| number != 0);
        let tile = |number: u8| {
            KINDS
                .get(usize::from(number) - 1)
                .map_or(Tile::Garbage, |&kind| Tile::Piece(kind))
        };
        Board::default().with(filled.map(|(index, &number)| (cell_at(index), tile(number))))
    }

    /// Adds the piece, if there is one, and clears full rows. `None` if it is off the sheet.
    pub fn locked(mut self, piece: Option<Piece>) -> Option<Self> {
        if let Some(piece) = piece {
            for cell in piece.cells() {
                self.0[index_of(cell)?] = number_of(piece.kind);
            }
        }
        for row in 0..ROWS {
            if !self.0[row * 10..][..10].contains(&0) {
                self.0.copy_within(..row * 10, 10);
                self.0[..10].fill(0);
            }
        }
        Some(self)
    }

    pub fn rise(&mut self) {
        self.0.copy_within(10.., 0);
        self.0[ROWS * 10..].fill(0);
    }

    pub fn mirror(&mut self) {
        self.0
            .chunks_exact_mut(10)
            .take(ROWS)
            .for_each(<[u8]>::reverse);
    }
}

fn index_of(Cell { x, y }: Cell) -> Option<usize> {
    ((0..10).contains(&x) && (0..ROWS as i32).contains(&y))
        .then(|| (ROWS - 1 - y as usize) * 10 + x as usize)
}

fn cell_at(index: usize) -> Cell {
    Cell {
        x: index as i32 % 10,
        y: ROWS as i32 - 1 - index as i32 / 10,
    }
}

fn number_of(kind: Tetromino) -> u8 {
    KINDS
        .iter()
        .zip(1..)
        .find(|&(&other, _)| other == kind)
        .map_or(0, |(_, number)| number)
}

/// From a piece's centre to the cell by which a fumen places it.
fn anchor_offset(kind: Tetromino, facing: Orientation) -> (i32, i32) {
    match (kind, facing) {
        (S, East) => (1, 0),
        (Z, West) | (O | I, South) => (-1, 0),
        (O, West) => (-1, 1),
        (S | Z | O, North) | (I, West) => (0, 1),
        _ => (0, 0),
    }
}

pub fn piece_from(number: usize) -> Option<Piece> {
    let (kind, facing) = (
        *KINDS.get((number % 8).checked_sub(1)?)?,
        FACINGS[number / 8 % 4],
    );
    let (dx, dy) = anchor_offset(kind, facing);
    Some(centred_at(cell_at(number / 32), kind, facing).offset(-dx, -dy))
}

pub fn piece_number(piece: Piece) -> Option<usize> {
    let (dx, dy) = anchor_offset(piece.kind, piece.orientation);
    let facing = FACINGS
        .iter()
        .position(|&facing| facing == piece.orientation)?;
    Some(
        usize::from(number_of(piece.kind))
            + 8 * facing
            + 32 * index_of(centre_of(piece.offset(dx, dy)))?,
    )
}
