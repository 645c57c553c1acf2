//! Where the board lies in the window. The view draws it there, and the mouse finds cells by it.

use crate::app::Size;
use crate::app::scale::{USUAL_SCALE, largest_scale};
use crate::game::{Cell, HEIGHT, WIDTH};

/// The rows that can be painted, which are those of a fumen.
pub const PAINTED_ROWS: i32 = 23;
/// The rows of the well, and one above its walls.
const MIN_ROWS: i32 = HEIGHT + 1;
/// The floor and the footer.
const LINES_BELOW: i32 = 2;
const MIN_PANEL_WIDTH: i32 = 17;
/// The hold and queue are drawn as blocks only if the panel keeps this width.
const ROOMY_PANEL_WIDTH: i32 = 40;
const MAX_PANEL_WIDTH: i32 = 60;

/// The three columns of the screen: the pieces, the well and the panel of text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Geometry {
    /// A cell is this many columns wide, and half as many lines high.
    pub scale: i32,
    /// How many rows are on show.
    pub rows: i32,
    pub top: i32,
    /// `None` if there is no room for them.
    pub pieces_x: Option<i32>,
    /// The column of the left wall.
    pub well_x: i32,
    pub panel_x: i32,
    pub panel_width: i32,
}

impl Geometry {
    /// The largest board that is on show whole.
    pub fn for_play(window: Size) -> Self {
        let fits = |scale| {
            // At an odd scale a character can belong to two cells, and the mouse cannot tell which.
            scale % 2 == 0
                && MIN_ROWS * scale / 2 + LINES_BELOW <= window.height
                && well_width(scale) + 1 + MIN_PANEL_WIDTH <= window.width
        };
        Self::at_scale(largest_scale(fits), window)
    }

    /// The layout for painting. A small window scrolls the board, to keep one row on each line.
    pub fn for_painting(window: Size) -> Self {
        Self::at_scale(Self::for_play(window).scale.max(USUAL_SCALE), window)
    }

    fn at_scale(scale: i32, window: Size) -> Self {
        let rows = (2 * (window.height - LINES_BELOW) / scale).clamp(1, PAINTED_ROWS);
        let beside_well = window.width - well_width(scale) - 1;
        let pieces_width = 4 * scale + 2;
        let has_pieces = beside_well - pieces_width >= ROOMY_PANEL_WIDTH;
        let pieces_width = if has_pieces { pieces_width } else { 0 };
        let gap = if has_pieces { 1 } else { 0 };
        let room = beside_well - pieces_width - 2 * gap;
        let panel_width = room.min(MAX_PANEL_WIDTH);
        let left = (room - panel_width) / 2 + gap;
        Self {
            scale,
            rows,
            top: (window.height - LINES_BELOW - (rows * scale + 1) / 2) / 2,
            pieces_x: has_pieces.then_some(left),
            well_x: left + pieces_width,
            panel_x: left + pieces_width + well_width(scale) + 1 + gap,
            panel_width,
        }
    }

    /// The line just above the floor.
    fn lowest_line(self) -> i32 {
        self.top + (self.rows * self.scale + 1) / 2 - 1
    }

    /// The cell at a character, with its row counted from the lowest on show.
    pub fn cell_at(self, column: i32, line: i32) -> Option<Cell> {
        let x = (column - self.well_x - 1).div_euclid(self.scale);
        let y = (2 * (self.lowest_line() - line)).div_euclid(self.scale);
        ((0..WIDTH).contains(&x) && (0..self.rows).contains(&y)).then_some(Cell { x, y })
    }

    /// The column and line of such a cell's bottom left character.
    pub fn corner_of(self, cell: Cell) -> (i32, i32) {
        let column = self.well_x + 1 + cell.x * self.scale;
        (column, self.lowest_line() - cell.y * self.scale / 2)
    }
}

fn well_width(scale: i32) -> i32 {
    WIDTH * scale + 2
}
