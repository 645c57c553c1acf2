//! From settings to the text of a file: a whole new one, or a player's with a few values changed.

use toml_edit::{DocumentMut, Item, TableLike, Value};

use super::read::SettingsError;
use super::{Setting, Settings, VERSION, syntax};
use crate::names::{Named, is_spelling_of};
use crate::timing::{HandlingTime, TimeUnit};

impl Settings {
    fn value(&self, setting: Setting) -> Value {
        match setting {
            Setting::Theme => self.theme.name().into(),
            Setting::Colours => self.colours.name().into(),
            Setting::Glyphs => self.glyphs.name().into(),
            Setting::Switch(switch) => self.is_on(switch).into(),
            Setting::Time(timing) => time_value(self.time(timing)),
            Setting::Countdown => (self.countdown as i64).into(),
            Setting::ZenSpeed => i64::from(self.zen_speed.number()).into(),
            Setting::Preset => self.bindings.preset.name().into(),
            Setting::Keys(_) | Setting::PlayerKeys(..) => {
                self.keys(setting).iter().map(|code| code.name()).collect()
            }
        }
    }

    /// A complete, commented file.
    pub fn to_toml(&self) -> String {
        let mut text = format!(
            "# Settings for tetroid. Any setting that you leave out keeps its default.\n\
             version = {VERSION}\n"
        );
        let mut table = "";
        for setting in Setting::all() {
            if setting.table() != table {
                table = setting.table();
                text += &format!("\n[{table}]\n");
                if let Setting::PlayerKeys(..) = setting {
                    text += "# This player's keys in `tetroid versus --local`.\n";
                } else if setting.needs_releases() {
                    text += "# Times are in milliseconds, or in frames if written like \"7f\". Apart \
                         from the\n";
                    text += "# two guards, these settings only work in a terminal that reports key \
                         releases.\n# Run `tetroid doctor` to see whether yours does.\n";
                }
            }
            let line = format!("{} = {}\n", setting.key(), self.value(setting));
            text += &match setting {
                // Left as comments, so that choosing another preset still changes them.
                _ if setting.has_keys() && !self.has_own_keys(setting) => format!("# {line}"),
                _ if setting.has_keys() => line,
                Setting::Preset => format!(
                    "# {}\n{line}\n# To change an action's keys, remove the # in front of it and \
                     edit the list.\n",
                    setting.description()
                ),
                _ => format!("# {}\n{line}", setting.description()),
            };
        }
        text
    }

    /// Returns `text` with the settings that differ from `before` written into it. Everything else
    /// stays as the player left it.
    pub fn edit_toml(&self, before: &Self, text: &str) -> Result<String, SettingsError> {
        Self::from_toml(text)?;
        let mut document: DocumentMut =
            syntax::mended(text)
                .parse()
                .map_err(|error| SettingsError {
                    line: 1,
                    cause: format!("{error}"),
                })?;
        for setting in Setting::all() {
            if !self.must_write(before, setting, has_line(&document, setting)) {
                continue;
            }
            let table = entry(document.as_table_mut(), setting.table(), toml_edit::table());
            let Some(table) = table.as_table_like_mut() else {
                continue;
            };
            let item = entry(table, setting.key(), toml_edit::value(0));
            let mut value = self.value(setting);
            if let Some(old) = item.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *item = Item::Value(value);
        }
        let edited = document.to_string().replace("\r\n", "\n");
        let edited = if text.contains("\r\n") {
            edited.replace('\n', "\r\n")
        } else {
            edited
        };
        // The file may have been changed by hand meanwhile, and must stay one that opens.
        Self::from_toml(&edited).map(|_| edited)
    }

    /// Keys that only follow the preset need no line of their own, but one that is there must be
    /// kept up with them.
    fn must_write(&self, before: &Self, setting: Setting, has_line: bool) -> bool {
        let differs = self.value(setting).to_string() != before.value(setting).to_string();
        if setting.has_keys() && !has_line {
            return self.has_own_keys(setting) && (differs || !before.has_own_keys(setting));
        }
        differs
    }
}

fn has_line(document: &DocumentMut, setting: Setting) -> bool {
    document
        .iter()
        .filter(|(name, _)| is_spelling_of(name, setting.table()))
        .filter_map(|(_, table)| table.as_table_like())
        .flat_map(|table| table.iter())
        .any(|(name, _)| is_spelling_of(name, setting.key()))
}

fn time_value(time: HandlingTime) -> Value {
    match time.unit {
        TimeUnit::Frames => time.to_string().into(),
        TimeUnit::Milliseconds if time.amount().fract() == 0.0 => (time.amount() as i64).into(),
        TimeUnit::Milliseconds => time.amount().into(),
    }
}

/// The item of this name however the player spelled it, added if it is not there.
fn entry<'a>(table: &'a mut dyn TableLike, name: &str, missing: Item) -> &'a mut Item {
    let spelling = table
        .iter()
        .map(|(written, _)| written)
        .find(|written| is_spelling_of(written, name));
    let spelling = spelling.unwrap_or(name).to_owned();
    table.entry(&spelling).or_insert(missing)
}
