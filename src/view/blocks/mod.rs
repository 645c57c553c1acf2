//! Draws grids of square blocks at any scale.
//!
//! A character cell is about twice as high as it is wide, so a block of scale `n` is `n` columns
//! wide and `n` half lines high. At an even scale every character belongs to one block. At an odd
//! scale two blocks can share a character, which is then drawn with `▀` or `▄`.

mod glyphs;
mod outline;

use super::geometry::Point;
use super::painter::Painter;
use crate::game::{Cell, Orientation, Tetromino, Tile};
use glyphs::{Block, Offset, shared_glyph, whole_glyph};
use outline::Outline;

/// The space that a piece outside the well is drawn in, in blocks.
pub const PIECE_COLUMNS: i32 = 4;
pub const PIECE_ROWS: i32 = 2;

/// What one square of a grid shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockStyle {
    /// Empty, outside the well.
    Blank,
    /// Empty, inside the well: it has a dot.
    Grid,
    Locked(Tile),
    /// A locked block of any piece, where only one piece should stand out. It is unlike garbage.
    Muted,
    /// Part of the falling piece, or of one that is held or previewed.
    Active(Tile),
    /// Where the falling piece would land.
    Ghost(Tile),
    /// Where a hint or an exercise says that the piece should go.
    Target,
    /// Solid, and brighter than any piece.
    Bright,
    /// An empty square of a row that has just been cleared.
    Sweep,
    /// Part of the streak that a hard drop leaves.
    Trail(Tile),
}

impl BlockStyle {
    fn is_solid(self) -> bool {
        matches!(
            self,
            Self::Locked(_) | Self::Muted | Self::Active(_) | Self::Bright
        )
    }

    fn is_faint(self) -> bool {
        matches!(self, Self::Ghost(_) | Self::Target)
    }
}

/// The position, size and scale of a grid of blocks on the screen.
#[derive(Clone, Copy, Debug)]
pub struct BlockGrid {
    pub top_left: Point,
    pub columns: i32,
    pub rows: i32,
    pub scale: i32,
}

/// The lines of text that so many rows of blocks take.
pub fn lines_for_rows(rows: i32, scale: i32) -> i32 {
    (rows * scale + 1) / 2
}

impl Painter<'_> {
    /// Draws a grid of blocks. As on a board, `style_at` counts rows from the bottom.
    pub fn blocks(&mut self, grid: BlockGrid, style_at: impl Fn(Cell) -> BlockStyle) {
        let scale = grid.scale;
        let block_at = |cell: Cell| {
            // At an odd scale, the top half of the first line can be above the grid.
            let style = if cell.y < grid.rows {
                style_at(cell)
            } else {
                BlockStyle::Blank
            };
            Block::new(style, cell, scale, self.palette)
        };
        let outline = Outline::of(grid, &style_at);
        let lines = lines_for_rows(grid.rows, scale);
        for line in 0..lines {
            let half_lines_below = 2 * (lines - 1 - line);
            let lower_row = half_lines_below / scale;
            let upper_row = (half_lines_below + 1) / scale;
            for x in 0..grid.columns {
                let lower = block_at(Cell { x, y: lower_row });
                let upper = block_at(Cell { x, y: upper_row });
                for column in 0..scale {
                    let offset = Offset {
                        column,
                        line: half_lines_below % scale / 2,
                        scale,
                    };
                    let across = x * scale + column;
                    let glyph = if scale % 2 == 0 {
                        let glyph = whole_glyph(lower, offset, self.palette);
                        outline.drawn_over(glyph, lower, across, half_lines_below, self.palette)
                    } else {
                        let upper = outline.hollowed(upper, across, half_lines_below + 1);
                        let lower = outline.hollowed(lower, across, half_lines_below);
                        shared_glyph(upper, lower, offset, self.palette)
                    };
                    let screen_x = grid.top_left.x + across;
                    self.canvas.put(screen_x, grid.top_left.y + line, glyph);
                }
            }
        }
    }

    /// Draws a piece in its north orientation, centred in [`PIECE_COLUMNS`] by [`PIECE_ROWS`].
    pub fn tetromino(&mut self, top_left: Point, kind: Tetromino, scale: i32, style: BlockStyle) {
        let cells = kind.shape(Orientation::North);
        let lowest_row = cells.iter().map(|cell| cell.y).min().unwrap_or(0);
        let margin = (PIECE_COLUMNS - kind.box_size()) * scale / 2;
        let grid = BlockGrid {
            top_left: Point::new(top_left.x + margin, top_left.y),
            columns: kind.box_size(),
            rows: PIECE_ROWS,
            scale,
        };
        self.blocks(grid, |cell| {
            let y = cell.y + lowest_row;
            if cells.contains(&Cell { y, ..cell }) {
                style
            } else {
                BlockStyle::Blank
            }
        });
    }
}
