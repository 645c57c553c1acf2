//! The stats screen: totals, charts of progress, bests, the bots beaten and the daily's streak.
//!
//! A usual window shows them together. A small one has a page for each.

use crate::app::progress::{Direction, Plot, Series, Statistics, Totals};
use crate::app::records::Record;
use crate::app::screens::Stats;
use crate::formats::text::counted;
use crate::names::Named;
use crate::versus::Level;
use crate::view::geometry::Rect;
use crate::view::key_hint::KeyHint;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::text::{truncate, width_of, wrap};

const MAX_WIDTH: i32 = 124;
const MAX_HEIGHT: i32 = 43;
/// The least room in which everything shows at once.
const MIN_DASHBOARD_WIDTH: i32 = 76;
const MIN_DASHBOARD_HEIGHT: i32 = 22;
/// The largest that a page of its own gets.
const MAX_PAGE_WIDTH: i32 = 60;
const MAX_PAGE_HEIGHT: i32 = 18;
/// The width of a page's list of labels and values.
const LIST_WIDTH: i32 = 28;
/// A chart with its title and its trend needs so many lines to share a window with another row.
const MIN_CHART_HEIGHT: i32 = 11;
const CHARTS_PER_ROW: usize = 2;
const BESTS_PER_ROW: usize = 3;
/// The blank columns between things that are side by side.
const GUTTER: i32 = 3;

pub fn draw(stats: &Stats, painter: &mut Painter) {
    let body = painter.body();
    let is_dashboard = body.width >= MIN_DASHBOARD_WIDTH && body.height >= MIN_DASHBOARD_HEIGHT;
    let area = if is_dashboard {
        painter.centred_area(MAX_WIDTH.min(body.width - 2), MAX_HEIGHT)
    } else {
        painter.centred_area(MAX_PAGE_WIDTH, MAX_PAGE_HEIGHT)
    };
    let name = stats.category.map_or("all modes", Named::name);
    painter.centred(
        area,
        area.y,
        &format!("STATS  ‹ {name} ›"),
        TextStyle::Accent,
    );

    let mut hints = vec![KeyHint::new("←→", "mode")];
    let middle = area.middle_line() - 1;
    match (&stats.folder_fault, &stats.statistics) {
        (Some(fault), _) => {
            painter.paragraph(area.y + 2, fault, TextStyle::Warning);
        }
        (None, None) => painter.centred(area, middle, "Counting…", TextStyle::Dim),
        (None, Some(statistics)) if statistics.totals.games == 0 => {
            painter.centred(area, middle, "No games yet", TextStyle::Bold);
            let invitation = "Play one, and your progress starts here.";
            painter.paragraph(middle + 1, invitation, TextStyle::Dim);
        }
        (None, Some(statistics)) => {
            let area = area.starting_at_line(area.y + 2);
            let pages = if is_dashboard {
                draw_dashboard(statistics, stats.page, area, painter)
            } else {
                draw_page(statistics, stats.page, area, painter)
            };
            if pages > 1 {
                hints.insert(0, KeyHint::new("Tab", "more"));
            }
        }
    }
    painter.footer(&hints);
}

/// Draws everything, with as many charts as fit. Returns the number of pages of charts.
fn draw_dashboard(
    statistics: &Statistics,
    page: isize,
    area: Rect,
    painter: &mut Painter,
) -> usize {
    let totals = totals(&statistics.totals);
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
            &Statistics::why_no_charts(),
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

/// What a small window shows at one time.
enum Page<'a> {
    Overview,
    Chart(&'a Series),
    Bests(&'a [Record]),
}

/// Draws one page, and returns the number of pages.
fn draw_page(statistics: &Statistics, page: isize, area: Rect, painter: &mut Painter) -> usize {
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
    for (label, value) in totals(&statistics.totals) {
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
    let mut verdicts: Vec<_> = with_trends.take(2).map(verdict).collect();
    if verdicts.is_empty() {
        verdicts.push(Span::new("Play on to see a trend", TextStyle::Dim));
    }
    painter.centred_lines(area.starting_at_line(y + 1), &verdicts);
}

/// Draws a title, the bars with their scale and dates, and the trend in words.
fn draw_chart(statistics: &Statistics, series: &Series, area: Rect, painter: &mut Painter) {
    let mut trend = vec![verdict(series)];
    for line in wrap(&series.evidence(), area.width) {
        trend.push(Span::new(line, TextStyle::Dim));
    }
    // The title and the dates take a line each.
    let lines = (area.height - 2 - trend.len() as i32).max(2);
    let zone = &statistics.time_zone;
    let Some(plot) = Plot::of(series, area.width as usize, lines as usize, zone) else {
        return;
    };

    let title_end = painter.text(area.x, area.y, series.title(), TextStyle::Bold);
    let games = counted(series.samples.len() as u64, "game");
    if title_end + width_of(&games) < area.right() {
        painter.right_aligned(area.right(), area.y, &games, TextStyle::Dim);
    }
    let below = painter.plot(area.starting_at_line(area.y + 1), &plot);
    painter.centred_lines(area.starting_at_line(below), &trend);
}

fn draw_best(best: &Record, line: Rect, painter: &mut Painter) {
    let name = format!("{:<9}", best.category().name());
    let end = painter.text(line.x, line.y, &name, TextStyle::Dim);
    // A long result may run into the gutter, short of its last column.
    let result = truncate(&best.result(), line.right() + GUTTER - 1 - end);
    painter.text(end, line.y, &result, TextStyle::Plain);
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

/// Each total's label and value.
fn totals(totals: &Totals) -> [(&'static str, String); 4] {
    let games = match totals.restarted {
        0 => totals.games.to_string(),
        restarted => format!("{} + {restarted}", totals.games - restarted),
    };
    let games_label = if totals.restarted > 0 {
        "games + restarts"
    } else {
        "games"
    };
    [
        (games_label, games),
        ("time played", totals.time_played()),
        ("pieces", totals.pieces.to_string()),
        ("lines", totals.lines.to_string()),
    ]
}

fn verdict(series: &Series) -> Span {
    let style = match series.trend().map(|trend| trend.direction) {
        Some(Direction::Improving) => TextStyle::Good,
        Some(Direction::Declining) => TextStyle::Warning,
        Some(Direction::Steady) | None => TextStyle::Plain,
    };
    Span::new(series.verdict(), style)
}

/// The number of each level that is beaten, and a dot for each other.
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

fn bots_beaten(statistics: &Statistics) -> [Span; 2] {
    let beaten = statistics.ladder.beaten().count();
    [
        Span::new("bots beaten  ", TextStyle::Dim),
        Span::new(
            format!("{beaten} of {}", Level::all().count()),
            TextStyle::Bold,
        ),
    ]
}

fn streak(statistics: &Statistics) -> [Span; 2] {
    [
        Span::new("daily streak  ", TextStyle::Dim),
        Span::new(
            counted(statistics.daily_streak as u64, "day"),
            TextStyle::Bold,
        ),
    ]
}
