//! The explanations of new words, in the free space beside a board.

use super::geometry::Rect;
use super::painter::Painter;
use super::span::{Span, TextStyle, wrap_spans};
use crate::app::glossary::Term;
use crate::names::Named;

/// A narrower margin would break most words.
const MIN_WIDTH: i32 = 13;
const MAX_WIDTH: i32 = 28;

impl Painter<'_> {
    /// Draws the app's tips, if `margin` has room for them. If not, they are shown as a notice.
    pub fn tips(&mut self, margin: Rect) {
        if margin.width < MIN_WIDTH {
            return;
        }
        let mut paragraphs = Vec::new();
        for term in self.context.tips() {
            paragraphs.push(Span::new(term.name(), TextStyle::Accent));
            paragraphs.push(Span::new(term.meaning(), TextStyle::Plain));
            paragraphs.push(Span::new("", TextStyle::Plain));
        }
        let lines = wrap_spans(&paragraphs, margin.width.min(MAX_WIDTH));
        for (y, line) in (margin.y..margin.bottom()).zip(lines) {
            self.text(margin.x, y, &line.text, line.style);
        }
        self.has_drawn_tips = true;
    }
}

/// The tips as one line of text, if there are any.
pub fn as_notice(tips: &[Term]) -> Option<String> {
    let sentences: Vec<_> = tips
        .iter()
        .map(|term| format!("{term}: {}", term.meaning()))
        .collect();
    (!sentences.is_empty()).then(|| sentences.join("; "))
}
