//! The settings whose value is a list of keys: the usual actions, and those of two players.

use std::mem::discriminant;

use super::{Setting, Settings};
use crate::app::input::Code;

/// Why a modifier cannot be one player's key.
pub const SHARED_MODIFIERS: &str = "Shift and Ctrl can't belong to one of two players";

impl Settings {
    /// The keys of a setting, or none if its value is not a list of keys.
    pub fn keys(&self, setting: Setting) -> &[Code] {
        match setting {
            Setting::Keys(action) => self.bindings.keys(action),
            Setting::PlayerKeys(side, control) => self.player_keys.keys(side, control),
            _ => &[],
        }
    }

    pub(super) fn set_keys(&mut self, setting: Setting, keys: Vec<Code>) {
        match setting {
            Setting::Keys(action) => self.bindings.set(action, keys),
            Setting::PlayerKeys(side, control) => self.player_keys.set(side, control, keys),
            _ => {}
        }
    }

    /// Whether the player has changed a setting's keys from those that it would have anyway.
    pub(super) fn has_own_keys(&self, setting: Setting) -> bool {
        match setting {
            Setting::Keys(action) => self.bindings.is_changed(action),
            Setting::PlayerKeys(side, control) => self.keys(setting) != control.default_keys(side),
            _ => false,
        }
    }

    /// The other setting that has `code`. Two players' keys clash only with each other.
    pub fn rival_for_key(&self, setting: Setting, code: Code) -> Option<Setting> {
        Setting::all()
            .filter(|other| *other != setting && discriminant(other) == discriminant(&setting))
            .find(|&other| self.keys(other).contains(&code))
    }

    /// Gives a key to a setting, and takes it from any rival. If the setting has it, it is freed.
    pub fn toggle_key(&mut self, setting: Setting, code: Code) {
        let had_it = self.keys(setting).contains(&code);
        for holder in [setting]
            .into_iter()
            .chain(self.rival_for_key(setting, code))
        {
            let mut keys = self.keys(holder).to_vec();
            keys.retain(|&key| key != code);
            if holder == setting && !had_it {
                keys.insert(0, code);
            }
            self.set_keys(holder, keys);
        }
    }

    /// Whether it needs a key, and has none.
    pub fn lacks_key(&self, setting: Setting) -> bool {
        match setting {
            Setting::Keys(action) => self.bindings.is_unbound(action),
            _ => setting.has_keys() && self.keys(setting).is_empty(),
        }
    }
}
