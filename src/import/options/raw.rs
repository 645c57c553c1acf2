//! A replay's raw options, which are taken out one by one and converted to types.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::import::Inexact;
use crate::import::json::Json;

/// A limit well above the 200 or so options that TETR.IO has.
const MAX_OPTIONS: usize = 1_000;

/// The options that have not been taken yet. An option that is null counts as missing.
pub struct RawOptions<'a>(BTreeMap<Cow<'a, str>, Json<'a>>);

/// A type that an option can have. TETR.IO is loose about types, and may write `false` for 0.
pub trait OptionValue: Sized {
    /// The type's name in an error message, such as "a number".
    const KIND: &'static str;

    fn read(json: Json) -> Option<Self>;
}

impl<'a> RawOptions<'a> {
    pub fn new(options: Json<'a>) -> Result<Self, Inexact> {
        if options.fields().nth(MAX_OPTIONS).is_some() {
            return Err(Inexact::TooLarge("it has more than 1,000 options"));
        }
        let given = options.fields().filter(|(_, value)| !value.is_null());
        Ok(Self(given.collect()))
    }

    /// Sets an option to `older`, the value under its old name, unless it already has a value.
    pub fn fall_back(&mut self, name: &'static str, older: Json<'a>) {
        if !older.is_null() {
            self.0.entry(name.into()).or_insert(older);
        }
    }

    /// Takes an option as it is written.
    pub fn raw(&mut self, name: &str) -> Json<'a> {
        self.0.remove(name).unwrap_or(Json::NULL)
    }

    pub fn take<T: OptionValue>(&mut self, name: &str) -> Result<Option<T>, Inexact> {
        let Some(value) = self.0.remove(name) else {
            return Ok(None);
        };
        let kind = T::KIND;
        let bad = || {
            Inexact::Damaged(format!(
                "its option {name} is {value}, but should be {kind}"
            ))
        };
        T::read(value).ok_or_else(bad).map(Some)
    }

    pub fn or<T: OptionValue>(&mut self, name: &str, default: T) -> Result<T, Inexact> {
        Ok(self.take(name)?.unwrap_or(default))
    }

    /// Takes an option whose value is a word.
    pub fn word(&mut self, name: &str, default: &str) -> Result<String, Inexact> {
        self.or(name, default.into())
    }

    /// The options that are left.
    pub fn rest(self) -> impl Iterator<Item = (Cow<'a, str>, Json<'a>)> {
        self.0.into_iter()
    }
}

/// Whether a value is one of the ways in which TETR.IO writes that an option is off.
pub fn is_off(value: Json) -> bool {
    value.flag() == Some(false) || value.is_empty() || value.text() == "none"
}

impl OptionValue for bool {
    const KIND: &'static str = "true or false";

    fn read(json: Json) -> Option<Self> {
        json.flag()
    }
}

impl OptionValue for f64 {
    const KIND: &'static str = "a number";

    fn read(json: Json) -> Option<Self> {
        json.number()
    }
}

impl OptionValue for String {
    const KIND: &'static str = "a word";

    fn read(json: Json) -> Option<Self> {
        if is_off(json) {
            return Some("none".into());
        }
        Some(json.text().into_owned()).filter(|word| !word.is_empty())
    }
}

macro_rules! whole_numbers {
    ($($type:ty: $kind:literal),*) => {$(
        impl OptionValue for $type {
            const KIND: &'static str = $kind;

            fn read(json: Json) -> Option<Self> {
                json.whole()
            }
        }
    )*};
}

whole_numbers!(
    u8: "a whole number from 0 to 255",
    u16: "a whole number from 0 to 65,535",
    u32: "a whole number from 0 to 4,294,967,295",
    u64: "a whole number (0 or more)"
);
