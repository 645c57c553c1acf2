//! Bar charts.

use super::page::{Area, Page, Tone};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

impl Page<'_> {
    /// A column for each bar, from the left. Heights run from 0 to 1, and even 0 shows.
    pub fn bars(&mut self, area: Area, bars: impl IntoIterator<Item = (f64, Tone)>) {
        for (x, (height, tone)) in (area.x..area.x + area.width).zip(bars) {
            let eighths =
                ((height.clamp(0.0, 1.0) * f64::from(8 * area.height)).round() as i32).max(1);
            for up in 0..area.height {
                let symbol = EIGHTHS[(eighths - 8 * up).clamp(0, 8) as usize];
                self.canvas
                    .put(x, area.y + area.height - 1 - up, symbol, self.style(tone));
            }
        }
    }
}
