//! The well of the analysis board, and the pieces beside it.

use crate::app::screens::analysis::{AnalysisScreen, Focus, Geometry, Position};
use crate::game::{Cell, Space, Tile};
use crate::view::blocks::{BlockStyle, PIECE_ROWS, lines_for_rows};
use crate::view::canvas::Glyph;
use crate::view::geometry::Point;
use crate::view::layout::piece_in_view;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;
use crate::view::well::{Well, WellContents};

pub fn draw(
    screen: &AnalysisScreen,
    position: &Position,
    geometry: Geometry,
    painter: &mut Painter,
) -> Well {
    let top_left = Point::new(geometry.well_x, geometry.top);
    let well = Well::new(top_left, geometry.scale, geometry.rows)
        .scrolled_to(screen.lowest_row(geometry) + geometry.rows - 1);
    well.draw(&contents(screen, position, well), painter);
    if screen.focus == Focus::Paint {
        draw_cursor(screen, position, geometry, painter);
    }
    well
}

/// The board as it is drawn. Pieces in play are drawn around any full rows.
fn contents(screen: &AnalysisScreen, position: &Position, well: Well) -> WellContents {
    let mut contents = WellContents::from_board(&position.setup.board);
    contents.waiting_garbage = position.state.waiting_garbage() as i32;
    let is_playing = screen.focus == Focus::Play;
    let page_piece = screen.page_piece();
    if let Some(ghost) = position.state.ghost()
        && is_playing
        && position.full_rows == 0
        && page_piece.is_none()
    {
        contents.add_piece(ghost, BlockStyle::Ghost(Tile::Piece(ghost.kind())));
    }
    if let Some(piece) = screen.suggested_piece() {
        for cell in piece.cells() {
            contents.set(position.as_drawn(cell), BlockStyle::Target);
        }
    }
    if let Some(piece) = page_piece {
        contents.add_active_piece(piece);
    }
    if let Some(piece) = piece_in_view(&position.state, well)
        && screen.focus != Focus::Paint
    {
        contents.add_active_piece(piece);
    }
    contents
}

/// Brackets round the cell, which are filled in if it has a block.
fn draw_cursor(
    screen: &AnalysisScreen,
    position: &Position,
    geometry: Geometry,
    painter: &mut Painter,
) {
    let cursor = screen.brush.cursor;
    let style = painter.style(if position.setup.board.is_blocked(cursor) {
        TextStyle::Selected
    } else {
        TextStyle::Accent
    });
    let y = cursor.y - screen.brush.lowest_row(geometry);
    let (left, bottom) = geometry.corner_of(Cell { y, ..cursor });
    let right = left + geometry.scale - 1;
    for line in bottom + 1 - geometry.scale / 2..=bottom {
        painter.canvas.put(left, line, Glyph::new('[', style));
        painter.canvas.put(right, line, Glyph::new(']', style));
    }
}

/// The held piece, and as much of the queue as fits under it.
pub fn draw_pieces(position: &Position, x: i32, well: Well, scale: i32, painter: &mut Painter) {
    let stride = lines_for_rows(PIECE_ROWS, scale) + 1;
    let style = |kind| BlockStyle::Active(Tile::Piece(kind));
    // They stay where they are when the well scrolls.
    let mut y = well.scrolled_to(0).wall_top();
    painter.text(x, y, "HOLD", TextStyle::Dim);
    if let Some(kind) = position.state.held() {
        painter.tetromino(Point::new(x, y + 1), kind, scale, style(kind));
    }
    y += stride + 1;
    painter.text(x, y, "NEXT", TextStyle::Dim);
    for kind in position.queue().into_iter().skip(1) {
        if y + stride > well.area.bottom() {
            break;
        }
        painter.tetromino(Point::new(x, y + 1), kind, scale, style(kind));
        y += stride;
    }
}
