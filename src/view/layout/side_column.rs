//! The HOLD and NEXT boxes beside a well.

use super::board_view::BoardView;
use crate::app::scale::COMPACT_SCALE;
use crate::game::{Tetromino, Tile};
use crate::view::blocks::{BlockStyle, PIECE_COLUMNS, PIECE_ROWS, lines_for_rows};
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::span::TextStyle;

/// The size of a column beside a well, which follows from the well's scale.
#[derive(Clone, Copy, Debug)]
pub struct SideColumn {
    pub width: i32,
    piece_scale: i32,
}

/// The contents of the HOLD box or the NEXT box.
struct PieceBox {
    title: &'static str,
    /// How many pieces it has room for. A box with no room is not drawn.
    slots: usize,
    pieces: Vec<(Tetromino, BlockStyle)>,
}

impl SideColumn {
    pub fn for_well_scale(well_scale: i32) -> Self {
        match well_scale {
            COMPACT_SCALE => Self {
                width: 5,
                piece_scale: COMPACT_SCALE,
            },
            2 | 3 => Self {
                width: 12,
                piece_scale: 2,
            },
            _ => Self {
                width: 20,
                piece_scale: 4,
            },
        }
    }

    /// Draws the held piece, in grey while it cannot be swapped. Returns the line below the box.
    pub fn draw_hold(self, board: &BoardView, top_left: Point, painter: &mut Painter) -> i32 {
        let state = &board.game.state;
        let mut pieces = Vec::new();
        if let Some(kind) = state.held()
            && !board.is_hidden
        {
            let tile = if state.can_hold() {
                Tile::Piece(kind)
            } else {
                Tile::Garbage
            };
            pieces.push((kind, BlockStyle::Active(tile)));
        }
        let hold = PieceBox {
            title: "HOLD",
            slots: usize::from(state.rules().hold),
            pieces,
        };
        self.draw_box(hold, top_left, painter)
    }

    /// Draws the next pieces. Returns the line below the box.
    pub fn draw_previews(self, board: &BoardView, top_left: Point, painter: &mut Painter) -> i32 {
        let state = &board.game.state;
        let previews = PieceBox {
            title: "NEXT",
            slots: state.rules().previews,
            pieces: state
                .previews()
                .filter(|_| !board.is_hidden)
                .map(|kind| (kind, BlockStyle::Active(Tile::Piece(kind))))
                .collect(),
        };
        self.draw_box(previews, top_left, painter)
    }

    fn draw_box(self, contents: PieceBox, top_left: Point, painter: &mut Painter) -> i32 {
        if contents.slots == 0 {
            return top_left.y;
        }
        let scale = self.piece_scale;
        let piece_height = lines_for_rows(PIECE_ROWS, scale);
        let gap = lines_for_rows(1, scale);
        let slots = contents.slots as i32;
        let has_border = scale != COMPACT_SCALE;
        let area = Rect {
            x: top_left.x,
            y: top_left.y,
            width: self.width,
            // The title, the pieces, the gaps between them, and the bottom border.
            height: 1 + slots * piece_height + (slots - 1) * gap + i32::from(has_border),
        };
        if has_border {
            painter.titled_border(area, contents.title, TextStyle::Dim);
        } else {
            painter.text(area.x + 1, area.y, contents.title, TextStyle::Dim);
        }

        let x = area.x + (area.width - PIECE_COLUMNS * scale + 1) / 2;
        let mut y = area.y + 1;
        for (kind, style) in contents.pieces {
            painter.tetromino(Point::new(x, y), kind, scale, style);
            y += piece_height + gap;
        }
        area.bottom()
    }
}
