//! The keys and the words of the screen that help was opened from, or the shell's commands.

mod analysis;
mod review;
mod rows;
mod shell;
mod topics;

use std::cell::Cell;

pub use rows::{Keys, Row};
pub use shell::{ExampleList, SHELL_COMMANDS};
pub use topics::Topic;

use super::Screen;
use crate::app::input::{Code, PAGE, Pressed};
use crate::app::{Component, Context};
use crate::game::Rules;

/// What a help screen is about.
pub enum Subject {
    Screen(Topic),
    /// [`SHELL_COMMANDS`].
    Shell,
}

/// The screen that explains another, or the command line.
pub struct Help {
    pub subject: Subject,
    /// The first line shown, where they do not all fit.
    scroll: usize,
    /// Only the view knows how the text wraps, so it leaves the limit of scrolling here.
    max_scroll: Cell<usize>,
}

impl Help {
    pub fn for_screen(screen: &Screen) -> Self {
        Self::about(Subject::Screen(Topic::of(screen)))
    }

    pub fn for_any_game() -> Self {
        Self::about(Subject::Screen(Topic::play(&Rules::MODERN)))
    }

    pub fn for_shell() -> Self {
        Self::about(Subject::Shell)
    }

    fn about(subject: Subject) -> Self {
        Self {
            subject,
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
