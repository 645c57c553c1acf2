//! The locked blocks, as a persistent set. This is the only module that uses the `im` crate.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use super::{Cell, Piece, QUAD, Tetromino};

/// The columns of the well.
pub(crate) const WIDTH: i32 = 10;
/// The rows of the well. Pieces and blocks can also be above them.
pub(crate) const HEIGHT: i32 = 20;

/// What a block is made of, which gives its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Part of a piece that locked.
    Piece(Tetromino),
    /// A block that came from no piece: an attack, or part of a mode's own board.
    Garbage,
}

/// A grid in which pieces move. [`Board`] and the engine's bitboard both implement it, so that
/// they share the rules of movement.
pub(crate) trait Space {
    /// Whether a block, a wall or the floor is there.
    fn is_blocked(&self, cell: Cell) -> bool;

    /// Whether none of the piece's cells is blocked.
    fn fits(&self, piece: Piece) -> bool {
        !piece.cells().into_iter().any(|cell| self.is_blocked(cell))
    }
}

/// The locked blocks. A clone shares them, so it is cheap to keep old boards.
///
/// It parses from, and prints as, rows from the top down joined by `/`:
///
/// ```
/// let board: tetroid::Board = "T........./TT.GGGGGGG".parse()?;
/// assert_eq!(board.height(), 2);
/// assert_eq!(board.to_string(), "T........./TT.GGGGGGG");
/// # Ok::<(), tetroid::BoardError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Board {
    blocks: im::HashSet<Block, BuildHasherDefault<CellHasher>>,
    /// This is asked for after every lock, and walking the whole set to find it is slow.
    height: i32,
}

impl Board {
    /// The columns of the well.
    pub const WIDTH: i32 = WIDTH;
    /// The rows of the well. Pieces and blocks can also be above them.
    pub const HEIGHT: i32 = HEIGHT;

    /// Every block, in no particular order.
    pub fn blocks(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.blocks.iter().map(|block| (block.cell, block.tile))
    }

    /// The number of rows up to and including the highest block.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether it has no blocks.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Each row from the floor up to the highest block.
    pub(crate) fn rows(&self) -> Vec<[Option<Tile>; WIDTH as usize]> {
        let mut rows = vec![[None; WIDTH as usize]; self.height() as usize];
        for (cell, tile) in self.blocks() {
            rows[cell.y as usize][cell.x as usize] = Some(tile);
        }
        rows
    }

    /// The board with these blocks added.
    pub(crate) fn with(mut self, blocks: impl IntoIterator<Item = (Cell, Tile)>) -> Self {
        for (cell, tile) in blocks {
            self.blocks.insert(Block { cell, tile });
            self.height = self.height.max(cell.y + 1);
        }
        self
    }

    pub(crate) fn with_piece(self, piece: Piece) -> Self {
        self.with(piece.cells().map(|cell| (cell, Tile::Piece(piece.kind))))
    }

    pub(crate) fn is_full(&self, y: i32) -> bool {
        (0..WIDTH).all(|x| self.blocks.contains(&Cell { x, y }))
    }

    /// The number of rows, from the floor up, that all hold garbage.
    pub(crate) fn garbage_rows(&self) -> u32 {
        let rows = self.rows();
        rows.iter()
            .take_while(|row| row.contains(&Some(Tile::Garbage)))
            .count() as u32
    }

    /// Whether any block in row `y` is garbage.
    pub(super) fn has_garbage(&self, y: i32) -> bool {
        self.blocks()
            .any(|(cell, tile)| cell.y == y && tile == Tile::Garbage)
    }

    /// Clears the full rows among the four from `lowest` up, which is all that one piece can fill.
    pub(crate) fn cleared(mut self, lowest: i32) -> Self {
        // From the top down, so that removing a row does not move those still to be checked.
        for y in (lowest..lowest + QUAD as i32).rev() {
            if self.is_full(y) {
                self = self.without_row(y);
            }
        }
        self
    }

    /// Clears every full row, and also returns how many there were.
    pub(crate) fn without_full_rows(mut self) -> (Self, u32) {
        let mut cleared = 0;
        for y in (0..self.height()).rev() {
            if self.is_full(y) {
                self = self.without_row(y);
                cleared += 1;
            }
        }
        (self, cleared)
    }

    /// Removes a row, and lowers those above it.
    fn without_row(&self, row: i32) -> Self {
        self.with_rows_moved(|y| match y.cmp(&row) {
            Ordering::Less => Some(y),
            Ordering::Equal => None,
            Ordering::Greater => Some(y - 1),
        })
    }

    /// The board pushed up by a row of garbage for each of the `holes`. The last is on the floor.
    pub(crate) fn raised(&self, holes: &[i32]) -> Self {
        let garbage_row = |(y, &hole)| {
            (0..WIDTH)
                .filter(move |&x| x != hole)
                .map(move |x| (Cell { x, y }, Tile::Garbage))
        };
        self.with_rows_moved(|y| Some(y + holes.len() as i32))
            .with((0..).zip(holes.iter().rev()).flat_map(garbage_row))
    }

    /// Moves each row `y` to `new_row(y)`, or removes it if that is `None`.
    fn with_rows_moved(&self, new_row: impl Fn(i32) -> Option<i32>) -> Self {
        let moved = self.blocks().filter_map(|(cell, tile)| {
            let y = new_row(cell.y)?;
            Some((Cell { y, ..cell }, tile))
        });
        Self::default().with(moved)
    }
}

impl Space for Board {
    fn is_blocked(&self, cell: Cell) -> bool {
        !(0..WIDTH).contains(&cell.x) || cell.y < 0 || self.blocks.contains(&cell)
    }
}

/// This compares rows, because the set's own comparison would ignore colours.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.rows() == other.rows()
    }
}

impl Eq for Board {}

/// A filled cell. It hashes, compares and borrows as its [`Cell`] alone, so that one set holds
/// both position and colour.
#[derive(Clone, Copy, Debug)]
struct Block {
    cell: Cell,
    tile: Tile,
}

impl Borrow<Cell> for Block {
    fn borrow(&self) -> &Cell {
        &self.cell
    }
}

impl Hash for Block {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.cell.hash(hasher);
    }
}

impl PartialEq for Block {
    fn eq(&self, other: &Self) -> bool {
        self.cell == other.cell
    }
}

impl Eq for Block {}

/// Hashes a cell to `y * 16 + x`, so no two cells collide.
///
/// The default hasher has a random key, which would make the core impure.
#[derive(Default)]
struct CellHasher {
    hash: u64,
    /// The bit at which the next coordinate starts.
    shift: u32,
}

impl CellHasher {
    /// Enough bits for any column.
    const COLUMN_BITS: u32 = 4;
}

impl Hasher for CellHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_i32(byte.into());
        }
    }

    #[inline]
    fn write_i32(&mut self, coordinate: i32) {
        self.hash ^= (coordinate as u64).rotate_left(self.shift);
        self.shift += Self::COLUMN_BITS;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.hash
    }
}
