//! One row of a table of keys.

use crate::app::input::{Action, Code};

/// One key, or a few that go together, before the player's bindings are looked up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keys {
    /// Whatever the player has bound to an action.
    Bound(Action),
    /// A key that can't be bound. If the player has given it another use on the same screen, a
    /// function key takes its place. For an arrow, the player's letters for that move do as well.
    Fixed(Code),
    /// The first of these that has no binding at all, for use beside the keys that move a piece.
    Spare(&'static [Code]),
    /// Two fixed arrows.
    LeftRight,
    UpDown,
    /// The digits in this range, apart from any that have another use.
    Digits(char, char),
    /// Something that is not a single key, such as a paste.
    Described(&'static str),
}

impl Keys {
    /// The keys among them that cannot be bound, and so move if they are taken.
    pub(super) fn fixed(self) -> impl Iterator<Item = Code> {
        let codes = match self {
            Self::Fixed(code) => [Some(code), None],
            Self::LeftRight => [Some(Code::Left), Some(Code::Right)],
            Self::UpDown => [Some(Code::Up), Some(Code::Down)],
            _ => [None; 2],
        };
        codes.into_iter().flatten()
    }
}

impl From<Action> for Keys {
    fn from(action: Action) -> Self {
        Self::Bound(action)
    }
}

impl From<Code> for Keys {
    fn from(code: Code) -> Self {
        Self::Fixed(code)
    }
}

impl From<char> for Keys {
    fn from(character: char) -> Self {
        Self::Fixed(Code::Char(character))
    }
}

/// Some keys, and the words for what they do. Where the words are empty, the row is not shown.
#[derive(Clone, Debug)]
pub struct Row {
    /// Help lists all of these keys, and hints show only the first.
    pub(super) keys: Vec<Keys>,
    pub(super) unlisted: &'static [Code],
    /// What the help says that it does.
    pub(super) meaning: &'static str,
    pub(super) footer: &'static str,
    pub(super) panel: &'static str,
    pub(super) is_active: bool,
    /// An index into the table's sections.
    pub(super) section: usize,
}

impl Row {
    /// Adds other keys to it.
    pub fn or(&mut self, keys: impl Into<Keys>) -> &mut Self {
        self.keys.push(keys.into());
        self
    }

    /// Adds keys that players try by habit, and that are not worth a mention.
    pub fn or_unlisted(&mut self, codes: &'static [Code]) -> &mut Self {
        self.unlisted = codes;
        self
    }

    /// If `is_active` is false, its keys do nothing just now, and only help lists them.
    pub fn when(&mut self, is_active: bool) -> &mut Self {
        self.is_active &= is_active;
        self
    }

    /// Shows it in the footer, which has as many rows as fit, in order.
    pub fn footer(&mut self, words: &'static str) -> &mut Self {
        self.footer_if(true, words)
    }

    pub fn footer_if(&mut self, is_shown: bool, words: &'static str) -> &mut Self {
        if is_shown {
            self.footer = words;
        }
        self
    }

    /// Shows it in the screen's pop-up panel, such as that of a pause.
    pub fn panel(&mut self, words: &'static str) -> &mut Self {
        self.panel = words;
        self
    }
}
