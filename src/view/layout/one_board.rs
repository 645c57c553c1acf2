//! The layout for one board. Hold and the stats are on the left of the well, and the previews and
//! the name of the last clear are on the right.

use std::ops::Range;

use super::board_view::BoardView;
use super::fit::{COMPACT_SCALE, Layout};
use super::side_column::SideColumn;
use crate::game::Clear;
use crate::timing::Milestone;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, wrap_spans};
use crate::view::text::truncate;
use crate::view::well::Well;

/// The columns between the well and what is beside it.
pub(super) const GAP: i32 = 1;
/// The columns on each side of a compact well. The stats need more than the pieces do.
const COMPACT_MARGIN: i32 = 9;
/// A stat's label, and its value below it.
const STAT_HEIGHT: i32 = 2;
/// From this scale there is room for a blank line between stats.
const MIN_SCALE_FOR_SPACED_STATS: i32 = 3;

/// A labelled value beside the well, such as the score.
pub struct Stat {
    label: &'static str,
    value: Span,
}

impl Stat {
    pub fn new(label: &'static str, value: impl ToString) -> Self {
        Self::styled(label, value, TextStyle::Bold)
    }

    pub fn styled(label: &'static str, value: impl ToString, style: TextStyle) -> Self {
        Self {
            label,
            value: Span::new(value.to_string(), style),
        }
    }
}

/// Draws a board with as many of the stats as fit, in order. Returns the area of the well.
pub fn draw_one_board(board: &BoardView, stats: &[Stat], painter: &mut Painter) -> Rect {
    let layout = fit(painter);
    let well = layout.well_at(layout.area.x + margin(layout.scale));
    board.draw_well(well, painter);
    draw_left_side(board, stats, layout, well, painter);
    draw_right_side(board, layout, well, painter);

    let tips_x = layout.area.right() + 2 * GAP;
    painter.tip(Rect {
        x: tips_x,
        width: painter.window().width - tips_x - GAP,
        ..well.area.starting_at_line(layout.side_column_top(well))
    });
    well.area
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

/// Draws the title, the held piece and the stats.
fn draw_left_side(
    board: &BoardView,
    stats: &[Stat],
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
    let lines = stats_top..well.area.bottom();
    draw_stats(stats, end, lines, layout.scale, painter);

    if !layout.is_compact() {
        let title = truncate(&board.title.to_uppercase(), end);
        painter.right_aligned(end, (top - 1).max(0), &title, TextStyle::Accent);
    }
}

/// Draws the stats that fit on `lines`, right-aligned before column `end`.
fn draw_stats(stats: &[Stat], end: i32, lines: Range<i32>, scale: i32, painter: &mut Painter) {
    let blank_lines = i32::from(scale >= MIN_SCALE_FOR_SPACED_STATS);
    let mut y = lines.start;
    for Stat { label, value } in stats {
        if y + STAT_HEIGHT > lines.end {
            break;
        }
        painter.right_aligned(end, y, &truncate(label, end), TextStyle::Dim);
        painter.right_aligned(end, y + 1, &truncate(&value.text, end), value.style);
        y += STAT_HEIGHT + blank_lines;
    }
}

/// Draws the previews and the name of the last clear.
fn draw_right_side(board: &BoardView, layout: Layout, well: Well, painter: &mut Painter) {
    let column = SideColumn::for_well_scale(layout.scale);
    let top_left = Point::new(well.area.right() + GAP, layout.side_column_top(well));
    let below_previews = column.draw_previews(board, top_left, painter);

    if !layout.is_compact() {
        let area = Rect {
            x: top_left.x,
            width: column.width,
            ..well.area.starting_at_line(below_previews)
        };
        painter.centred_lines(area, &wrap_spans(&announcements(board), area.width));
    }
}

/// A new level while it is celebrated, and the name of the last clear.
fn announcements(board: &BoardView) -> Vec<Span> {
    let mut lines: Vec<_> = level_up_label(board).into_iter().collect();
    if let Some(clear) = board.game.last_clear {
        lines.extend(clear_labels(clear));
    }
    lines
}

pub fn level_up_label(board: &BoardView) -> Option<Span> {
    match board.celebrated()? {
        (Milestone::LevelUp(level), _) => {
            Some(Span::new(format!("LEVEL {level}!"), TextStyle::Good))
        }
        (Milestone::PerfectClear, _) => None,
    }
}

/// The name of a clear, and then of each bonus that it earned.
pub fn clear_labels(clear: Clear) -> Vec<Span> {
    let mut labels = Vec::new();
    if let Some(name) = clear.name() {
        let style = if clear.is_difficult() {
            TextStyle::Accent
        } else {
            TextStyle::Bold
        };
        labels.push(Span::new(name.to_uppercase(), style));
    }
    if clear.perfect {
        labels.push(Span::new("PERFECT!", TextStyle::Good));
    }
    if clear.back_to_back {
        labels.push(Span::new("back-to-back", TextStyle::Warning));
    }
    if clear.combo > 0 {
        labels.push(Span::new(format!("combo {}", clear.combo), TextStyle::Good));
    }
    labels
}
