//! Draws the inside of Tumble's box, at rest and in each frame of a turn.
//!
//! Each colour has a shape too, so the puzzle can be played without colour. A crusher has teeth.

use std::f64::consts::FRAC_PI_2;

use super::blocks::{BlockGrid, BlockStyle};
use super::canvas::{Glyph, Style};
use super::geometry::{Point, Rect};
use super::painter::Painter;
use super::palette::Palette;
use crate::game::{Tetromino, Tile};
use crate::tumble::{Board, Frame, Square, Turn};

/// For each of Tumble's four colours, the piece whose colour it is drawn in, and its shape.
const PIECES: [Tetromino; 4] = [Tetromino::Z, Tetromino::O, Tetromino::S, Tetromino::J];
const SHAPES: [char; 4] = ['●', '▲', '■', '◆'];

/// How much darker than the plain colour these are: every other block, a shape, and a crusher.
const CHEQUER_PERCENT: u32 = 10;
const SHAPE_PERCENT: u32 = 55;
const CRUSHER_PERCENT: u32 = 20;

/// Where the inside of the box is on the screen.
#[derive(Clone, Copy, Debug)]
pub struct TumbleBox {
    pub top_left: Point,
    /// The columns that a square takes. It is even, and a square takes half as many lines.
    pub scale: i32,
}

impl TumbleBox {
    /// Draws a board in which nothing is being crushed.
    pub fn draw_board(self, board: Board, painter: &mut Painter) {
        self.draw_squares(board, board, painter);
    }

    /// Draws one frame of the animation of a turn.
    pub fn draw_frame(self, frame: Frame, painter: &mut Painter) {
        match frame {
            Frame::Turning(board, turn, quarters) if painter.palette.has_half_blocks() => {
                self.draw_turning(board, turn, quarters, painter);
            }
            Frame::Turning(board, ..) | Frame::Hanging(board) | Frame::Falling(board) => {
                self.draw_board(board, painter);
            }
            Frame::Crushing { before, after } => self.draw_squares(before, after, painter),
        }
    }

    /// Draws `board`. A block that is missing from `after` is drawn as being crushed.
    fn draw_squares(self, board: Board, after: Board, painter: &mut Painter) {
        let palette = painter.palette;
        let size = board.size();
        for x in 0..size {
            for y in 0..size {
                let sprite = match board.get(x, y) {
                    Square::Empty => continue,
                    Square::Block(colour) if after.get(x, y) == Square::Empty => {
                        Sprite::crushed_block(colour, palette)
                    }
                    Square::Block(colour) => {
                        let shade = if (x + y) % 2 == 1 { CHEQUER_PERCENT } else { 0 };
                        Sprite::block(colour, shade, palette)
                    }
                    Square::Crusher(colour) => Sprite::crusher(colour, palette),
                };
                sprite.draw(self.square_area(x, size - 1 - y), painter);
            }
        }
    }

    fn square_area(self, column: usize, row_from_top: usize) -> Rect {
        let width = self.scale;
        let height = self.scale / 2;
        Rect {
            x: self.top_left.x + column as i32 * width,
            y: self.top_left.y + row_from_top as i32 * height,
            width,
            height,
        }
    }

    /// Draws the board part of the way round, shrunk so that its corners stay inside the border.
    /// Each half of a character is a pixel, which takes the colour of the square that it lies on.
    fn draw_turning(self, board: Board, turn: Turn, quarters: usize, painter: &mut Painter) {
        let angle = FRAC_PI_2 * quarters as f64 / 4.0;
        let (sin, cos) = rounded_sin_cos(match turn {
            Turn::Right => angle,
            Turn::Left => -angle,
        });
        let squares_per_pixel = (sin.abs() + cos) / f64::from(self.scale);
        let board_centre = board.size() as f64 / 2.0;
        let pixels = board.size() as i32 * self.scale;
        // From the middle of the box to the middle of a pixel, in squares.
        let offset = |pixel: i32| {
            let in_pixels = f64::from(pixel) + 0.5 - f64::from(pixels) / 2.0;
            in_pixels * squares_per_pixel
        };

        let grid = BlockGrid {
            top_left: self.top_left,
            columns: pixels,
            rows: pixels,
            scale: 1,
        };
        painter.blocks(grid, |pixel| {
            let dx = offset(pixel.x);
            let dy = offset(pixel.y);
            let x = dx * cos - dy * sin + board_centre;
            let y = dx * sin + dy * cos + board_centre;
            match square_at(board, x, y) {
                Square::Empty => BlockStyle::Blank,
                Square::Block(colour) => BlockStyle::Active(tile(colour)),
                Square::Crusher(_) => BlockStyle::Bright,
            }
        });
    }
}

/// The sine and cosine to three decimal places. At 45° whole diagonals of pixels lie exactly on the
/// edges of squares, and with the exact values floating-point error would make those edges ragged.
fn rounded_sin_cos(angle: f64) -> (f64, f64) {
    let round = |value: f64| (value * 1000.0).round() / 1000.0;
    let (sin, cos) = angle.sin_cos();
    (round(sin), round(cos))
}

/// The square that contains a point. Everything outside the board is empty.
fn square_at(board: Board, x: f64, y: f64) -> Square {
    let inside = 0.0..board.size() as f64;
    if inside.contains(&x) && inside.contains(&y) {
        board.get(x as usize, y as usize)
    } else {
        Square::Empty
    }
}

/// The tile that has the same colour on screen as one of Tumble's colours.
fn tile(colour: u8) -> Tile {
    Tile::Piece(PIECES[usize::from(colour)])
}

/// The characters and the style that one square is drawn with, at any scale.
struct Sprite {
    centre: char,
    /// The character for the last line, apart from the centre.
    bottom: char,
    /// The character for everywhere else.
    fill: char,
    style: Style,
}

impl Sprite {
    fn block(colour: u8, shade_percent: u32, palette: Palette) -> Self {
        let base = palette.tile_colour(tile(colour));
        let foreground = palette.resolve(base.darken(SHAPE_PERCENT));
        let background = palette.resolve(base.darken(shade_percent));
        Self {
            centre: SHAPES[usize::from(colour)],
            bottom: ' ',
            fill: ' ',
            style: Style::foreground(foreground).on(background),
        }
    }

    fn crushed_block(colour: u8, palette: Palette) -> Self {
        let base = palette.tile_colour(tile(colour));
        Self {
            centre: '×',
            bottom: '×',
            fill: '×',
            style: Style::foreground(palette.resolve(base)),
        }
    }

    /// It is reversed, so its shape and teeth are in colour on the terminal's foreground.
    fn crusher(colour: u8, palette: Palette) -> Self {
        let base = palette.tile_colour(tile(colour));
        let darker = palette.resolve(base.darken(CRUSHER_PERCENT));
        Self {
            centre: SHAPES[usize::from(colour)],
            bottom: '▼',
            fill: ' ',
            style: Style::background(darker).reversed().bold(),
        }
    }

    fn draw(&self, area: Rect, painter: &mut Painter) {
        let centre = area.centred_columns(if area.width > 2 { 2 } else { 1 });
        let centre_line = area.y + (area.height - 1) / 2;
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                let symbol = if y == centre_line && (centre.x..centre.right()).contains(&x) {
                    self.centre
                } else if y == area.bottom() - 1 {
                    self.bottom
                } else {
                    self.fill
                };
                painter.canvas.put(x, y, Glyph::new(symbol, self.style));
            }
        }
    }
}
