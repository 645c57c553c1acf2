//! Draws one board in its well: its [contents](WellContents), under its [`Lighting`], and the walls.

mod contents;
mod lighting;
mod walls;

pub use contents::WellContents;
pub use lighting::{Lighting, RowLighting, Wall, WallStyle};

use super::blocks::{BlockGrid, BlockStyle, Square, lines_for_rows};
use super::geometry::{Point, Rect};
use super::painter::Painter;
use crate::game::{Cell, HEIGHT, WIDTH};

/// The most rows that are drawn: those of the well, and four above its walls.
pub const MAX_VISIBLE_ROWS: i32 = HEIGHT + 4;

/// Where a board goes on the screen, and which of its rows are visible.
#[derive(Clone, Copy, Debug)]
pub struct Well {
    /// Walls and floor included.
    pub area: Rect,
    scale: i32,
    /// The lowest visible row of the board.
    lowest_row: i32,
    visible_rows: i32,
}

impl Well {
    /// The width in columns, with both walls.
    pub fn width(scale: i32) -> i32 {
        WIDTH * scale + 2
    }

    /// The height in lines, with the floor.
    pub fn height(visible_rows: i32, scale: i32) -> i32 {
        lines_for_rows(visible_rows, scale) + 1
    }

    pub fn new(top_left: Point, scale: i32, visible_rows: i32) -> Self {
        Self {
            area: Rect {
                x: top_left.x,
                y: top_left.y,
                width: Self::width(scale),
                height: Self::height(visible_rows, scale),
            },
            scale,
            lowest_row: 0,
            visible_rows,
        }
    }

    /// The same well, scrolled up the board as far as it must be to show `row`.
    pub fn scrolled_to(self, row: i32) -> Self {
        Self {
            lowest_row: (row + 1 - self.visible_rows).max(0),
            ..self
        }
    }

    /// The highest visible row of the board.
    pub fn highest_row(self) -> i32 {
        self.lowest_row + self.visible_rows - 1
    }

    /// The line that the floor is drawn on.
    pub fn floor_line(self) -> i32 {
        self.area.bottom() - 1
    }

    /// The first line of the walls. Rows above it are drawn without walls.
    pub fn wall_top(self) -> i32 {
        let wall_height = (HEIGHT - self.lowest_row) * self.scale / 2;
        (self.floor_line() - wall_height).max(self.area.y)
    }

    /// The columns that a block takes.
    pub fn scale(self) -> i32 {
        self.scale
    }

    /// The line that shows the bottom of a row.
    pub fn line_of_row(self, row: i32) -> i32 {
        self.floor_line() - 1 - ((row - self.lowest_row) * self.scale).div_euclid(2)
    }

    /// Whether a character cell is inside the walls, and shows nothing but empty squares.
    pub fn is_empty_at(self, at: Point, contents: &WellContents) -> bool {
        let x = (at.x - self.area.x - 1).div_euclid(self.scale);
        let is_empty = |y| contents.get(Cell { x, y }) == BlockStyle::Grid;
        (0..WIDTH).contains(&x)
            && (self.wall_top()..self.floor_line()).contains(&at.y)
            && self.rows_on_line(at.y).into_iter().all(is_empty)
    }

    /// Draws the well at rest, in the colours of the first level.
    pub fn draw(self, contents: &WellContents, painter: &mut Painter) {
        self.draw_lit(contents, &Lighting::for_level(1, painter.palette), painter);
    }

    pub fn draw_lit(self, contents: &WellContents, lighting: &Lighting, painter: &mut Painter) {
        let grid = BlockGrid {
            top_left: Point::new(self.area.x + 1, self.area.y),
            columns: WIDTH,
            rows: self.visible_rows,
            scale: self.scale,
        };
        painter.squares(grid, |cell| {
            let y = cell.y + self.lowest_row;
            let row = lighting.row(y);
            Square {
                style: contents.get(Cell { y, ..cell }),
                backdrop: row.map(|row| row.backdrop),
                light: row.and_then(|row| row.lights[cell.x as usize]),
            }
        });
        self.draw_walls(lighting, painter);
        self.draw_garbage_meter(contents, painter);
        self.draw_floor(lighting, painter);
    }

    /// The rows of the board that the lower and the upper half of a line show.
    fn rows_on_line(self, y: i32) -> [i32; 2] {
        let half_lines_below = 2 * (self.floor_line() - 1 - y);
        [0, 1].map(|half| self.lowest_row + (half_lines_below + half) / self.scale)
    }
}
