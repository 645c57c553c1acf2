//! The keys in force.

use crate::app::input::{Action, Code, Pressed};
use crate::app::{Component, Context};
use crate::names::Named;

/// The screen that lists each action with its keys.
#[derive(Default)]
pub struct Help {
    /// The first line shown, where they do not all fit.
    pub scroll: usize,
}

impl Component for Help {
    fn on_key(&mut self, pressed: Pressed, _: &mut Context) {
        self.scroll = match pressed.code() {
            Code::Up => self.scroll.saturating_sub(1),
            Code::Down => (self.scroll + 1).min(Action::ALL.len()),
            _ => self.scroll,
        };
    }
}
