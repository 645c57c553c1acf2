//! The keys and the words of the screen that help was opened from, or the shell's commands.

mod shell;

use std::cell::Cell;

pub use shell::{ExampleList, SHELL_COMMANDS};

use super::{Play, Screen};
use crate::app::glossary::Term;
use crate::app::input::{Code, PAGE, Pressed};
use crate::app::key_table::KeyList;
use crate::app::{Component, Context, KeyTable};
use crate::game::Rules;

/// What a help screen is about.
pub enum Subject {
    Screen {
        keys: KeyList,
        terms: Vec<Term>,
    },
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
    pub fn for_screen(screen: &Screen, context: &Context) -> Self {
        Self::about(Subject::Screen {
            keys: screen.key_list(context),
            terms: screen.terms(),
        })
    }

    pub fn for_any_game(context: &Context) -> Self {
        let mut keys = KeyList::new(Play::TITLE);
        Play::describe_keys(&mut keys, context);
        let terms = Term::for_game(&Rules::MODERN);
        Self::about(Subject::Screen { keys, terms })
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

    /// The first line to show, when `hidden_lines` lines do not fit.
    pub fn first_line(&self, hidden_lines: usize) -> usize {
        self.max_scroll.set(hidden_lines);
        self.scroll.min(hidden_lines)
    }

    fn scroll(&mut self, pressed: Pressed, _: &mut Context) {
        let first = self.scroll.min(self.max_scroll.get());
        self.scroll = match pressed.key.code {
            Code::PageUp => first.saturating_sub(PAGE),
            Code::PageDown => first.saturating_add(PAGE),
            Code::Home => 0,
            Code::End => usize::MAX,
            _ => first.saturating_add_signed(pressed.step()),
        };
    }
}

impl Component for Help {
    fn keys(&self, _: &Context) -> KeyTable<Self> {
        let hidden = self.max_scroll.get();
        let mut keys = KeyTable::new("Help");
        keys.on_each(Code::Up, "", Self::scroll)
            .or_unlisted(&[Code::PageUp, Code::Home])
            .footer_if(self.scroll.min(hidden) > 0, "more");
        keys.on_each(Code::Down, "", Self::scroll)
            .or_unlisted(&[Code::PageDown, Code::End])
            .footer_if(self.scroll < hidden, "more");
        keys
    }
}
