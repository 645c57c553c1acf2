//! Draws one board in its well: the blocks, the piece, the effects of the last lock, and the walls.

use super::blocks::{BlockGrid, BlockStyle, lines_for_rows};
use super::canvas::{Charset, Glyph};
use super::geometry::{Point, Rect};
use super::painter::Painter;
use super::palette::ThemeColour;
use crate::app::animation::{FRAME, TRAIL, flash_duration};
use crate::game::{Board, Cell, GameState, HEIGHT, Landing, Millis, Piece, Tile, WIDTH};

/// The most rows that are drawn: those of the well, and four above its walls.
pub const MAX_VISIBLE_ROWS: i32 = HEIGHT + 4;

/// The rows that a well can be scrolled to. No piece spawns above them.
const KEPT_ROWS: usize = 2 * HEIGHT as usize + 4;

/// How much shorter a hard drop's trail gets with each frame.
const TRAIL_ROWS_PER_FRAME: i32 = 2;

/// What each square of a well shows, whatever its position and scale on the screen.
pub struct WellContents {
    /// From the floor up.
    rows: [[BlockStyle; WIDTH as usize]; KEPT_ROWS],
    /// Rows of garbage that are about to rise.
    pub waiting_garbage: i32,
    /// Those of them that are still on their way.
    travelling_garbage: i32,
    /// The rows beside which the walls light up, because they were just cleared.
    cleared_rows: Vec<i32>,
}

impl WellContents {
    pub fn empty() -> Self {
        let mut rows = [[BlockStyle::Blank; WIDTH as usize]; KEPT_ROWS];
        rows[..HEIGHT as usize].fill([BlockStyle::Grid; WIDTH as usize]);
        Self {
            rows,
            waiting_garbage: 0,
            travelling_garbage: 0,
            cleared_rows: Vec::new(),
        }
    }

    /// The locked blocks alone.
    pub fn of_board(board: &Board) -> Self {
        let mut contents = Self::empty();
        for (cell, tile) in board.blocks() {
            contents.set(cell, BlockStyle::Locked(tile));
        }
        contents
    }

    /// A game in progress, without its active piece. The effects of the last lock are shown if
    /// `since_lock` says how long ago it was. They take only empty squares.
    pub fn of_game(state: &GameState, since_lock: Option<Millis>, target: Option<Piece>) -> Self {
        let mut contents = Self::of_board(state.board());
        contents.waiting_garbage = state.waiting_garbage() as i32;
        contents.travelling_garbage = state.travelling_garbage() as i32;
        if let Some(landing) = state.last_landing()
            && let Some(since_lock) = since_lock
        {
            contents.add_trail(&landing, since_lock);
            contents.add_flash(&landing, since_lock);
        }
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

    /// Adds a streak above a piece that was hard dropped. It shortens with each frame.
    fn add_trail(&mut self, landing: &Landing, since_lock: Millis) {
        let frames_left = TRAIL.saturating_sub(since_lock).div_ceil(FRAME) as i32;
        let length = landing.fell.min(TRAIL_ROWS_PER_FRAME * frames_left);
        let style = BlockStyle::Trail(Tile::Piece(landing.piece.kind));
        for cell in landing.piece.cells() {
            for y in cell.y + 1..=cell.y + length {
                let above = Cell { y, ..cell };
                if self.get(above) == BlockStyle::Grid {
                    self.set(above, style);
                }
            }
        }
    }

    /// Lights the walls beside the rows that cleared, and sweeps a line out from the middle to
    /// them. Other blocks have fallen into those rows by now, so the line takes only the gaps.
    fn add_flash(&mut self, landing: &Landing, since_lock: Millis) {
        let duration = flash_duration(landing);
        if since_lock >= duration {
            return;
        }
        let swept = (since_lock * (WIDTH / 2) as Millis / duration) as i32;
        let middle = WIDTH / 2 - swept..WIDTH / 2 + swept;
        for y in landing.cleared_rows() {
            self.cleared_rows.push(y);
            for x in 0..WIDTH {
                let cell = Cell { x, y };
                if !middle.contains(&x) && self.get(cell) == BlockStyle::Grid {
                    self.set(cell, BlockStyle::Sweep);
                }
            }
        }
    }

    fn get(&self, cell: Cell) -> BlockStyle {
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
    /// In columns, with both walls.
    pub fn width(scale: i32) -> i32 {
        WIDTH * scale + 2
    }

    /// In lines, with the floor.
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

    pub fn draw(self, contents: &WellContents, painter: &mut Painter) {
        let grid = BlockGrid {
            top_left: Point::new(self.area.x + 1, self.area.y),
            columns: WIDTH,
            rows: self.visible_rows,
            scale: self.scale,
        };
        painter.blocks(grid, |cell| {
            let y = cell.y + self.lowest_row;
            contents.get(Cell { y, ..cell })
        });

        // Solid walls touch the blocks, so they need colour to be told apart from them.
        let symbols = if painter.palette.has_half_blocks() {
            WallSymbols::SOLID
        } else {
            WallSymbols::THIN
        };
        self.draw_walls(&symbols, contents, painter);
        self.draw_floor(&symbols, painter);
    }

    /// The left wall is also the garbage meter: it is red for as many rows as can rise, and above
    /// that shaded for those that are still on their way.
    fn draw_walls(self, symbols: &WallSymbols, contents: &WellContents, painter: &mut Painter) {
        let arrived = Glyph::new('█', painter.foreground(ThemeColour::BAD));
        let shade = match painter.palette.charset {
            Charset::Unicode | Charset::Console => '▒',
            Charset::Ascii => ':',
        };
        let travelling = Glyph::new(shade, painter.foreground(ThemeColour::WARNING));
        let top_of = |rows| self.floor_line() - lines_for_rows(rows, self.scale);
        let arrived_top = top_of(contents.waiting_garbage - contents.travelling_garbage);
        let meter_top = top_of(contents.waiting_garbage);
        for y in self.wall_top()..self.floor_line() {
            let is_lit = self
                .rows_on_line(y)
                .any(|row| contents.cleared_rows.contains(&row));
            let wall = |symbol, lit_symbol| {
                if is_lit {
                    Glyph::new(lit_symbol, painter.foreground(ThemeColour::ACCENT).bold())
                } else {
                    Glyph::new(symbol, painter.foreground(ThemeColour::BORDER))
                }
            };
            let left = if y >= arrived_top {
                arrived
            } else if y >= meter_top {
                travelling
            } else {
                wall(symbols.left, '»')
            };
            let right = wall(symbols.right, '«');
            painter.canvas.put(self.area.x, y, left);
            painter.canvas.put(self.area.right() - 1, y, right);
        }
    }

    /// The rows of the board that the two halves of a line show.
    fn rows_on_line(self, y: i32) -> impl Iterator<Item = i32> {
        let half_lines_below = 2 * (self.floor_line() - 1 - y);
        (half_lines_below..half_lines_below + 2)
            .map(move |half| self.lowest_row + half / self.scale)
    }

    /// The floor of a scrolled well is dotted, to show that there are rows below it.
    fn draw_floor(self, symbols: &WallSymbols, painter: &mut Painter) {
        let is_scrolled = self.lowest_row > 0;
        let floor = if is_scrolled { "·" } else { symbols.floor };
        let floor = floor.repeat((WIDTH * self.scale) as usize);
        let line = format!("{}{floor}{}", symbols.left_corner, symbols.right_corner);
        let style = painter.foreground(ThemeColour::BORDER);
        let y = self.floor_line();
        painter.canvas.text(self.area.x, y, &line, style);
    }
}

/// The characters that the walls and the floor are drawn with.
struct WallSymbols {
    left: char,
    right: char,
    floor: &'static str,
    left_corner: char,
    right_corner: char,
}

impl WallSymbols {
    const SOLID: Self = Self {
        left: '▐',
        right: '▌',
        floor: "▀",
        left_corner: '▝',
        right_corner: '▘',
    };
    const THIN: Self = Self {
        left: '│',
        right: '│',
        floor: "─",
        left_corner: '└',
        right_corner: '┘',
    };
}
