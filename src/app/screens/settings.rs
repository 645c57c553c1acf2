//! Changes settings, with effect at once.

use super::Play;
use crate::app::glossary::Term;
use crate::app::input::{Code, Phase, Pressed};
use crate::app::key_table::Entry;
use crate::app::settings::{SHARED_MODIFIERS, Setting, Settings};
use crate::app::{Component, Context, KeyTable, Keys};

/// The screen that lists every setting, and saves each change.
#[derive(Default)]
pub struct SettingsScreen {
    pub cursor: usize,
    /// Set while the next key is one to bind.
    pub listening: Option<Listening>,
    /// What the last change did to other actions' keys.
    pub warning: Option<String>,
}

/// The wait for a key to bind.
#[derive(Default)]
pub struct Listening {
    /// Shift or Ctrl is bound when it is let go, since it may be part of typing a symbol.
    modifier: Option<Code>,
    /// Another action's only key, which is taken if it is pressed again.
    contested: Option<Code>,
}

impl SettingsScreen {
    /// The setting under the cursor.
    pub fn setting(&self) -> Setting {
        Setting::all().nth(self.cursor).unwrap_or(Setting::Theme)
    }

    fn confirm(&mut self, context: &mut Context) {
        self.warning = None;
        if self.setting().has_keys() {
            self.listening = Some(Listening::default());
        } else {
            self.adjust(1, context);
        }
    }

    fn adjust(&mut self, steps: isize, context: &mut Context) {
        let setting = self.setting();
        self.change(context, |settings| settings.adjust(setting, steps));
    }

    fn on_key_to_bind(&mut self, pressed: Pressed, context: &mut Context) {
        let (Some(listening), Phase::Press) = (&mut self.listening, pressed.key.phase) else {
            return;
        };
        let code = pressed.key.code;
        listening.modifier = None;
        match code {
            Code::Other => {}
            _ if code.is_modifier() => listening.modifier = Some(code),
            _ => self.bind(code, context),
        }
    }

    fn bind(&mut self, code: Code, context: &mut Context) {
        let setting = self.setting();
        let Some(listening) = &mut self.listening else {
            return;
        };
        if code.is_modifier() && matches!(setting, Setting::PlayerKeys(..)) {
            self.warning = Some(SHARED_MODIFIERS.into());
            return;
        }
        let key = code.label();
        let owner = context.settings.rival_for_key(setting, code);
        if let Some(owner) = owner
            && context.settings.keys(owner) == [code]
            && listening.contested != Some(code)
        {
            listening.contested = Some(code);
            let owner = owner.quoted();
            self.warning = Some(format!(
                "{key} is the only key for {owner}. Press it again to use it here"
            ));
            return;
        }
        self.listening = None;
        self.change(context, |settings| settings.toggle_key(setting, code));
        if let Some(owner) = owner
            && self.warning.is_none()
        {
            let left = context.settings.shown(owner);
            let owner = owner.quoted();
            self.warning = Some(format!(
                "{key} was a key for {owner}, which still has {left}"
            ));
        }
    }

    /// Makes a change and saves it. It warns if that leaves an action with no key.
    fn change(&mut self, context: &mut Context, change: impl FnOnce(&mut Settings)) {
        let before = context.settings.clone();
        context.change_settings(change);
        self.warning = unbound_warning(&before, &context.settings);
    }
}

fn unbound_warning(before: &Settings, after: &Settings) -> Option<String> {
    let unbound: Vec<_> = Setting::all()
        .filter(|&setting| after.lacks_key(setting) && !before.lacks_key(setting))
        .map(Setting::quoted)
        .collect();
    (!unbound.is_empty()).then(|| format!("There is now no key for {}", unbound.join(" or ")))
}

impl Component for SettingsScreen {
    fn keys(&self, context: &Context) -> KeyTable<Self> {
        let mut keys = KeyTable::<Self>::new("Settings");
        if self.listening.is_some() {
            keys.on_entry(Entry::Key, Self::on_key_to_bind);
            return keys;
        }
        let is_key = self.setting().has_keys();
        keys.on_confirm("add or remove a key", Self::confirm)
            .footer_if(is_key, "change keys");
        keys.on_each(
            Keys::LeftRight,
            "change a setting",
            |screen, pressed, context| screen.adjust(pressed.step(), context),
        )
        .footer_if(!is_key, "change");
        keys.on_cursor("choose a setting", |screen, pressed, _| {
            screen.warning = None;
            screen.cursor = pressed.move_cursor(screen.cursor, Setting::all().count());
        })
        .footer("move");
        // The game's keys are bound on this screen, so its help lists them too.
        keys.section("IN A GAME", false);
        Play::describe_keys(&mut keys, context);
        keys
    }

    fn terms(&self) -> Vec<Term> {
        vec![Term::Flip, Term::Finesse]
    }

    fn can_go_up(&self) -> bool {
        self.listening.is_some()
    }

    fn go_up(&mut self) {
        self.warning = None;
        self.listening = None;
    }

    fn on_raw_key(&mut self, pressed: Pressed, context: &mut Context) {
        let key = pressed.key;
        let Some(listening) = &mut self.listening else {
            return;
        };
        if key.is_shortcut() {
            listening.modifier = None;
        } else if key.phase == Phase::Release && listening.modifier == Some(key.code) {
            listening.modifier = None;
            self.bind(key.code, context);
        }
    }
}
