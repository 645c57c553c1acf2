//! Paints and erases cells, with the keys or the mouse.

use super::geometry::{Geometry, PAINTED_ROWS};
use super::{AnalysisScreen, Focus};
use crate::app::Context;
use crate::app::input::{Code, Gesture, Mouse, Pressed};
use crate::game::{Board, Cell, Space, Tetromino, Tile, WIDTH};

/// What can be painted, in the order of the keys 1 to 8.
pub const COLOURS: [Tile; 8] = [
    Tile::Garbage,
    Tile::Piece(Tetromino::I),
    Tile::Piece(Tetromino::O),
    Tile::Piece(Tetromino::T),
    Tile::Piece(Tetromino::S),
    Tile::Piece(Tetromino::Z),
    Tile::Piece(Tetromino::J),
    Tile::Piece(Tetromino::L),
];

/// What a stroke does to every cell that it crosses. Its first cell decides.
#[derive(Clone, Copy)]
enum Stroke {
    Paint(Tile),
    Erase,
}

/// The cursor, and the colour that it paints.
pub struct Brush {
    pub cursor: Cell,
    /// An index into [`COLOURS`].
    pub colour: usize,
    /// The lowest row on show when the cursor last moved.
    scroll: i32,
    stroke: Option<Stroke>,
}

impl Brush {
    pub(super) fn new() -> Self {
        Self {
            cursor: Cell { x: 0, y: 0 },
            colour: 0,
            scroll: 0,
            stroke: None,
        }
    }

    /// The lowest row on show. A board that does not fit scrolls only to follow the cursor.
    pub fn lowest_row(&self, geometry: Geometry) -> i32 {
        let scroll = self.scroll.min(PAINTED_ROWS - geometry.rows);
        scroll.clamp(self.cursor.y + 1 - geometry.rows, self.cursor.y)
    }

    fn move_by(&mut self, dx: i32, dy: i32, geometry: Geometry) {
        self.cursor.x = (self.cursor.x + dx).clamp(0, WIDTH - 1);
        self.cursor.y = (self.cursor.y + dy).clamp(0, PAINTED_ROWS - 1);
        self.scroll = self.lowest_row(geometry);
    }

    fn stroke_from(&self, cell: Cell, board: &Board) -> Stroke {
        if board.is_blocked(cell) {
            Stroke::Erase
        } else {
            Stroke::Paint(COLOURS[self.colour])
        }
    }
}

impl AnalysisScreen {
    pub(super) fn move_brush(&mut self, pressed: Pressed, context: &mut Context) {
        let geometry = self.geometry(context.size);
        let step = pressed.step() as i32;
        match pressed.key.code {
            Code::Left | Code::Right => self.brush.move_by(step, 0, geometry),
            _ => self.brush.move_by(0, -step, geometry),
        }
    }

    pub(super) fn choose_colour(&mut self, pressed: Pressed, _: &mut Context) {
        let colours = COLOURS.len();
        self.brush.colour = match pressed.key.code {
            Code::Tab => {
                (self.brush.colour + colours).saturating_add_signed(pressed.step()) % colours
            }
            _ => pressed.digit() - 1,
        };
    }

    pub(super) fn paint_cell(&mut self, context: &mut Context) {
        let cursor = self.brush.cursor;
        let stroke = self
            .brush
            .stroke_from(cursor, &self.tree.position().setup.board);
        self.apply(stroke, &[cursor], context);
    }

    /// Erases the cursor's row, or fills all of it but the cursor's cell.
    pub(super) fn paint_row(&mut self, context: &mut Context) {
        let cursor = self.brush.cursor;
        let board = &self.tree.position().setup.board;
        let stroke = self.brush.stroke_from(cursor, board);
        let mut cells: Vec<_> = (0..WIDTH).map(|x| Cell { x, ..cursor }).collect();
        if let Stroke::Paint(_) = stroke {
            cells.retain(|&cell| cell != cursor && !board.is_blocked(cell));
        }
        self.apply(stroke, &cells, context);
    }

    pub(super) fn paint_with_mouse(&mut self, mouse: Mouse, context: &mut Context) {
        if mouse.gesture != Gesture::Drag {
            self.brush.stroke = None;
        }
        let geometry = self.geometry(context.size);
        let Some(mut cell) = geometry.cell_at(mouse.column, mouse.line) else {
            return;
        };
        cell.y += self.brush.lowest_row(Geometry::for_painting(context.size));
        if mouse.gesture == Gesture::Press {
            // If another board was on show, the click was not aimed at a cell of this one.
            let is_aimed = geometry == Geometry::for_painting(context.size)
                && self.shown_position().setup.board == self.tree.position().setup.board
                && self.lowest_row(geometry) == self.brush.lowest_row(geometry);
            self.note = None;
            self.set_focus(Focus::Paint, context);
            if !is_aimed {
                return;
            }
            let board = &self.tree.position().setup.board;
            self.brush.stroke = Some(self.brush.stroke_from(cell, board));
            self.brush.cursor = cell;
        }
        if let Some(stroke) = self.brush.stroke.filter(|_| self.focus == Focus::Paint) {
            let cells = cells_between(self.brush.cursor, cell);
            self.brush.cursor = cell;
            self.apply(stroke, &cells, context);
        }
    }

    fn apply(&mut self, stroke: Stroke, cells: &[Cell], context: &mut Context) {
        self.edit(context, |setup| {
            let others = setup.board.blocks().filter(|(at, _)| !cells.contains(at));
            let board = Board::default().with(others);
            setup.board = match stroke {
                Stroke::Paint(tile) => board.with(cells.iter().map(|&cell| (cell, tile))),
                Stroke::Erase => board,
            };
        });
    }
}

/// A straight run of cells, both ends included. A quick drag is reported with gaps.
fn cells_between(from: Cell, to: Cell) -> Vec<Cell> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
    let cell = |step| Cell {
        x: from.x + (to.x - from.x) * step / steps,
        y: from.y + (to.y - from.y) * step / steps,
    };
    (0..=steps).map(cell).collect()
}
