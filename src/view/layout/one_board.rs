//! The layout for one board. Hold and the stats are on the left of the well, and the previews and
//! the name of the last clear are on the right. Further right are the streaks and the tip.

use super::board_view::BoardView;
use super::fit::Layout;
use super::side_column::SideColumn;
use super::stats::{Stat, draw_stats};
use super::streaks::{counters_fit, draw_counters};
use crate::app::scale::COMPACT_SCALE;
use crate::game::Millis;
use crate::timing::Highlight;
use crate::view::effects::combo;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, wrap_spans};
use crate::view::text::truncate;
use crate::view::well::Well;

/// The columns between the well and what is beside it.
pub(super) const GAP: i32 = 1;
/// The columns on each side of a compact well. The stats need more than the pieces do.
const COMPACT_MARGIN: i32 = 9;
/// A panel beside a board is at least this high, if the window is.
const MIN_PANEL_HEIGHT: i32 = 23;
/// How long the name of a clear stays. It has no timer, and goes with the first frame after that.
const ANNOUNCEMENT: Millis = 3_000;

/// Draws a board with as many of the stats as fit, in order. Returns the area of the well.
pub fn draw_one_board(board: &BoardView, stats: &[Stat], painter: &mut Painter) -> Rect {
    let layout = fit(painter);
    let well = layout.well_at(layout.area.x + margin(layout.scale));
    board.draw_well(well, painter);
    draw_left_side(board, stats, GAP, layout, well, painter);

    let margin_x = layout.area.right() + 2 * GAP;
    let margin = Rect {
        x: margin_x,
        width: painter.window().width - margin_x - GAP,
        ..well.area.starting_at_line(layout.side_column_top(well))
    };
    let has_counters = counters_fit(margin) && !layout.is_compact();
    draw_right_side(board, has_counters, layout, well, painter);
    if has_counters {
        draw_counters(board.game, margin, layout.scale, painter);
    }
    painter.tip(margin.with_lines(margin.y, margin.height - 1));
    board.draw_sparks(well, painter);
    well.area
}

/// Draws a board with room for a panel of text on its left. Returns the well, and the panel's area
/// unless the window is too narrow for one.
pub fn draw_board_with_panel(
    board: &BoardView,
    stats: &[Stat],
    painter: &mut Painter,
) -> (Well, Option<Rect>) {
    let board_width = |scale| Well::width(scale) + 2 * margin(scale);
    let panel_widths = |scale| if scale <= 2 { 25..=36 } else { 33..=50 };
    let needed = |scale| board_width(scale) + panel_widths(scale).start();
    let body = painter.body();
    let has_panel = needed(COMPACT_SCALE) <= body.width;
    let layout = match has_panel {
        true => Layout::fit(painter, needed),
        false => fit(painter),
    };
    let spare = body.width - board_width(layout.scale);
    let panel_width = i32::from(has_panel) * spare.min(*panel_widths(layout.scale).end());
    let left = (spare - panel_width) / 2;
    let well = layout.well_at(left + panel_width + margin(layout.scale));
    board.draw_well(well, painter);
    draw_left_side(board, stats, left + panel_width, layout, well, painter);
    draw_right_side(board, false, layout, well, painter);
    board.draw_sparks(well, painter);

    let lines = match well.area.starting_at_line(well.wall_top()) {
        beside_walls if beside_walls.height >= MIN_PANEL_HEIGHT => beside_walls,
        _ => painter.centred_area(0, MIN_PANEL_HEIGHT),
    };
    let panel = Rect {
        x: left,
        width: panel_width - GAP,
        ..lines
    };
    (well, has_panel.then_some(panel))
}

pub(super) fn fit(painter: &Painter) -> Layout {
    Layout::fit(painter, |scale| Well::width(scale) + 2 * margin(scale))
}

/// The columns on each side of the well.
fn margin(scale: i32) -> i32 {
    if scale == COMPACT_SCALE {
        COMPACT_MARGIN
    } else {
        SideColumn::for_well_scale(scale).width + GAP
    }
}

/// Draws the title, the held piece and the stats, which may reach as far as column `left`.
fn draw_left_side(
    board: &BoardView,
    stats: &[Stat],
    left: i32,
    layout: Layout,
    well: Well,
    painter: &mut Painter,
) {
    let column = SideColumn::for_well_scale(layout.scale);
    let end = well.area.x - GAP;
    let top = layout.side_column_top(well);
    let hold_at = Point::new(end - column.width, top);
    let mut stats_top = column.draw_hold(board, hold_at, painter);

    let has_hold_box = stats_top > top;
    if has_hold_box && !layout.is_compact() {
        stats_top += 1;
    }
    let area = Rect {
        x: left,
        width: end - left,
        ..well.area.starting_at_line(stats_top)
    };
    draw_stats(stats, area, layout.scale, board.game.state.level(), painter);

    if !layout.is_compact() {
        let title = truncate(&board.title.to_uppercase(), end);
        painter.right_aligned(end, (top - 1).max(0), &title, TextStyle::Accent);
    }
}

/// Draws the previews, the name of the last clear, and any combo that has no counter.
fn draw_right_side(
    board: &BoardView,
    has_counters: bool,
    layout: Layout,
    well: Well,
    painter: &mut Painter,
) {
    let column = SideColumn::for_well_scale(layout.scale);
    let top_left = Point::new(well.area.right() + GAP, layout.side_column_top(well));
    let below_previews = column.draw_previews(board, top_left, painter);

    if !layout.is_compact() {
        let area = Rect {
            x: top_left.x,
            width: column.width,
            ..well.area.starting_at_line(below_previews)
        };
        let mut lines = announcements(board);
        let combo = combo(&board.game.state);
        if combo > 0 && !has_counters {
            lines.push(Span::new(format!("combo ×{combo}"), TextStyle::Good));
        }
        painter.centred_lines(area, &wrap_spans(&lines, area.width));
    }
}

/// What the last clear did, for a moment after it. The most important line comes first.
pub fn announcements(board: &BoardView) -> Vec<Span> {
    let is_recent = |highlight: &Highlight| {
        let time = board.running_time.unwrap_or(board.game.time);
        time < highlight.at + ANNOUNCEMENT
    };
    let Some(highlight) = board.game.highlights.latest.filter(is_recent) else {
        return Vec::new();
    };
    let clear = highlight.landing.clear;
    let mut lines = Vec::new();
    if let Some(level) = highlight.new_level {
        lines.push(Span::new(format!("LEVEL {level}!"), TextStyle::Good));
    }
    if clear.perfect {
        lines.push(Span::new("PERFECT!", TextStyle::Good));
    }
    if let Some(name) = clear.name() {
        let style = if clear.is_difficult() {
            TextStyle::Accent
        } else {
            TextStyle::Bold
        };
        lines.push(Span::new(name.to_uppercase(), style));
    }
    lines
}
