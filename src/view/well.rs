//! One board: its blocks, the piece, the effects of the last lock, and the walls.

use super::blocks::Look;
use super::page::{Area, Page};
use super::palette::Hue;
use crate::app::animation::{FRAME, TRAIL, flash_lasts};
use crate::game::{Board, GameState, HEIGHT, Landing, Millis, Piece, Tile, WIDTH};

/// The rows over the well that are ever drawn.
pub const MOST_SKY: i32 = 4;

/// The look of each square, from the floor up.
pub struct Picture {
    rows: [[Look; WIDTH as usize]; (HEIGHT + MOST_SKY) as usize],
    /// Rows of garbage that are about to rise.
    threat: i32,
}

impl Picture {
    pub fn of_board(board: &Board, look: impl Fn(Tile) -> Look) -> Self {
        let rows = std::array::from_fn(|y| {
            [if (y as i32) < HEIGHT {
                Look::Grid
            } else {
                Look::Nothing
            }; WIDTH as usize]
        });
        let mut picture = Self { rows, threat: 0 };
        board
            .blocks()
            .for_each(|(cell, tile)| picture.set(cell.x, cell.y, look(tile)));
        picture
    }

    /// With the effects of a lock that was `age` ago, if they are wanted. They lie under the piece.
    pub fn of_game(state: &GameState, age: Option<Millis>, target: Option<Piece>) -> Self {
        let mut picture = Self {
            threat: state.waiting_garbage() as i32,
            ..Self::of_board(state.board(), Look::Locked)
        };
        if let (Some(landing), Some(age)) = (state.last_landing(), age) {
            picture.trail(&landing, age);
            picture.flash(&landing, age);
        }
        let layers = [
            (state.ghost(), Look::Ghost as fn(_) -> _),
            (target, |_| Look::Target),
            (state.active_piece(), Look::Active),
        ];
        layers
            .into_iter()
            .fold(picture, |picture, (piece, look)| picture.with(piece, look))
    }

    pub fn with(mut self, piece: Option<Piece>, look: fn(Tile) -> Look) -> Self {
        if let Some(piece) = piece {
            piece
                .cells()
                .into_iter()
                .for_each(|cell| self.set(cell.x, cell.y, look(Tile::Piece(piece.kind))));
        }
        self
    }

    fn get(&self, x: i32, y: i32) -> Look {
        self.rows
            .get(y as usize)
            .map_or(Look::Nothing, |row| row[x as usize])
    }

    fn set(&mut self, x: i32, y: i32, look: Look) {
        if let Some(row) = self.rows.get_mut(y as usize) {
            row[x as usize] = look;
        }
    }

    /// A streak over the piece that shortens with each frame.
    fn trail(&mut self, landing: &Landing, age: Millis) {
        let length = landing
            .fell
            .min(2 * TRAIL.saturating_sub(age).div_ceil(FRAME) as i32);
        for cell in landing.piece.cells() {
            for y in cell.y + 1..=cell.y + length {
                if self.get(cell.x, y) == Look::Grid {
                    self.set(cell.x, y, Look::Trail(Tile::Piece(landing.piece.kind)));
                }
            }
        }
    }

    /// A band where the rows were, which closes from the middle out. Four rows do so three times.
    fn flash(&mut self, landing: &Landing, age: Millis) {
        if age >= flash_lasts(landing) {
            return;
        }
        let gap = [0, 0, 2, 4][(age / FRAME % 4) as usize];
        for (y, _) in (landing.piece.lowest_row()..)
            .zip(landing.full_rows)
            .filter(|&(_, was_full)| was_full)
        {
            (0..WIDTH)
                .filter(|x| !(5 - gap..5 + gap).contains(x))
                .for_each(|x| self.set(x, y, Look::Flash));
        }
    }
}

/// Where a board goes, and which of its rows are shown.
#[derive(Clone, Copy, Debug)]
pub struct Well {
    /// Walls and floor included.
    pub area: Area,
    pub scale: i32,
    lowest: i32,
    rows: i32,
}

impl Well {
    pub fn width(scale: i32) -> i32 {
        WIDTH * scale + 2
    }

    pub fn height(rows: i32, scale: i32) -> i32 {
        (rows * scale + 1) / 2 + 1
    }

    pub fn new((x, y): (i32, i32), scale: i32, rows: i32) -> Self {
        Self {
            area: Area {
                x,
                y,
                width: Self::width(scale),
                height: Self::height(rows, scale),
            },
            scale,
            lowest: 0,
            rows,
        }
    }

    /// The same window, moved up the board so that it shows `row`.
    pub fn showing(self, row: i32) -> Self {
        Self {
            lowest: (row + 1 - self.rows).max(0),
            ..self
        }
    }

    pub fn floor(self) -> i32 {
        self.area.y + self.area.height - 1
    }

    /// The line of the top of the walls.
    pub fn rim(self) -> i32 {
        (self.floor() - (HEIGHT - self.lowest) * self.scale / 2).max(self.area.y)
    }

    pub fn draw(self, picture: &Picture, page: &mut Page) {
        let Area { x, y, width, .. } = self.area;
        page.blocks((x + 1, y), (WIDTH, self.rows), self.scale, |x, y| {
            picture.get(x, y + self.lowest)
        });

        // Solid walls touch the blocks, which only colour can then tell apart from them.
        let [left, right, floor, left_corner, right_corner] = if page.palette.has_half_blocks() {
            ['▐', '▌', '▀', '▝', '▘']
        } else {
            ['│', '│', '─', '└', '┘']
        };
        let (wall, threat) = (page.foreground(Hue::FRAME), page.foreground(Hue::BAD));
        for line in self.rim()..self.floor() {
            let is_threatened = 2 * (self.floor() - 1 - line) < picture.threat * self.scale;
            let (symbol, style) = if is_threatened {
                ('█', threat)
            } else {
                (left, wall)
            };
            page.canvas.put(x, line, symbol, style);
            page.canvas.put(x + width - 1, line, right, wall);
        }
        let floor = if self.lowest == 0 { floor } else { '·' };
        let line: String = [left_corner]
            .into_iter()
            .chain((2..width).map(|_| floor))
            .chain([right_corner])
            .collect();
        page.canvas.text(x, self.floor(), &line, wall);
    }
}
