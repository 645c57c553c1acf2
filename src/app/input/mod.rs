//! From what the terminal sends to what the player means.

mod bindings;
mod escape;
mod key;
mod keyboard;

pub use bindings::{Action, Bindings, Preset};
pub use escape::EscapeAssembler;
pub use key::{Code, Key, Phase};
pub use keyboard::Keyboard;

use super::Size;
use crate::timing::Millis;

/// The rows that Page Up and Page Down move by.
pub const PAGE: usize = 10;

/// An input, and when it was read. The loop may get to it later.
#[derive(Clone, Debug)]
pub struct TimedInput {
    pub at: Millis,
    pub input: Input,
}

/// All that can wake the loop, but for a deadline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    Resize(Size),
    FocusLost,
    Signal(Signal),
    /// A task has an answer.
    TaskReady,
    /// Something went wrong that play can survive.
    Notice(String),
    /// Something went wrong that it cannot.
    Failure(String),
}

/// What the system asks of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub enum Signal {
    /// End.
    Stop,
    /// Stop for now, as after Ctrl-Z.
    Suspend,
    Continue,
}

/// A key with what it is bound to, as screens get it.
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

    /// Holding a key moves through a list or a history. Anything else acts once, on its press.
    pub fn should_act(self) -> bool {
        let scrolls = matches!(
            self.code(),
            Code::Left | Code::Right | Code::Up | Code::Down | Code::PageUp | Code::PageDown
        );
        match self.key.phase {
            Phase::Press => true,
            Phase::Repeat => scrolls || self.action == Some(Action::Rewind),
            Phase::Release => false,
        }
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
