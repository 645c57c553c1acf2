//! Changes settings, with effect at once.

use super::{Component, moved_in_list, sideways};
use crate::app::input::{Code, Phase, Pressed};
use crate::app::settings::Setting;
use crate::app::{Command, Context};

#[derive(Default)]
pub struct Preferences {
    pub cursor: usize,
    /// Whether the next key is one to bind.
    pub is_listening: bool,
}

impl Preferences {
    pub fn setting(&self) -> Setting {
        Setting::all().nth(self.cursor).unwrap_or(Setting::Theme)
    }
}

impl Component for Preferences {
    fn key(&mut self, pressed: Pressed, context: &mut Context) {
        let (before, settings) = (context.settings.clone(), &mut context.settings);
        match (self.setting(), sideways(pressed.code())) {
            _ if self.is_listening
                && (pressed.key.code == Code::Other || pressed.key.phase != Phase::Press) => {}
            (Setting::Keys(action), _) if self.is_listening => {
                self.is_listening = false;
                if pressed.key.code != Code::Esc {
                    settings.bindings.toggle(action, pressed.key.code);
                }
            }
            (Setting::Keys(_), _) if pressed.is_confirm() => self.is_listening = true,
            (setting, _) if pressed.is_confirm() => settings.adjust(setting, 1),
            (setting, Some(steps)) => settings.adjust(setting, steps),
            (_, None) => {
                self.cursor = moved_in_list(self.cursor, Setting::all().count(), pressed.code())
            }
        }
        if context.settings != before {
            context.command(Command::SaveSettings {
                before: Box::new(before),
                after: Box::new(context.settings.clone()),
            });
        }
    }

    fn takes_every_key(&self) -> bool {
        self.is_listening
    }
}
