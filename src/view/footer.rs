//! Key hints, and the bottom line of every screen: hints or a message, and then what Esc does.

use super::painter::Painter;
use super::span::{Span, TextStyle, total_width};
use super::text::{truncate, width_of};
use crate::app::Keys;
use crate::app::input::Action;
use crate::app::key_table::KeyHint;
use crate::names::Named;

/// Goes between two items of the footer.
const SEPARATOR: &str = "  ";

impl Painter<'_> {
    /// Draws the footer with as many of the screen's hints as fit, in order.
    pub fn footer(&mut self) {
        let spans = spans_that_fit(&self.footer_hints(), self.footer_room());
        self.finish_footer(spans);
    }

    /// Draws the footer, and always keeps the hint for help, which leads to all the others.
    pub fn footer_with_help(&mut self) {
        let help = KeyHint {
            key: self.context.usable_bindings().label(Action::Help),
            description: Action::Help.description(),
        };
        let help = spans_that_fit(&[help], self.footer_room());
        let mut spans = spans_that_fit(
            &self.footer_hints(),
            self.footer_room() - total_width(&help),
        );
        spans.extend(help);
        self.finish_footer(spans);
    }

    /// Draws the footer with a message in place of the hints.
    pub fn footer_message(&mut self, text: &str, style: TextStyle) {
        let text = truncate(text, self.footer_room() - width_of(SEPARATOR));
        self.finish_footer(vec![Span::new(text + SEPARATOR, style)]);
    }

    /// Draws the footer with a message, and then as many hints as still fit.
    pub fn footer_after(&mut self, text: &str, style: TextStyle) {
        let text = truncate(text, self.footer_room() - width_of(SEPARATOR)) + SEPARATOR;
        let mut spans = spans_that_fit(&self.footer_hints(), self.footer_room() - width_of(&text));
        spans.insert(0, Span::new(text, style));
        self.finish_footer(spans);
    }

    fn footer_hints(&self) -> Vec<KeyHint> {
        let keys = self.screen.key_list(self.context);
        let mut hints = keys.footer_hints(&self.context.usable_bindings());
        // Where Esc opens the menu, M need not say so too.
        hints.retain(|hint| hint.description != self.escape.name());
        hints
    }

    /// The screen's hints for its pop-up panel.
    pub fn panel_hints(&self) -> Vec<KeyHint> {
        self.screen
            .key_list(self.context)
            .panel_hints(&self.context.usable_bindings())
    }

    /// What to press for some of the screen's keys, for text that names them.
    pub fn key_label(&self, keys: impl Into<Keys>) -> String {
        self.screen
            .key_list(self.context)
            .label(keys, &self.context.usable_bindings())
    }

    /// The hint for Esc, which works on every screen.
    pub fn escape_hint(&self) -> KeyHint {
        KeyHint {
            key: "Esc".into(),
            description: self.escape.name(),
        }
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
