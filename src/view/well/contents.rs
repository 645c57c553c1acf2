//! What each square of a well shows.

use crate::game::{Board, Cell, GameState, HEIGHT, Piece, Tile, WIDTH};
use crate::view::blocks::BlockStyle;

/// The rows that a well can be scrolled to. No piece spawns above them.
const KEPT_ROWS: usize = 2 * HEIGHT as usize + 4;

/// The squares of a well, whatever its position and scale on the screen.
pub struct WellContents {
    /// The cells of each row, from the floor up.
    rows: [[BlockStyle; WIDTH as usize]; KEPT_ROWS],
    /// Rows of garbage that are about to rise.
    pub waiting_garbage: i32,
    /// The rows of waiting garbage that are still on their way.
    pub(super) travelling_garbage: i32,
}

impl WellContents {
    pub fn empty() -> Self {
        let mut rows = [[BlockStyle::Blank; WIDTH as usize]; KEPT_ROWS];
        rows[..HEIGHT as usize].fill([BlockStyle::Grid; WIDTH as usize]);
        Self {
            rows,
            waiting_garbage: 0,
            travelling_garbage: 0,
        }
    }

    /// The locked blocks alone.
    pub fn from_board(board: &Board) -> Self {
        let mut contents = Self::empty();
        for (cell, tile) in board.blocks() {
            contents.set(cell, BlockStyle::Locked(tile));
        }
        contents
    }

    /// A game's locked blocks, and the garbage that is waiting to rise under them.
    pub fn from_stack(state: &GameState) -> Self {
        let mut contents = Self::from_board(state.board());
        contents.waiting_garbage = state.waiting_garbage() as i32;
        contents.travelling_garbage = state.travelling_garbage() as i32;
        contents
    }

    /// A game's stack, its ghost and any target. The caller adds the active piece.
    pub fn from_game(state: &GameState, target: Option<Piece>) -> Self {
        let mut contents = Self::from_stack(state);
        if let Some(ghost) = state.ghost() {
            contents.add_piece(ghost, BlockStyle::Ghost(Tile::Piece(ghost.kind)));
        }
        if let Some(target) = target {
            contents.add_piece(target, BlockStyle::Target);
        }
        contents
    }

    pub fn add_active_piece(&mut self, piece: Piece) {
        self.add_piece(piece, BlockStyle::Active(Tile::Piece(piece.kind)));
    }

    pub fn add_piece(&mut self, piece: Piece, style: BlockStyle) {
        for cell in piece.cells() {
            self.set(cell, style);
        }
    }

    /// Takes the colour out of the blocks in the lowest `rows` rows.
    pub fn turn_grey(&mut self, rows: usize) {
        for style in self.rows.iter_mut().take(rows).flatten() {
            if let BlockStyle::Locked(tile) = style {
                *tile = Tile::Garbage;
            }
        }
    }

    /// The number of rows up to the highest locked block.
    pub fn stack_height(&self) -> i32 {
        let is_locked = |style: &BlockStyle| matches!(style, BlockStyle::Locked(_));
        let highest = self.rows.iter().rposition(|row| row.iter().any(is_locked));
        highest.map_or(0, |row| row as i32 + 1)
    }

    pub fn get(&self, cell: Cell) -> BlockStyle {
        match self.rows.get(cell.y as usize) {
            Some(row) => row[cell.x as usize],
            None => BlockStyle::Blank,
        }
    }

    /// Does nothing to a cell that is too high to be drawn.
    pub fn set(&mut self, cell: Cell, style: BlockStyle) {
        if let Some(row) = self.rows.get_mut(cell.y as usize) {
            row[cell.x as usize] = style;
        }
    }
}
