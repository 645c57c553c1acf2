//! The keys and the words of the screen that help was opened from.

mod analysis;
mod review;
mod topics;

use std::cell::Cell;

pub use topics::{Keys, Row, Topic};

use super::Screen;
use crate::app::input::{Code, PAGE, Pressed};
use crate::app::{Component, Context};
use crate::game::Rules;

/// The screen that explains another.
pub struct Help {
    pub topic: Topic,
    /// The first line shown, where they do not all fit.
    scroll: usize,
    /// Only the view knows how the text wraps, so it leaves the limit of scrolling here.
    max_scroll: Cell<usize>,
}

impl Help {
    pub fn for_screen(screen: &Screen) -> Self {
        Self::about(Topic::of(screen))
    }

    pub fn for_any_game() -> Self {
        Self::about(Topic::play(&Rules::MODERN))
    }

    fn about(topic: Topic) -> Self {
        Self {
            topic,
            scroll: 0,
            max_scroll: Cell::new(usize::MAX),
        }
    }

    /// The first line to show, when so many lines do not fit.
    pub fn first_line(&self, hidden_lines: usize) -> usize {
        self.max_scroll.set(hidden_lines);
        self.scroll.min(hidden_lines)
    }
}

impl Component for Help {
    fn on_key(&mut self, pressed: Pressed, _: &mut Context) {
        let first = self.scroll.min(self.max_scroll.get());
        self.scroll = match pressed.code() {
            Code::Up => first.saturating_sub(1),
            Code::Down => first.saturating_add(1),
            Code::PageUp => first.saturating_sub(PAGE),
            Code::PageDown => first.saturating_add(PAGE),
            Code::Home => 0,
            Code::End => usize::MAX,
            _ => first,
        };
    }
}
