//! A key as screens get it.

use super::{Action, Code, Key, Phase};

/// The rows that Page Up and Page Down move by.
pub const PAGE: usize = 10;

/// A key with what it is bound to.
#[derive(Clone, Copy, Debug)]
pub struct Pressed {
    pub key: Key,
    /// The key before its case and layout were normalised, for typing text.
    pub typed: Code,
    pub action: Option<Action>,
    /// Whether a press might be the terminal's first repeat of a key that is still down.
    pub may_be_repeat: bool,
}

impl Pressed {
    /// The key as menus see it: the player's keys for moving stand for the arrows.
    pub fn code(self) -> Code {
        match (self.key.code, self.action) {
            (Code::Char(_), Some(Action::Left)) => Code::Left,
            (Code::Char(_), Some(Action::Right)) => Code::Right,
            (Code::Char(_), Some(Action::SoftDrop)) => Code::Down,
            (Code::Char(_), Some(Action::Clockwise)) => Code::Up,
            (code, _) => code.on_us_keyboard(),
        }
    }

    /// What is left of the key for a screen to act on. Holding a key moves through a list or a
    /// history; anything else acts once, on its press.
    pub fn acting(self) -> Option<Self> {
        let scrolls = matches!(
            self.code(),
            Code::Left
                | Code::Right
                | Code::Up
                | Code::Down
                | Code::PageUp
                | Code::PageDown
                | Code::Char('[' | ']')
        );
        match self.key.phase {
            Phase::Press => Some(self),
            Phase::Repeat if self.action == Some(Action::Rewind) => Some(self),
            Phase::Repeat if scrolls => Some(Self {
                key: Key {
                    code: self.code(),
                    ..self.key
                },
                action: None,
                ..self
            }),
            Phase::Repeat | Phase::Release => None,
        }
    }

    /// Whether this is Ctrl with a letter, on any layout.
    pub fn is_control(self, letter: char) -> bool {
        self.key.control && !self.key.alt && self.key.code.on_us_keyboard() == Code::Char(letter)
    }

    pub fn is_confirm(self) -> bool {
        matches!(self.key.code, Code::Enter | Code::SPACE)
    }

    /// -1 for left, 1 for right.
    pub fn sideways(self) -> Option<isize> {
        match self.code() {
            Code::Left => Some(-1),
            Code::Right => Some(1),
            _ => None,
        }
    }

    /// Where it takes the cursor in a list. Arrows wrap round; the others stop at the ends.
    pub fn move_cursor(self, cursor: usize, length: usize) -> usize {
        let last = length.saturating_sub(1);
        let moved = match self.code() {
            Code::Up => cursor.checked_sub(1).unwrap_or(last),
            Code::Down if cursor < last => cursor + 1,
            Code::Down | Code::Home => 0,
            Code::PageUp => cursor.saturating_sub(PAGE),
            Code::PageDown => cursor + PAGE,
            Code::End => last,
            _ => cursor,
        };
        moved.min(last)
    }
}
