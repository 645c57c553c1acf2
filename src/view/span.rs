//! Styled pieces of text.

use super::text::{width_of, wrap};

/// The purpose of some text. Screens choose one of these, and the painter chooses the colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextStyle {
    Plain,
    /// Values and the names of keys.
    Bold,
    /// Labels and captions.
    Dim,
    /// Titles and hints.
    Accent,
    Good,
    Warning,
    Bad,
    /// The row under the cursor.
    Selected,
}

/// A piece of text in one style.
#[derive(Clone, Debug)]
pub struct Span {
    pub text: String,
    pub style: TextStyle,
}

impl Span {
    pub fn new(text: impl Into<String>, style: TextStyle) -> Self {
        Self {
            text: text.into(),
            style,
        }
    }

    pub fn width(&self) -> i32 {
        width_of(&self.text)
    }
}

/// The width of the spans side by side.
pub fn total_width(spans: &[Span]) -> i32 {
    spans.iter().map(Span::width).sum()
}

/// Wraps each span by itself, and returns a span for each line.
pub fn wrap_spans(spans: &[Span], width: i32) -> Vec<Span> {
    let mut lines = Vec::new();
    for span in spans {
        for line in wrap(&span.text, width) {
            lines.push(Span::new(line, span.style));
        }
    }
    lines
}
