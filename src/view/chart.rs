//! Bar charts.

use super::canvas::Glyph;
use super::geometry::Rect;
use super::painter::Painter;
use super::span::TextStyle;

/// A character cell filled from the bottom, indexed by how many eighths are filled.
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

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
        let max_eighths = f64::from(8 * area.height);
        for (x, bar) in (area.x..area.right()).zip(bars) {
            let eighths = ((bar.height.clamp(0.0, 1.0) * max_eighths).round() as i32).max(1);
            for lines_below in 0..area.height {
                let symbol = EIGHTHS[(eighths - 8 * lines_below).clamp(0, 8) as usize];
                let glyph = Glyph::new(symbol, self.style(bar.style));
                self.canvas.put(x, area.bottom() - 1 - lines_below, glyph);
            }
        }
    }
}
