//! From the text of a settings file to settings, or to the line and cause of its first fault.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike, Value};

use super::{MAX_COUNTDOWN, MIN_COUNTDOWN, SHARED_MODIFIERS, Setting, Settings, VERSION, syntax};
use crate::app::input::{Bindings, Code};
use crate::game::{Millis, Speed};
use crate::names::{Named, did_you_mean, is_spelling_of};
use crate::sorting::SortOn;
use crate::timing::{HandlingTime, TimeUnit};

/// What is wrong with a settings file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct SettingsError {
    pub line: usize,
    pub cause: String,
}

/// A cause, and where in the text it is.
type Fault = (Option<Range<usize>>, String);

impl Settings {
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        let text = &syntax::mended(text);
        Self::read(text).map_err(|(span, cause)| {
            let before = text
                .get(..span.map_or(0, |span| span.start))
                .unwrap_or(text);
            SettingsError {
                line: 1 + before.matches('\n').count(),
                cause,
            }
        })
    }

    fn read(text: &str) -> Result<Self, Fault> {
        let document =
            Document::parse(text).map_err(|error| (error.span(), syntax::cause(text, &error)))?;
        let mut given = given(document.as_table())?;
        // A preset is where the keys start from, wherever its line is.
        given.sort_on(|&(setting, _)| setting != Setting::Preset);
        let mut settings = Self::default();
        for &(setting, item) in &given {
            settings
                .set(setting, item)
                .map_err(|cause| (item.span(), format!("{}: {cause}", setting.key())))?;
        }
        for &(setting, item) in given.iter().rev() {
            settings
                .check_for_clash(setting)
                .map_err(|cause| (item.span(), cause))?;
        }
        Ok(settings)
    }

    fn set(&mut self, setting: Setting, item: &Item) -> Result<(), String> {
        match setting {
            Setting::Theme => self.theme = choice(item)?,
            Setting::Colours => self.colours = choice(item)?,
            Setting::Glyphs => self.glyphs = choice(item)?,
            Setting::Switch(switch) => {
                let is_on = item
                    .as_bool()
                    .ok_or("write true or false, without quotes")?;
                self.set_switch(switch, is_on);
            }
            Setting::Time(timing) => self.set_time(timing, time(item)?),
            Setting::Countdown => self.countdown = countdown(item)?,
            Setting::ZenSpeed => self.zen_speed = speed(item)?,
            Setting::Preset => self.bindings = Bindings::from_preset(choice(item)?),
            Setting::PlayerKeys(..) if keys(item)?.iter().any(|key| key.is_modifier()) => {
                return Err(SHARED_MODIFIERS.into());
            }
            Setting::Keys(_) | Setting::PlayerKeys(..) => self.set_keys(setting, keys(item)?),
        }
        Ok(())
    }

    fn check_for_clash(&self, setting: Setting) -> Result<(), String> {
        let name = |setting: Setting| match setting {
            Setting::PlayerKeys(..) => format!("{}.{}", setting.table(), setting.key()),
            _ => setting.key().to_owned(),
        };
        let rival = |&code: &Code| Some((code, self.rival_for_key(setting, code)?));
        match self.keys(setting).iter().find_map(rival) {
            Some((code, other)) => Err(format!(
                "the key {:?} is bound twice, to {} and to {}. Give one of them a different key, \
                 or [] for none",
                code.name(),
                name(setting),
                name(other)
            )),
            None => Ok(()),
        }
    }
}

/// Each setting that the file has, in its order.
fn given(root: &dyn TableLike) -> Result<Vec<(Setting, &Item)>, Fault> {
    let span_of = |table: &dyn TableLike, name: &str| table.key(name).and_then(|key| key.span());
    if let Some((name, item)) = root
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case("version"))
    {
        match item.as_integer() {
            Some(1..=VERSION) => {}
            Some(VERSION..) => {
                return Err((
                    span_of(root, name),
                    "this file is from a newer version of tetroid, so please upgrade to use it"
                        .into(),
                ));
            }
            _ => {
                return Err((
                    span_of(root, name),
                    format!("version: write {VERSION}, without quotes"),
                ));
            }
        }
    }
    let mut given: Vec<(Setting, &Item)> = Vec::new();
    for (table_name, item) in root
        .iter()
        .filter(|(name, _)| !name.eq_ignore_ascii_case("version"))
    {
        let own = Setting::all().filter(|setting| setting.table().eq_ignore_ascii_case(table_name));
        let table = item
            .as_table_like()
            .filter(|_| own.clone().next().is_some());
        let table = table.ok_or_else(|| {
            (
                span_of(root, table_name),
                misplaced(
                    table_name,
                    ["display", "game", "handling", "keys", "player1", "player2"].into_iter(),
                ),
            )
        })?;
        for (name, item) in table.iter() {
            let setting = own
                .clone()
                .find(|setting| is_spelling_of(name, setting.key()));
            let setting = setting.ok_or_else(|| {
                (
                    span_of(table, name),
                    misplaced(name, own.clone().map(Setting::key)),
                )
            })?;
            if given.iter().any(|&(earlier, _)| earlier == setting) {
                return Err((
                    span_of(table, name),
                    format!("{} is set twice", setting.key()),
                ));
            }
            given.push((setting, item));
        }
    }
    Ok(given)
}

fn misplaced<'a>(name: &str, right_here: impl Iterator<Item = &'a str>) -> String {
    match Setting::all().find(|setting| is_spelling_of(name, setting.key())) {
        Some(setting) => format!("{name} belongs under [{}]", setting.table()),
        None => format!(
            "{name:?} is not a setting here; {}",
            did_you_mean(name, &Vec::from_iter(right_here))
        ),
    }
}

fn choice<T: Named>(item: &Item) -> Result<T, String> {
    // `colours = 256` is as clear as `colours = "256"`.
    let word = item
        .as_str()
        .map(str::to_owned)
        .or_else(|| item.as_integer().map(|number| number.to_string()));
    let word =
        word.ok_or_else(|| format!("write a name in quotes, such as \"{}\"", T::ALL[0].name()))?;
    let name = word.trim().to_lowercase().replace("color", "colour");
    T::from_name(&name).map_err(|advice| {
        if name.is_empty() {
            format!("the name is empty; {advice}")
        } else {
            format!("{word:?} is not recognised; {advice}")
        }
    })
}

/// A whole number, which may be in quotes, and then have `unit` after it.
fn whole_number(item: &Item, unit: &str) -> Option<i64> {
    match item.as_str() {
        Some(text) => text.trim().trim_end_matches(unit).trim().parse().ok(),
        None => item.as_integer(),
    }
}

fn countdown(item: &Item) -> Result<Millis, String> {
    whole_number(item, "ms")
        .and_then(|number| Millis::try_from(number).ok())
        .filter(|&time| time == 0 || (MIN_COUNTDOWN..=MAX_COUNTDOWN).contains(&time))
        .ok_or(format!(
            "write a time in milliseconds from {MIN_COUNTDOWN} to {MAX_COUNTDOWN}, or 0 for no \
             countdown"
        ))
}

fn speed(item: &Item) -> Result<Speed, String> {
    whole_number(item, "")
        .and_then(|number| Speed::new(number.try_into().ok()?))
        .ok_or(format!(
            "write a whole number from 1 to {}",
            Speed::NUMBERS.end()
        ))
}

/// Milliseconds such as `16.7` or `"150 ms"`, or frames such as `"7f"`.
fn time(item: &Item) -> Result<HandlingTime, String> {
    let in_millis = |amount| HandlingTime::new(amount, TimeUnit::Milliseconds);
    let time = match item.as_value() {
        Some(Value::Integer(amount)) => in_millis(*amount.value() as f64),
        Some(Value::Float(amount)) => in_millis(*amount.value()),
        Some(Value::String(text)) => time_with_unit(text.value()),
        _ => None,
    };
    time.ok_or_else(|| {
        "write a time in milliseconds from 0 to 1000, or in frames from \"0f\" to \"60f\"".into()
    })
}

fn time_with_unit(text: &str) -> Option<HandlingTime> {
    let text = text.trim().to_lowercase();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = match &text[number.len()..] {
        "" | "ms" => TimeUnit::Milliseconds,
        "f" | "frame" | "frames" => TimeUnit::Frames,
        _ => return None,
    };
    HandlingTime::new(number.trim().parse().ok()?, unit)
}

fn keys(item: &Item) -> Result<Vec<Code>, String> {
    let values: Vec<_> = item.as_array().map_or_else(
        || vec![item.as_value()],
        |array| array.iter().map(Some).collect(),
    );
    let mut codes = Vec::new();
    for value in values {
        let name = value
            .and_then(|value| value.as_str())
            .ok_or("write a key in quotes, or a list such as [\"up\", \"x\"]")?;
        if name.is_empty() {
            return Err("the name is empty. If you want no key, write []".into());
        }
        match Code::from_name(name).map_err(|advice| format!("{name:?} is not a key; {advice}"))? {
            Code::Esc => return Err("Esc always leaves the screen, and cannot be bound".into()),
            code if codes.contains(&code) => {
                return Err(format!("the key {name:?} is bound twice"));
            }
            code => codes.push(code),
        }
    }
    Ok(codes)
}
