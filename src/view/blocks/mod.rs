//! Draws grids of square blocks at any scale.
//!
//! A character cell is about twice as high as it is wide, so a block of scale `n` is `n` columns
//! wide and `n` half lines high. At an even scale every character belongs to one block. At an odd
//! scale two blocks can share a character, which is then drawn with `▀` or `▄`.

mod glyphs;
mod outline;

use super::canvas::Style;
use super::geometry::Point;
use super::painter::Painter;
use super::palette::ThemeColour;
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
    /// An empty square that the coach is talking about, such as a hole.
    Marked,
}

impl BlockStyle {
    fn is_solid(self) -> bool {
        matches!(
            self,
            Self::Locked(_) | Self::Muted | Self::Active(_) | Self::Bright
        )
    }

    fn is_faint(self) -> bool {
        matches!(self, Self::Ghost(_) | Self::Target | Self::Marked)
    }
}

/// The light that an effect shines on a square. It fills an empty one, but only tints a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    colour: ThemeColour,
    /// How much of the square's colour it replaces.
    pub percent: u32,
    /// If light is drawn with characters, a streak uses vertical ones and other light horizontal.
    is_streak: bool,
}

impl Light {
    /// `strength` is from 0 to 1.
    pub fn new(colour: ThemeColour, strength: f32) -> Self {
        Self {
            colour,
            percent: (strength.clamp(0.0, 1.0) * 100.0) as u32,
            is_streak: false,
        }
    }

    /// The light that a hard drop leaves behind it.
    pub fn streak(colour: ThemeColour, strength: f32) -> Self {
        Self {
            is_streak: true,
            ..Self::new(colour, strength)
        }
    }
}

/// One square of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square {
    pub style: BlockStyle,
    /// The colour behind it, if that is not the screen's.
    pub backdrop: Option<ThemeColour>,
    pub light: Option<Light>,
}

impl From<BlockStyle> for Square {
    fn from(style: BlockStyle) -> Self {
        Self {
            style,
            backdrop: None,
            light: None,
        }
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

/// The lines of text that `rows` rows of blocks take.
pub fn lines_for_rows(rows: i32, scale: i32) -> i32 {
    (rows * scale + 1) / 2
}

impl Painter<'_> {
    /// Draws a grid of blocks. As on a board, `style_at` counts rows from the bottom.
    pub fn blocks(&mut self, grid: BlockGrid, style_at: impl Fn(Cell) -> BlockStyle) {
        self.squares(grid, |cell| style_at(cell).into());
    }

    /// Draws a grid of squares, which may have a backdrop or a light.
    pub fn squares(&mut self, grid: BlockGrid, square_at: impl Fn(Cell) -> Square) {
        // At an odd scale, the top half of the first line can be one row above the grid.
        let mut blocks = Vec::with_capacity(((grid.rows + 1) * grid.columns) as usize);
        let mut previous = None;
        for y in 0..=grid.rows {
            for x in 0..grid.columns {
                let cell = Cell { x, y };
                let square = if y < grid.rows {
                    square_at(cell)
                } else {
                    BlockStyle::Blank.into()
                };
                // Most squares are empty, and look just like the one before.
                let is_repeat = previous == Some(square) && !square.style.is_solid();
                let repeated = blocks.last().copied().filter(|_| is_repeat);
                blocks.push(
                    repeated.unwrap_or_else(|| Block::new(square, cell, grid.scale, self.palette)),
                );
                previous = Some(square);
            }
        }
        self.draw_blocks(grid, &blocks);
    }

    /// `blocks` is row by row, from the bottom left.
    fn draw_blocks(&mut self, grid: BlockGrid, blocks: &[Block]) {
        let scale = grid.scale;
        let palette = self.palette;
        let block_at = |x, y| blocks[(y * grid.columns + x) as usize];
        let outline = Outline::new(grid, |cell| block_at(cell.x, cell.y).style);
        let lines = lines_for_rows(grid.rows, scale);
        for line in 0..lines {
            let half_lines_below = 2 * (lines - 1 - line);
            for x in 0..grid.columns {
                let lower = block_at(x, half_lines_below / scale);
                let upper = block_at(x, (half_lines_below + 1) / scale);
                for column in 0..scale {
                    let offset = Offset {
                        column,
                        line: half_lines_below % scale / 2,
                        scale,
                    };
                    let across = x * scale + column;
                    let mut glyph = if scale % 2 == 0 {
                        let glyph = whole_glyph(lower, offset, palette);
                        outline.drawn_over(glyph, lower, across, half_lines_below, palette)
                    } else {
                        let upper = outline.hollowed(upper, across, half_lines_below + 1);
                        let lower = outline.hollowed(lower, across, half_lines_below);
                        shared_glyph(upper, lower, offset, palette)
                    };
                    if upper.backdrop != Style::PLAIN {
                        glyph.style = glyph.style.or(lower.backdrop);
                    }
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
