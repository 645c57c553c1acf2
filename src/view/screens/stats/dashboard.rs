//! The stats as a dashboard, for a window that is large enough to show them all together.

use super::parts::{GUTTER, bots_beaten, draw_best, draw_chart, streak, totals};
use crate::records::stats::Statistics;
use crate::versus::Level;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

/// Charts are only stacked in rows if each row gets this many lines, with its title and its trend.
const MIN_CHART_HEIGHT: i32 = 11;
const CHARTS_PER_ROW: usize = 2;
const BESTS_PER_ROW: usize = 3;

/// Draws everything, with as many charts as fit. Returns the number of pages of charts.
pub fn draw(statistics: &Statistics, page: isize, area: Rect, painter: &mut Painter) -> usize {
    let totals = totals(statistics);
    for (index, (label, value)) in totals.iter().enumerate() {
        let column = column(area, index, totals.len());
        painter.centred(column, area.y, value, TextStyle::Bold);
        painter.centred(column, area.y + 1, label, TextStyle::Dim);
    }

    let mut achievements = ladder(statistics);
    achievements.push(Span::new("      ", TextStyle::Plain));
    achievements.extend(streak(statistics));
    let rows_of_bests = statistics.bests.len().div_ceil(BESTS_PER_ROW) as i32;
    // The bests have a heading, and each part has a blank line above it.
    let bests_height = if rows_of_bests > 0 {
        rows_of_bests + 2
    } else {
        0
    };
    let charts = area.with_lines(area.y + 3, area.height - 5 - bests_height);
    let pages = draw_charts(statistics, page, charts, painter);

    let bests = area.starting_at_line(charts.bottom() + 1);
    if rows_of_bests > 0 {
        painter.text(bests.x, bests.y, "Bests", TextStyle::Bold);
    }
    for (y, row) in (bests.y + 1..).zip(statistics.bests.chunks(BESTS_PER_ROW)) {
        for (index, best) in row.iter().enumerate() {
            draw_best(
                best,
                column(bests, index, BESTS_PER_ROW).with_lines(y, 1),
                painter,
            );
        }
    }
    painter.centred_spans(area, area.bottom() - 1, &achievements);
    pages
}

/// Draws one page of a grid of charts, and returns the number of pages.
fn draw_charts(statistics: &Statistics, page: isize, area: Rect, painter: &mut Painter) -> usize {
    if statistics.series.is_empty() {
        painter.paragraph(
            area.middle_line(),
            &statistics.why_no_charts(),
            TextStyle::Dim,
        );
        return 0;
    }
    let rows_needed = statistics.series.len().div_ceil(CHARTS_PER_ROW) as i32;
    let rows = ((area.height + 1) / (MIN_CHART_HEIGHT + 1)).clamp(1, rows_needed);
    let row_height = (area.height + 1) / rows;
    let pages: Vec<_> = statistics
        .series
        .chunks(rows as usize * CHARTS_PER_ROW)
        .collect();
    let shown = pages[page.rem_euclid(pages.len() as isize) as usize];
    for (row_index, row) in (0..).zip(shown.chunks(CHARTS_PER_ROW)) {
        let lines = area.with_lines(area.y + row_index * row_height, row_height - 1);
        for (index, series) in row.iter().enumerate() {
            draw_chart(statistics, series, column(lines, index, row.len()), painter);
        }
    }
    pages.len()
}

/// One of `count` equal columns of an area.
fn column(area: Rect, index: usize, count: usize) -> Rect {
    let pitch = (area.width + GUTTER) / count as i32;
    Rect {
        x: area.x + index as i32 * pitch,
        width: pitch - GUTTER,
        ..area
    }
}

/// Shows the number of each level that has been beaten, and a dot for each of the others.
fn ladder(statistics: &Statistics) -> Vec<Span> {
    let [label, count] = bots_beaten(statistics);
    if statistics.ladder.beaten().next().is_none() {
        return vec![label, count];
    }
    let mut spans = vec![label];
    for level in Level::all() {
        spans.push(if statistics.ladder.has_beaten(level) {
            Span::new(format!("{level} "), TextStyle::Good)
        } else {
            Span::new("· ", TextStyle::Dim)
        });
    }
    spans
}
