//! Key hints, such as "P pause", which footers and panels list.

use super::painter::Painter;
use crate::app::input::{Action, SpareKey};

/// A key as it is shown to the player, and what it does.
#[derive(Clone, Debug)]
pub struct KeyHint {
    pub key: String,
    pub description: &'static str,
}

impl KeyHint {
    /// For a key that the player cannot rebind. For any other, use [`Painter::key_hint`].
    pub fn new(key: impl Into<String>, description: &'static str) -> Self {
        Self {
            key: key.into(),
            description,
        }
    }
}

impl Painter<'_> {
    /// The name of the key that the player has bound to an action.
    pub fn key_label(&self, action: Action) -> String {
        self.context.settings.bindings.label(action)
    }

    /// The hint for the key that the player has bound to an action.
    pub fn key_hint(&self, action: Action, description: &'static str) -> KeyHint {
        KeyHint::new(self.key_label(action), description)
    }

    /// The hint for a key that gives way to the player's own.
    pub fn spare_key_hint(&self, key: SpareKey, description: &'static str) -> KeyHint {
        KeyHint::new(key.label(&self.context.settings.bindings), description)
    }

    /// The hint for Esc, which works on every screen.
    pub fn escape_hint(&self) -> KeyHint {
        KeyHint::new("Esc", if self.can_go_back { "back" } else { "quit" })
    }
}
