//! Changes settings, with effect at once.

use crate::app::input::{Action, Code, Key, Phase, Pressed};
use crate::app::settings::{Setting, Settings};
use crate::app::{Command, Component, Context};

/// The screen that lists every setting, and saves each change.
#[derive(Default)]
pub struct SettingsScreen {
    pub cursor: usize,
    /// Whether the next key is one to bind.
    pub is_listening: bool,
}

impl SettingsScreen {
    /// The one under the cursor.
    pub fn setting(&self) -> Setting {
        Setting::all().nth(self.cursor).unwrap_or(Setting::Theme)
    }

    fn bind(&mut self, action: Action, key: Key, settings: &mut Settings) {
        if key.code == Code::Other || key.phase != Phase::Press {
            return;
        }
        self.is_listening = false;
        if key.code != Code::Esc {
            settings.bindings.toggle(action, key.code);
        }
    }
}

impl Component for SettingsScreen {
    fn on_key(&mut self, pressed: Pressed, context: &mut Context) {
        let before = context.settings.clone();
        let settings = &mut context.settings;
        match self.setting() {
            Setting::Keys(action) if self.is_listening => self.bind(action, pressed.key, settings),
            Setting::Keys(_) if pressed.is_confirm() => self.is_listening = true,
            setting if pressed.is_confirm() => settings.adjust(setting, 1),
            setting => match pressed.sideways() {
                Some(steps) => settings.adjust(setting, steps),
                None => self.cursor = pressed.move_cursor(self.cursor, Setting::all().count()),
            },
        }
        if context.settings != before {
            context.submit(Command::SaveSettings {
                before: Box::new(before),
                after: Box::new(context.settings.clone()),
            });
        }
    }

    fn takes_every_key(&self) -> bool {
        self.is_listening
    }
}
