//! The charts and figures that both layouts of the stats show.

use crate::formats::text::counted;
use crate::names::Named;
use crate::records::Record;
use crate::records::stats::{Direction, Plot, Series, Statistics};
use crate::versus::Level;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::text::{truncate, width_of, wrap};

/// The blank columns between things that are side by side.
pub const GUTTER: i32 = 3;

/// Draws a title, the bars with their scale and dates, and the trend in words.
pub fn draw_chart(statistics: &Statistics, series: &Series, area: Rect, painter: &mut Painter) {
    let mut trend = vec![verdict(series)];
    for line in wrap(&series.evidence(), area.width) {
        trend.push(Span::new(line, TextStyle::Dim));
    }
    // The title and the dates take a line each.
    let lines = (area.height - 2 - trend.len() as i32).max(2);
    let zone = &statistics.time_zone;
    let Some(plot) = Plot::new(series, area.width as usize, lines as usize, zone) else {
        return;
    };

    let title_end = painter.text(area.x, area.y, &series.title(), TextStyle::Bold);
    let games = series.count(series.samples.len(), "");
    if title_end + width_of(&games) < area.right() {
        painter.right_aligned(area.right(), area.y, &games, TextStyle::Dim);
    }
    let below = painter.plot(area.starting_at_line(area.y + 1), &plot);
    painter.centred_lines(area.starting_at_line(below), &trend);
}

pub fn draw_best(best: &Record, line: Rect, painter: &mut Painter) {
    let name = format!("{:<9}", best.category().name());
    let end = painter.text(line.x, line.y, &name, TextStyle::Dim);
    // A long result may run into the gutter, as long as one column stays blank.
    let result = truncate(&best.result(), line.right() + GUTTER - 1 - end);
    painter.text(end, line.y, &result, TextStyle::Plain);
}

/// Each total's label and value.
pub fn totals(statistics: &Statistics) -> [(&'static str, String); 4] {
    let games = match statistics.restarted {
        0 => ("games", statistics.games.to_string()),
        restarted => {
            let finished = statistics.games - restarted;
            ("games + restarts", format!("{finished} + {restarted}"))
        }
    };
    [
        games,
        ("time played", statistics.time_played()),
        ("pieces", statistics.totals.pieces.to_string()),
        ("lines", statistics.totals.lines.to_string()),
    ]
}

pub fn verdict(series: &Series) -> Span {
    let style = match series.trend().map(|trend| trend.direction) {
        Some(Direction::Improving) => TextStyle::Good,
        Some(Direction::Declining) => TextStyle::Warning,
        Some(Direction::Steady) | None => TextStyle::Plain,
    };
    Span::new(series.verdict(), style)
}

pub fn bots_beaten(statistics: &Statistics) -> [Span; 2] {
    let beaten = statistics.ladder.beaten().count();
    [
        Span::new("bots beaten  ", TextStyle::Dim),
        Span::new(
            format!("{beaten} of {}", Level::all().count()),
            TextStyle::Bold,
        ),
    ]
}

pub fn streak(statistics: &Statistics) -> [Span; 2] {
    [
        Span::new("daily streak  ", TextStyle::Dim),
        Span::new(
            counted(statistics.daily_streak as u64, "day"),
            TextStyle::Bold,
        ),
    ]
}
