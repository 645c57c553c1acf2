//! The engine's board: a bit for each cell, a word for each column.

use super::COLUMNS;
use super::shapes::SHAPES;
use crate::fingerprint::mix;
use crate::game::{Board, Cell, Piece, Space, Tile, WIDTH};

/// The engine sees this many rows. Above them it takes everything to be blocked.
pub const ROWS: i32 = u32::BITS as i32;

/// Over a stack this high every piece still fits in every orientation, so the engine is exact.
pub const MAX_STACK_HEIGHT: i32 = ROWS - 4;

/// A board without colours, which is cheap to copy. Bit `y` of column `x` is set for a block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field(pub [u32; COLUMNS]);

impl Field {
    /// The field with the piece's cells filled, and no rows cleared.
    #[inline(always)]
    pub fn with_piece(mut self, piece: Piece) -> Self {
        // With vector instructions, changing all columns is quicker than setting four bits.
        let shape = &SHAPES[piece.kind as usize][piece.orientation as usize];
        let columns = shape.columns_at(piece.at.x + shape.offset.x);
        let y = piece.at.y + shape.offset.y;
        // The dev profile would not inline a `zip`.
        for (x, column) in self.0.iter_mut().enumerate() {
            *column |= columns[x] << y;
        }
        self
    }

    /// A bit for each full row.
    #[inline]
    pub fn full_rows(&self) -> u32 {
        self.0.iter().fold(!0, |full, column| full & column)
    }

    /// The field after a lock, and the number of rows that cleared.
    #[inline(always)]
    pub fn after(self, piece: Piece) -> (Self, u32) {
        self.with_piece(piece).cleared()
    }

    /// Whether row `y` is full. A row outside the field is not.
    pub fn is_full(&self, y: i32) -> bool {
        self.full_rows().unbounded_shr(y as u32) & 1 == 1
    }

    /// The field without its full rows, and how many there were.
    #[inline(always)]
    pub fn cleared(mut self) -> (Self, u32) {
        let full_rows = self.full_rows();
        if full_rows != 0 {
            self = self.without_rows(full_rows);
        }
        (self, full_rows.count_ones())
    }

    /// The field without the rows that are given as bits. Most locks clear none, and are quicker
    /// when this is not inlined.
    #[inline(never)]
    fn without_rows(mut self, mut full_rows: u32) -> Self {
        while full_rows != 0 {
            let lowest = full_rows.trailing_zeros();
            for column in &mut self.0 {
                *column = without_row(*column, lowest);
            }
            full_rows = without_row(full_rows, lowest);
        }
        self
    }

    /// The field without its lowest rows.
    #[inline]
    pub fn without_bottom_rows(mut self, rows: u32) -> Self {
        for column in &mut self.0 {
            *column = column.unbounded_shr(rows);
        }
        self
    }

    /// The field raised by a row of garbage, which has its hole in column `hole`.
    #[cfg(feature = "workshop")]
    pub fn with_garbage_row(mut self, hole: usize) -> Self {
        for (x, column) in self.0.iter_mut().enumerate() {
            *column = *column << 1 | u32::from(x != hole);
        }
        self
    }

    /// The height of the four middle columns, where pieces spawn.
    #[inline]
    pub fn spawn_height(&self) -> i32 {
        height_of(self.0[3] | self.0[4] | self.0[5] | self.0[6])
    }

    /// The number of rows up to and including the highest block of column `x`.
    pub fn column_height(&self, x: i32) -> i32 {
        height_of(self.0[x as usize])
    }

    /// The number of rows up to and including the highest block.
    #[inline]
    pub fn height(&self) -> i32 {
        height_of(self.0.iter().fold(0, |union, column| union | column))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0 == [0; COLUMNS]
    }

    /// The number of blocks.
    #[inline(always)]
    pub fn blocks(&self) -> u32 {
        let mut blocks = 0;
        for column in &self.0 {
            blocks += column.count_ones();
        }
        blocks
    }

    /// The number of empty cells that have a block somewhere above them.
    #[inline(always)]
    pub fn holes(&self) -> u32 {
        let mut holes = 0;
        for &column in &self.0 {
            holes += height_of(column) as u32 - column.count_ones();
        }
        holes
    }

    /// The number of holes as a player counts them, where a vertical run of covered cells is one.
    #[inline(always)]
    pub fn roofed_gaps(&self) -> u32 {
        let mut gaps = 0;
        for column in &self.0 {
            gaps += (!column & column >> 1).count_ones();
        }
        gaps
    }

    /// The number of a cell's four sides that touch a block or an edge of the field.
    #[inline(always)]
    pub fn blocked_sides(&self, x: usize, y: i32) -> i32 {
        let column = |x: usize| if x < COLUMNS { self.0[x] } else { u32::MAX };
        let at_y = |bits: u32| (bits >> y & 1) as i32;
        at_y(column(x.wrapping_sub(1)))
            + at_y(column(x + 1))
            + at_y(!(!column(x) << 1))
            + at_y(!(!column(x) >> 1))
    }

    /// A hash of the blocks and of `salt`, which is whatever else tells two states apart.
    #[inline]
    pub fn fingerprint(&self, salt: u64) -> u64 {
        let mut hash = mix(!salt);
        for pair in self.0.chunks_exact(2) {
            hash = mix(hash ^ (u64::from(pair[0]) | u64::from(pair[1]) << 32));
        }
        hash
    }

    /// The same cells as a board of garbage.
    pub fn to_board(self) -> Board {
        let cells = (0..WIDTH).flat_map(|x| (0..ROWS).map(move |y| Cell { x, y }));
        let blocks = cells.filter(|&cell| self.is_blocked(cell));
        Board::default().with(blocks.map(|cell| (cell, Tile::Garbage)))
    }
}

/// The number of rows up to and including a column's highest block.
#[inline]
pub fn height_of(column: u32) -> i32 {
    ROWS - column.leading_zeros() as i32
}

/// A column with row `y` removed, and the rows above it moved down.
#[inline]
fn without_row(column: u32, y: u32) -> u32 {
    let below = (1 << y) - 1;
    (column & below) | ((column >> 1) & !below)
}

/// A column with several rows removed, which are given as bits.
#[inline]
pub fn without_rows(mut column: u32, mut rows: u32) -> u32 {
    while rows != 0 {
        let lowest = rows.trailing_zeros();
        column = without_row(column, lowest);
        rows = without_row(rows, lowest);
    }
    column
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
    #[inline]
    fn is_blocked(&self, cell: Cell) -> bool {
        let is_inside = (0..WIDTH).contains(&cell.x) && (0..ROWS).contains(&cell.y);
        !is_inside || (self.0[cell.x as usize] >> cell.y) & 1 == 1
    }
}
