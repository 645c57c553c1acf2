//! The locked blocks, as a persistent set. No other module names `im`.

use std::borrow::Borrow;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use super::{Cell, Piece, Tetromino};

pub(crate) const WIDTH: i32 = 10;
pub(crate) const HEIGHT: i32 = 20;

/// What a block is made of, which gives its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tile {
    /// Part of a piece that locked.
    Piece(Tetromino),
    /// Anything else.
    Garbage,
}

/// Somewhere that pieces move. The engine's bitboard is one too, so both obey the same rules.
pub(crate) trait Space {
    /// Whether a block, a wall or the floor is there.
    fn is_blocked(&self, cell: Cell) -> bool;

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
pub struct Board(im::HashSet<Block, BuildHasherDefault<CellHasher>>);

impl Board {
    /// Every block, in no set order.
    pub fn blocks(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.0.iter().map(|block| (block.cell, block.tile))
    }

    /// The number of rows up to and including the highest block.
    pub fn height(&self) -> i32 {
        self.blocks().map(|(cell, _)| cell.y + 1).max().unwrap_or(0)
    }

    /// Whether it has no blocks.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each row from the floor up to the highest block.
    pub(crate) fn rows(&self) -> Vec<[Option<Tile>; WIDTH as usize]> {
        let mut rows = vec![[None; WIDTH as usize]; self.height() as usize];
        for (cell, tile) in self.blocks() {
            rows[cell.y as usize][cell.x as usize] = Some(tile);
        }
        rows
    }

    pub(crate) fn with(mut self, blocks: impl IntoIterator<Item = (Cell, Tile)>) -> Self {
        self.0
            .extend(blocks.into_iter().map(|(cell, tile)| Block { cell, tile }));
        self
    }

    pub(crate) fn with_piece(self, piece: Piece) -> Self {
        self.with(piece.cells().map(|cell| (cell, Tile::Piece(piece.kind))))
    }

    pub(crate) fn is_full(&self, y: i32) -> bool {
        (0..WIDTH).all(|x| self.0.contains(&Cell { x, y }))
    }

    /// Clears the full rows among the four from `lowest` up, which is all that one piece can fill.
    ///
    /// Each of the four steps either removes this row and lowers the rest, or looks at the next.
    pub(crate) fn cleared(self, lowest: i32) -> Self {
        let step = |(board, y): (Self, i32), _| {
            if board.is_full(y) {
                (board.without_row(y), y)
            } else {
                (board, y + 1)
            }
        };
        (0..4).fold((self, lowest), step).0
    }

    fn without_row(&self, row: i32) -> Self {
        self.with_rows_moved(|y| (y != row).then_some(y - i32::from(y > row)))
    }

    /// The board pushed up by `rows` of garbage that share a hole.
    pub(crate) fn raised(&self, rows: i32, hole: i32) -> Self {
        let row = |y| {
            (0..WIDTH)
                .filter(move |&x| x != hole)
                .map(move |x| (Cell { x, y }, Tile::Garbage))
        };
        self.with_rows_moved(|y| Some(y + rows))
            .with((0..rows).flat_map(row))
    }

    fn with_rows_moved(&self, new_row: impl Fn(i32) -> Option<i32>) -> Self {
        let moved = |(cell, tile): (Cell, Tile)| {
            Some((
                Cell {
                    y: new_row(cell.y)?,
                    ..cell
                },
                tile,
            ))
        };
        Self::default().with(self.blocks().filter_map(moved))
    }
}

impl Space for Board {
    fn is_blocked(&self, cell: Cell) -> bool {
        !(0..WIDTH).contains(&cell.x) || cell.y < 0 || self.0.contains(&cell)
    }
}

/// The set's own comparison would ignore colours.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.rows() == other.rows()
    }
}

impl Eq for Board {}

/// Hashes, compares and borrows as its cell, so that one set holds both place and colour.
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

/// Packs a cell as `y * 16 + x`: no two collide, and no random key makes the core impure.
#[derive(Default)]
struct CellHasher {
    hash: u64,
    shift: u32,
}

impl Hasher for CellHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_i32(byte.into()));
    }

    fn write_i32(&mut self, coordinate: i32) {
        self.hash ^= (coordinate as u64).rotate_left(self.shift);
        self.shift += 4;
    }

    fn finish(&self) -> u64 {
        self.hash
    }
}
