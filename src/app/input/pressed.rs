//! A key as screens get it.

use super::{Action, Bindings, Code, Control, Key, Phase};
use crate::game::Side;

/// The rows that Page Up and Page Down move by.
pub const PAGE: usize = 10;

/// A key with what it is bound to.
#[derive(Clone, Copy, Debug)]
pub struct Pressed {
    pub key: Key,
    /// The key before its case and layout were normalised, for typing text.
    pub typed: Code,
    pub action: Option<Action>,
    /// Whose key it is and what it does, while two players share the keyboard.
    pub control: Option<(Side, Control)>,
    /// Whether a press might be the terminal's first repeat of a key that is still down.
    pub may_be_repeat: bool,
}

impl Pressed {
    /// What is left of the key for a screen to act on. Holding a key scrolls or rewinds; anything
    /// else acts once, on its press.
    pub fn acting(mut self, bindings: &Bindings) -> Option<Self> {
        match self.key.phase {
            Phase::Press => Some(self),
            Phase::Repeat if self.action == Some(Action::Rewind) => Some(self),
            Phase::Repeat => {
                let code = self.key.code.on_us_keyboard();
                let is_held = |letter| letter == code || letter == self.key.code;
                let arrows = [Code::Left, Code::Right, Code::Up, Code::Down].into_iter();
                let mut arrows = arrows.filter(|&arrow| bindings.letters_for(arrow).any(is_held));
                self.key.code = arrows.next().unwrap_or(code);
                self.action = None;
                self.key.code.scrolls().then_some(self)
            }
            Phase::Release => None,
        }
    }

    /// Whether this is Ctrl with a letter, on any layout.
    pub fn is_control(self, letter: char) -> bool {
        self.key.control && !self.key.alt && self.key.code.on_us_keyboard() == Code::Char(letter)
    }

    /// Returns -1 for the key of a pair that goes back, left or up, and otherwise 1.
    pub fn step(self) -> isize {
        match self.key.code {
            Code::Left | Code::Up | Code::PageUp | Code::Home | Code::Char('[') => -1,
            Code::Tab if self.key.shift => -1,
            _ => 1,
        }
    }

    /// The number on a digit's key, and 0 for any other.
    pub fn digit(self) -> usize {
        match self.key.code {
            Code::Char(symbol) => symbol.to_digit(10).unwrap_or(0) as usize,
            _ => 0,
        }
    }

    /// Where it takes the cursor in a list. Arrows wrap round; the others stop at the ends.
    pub fn move_cursor(self, cursor: usize, length: usize) -> usize {
        let last = length.saturating_sub(1);
        let moved = match self.key.code {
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
