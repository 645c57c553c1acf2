//! A screen's keys as one table. Dispatch, the footer, pop-up panels and help are all made from it.
//!
//! A screen builds its table in [`Component::keys`](super::Component::keys), for the state that it
//! is in. `screens/replay.rs` has a plain example.

mod clash;
mod list;
mod row;

use std::ops::{Deref, DerefMut};

pub use list::{Entry, HelpLine, KeyHint, KeyList};
pub use row::{Keys, Row};

use super::Context;
use super::input::{Action, Code, Phase, Pressed};

/// What a row with keys that differ, such as left and right, does to a screen.
type KeyHandler<S> = fn(&mut S, Pressed, &mut Context);

/// What a row's keys do to a screen.
enum Handler<S> {
    AnyKey(fn(&mut S, &mut Context)),
    ByKey(KeyHandler<S>),
}

/// The keys of a screen of type `S`, in the state that it is in now.
pub struct KeyTable<S> {
    pub list: KeyList,
    /// Each handler, with the index of its row.
    handlers: Vec<(usize, Handler<S>)>,
    on_other_key: Option<KeyHandler<S>>,
}

impl<S> KeyTable<S> {
    /// `title` heads its help.
    pub fn new(title: &'static str) -> Self {
        Self {
            list: KeyList::new(title),
            handlers: Vec::new(),
            on_other_key: None,
        }
    }

    /// Adds a key, what help says of it, and what it does. Help leaves out an empty `meaning`.
    pub fn on(
        &mut self,
        keys: impl Into<Keys>,
        meaning: &'static str,
        handler: fn(&mut S, &mut Context),
    ) -> &mut Row {
        self.add(keys.into(), meaning, Handler::AnyKey(handler))
    }

    /// Adds a row for an action that does here what its name says.
    pub fn on_action(&mut self, action: Action, handler: fn(&mut S, &mut Context)) -> &mut Row {
        self.on(action, action.description(), handler)
    }

    /// Adds a row of keys that differ. The handler gets the key that the row names, whichever the
    /// player pressed for it.
    pub fn on_each(
        &mut self,
        keys: impl Into<Keys>,
        meaning: &'static str,
        handler: KeyHandler<S>,
    ) -> &mut Row {
        self.add(keys.into(), meaning, Handler::ByKey(handler))
    }

    /// Adds the keys that [`Pressed::move_cursor`] takes.
    pub fn on_cursor(&mut self, meaning: &'static str, handler: KeyHandler<S>) -> &mut Row {
        self.on_each(Keys::UpDown, meaning, handler).or_unlisted(&[
            Code::PageUp,
            Code::PageDown,
            Code::Home,
            Code::End,
        ])
    }

    /// Adds Enter, for which Space does as well.
    pub fn on_confirm(
        &mut self,
        meaning: &'static str,
        handler: fn(&mut S, &mut Context),
    ) -> &mut Row {
        self.on(Code::Enter, meaning, handler)
            .or_unlisted(&[Code::SPACE])
    }

    /// The screen is reading text, and `handler` gets each key that no row has.
    pub fn on_text(&mut self, handler: KeyHandler<S>) {
        self.on_entry(Entry::Text, handler);
    }

    pub fn on_entry(&mut self, entry: Entry, handler: KeyHandler<S>) {
        self.list.entry = Some(entry);
        self.on_other_key = Some(handler);
    }

    fn add(&mut self, keys: Keys, meaning: &'static str, handler: Handler<S>) -> &mut Row {
        self.handlers.push((self.list.rows.len(), handler));
        self.list.describe(keys, meaning)
    }

    /// Does what the first row with this key says.
    pub fn dispatch(&self, screen: &mut S, pressed: Pressed, context: &mut Context) {
        for (row, handler) in &self.handlers {
            if let Some(meant) = self
                .list
                .meant_by(pressed, *row, &context.settings.bindings)
            {
                return match handler {
                    Handler::AnyKey(handler) => handler(screen, context),
                    Handler::ByKey(handler) => handler(screen, meant, context),
                };
            }
        }
        if let Some(handler) = self.on_other_key
            && pressed.key.phase != Phase::Release
        {
            handler(screen, pressed, context);
        }
    }
}

impl<S> Deref for KeyTable<S> {
    type Target = KeyList;

    fn deref(&self) -> &KeyList {
        &self.list
    }
}

impl<S> DerefMut for KeyTable<S> {
    fn deref_mut(&mut self) -> &mut KeyList {
        &mut self.list
    }
}
