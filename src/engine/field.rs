//! The engine's board: a bit for each cell, a word for each column.

use super::unrolled::unrolled;
use crate::fingerprint::mix;
use crate::game::{Board, Cell, Piece, Space, Tile, WIDTH};

pub const COLUMNS: usize = WIDTH as usize;
/// The engine sees this many rows. Above them it takes everything to be blocked.
pub const ROWS: i32 = u32::BITS as i32;

/// Over a stack this high every piece still fits in every facing, so the engine is exact.
pub const TALLEST_STACK: i32 = ROWS - 4;

/// Bit `y` of column `x` is set where there is a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field(pub [u32; COLUMNS]);

impl Field {
    #[inline(always)]
    pub fn with_piece(mut self, piece: Piece) -> Self {
        let cells = piece.cells();
        unrolled!(CELL in [0, 1, 2, 3] { self.0[cells[CELL].x as usize] |= 1 << cells[CELL].y; });
        self
    }

    /// A bit for each full row.
    #[inline(always)]
    pub fn full_rows(&self) -> u32 {
        let mut full = !0;
        unrolled!(X in columns { full &= self.0[X]; });
        full
    }

    /// The field after a lock, and the number of rows that cleared.
    #[inline(always)]
    pub fn after(self, piece: Piece) -> (Self, u32) {
        let mut field = self.with_piece(piece);
        let (mut full, mut lines) = (field.full_rows(), 0);
        while full != 0 {
            let below = (full & full.wrapping_neg()) - 1;
            for column in &mut field.0 {
                *column = (*column & below) | ((*column >> 1) & !below);
            }
            full = (full >> 1) & !below;
            lines += 1;
        }
        (field, lines)
    }

    /// The height of the columns where pieces spawn.
    #[inline(always)]
    pub fn spawn_height(&self) -> i32 {
        height_of(self.0[3] | self.0[4] | self.0[5] | self.0[6])
    }

    #[inline(always)]
    pub fn height(&self) -> i32 {
        let mut any = 0;
        unrolled!(X in columns { any |= self.0[X]; });
        height_of(any)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0 == [0; COLUMNS]
    }

    pub fn blocks(&self) -> u32 {
        self.0.iter().map(|column| column.count_ones()).sum()
    }

    /// The empty cells that have a block somewhere above them.
    pub fn holes(&self) -> u32 {
        self.0.into_iter().map(height_of).sum::<i32>() as u32 - self.blocks()
    }

    #[inline(always)]
    pub fn fingerprint(&self, salt: u64) -> u64 {
        let pairs = self
            .0
            .chunks_exact(2)
            .map(|pair| u64::from(pair[0]) | u64::from(pair[1]) << 32);
        pairs.fold(mix(!salt), |hash, pair| mix(hash ^ pair))
    }

    /// The same cells as a board of garbage.
    pub fn to_board(self) -> Board {
        let cells = (0..WIDTH).flat_map(|x| (0..ROWS).map(move |y| Cell { x, y }));
        Board::default().with(
            cells
                .filter(|&cell| self.is_blocked(cell))
                .map(|cell| (cell, Tile::Garbage)),
        )
    }
}

#[inline]
pub fn height_of(column: u32) -> i32 {
    ROWS - column.leading_zeros() as i32
}

impl From<&Board> for Field {
    fn from(board: &Board) -> Self {
        let mut field = Self::default();
        for (cell, _) in board.blocks().filter(|(cell, _)| cell.y < ROWS) {
            field.0[cell.x as usize] |= 1 << cell.y;
        }
        field
    }
}

impl Space for Field {
    #[inline(always)]
    fn is_blocked(&self, cell: Cell) -> bool {
        let column = self
            .0
            .get(cell.x as usize)
            .filter(|_| (0..ROWS).contains(&cell.y));
        column.is_none_or(|column| (column >> cell.y) & 1 == 1)
    }
}
