//! The column of text beside the analysis board.

use crate::app::screens::analysis::Geometry;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::text::{truncate, wrap};

/// A narrower panel uses fewer words.
const ROOMY_WIDTH: i32 = 34;
/// A panel with fewer lines than this has no blank ones.
const ROOMY_HEIGHT: usize = 20;

/// Lines of text, the most needed first. Those that do not fit are left out.
pub struct Panel {
    pub width: i32,
    pub height: usize,
    lines: Vec<Vec<Span>>,
}

impl Panel {
    pub fn new(geometry: Geometry, painter: &Painter) -> Self {
        Self {
            width: geometry.panel_width,
            height: (painter.body().height - geometry.top) as usize,
            lines: Vec::new(),
        }
    }

    pub fn draw(&self, geometry: Geometry, painter: &mut Painter) {
        let right = geometry.panel_x + self.width;
        for (y, spans) in (geometry.top..).zip(self.lines.iter().take(self.height)) {
            let mut x = geometry.panel_x;
            for span in spans {
                if x < right {
                    x = painter.text(x, y, &truncate(&span.text, right - x), span.style);
                }
            }
        }
    }

    pub fn is_narrow(&self) -> bool {
        self.width < ROOMY_WIDTH
    }

    pub fn lines_left(&self) -> usize {
        self.height.saturating_sub(self.lines.len())
    }

    pub fn line(&mut self, spans: Vec<Span>) {
        self.lines.push(spans);
    }

    pub fn gap(&mut self) {
        if self.height >= ROOMY_HEIGHT {
            self.line(Vec::new());
        }
    }

    /// Adds text that takes at most `max_lines` lines.
    pub fn wrapped(&mut self, text: &str, style: TextStyle, max_lines: usize) {
        let mut lines = wrap(text, self.width);
        if lines.len() > max_lines {
            lines.truncate(max_lines);
            lines[max_lines - 1].push('…');
        }
        for line in lines {
            self.line(vec![Span::new(line, style)]);
        }
    }
}

pub fn plain(text: impl Into<String>) -> Span {
    Span::new(text, TextStyle::Plain)
}
