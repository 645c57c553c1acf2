//! The layout for a match: two wells, each with its hold and previews on the outer side.

use super::board_view::BoardView;
use super::fit::{COMPACT_SCALE, Layout};
use super::side_column::SideColumn;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::well::Well;

/// The columns between the two wells.
const GAP: i32 = 10;
const COMPACT_GAP: i32 = 4;

/// Draws two boards, with the lines of `between` in the gap. Returns the area of the left well.
pub fn draw_two_boards(
    left: &BoardView,
    right: &BoardView,
    between: &[Span],
    painter: &mut Painter,
) -> Rect {
    let layout = Layout::fit(painter, total_width);
    let column_width = SideColumn::for_well_scale(layout.scale).width;

    let left_well = layout.well_at(layout.area.x + column_width);
    left.draw_well(left_well, painter);
    draw_side_column(left, layout.area.x, layout, left_well, painter);

    let right_column = layout.area.right() - column_width;
    let right_well = layout.well_at(right_column - Well::width(layout.scale));
    right.draw_well(right_well, painter);
    draw_side_column(right, right_column, layout, right_well, painter);

    let gap_area = Rect {
        x: left_well.area.right(),
        width: gap(layout.scale),
        ..layout.area.starting_at_line(left_well.wall_top() + 1)
    };
    painter.centred_lines(gap_area, between);
    left_well.area
}

fn gap(scale: i32) -> i32 {
    if scale == COMPACT_SCALE {
        COMPACT_GAP
    } else {
        GAP
    }
}

fn total_width(scale: i32) -> i32 {
    2 * (Well::width(scale) + SideColumn::for_well_scale(scale).width) + gap(scale)
}

/// Draws a player's name, hold, previews and attack in the column that starts at `x`.
fn draw_side_column(board: &BoardView, x: i32, layout: Layout, well: Well, painter: &mut Painter) {
    let column = SideColumn::for_well_scale(layout.scale);
    let state = &board.game.state;
    let top = layout.side_column_top(well);
    let below_hold = column.draw_hold(board, Point::new(x, top), painter);
    column.draw_previews(board, Point::new(x, below_hold), painter);

    if !layout.is_compact() {
        let area = Rect {
            x,
            width: column.width,
            ..well.area
        };
        painter.centred(area, top - 1, board.title, TextStyle::Accent);
        let attack = format!("attack {}", state.attack());
        painter.centred(area, well.floor_line(), &attack, TextStyle::Dim);
    }
}
