//! The bottom line of every screen: key hints or a message, and then what Esc does.

use super::key_hint::KeyHint;
use super::painter::Painter;
use super::span::{Span, TextStyle, total_width};
use super::text::{truncate, width_of};
use crate::app::input::Action;

/// Goes between two items of the footer.
const SEPARATOR: &str = "  ";

impl Painter<'_> {
    /// Draws the footer with as many of the hints as fit, in order.
    pub fn footer(&mut self, hints: &[KeyHint]) {
        let spans = spans_that_fit(hints, self.footer_room());
        self.finish_footer(spans);
    }

    /// The same, but the hint for help always shows, since it leads to all those that do not.
    pub fn footer_with_help(&mut self, hints: &[KeyHint]) {
        let help = spans_that_fit(&[self.key_hint(Action::Help, "help")], self.footer_room());
        let mut spans = spans_that_fit(hints, self.footer_room() - total_width(&help));
        spans.extend(help);
        self.finish_footer(spans);
    }

    /// Draws the footer with a message in place of the hints.
    pub fn footer_message(&mut self, text: &str, style: TextStyle) {
        let text = truncate(text, self.footer_room() - width_of(SEPARATOR));
        self.finish_footer(vec![Span::new(text + SEPARATOR, style)]);
    }

    /// The columns that the hint for Esc leaves free.
    fn footer_room(&self) -> i32 {
        self.window().width - total_width(&hint_spans(&self.escape_hint()))
    }

    /// Adds the hint for Esc to the spans, and draws them.
    fn finish_footer(&mut self, mut spans: Vec<Span>) {
        spans.extend(hint_spans(&self.escape_hint()));
        self.centred_spans(self.window(), self.body().bottom(), &spans);
    }
}

/// The first hints, each with a separator after it.
fn spans_that_fit(hints: &[KeyHint], mut room: i32) -> Vec<Span> {
    let mut spans = Vec::new();
    for hint in hints {
        let item = hint_spans(hint);
        room -= total_width(&item) + width_of(SEPARATOR);
        if room < 0 {
            break;
        }
        spans.extend(item);
        spans.push(Span::new(SEPARATOR, TextStyle::Plain));
    }
    spans
}

fn hint_spans(hint: &KeyHint) -> [Span; 2] {
    [
        Span::new(format!("{} ", hint.key), TextStyle::Bold),
        Span::new(hint.description, TextStyle::Dim),
    ]
}
