//! From what the terminal sends to what the player means.

mod assembler;
mod bindings;
mod key;
mod keyboard;

pub use assembler::Assembler;
pub use bindings::{Action, Bindings, Preset};
pub use key::{Code, Key, Phase};
pub use keyboard::Keyboard;

use super::Size;

/// All that can wake the loop, but for a deadline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Resize(Size),
    FocusLost,
    Signal(Signal),
    /// A task has an answer.
    Progress,
    /// Something went wrong that play can survive.
    Notice(String),
    /// Something went wrong that it cannot.
    Failure(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub enum Signal {
    Stop,
    Suspend,
    Continue,
}

/// A key, with what it is bound to.
#[derive(Clone, Copy, Debug)]
pub struct Pressed {
    pub key: Key,
    pub action: Option<Action>,
}

impl Pressed {
    /// The key as menus see it: the player's keys for moving stand for the arrows.
    pub fn code(self) -> Code {
        match (self.key.code, self.action) {
            (Code::Char(_), Some(Action::Left)) => Code::Left,
            (Code::Char(_), Some(Action::Right)) => Code::Right,
            (Code::Char(_), Some(Action::SoftDrop)) => Code::Down,
            (Code::Char(_), Some(Action::Clockwise)) => Code::Up,
            (code, _) => code,
        }
    }

    /// Holding a key moves through a list or a history. Anything else acts once.
    pub fn may_repeat(self) -> bool {
        matches!(
            self.code(),
            Code::Left | Code::Right | Code::Up | Code::Down | Code::PageUp | Code::PageDown
        ) || self.action == Some(Action::Rewind)
    }

    pub fn is_confirm(self) -> bool {
        matches!(self.key.code, Code::Enter | Code::SPACE)
    }
}
