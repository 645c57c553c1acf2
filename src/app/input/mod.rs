//! From what the terminal sends to what the player means.

mod bindings;
mod burst;
mod escape;
mod held_keys;
mod key;
mod keyboard;
mod layouts;
mod mouse;
mod player_keys;
mod pressed;
mod repeat_filter;

pub use bindings::{Action, Bindings, Preset};
pub use burst::read_burst;
pub use escape::EscapeAssembler;
pub use key::{Code, Key, Phase};
pub use keyboard::{KeyTarget, Keyboard};
pub use mouse::{Gesture, Mouse};
pub use player_keys::{Control, PlayerKeys, player_name};
pub use pressed::{PAGE, Pressed};

use super::Size;
use crate::timing::Millis;

/// An input, and when it was read. The loop may get to it later.
#[derive(Clone, Debug)]
pub struct TimedInput {
    pub at: Millis,
    pub input: Input,
}

/// Everything that can wake the loop, apart from a deadline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// Keys that came all at once: a paste that the terminal did not mark, or play over a slow link.
    Burst(Vec<Key>),
    Mouse(Mouse),
    /// Text that was pasted, which is never played as keys.
    Paste(String),
    Protocol(KeyProtocol),
    Resize(Size),
    FocusLost,
    Signal(Signal),
    /// A task has an answer.
    TaskReady,
    /// Something went wrong that play can survive.
    Notice(String),
    /// Something went wrong that ends the program.
    Failure(String),
}

/// What the system asks of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub enum Signal {
    /// End the program.
    Stop,
    /// Stop for now, as after Ctrl-Z.
    Suspend,
    Continue,
}

/// How the terminal says that it reports keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyProtocol {
    /// It reports presses only, and its own repeats look like presses.
    Legacy,
    /// The kitty keyboard protocol, with repeats and releases.
    Kitty,
    /// The Windows console reports releases, but a repeat looks like a press.
    Windows,
}
