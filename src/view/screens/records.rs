//! The records screen: a category's best result, a chart of progress, and a list of its games.

use std::iter;

use jiff::tz::TimeZone;

use crate::app::input::Action;
use crate::app::records::Record;
use crate::app::screens::{Metric, Records};
use crate::formats::text::counted;
use crate::names::Named;
use crate::view::chart::Bar;
use crate::view::geometry::Rect;
use crate::view::key_hint::KeyHint;
use crate::view::list::{ListRow, ListState};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};

const MAX_WIDTH: i32 = 72;
const MAX_HEIGHT: i32 = 34;
/// From this height there is a blank line above and below the chart.
const MIN_HEIGHT_FOR_MARGINS: i32 = 17;
const MAX_CHART_HEIGHT: i32 = 6;
const MAX_BAR_WIDTH: usize = 3;
/// The height of the bar for the lowest value, as a share of the chart's height.
const MIN_BAR_HEIGHT: f64 = 0.15;

/// From this width a game's date has the year and the time of day too.
const MIN_WIDTH_FOR_FULL_DATE: i32 = 60;

pub fn draw(records: &Records, painter: &mut Painter) {
    let area = painter.centred_area(MAX_WIDTH, MAX_HEIGHT);
    let title = format!("RECORDS  ‹ {} ›", records.category.name());
    painter.centred(area, area.y, &title, TextStyle::Accent);
    painter.footer(&[
        KeyHint::new("Enter", "replay"),
        KeyHint::new("←→", "mode"),
        KeyHint::new("↑↓", "game"),
        painter.key_hint(Action::Review, "review"),
        KeyHint::new("R", "resume"),
        KeyHint::new("Tab", "chart"),
    ]);
    let Some(listing) = &records.listing else {
        return;
    };
    let games = records.games();
    if games.is_empty() {
        painter.centred(area, area.middle_line(), "No games yet", TextStyle::Dim);
        return;
    }

    let best = listing.best(records.category, painter.context.wall());
    painter.centred_spans(area, area.y + 1, &summary(best, games.len()));

    let margin = i32::from(area.height >= MIN_HEIGHT_FOR_MARGINS);
    let chart_height = (area.height / 5).min(MAX_CHART_HEIGHT);
    let chart_area = area.with_lines(area.y + 2 + margin, chart_height);
    let below_chart = draw_chart(records, &games, chart_area, painter);

    let state = ListState {
        length: games.len(),
        cursor: records.cursor,
    };
    let list_area = area.starting_at_line(below_chart + margin);
    painter.list(list_area, state, |index| {
        game_row(games[index], best, area.width, &listing.time_zone)
    });
}

fn summary(best: Option<&Record>, game_count: usize) -> [Span; 2] {
    let best = match best {
        Some(best) => format!("best {}", best.result()),
        None => "no best yet".to_owned(),
    };
    let games = counted(game_count as u64, "game");
    [
        Span::new(best, TextStyle::Bold),
        Span::new(format!(", {games}"), TextStyle::Dim),
    ]
}

fn game_row(game: &Record, best: Option<&Record>, width: i32, zone: &TimeZone) -> ListRow {
    let started = game.header.started;
    let date = if width >= MIN_WIDTH_FOR_FULL_DATE {
        started.date_and_time(zone)
    } else {
        started.month_and_day(zone)
    };
    let mut value = game.tags();
    if best.is_some_and(|best| best.path == game.path) {
        value.push_str("best");
    }
    ListRow {
        heading: None,
        label: format!("{date}  {}", game.result()),
        value,
    }
}

/// Draws the chosen metric for the latest games, oldest on the left, and a caption below `area`.
/// Returns the line below the caption.
fn draw_chart(records: &Records, games: &[&Record], area: Rect, painter: &mut Painter) -> i32 {
    let max_columns = area.width as usize - 2;
    let series = Series::new(records.metric, games, max_columns);
    painter.centred(area, area.bottom(), &series.caption(), TextStyle::Dim);

    let bar_width = (max_columns / series.samples.len().max(1)).clamp(1, MAX_BAR_WIDTH);
    let mut columns = Vec::new();
    for sample in series.samples.iter().rev() {
        let style = if sample.game_index == records.cursor {
            TextStyle::Warning
        } else {
            TextStyle::Accent
        };
        let height = series.bar_height(sample.value);
        columns.extend(iter::repeat_n(Bar { height, style }, bar_width));
    }
    painter.bar_chart(area.centred_columns(columns.len() as i32), &columns);
    area.bottom() + 1
}

/// One game's value of the metric.
struct Sample {
    /// The game's place in the list.
    game_index: usize,
    value: f64,
}

/// The values that the chart shows, and their range.
struct Series {
    metric: Metric,
    /// The latest game first.
    samples: Vec<Sample>,
    min: f64,
    max: f64,
}

impl Series {
    /// The latest games that have a value for the metric, up to `max_samples` of them.
    fn new(metric: Metric, games: &[&Record], max_samples: usize) -> Self {
        let samples: Vec<_> = games
            .iter()
            .enumerate()
            .filter_map(|(game_index, game)| {
                let value = metric.of(game)?;
                Some(Sample { game_index, value })
            })
            .take(max_samples)
            .collect();
        let values = || samples.iter().map(|sample| sample.value);
        Self {
            metric,
            min: values().fold(f64::MAX, f64::min),
            max: values().fold(f64::MIN, f64::max),
            samples,
        }
    }

    fn caption(&self) -> String {
        let count = self.samples.len() as u64;
        match self.metric {
            Metric::Result if count == 0 => "no ranked result to chart".to_owned(),
            Metric::Result => format!("result, over {}", counted(count, "game")),
            metric if count == 0 => format!("{metric}: review a game first"),
            metric => format!("{metric}: {:.1} to {:.1}", self.min, self.max),
        }
    }

    /// The highest value fills the chart. If all are equal, they fill half of it.
    fn bar_height(&self, value: f64) -> f64 {
        if self.max > self.min {
            MIN_BAR_HEIGHT + (1.0 - MIN_BAR_HEIGHT) * (value - self.min) / (self.max - self.min)
        } else {
            0.5
        }
    }
}
