//! Lays a series out as a bar chart with a scale, for the screen and for the command line.

use jiff::tz::TimeZone;

use super::series::{Sample, Series, mean};

/// A character cell filled from the bottom, indexed by how many eighths are filled.
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
/// Bars have gaps between them if each game has at least this many columns.
const MIN_COLUMNS_FOR_GAP: usize = 3;
/// The columns for a rank's name, with the space before it.
const RANK_WIDTH: usize = 3;
const MAX_BAR_WIDTH: usize = 4;
/// A scale spans at least this share of the highest value, so that a tiny change looks tiny.
const MIN_SPAN: f64 = 0.2;
/// A chart with at least this many lines also labels the middle of its scale.
const MIN_LINES_FOR_MIDDLE: usize = 5;

/// The character that a bar has on `line` of a chart's `lines`, counted from the top. `height` is
/// from 0 to 1, and even 0 shows as a thin bar.
pub fn bar_symbol(height: f64, line: usize, lines: usize) -> char {
    let eighths = (height.clamp(0.0, 1.0) * 8.0 * lines as f64).round() as usize;
    let below = 8 * (lines - 1 - line);
    EIGHTHS[eighths.max(1).saturating_sub(below).min(8)]
}

/// A chart as text, with the oldest game on the left.
pub struct Plot {
    /// The lines of the chart, from the top down.
    pub rows: Vec<PlotRow>,
    /// The line under the bars, with the dates of the first game and the last.
    pub dates: String,
}

/// One line of a chart.
pub struct PlotRow {
    /// The axis, with any label before it. It has the same width in every row.
    pub axis: String,
    pub bars: String,
    /// The rank whose median is at this height, if any is. It goes after the bars.
    pub rank: String,
}

impl Plot {
    /// Lays out a chart in `width` columns, with `lines` lines for the bars. Returns `None` if
    /// there are no games.
    pub fn new(series: &Series, width: usize, lines: usize, zone: &TimeZone) -> Option<Self> {
        let first = series.samples.first()?.started.date(zone);
        let last = series.samples.last()?.started.date(zone);
        let label = |value| series.statistic.unit.label(value);

        // The scale depends on the bars, and the room for those depends on the scale's labels. So
        // the labels are sized for the widest scale that could be needed.
        let widest = Scale::around(series.samples.iter().map(|sample| sample.value), series);
        let label_width = label(widest.high).len().max(label(widest.low).len());
        let rank_width = if series.ranks().next().is_some() {
            RANK_WIDTH
        } else {
            0
        };
        let bars_width = width.saturating_sub(label_width + 2 + rank_width).max(1);
        let columns = columns(&series.samples, bars_width);
        let scale = Scale::around(columns.iter().flatten().copied(), series);

        let mut rows = Vec::new();
        for line in 0..lines {
            let axis = match scale.value_at(line, lines) {
                Some(value) => format!("{:>label_width$} │", label(value)),
                None => format!("{:label_width$} │", ""),
            };
            let symbol = |column: &Option<f64>| match column {
                Some(value) => bar_symbol(scale.share(*value), line, lines),
                None => ' ',
            };
            let bars = columns.iter().map(symbol).collect();
            let height = 1.0 - (line as f64 + 0.5) / lines as f64;
            let distance = |&(_, median): &(_, f64)| {
                ((scale.share(median) - height).abs() * lines as f64 * 100.0) as u32
            };
            let nearest = series
                .ranks()
                .filter(|rank| distance(rank) < 50)
                .min_by_key(distance);
            let rank = nearest
                .map(|(rank, _)| format!(" {rank}"))
                .unwrap_or_default();
            rows.push(PlotRow { axis, bars, rank });
        }
        let dates = if first == last {
            format!(" {first} ")
        } else {
            let rule = "─".repeat(bars_width.saturating_sub(first.len() + last.len() + 3));
            format!(" {first} {rule} {last}")
        };
        let dates = format!("{:label_width$} └{dates:─^bars_width$}", "");
        Some(Self { rows, dates })
    }
}

/// Each column's value, or `None` for a gap. Where games share a column, it has their mean.
fn columns(samples: &[Sample], width: usize) -> Vec<Option<f64>> {
    let count = samples.len();
    let columns_each = width / count;
    let bar_width = columns_each.saturating_sub(1).min(MAX_BAR_WIDTH);
    let margin = (columns_each - bar_width) / 2;
    let bar = margin..margin + bar_width;
    let column = |x: usize| {
        let start = x * count / width;
        let end = ((x + 1) * count / width).max(start + 1);
        let into_slot = x - (start * width).div_ceil(count).min(x);
        let is_gap = columns_each >= MIN_COLUMNS_FOR_GAP && !bar.contains(&into_slot);
        (!is_gap).then(|| mean(&samples[start..end]))
    };
    (0..width).map(column).collect()
}

/// The values at the bottom and the top of a chart.
struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    /// A scale that covers `values`, with round numbers at its ends and in its middle.
    fn around(values: impl Iterator<Item = f64> + Clone, series: &Series) -> Self {
        let min = values.clone().fold(f64::MAX, f64::min);
        let max = values.fold(f64::MIN, f64::max);
        let min = min.min(max - MIN_SPAN * max.abs());
        let power_of_ten = 10_f64.powf(((max - min) / 2.0).log10().floor());
        let step = power_of_ten.max(series.statistic.unit.resolution());

        // These count in steps. The scale starts below the lowest bar, but not below 0 unless it
        // must.
        let mut low = (min / step).ceil() - 1.0;
        if min >= 0.0 {
            low = low.max(0.0);
        }
        let mut high = (max / step).ceil().max(low + 1.0);
        if (high - low) % 2.0 != 0.0 {
            if low > 0.0 {
                low -= 1.0;
            } else {
                high += 1.0;
            }
        }
        Self {
            low: low * step,
            high: high * step,
        }
    }

    /// How far up the chart a value is, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value - self.low) / (self.high - self.low)
    }

    /// The value to write beside a line, counted from the top, if it has one.
    fn value_at(&self, line: usize, lines: usize) -> Option<f64> {
        if line == 0 {
            Some(self.high)
        } else if line + 1 == lines {
            Some(self.low)
        } else if lines >= MIN_LINES_FOR_MIDDLE && 2 * line + 1 == lines {
            Some((self.low + self.high) / 2.0)
        } else {
            None
        }
    }
}
