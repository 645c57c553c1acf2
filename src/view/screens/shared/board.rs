//! A board as it stood at one moment, with no piece in play.

use crate::game::GameState;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::well::{MAX_VISIBLE_ROWS, Well, WellContents};

/// Draws as many rows as fit, from the top of `area` and in the middle of its columns.
pub fn draw_board(state: &GameState, area: Rect, scale: i32, painter: &mut Painter) {
    let rows = (1..=MAX_VISIBLE_ROWS).rfind(|&rows| Well::height(rows, scale) <= area.height);
    let top_left = Point::new(area.centred_columns(Well::width(scale)).x, area.y);
    let well = Well::new(top_left, scale, rows.unwrap_or(1));
    let mut contents = WellContents::from_board(state.board());
    contents.waiting_garbage = state.waiting_garbage() as i32;
    well.scrolled_to(state.board().height() - 1)
        .draw(&contents, painter);
}
