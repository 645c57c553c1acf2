//! Bar charts.

use super::canvas::Glyph;
use super::geometry::Rect;
use super::painter::Painter;
use super::span::TextStyle;
use crate::records::stats::{Plot, bar_symbol};

/// One column of a chart.
#[derive(Clone, Copy, Debug)]
pub struct Bar {
    /// From 0 to 1, as a share of the chart's height.
    pub height: f64,
    pub style: TextStyle,
}

impl Painter<'_> {
    /// Draws a column for each bar, from the left. Even a bar of height 0 shows.
    pub fn bar_chart(&mut self, area: Rect, bars: &[Bar]) {
        let lines = area.height.max(0) as usize;
        for (x, bar) in (area.x..area.right()).zip(bars) {
            for (y, line) in (area.y..).zip(0..lines) {
                let symbol = bar_symbol(bar.height, line, lines);
                self.canvas
                    .put(x, y, Glyph::new(symbol, self.style(bar.style)));
            }
        }
    }

    /// Draws a chart with its scale and dates from the top left, and returns the line below it.
    pub fn plot(&mut self, area: Rect, plot: &Plot) -> i32 {
        let mut y = area.y;
        for row in &plot.rows {
            let x = self.text(area.x, y, &row.axis, TextStyle::Dim);
            let x = self.text(x, y, &row.bars, TextStyle::Accent);
            self.text(x, y, &row.rank, TextStyle::Bold);
            y += 1;
        }
        self.text(area.x, y, &plot.dates, TextStyle::Dim);
        y + 1
    }
}
