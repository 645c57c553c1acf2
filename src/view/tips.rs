//! Draws the app's tip in the free space beside a board.

use super::geometry::Rect;
use super::painter::Painter;
use super::span::{Span, TextStyle, wrap_spans};
use crate::app::glossary::Tip;

/// A narrower margin would break most words.
const MIN_WIDTH: i32 = 13;
const MAX_WIDTH: i32 = 28;

impl Painter<'_> {
    /// Draws the tip at the bottom of `margin`, if there is room. If not, it is shown as a notice.
    pub fn tip(&mut self, margin: Rect) {
        let Some(tip) = self.context.tip().filter(|_| margin.width >= MIN_WIDTH) else {
            return;
        };
        let title_style = match tip {
            Tip::Word(_) => TextStyle::Accent,
            Tip::Unranked(_) => TextStyle::Warning,
        };
        let paragraphs = [
            Span::new(tip.title(), title_style),
            Span::new(tip.text(), TextStyle::Plain),
        ];
        let lines = wrap_spans(&paragraphs, margin.width.min(MAX_WIDTH));
        for (y, line) in (margin.bottom() - lines.len() as i32..).zip(lines) {
            self.text(margin.x, y, &line.text, line.style);
        }
        self.has_drawn_tips = true;
    }
}
