//! Draws grids of square blocks at any scale.
//!
//! A character cell is about twice as high as it is wide, so a block of scale `n` is `n` columns
//! wide and `n` half lines high. At an even scale every character belongs to one block. At an odd
//! scale two blocks can share a character, which is then drawn with `▀` or `▄`.

mod outline;

use super::canvas::{Charset, Colour, Glyph, Style};
use super::geometry::Point;
use super::painter::Painter;
use super::palette::{Depth, MIXED_IN, Palette, ThemeColour};
use crate::game::{Cell, Orientation, Tetromino, Tile};
use outline::Outline;

/// The space that a piece outside the well is drawn in, in blocks.
pub const PIECE_COLUMNS: i32 = 4;
pub const PIECE_ROWS: i32 = 2;

/// How much darker every other locked block is.
const CHEQUER_PERCENT: u32 = 9;
/// How much of a ghost's colour is grey.
const GHOST_PERCENT: u32 = 72;

/// What one square of a grid shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockStyle {
    /// Empty, outside the well.
    Blank,
    /// Empty, inside the well: it has a dot.
    Grid,
    Locked(Tile),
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
        matches!(self, Self::Locked(_) | Self::Active(_) | Self::Bright)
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

/// One square of a grid, ready to be drawn.
#[derive(Clone, Copy)]
struct Block {
    style: BlockStyle,
    /// The colour that fills it, if it is filled.
    fill: Option<Colour>,
}

impl Block {
    fn new(style: BlockStyle, cell: Cell, scale: i32, palette: Palette) -> Self {
        // A faint chequer shows where one locked block ends and the next begins.
        let is_darker = palette.depth == Depth::TrueColour && (cell.x + cell.y) % 2 == 0;
        let colour = match style {
            // Half a character cannot be mixed from two colours.
            BlockStyle::Locked(tile) | BlockStyle::Active(tile)
                if palette.is_mixed(tile) && scale % 2 == 1 =>
            {
                Some(ThemeColour::UNMIXED)
            }
            BlockStyle::Locked(tile) if is_darker => {
                Some(palette.tile_colour(tile).darken(CHEQUER_PERCENT))
            }
            BlockStyle::Locked(tile) | BlockStyle::Active(tile) => Some(palette.tile_colour(tile)),
            BlockStyle::Ghost(tile) => {
                let colour = palette.tile_colour(tile);
                Some(colour.blend(ThemeColour::GHOST, GHOST_PERCENT))
            }
            BlockStyle::Bright => Some(ThemeColour::BRIGHT),
            BlockStyle::Blank
            | BlockStyle::Grid
            | BlockStyle::Sweep
            | BlockStyle::Trail(_)
            | BlockStyle::Target => None,
        };
        Self {
            style,
            fill: colour.map(|colour| palette.resolve(colour)),
        }
    }
}

/// The position of a character within its block, counted from the bottom left.
#[derive(Clone, Copy)]
struct Offset {
    column: i32,
    line: i32,
    /// The block's scale.
    scale: i32,
}

impl Offset {
    fn is_middle_column(self) -> bool {
        self.column == self.scale / 2
    }

    /// Whether this is the one character of the block that shows the grid's dot.
    fn is_centre(self) -> bool {
        self.is_middle_column() && self.is_middle_line()
    }

    fn is_middle_line(self) -> bool {
        self.line == (self.scale - 2) / 4
    }
}

/// A character that belongs to one block, as all do at an even scale.
fn whole_glyph(block: Block, offset: Offset, palette: Palette) -> Glyph {
    // The two ASCII characters alternate from column to column.
    let texture = |unicode: char, ascii: [char; 2]| match palette.charset {
        Charset::Unicode => unicode,
        Charset::Ascii => ascii[offset.column as usize % 2],
    };
    match block.style {
        BlockStyle::Grid if offset.is_centre() => grid_dot(palette),
        BlockStyle::Trail(tile) if offset.is_middle_column() => trail(tile, palette),
        BlockStyle::Sweep if offset.is_middle_line() => sweep(palette),
        BlockStyle::Blank
        | BlockStyle::Grid
        | BlockStyle::Sweep
        | BlockStyle::Trail(_)
        | BlockStyle::Target => Glyph::BLANK,
        BlockStyle::Bright => Glyph::new(' ', Style::PLAIN.reversed()),
        BlockStyle::Ghost(tile) => {
            coloured(texture('░', [':', ':']), palette.tile_colour(tile), palette)
        }
        BlockStyle::Locked(tile) | BlockStyle::Active(tile) if palette.is_mixed(tile) => {
            let style = Style::foreground(MIXED_IN).on(block.fill.unwrap_or_default());
            Glyph::new(texture('▒', ['#', '#']), style)
        }
        BlockStyle::Locked(_) | BlockStyle::Active(_) if palette.has_colour() => {
            Glyph::new(' ', Style::background(block.fill.unwrap_or_default()))
        }
        BlockStyle::Locked(Tile::Garbage) => Glyph::new(texture('▒', ['X', 'X']), Style::PLAIN),
        BlockStyle::Locked(_) => Glyph::new(texture('▓', ['[', ']']), Style::PLAIN),
        BlockStyle::Active(_) => Glyph::new('█', Style::PLAIN),
    }
}

/// A character whose halves may belong to two blocks, at an odd scale. `offset` is within `lower`.
fn shared_glyph(upper: Block, lower: Block, offset: Offset, palette: Palette) -> Glyph {
    if let Some(glyph) = outline::target_halves(upper, lower, palette) {
        return glyph;
    }
    if upper.fill.is_none() && lower.style == BlockStyle::Sweep && offset.is_middle_line() {
        return sweep(palette);
    }
    if upper.fill.is_none() && offset.is_centre() {
        match lower.style {
            BlockStyle::Trail(tile) => return trail(tile, palette),
            BlockStyle::Grid if !upper.style.is_faint() => return grid_dot(palette),
            _ => {}
        }
    }
    if palette.has_half_blocks() {
        two_colour_halves(upper.fill, lower.fill)
    } else {
        one_colour_halves(upper, lower)
    }
}

fn two_colour_halves(upper: Option<Colour>, lower: Option<Colour>) -> Glyph {
    match (upper, lower) {
        (None, None) => Glyph::BLANK,
        (Some(upper), None) => Glyph::new('▀', Style::foreground(upper)),
        (None, Some(lower)) => Glyph::new('▄', Style::foreground(lower)),
        (Some(upper), Some(lower)) if upper == lower => Glyph::new(' ', Style::background(lower)),
        (Some(upper), Some(lower)) => Glyph::new('▀', Style::foreground(upper).on(lower)),
    }
}

/// For a terminal without colour or without Unicode, where the symbol must show both halves.
fn one_colour_halves(upper: Block, lower: Block) -> Glyph {
    let symbol = match (upper.style.is_solid(), lower.style.is_solid()) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => match (upper.style.is_faint(), lower.style.is_faint()) {
            (true, true) => ':',
            (true, false) => '\'',
            (false, true) => ',',
            (false, false) => ' ',
        },
    };
    let colour = lower.fill.or(upper.fill).unwrap_or_default();
    Glyph::new(symbol, Style::foreground(colour))
}

fn grid_dot(palette: Palette) -> Glyph {
    coloured('·', ThemeColour::GRID, palette)
}

fn sweep(palette: Palette) -> Glyph {
    coloured('─', ThemeColour::ACCENT, palette)
}

fn trail(tile: Tile, palette: Palette) -> Glyph {
    coloured('┊', palette.tile_colour(tile), palette)
}

fn coloured(symbol: char, colour: ThemeColour, palette: Palette) -> Glyph {
    Glyph::new(symbol, Style::foreground(palette.resolve(colour)))
}
