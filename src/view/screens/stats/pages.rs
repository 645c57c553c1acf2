//! The stats in a small window, a page at a time.

use super::parts::{bots_beaten, draw_best, draw_chart, streak, totals, verdict};
use crate::records::Record;
use crate::records::stats::{Series, Statistics};
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

/// The width of a page's list of labels and values.
const LIST_WIDTH: i32 = 28;

/// What a small window shows at one time.
enum Page<'a> {
    Overview,
    Chart(&'a Series),
    Bests(&'a [Record]),
}

/// Draws one page, and returns the number of pages.
pub fn draw(statistics: &Statistics, page: isize, area: Rect, painter: &mut Painter) -> usize {
    let mut pages = vec![Page::Overview];
    pages.extend(statistics.series.iter().map(Page::Chart));
    let bests_per_page = (area.height - 1).max(1) as usize;
    pages.extend(statistics.bests.chunks(bests_per_page).map(Page::Bests));

    let list = area.centred_columns(LIST_WIDTH);
    match pages[page.rem_euclid(pages.len() as isize) as usize] {
        Page::Overview => draw_overview(statistics, list, painter),
        Page::Chart(series) => draw_chart(statistics, series, area, painter),
        Page::Bests(bests) => {
            painter.text(list.x, list.y, "Bests", TextStyle::Bold);
            for (y, best) in (list.y + 1..).zip(bests) {
                draw_best(best, list.with_lines(y, 1), painter);
            }
        }
    }
    pages.len()
}

/// The totals, the achievements, and the first trends in words.
fn draw_overview(statistics: &Statistics, area: Rect, painter: &mut Painter) {
    let mut y = area.y;
    for (label, value) in totals(statistics) {
        painter.text(area.x, y, label, TextStyle::Dim);
        painter.right_aligned(area.right(), y, &value, TextStyle::Bold);
        y += 1;
    }
    for [label, value] in [bots_beaten(statistics), streak(statistics)] {
        painter.text(area.x, y, &label.text, label.style);
        painter.right_aligned(area.right(), y, &value.text, value.style);
        y += 1;
    }
    let with_trends = statistics
        .series
        .iter()
        .filter(|series| series.trend().is_some());
    let named = |series: &Series| Span {
        text: format!("{}: {}", series.title(), series.verdict().to_lowercase()),
        ..verdict(series)
    };
    let mut verdicts: Vec<_> = with_trends.take(2).map(named).collect();
    if verdicts.is_empty() {
        verdicts.push(Span::new(
            "Play a few more games to see a trend",
            TextStyle::Dim,
        ));
    }
    painter.centred_lines(area.starting_at_line(y + 1), &verdicts);
}
