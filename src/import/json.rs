//! Reads values from a replay's JSON in place, without building a tree.
//!
//! A tree of values takes twenty times the memory of its text. A [`Json`] is only a slice, and the
//! readers convert the few values that they need. A value of the wrong kind reads as missing, so
//! that one damaged game does not stop the others in the file from being imported.
//!
//! serde_json checks the text once, and a small scanner then finds the values. serde_json's
//! `RawValue` could do that too, but it cannot be iterated lazily, and serde_json skips over a
//! value about four times more slowly in the build that `cargo run` makes.

use std::borrow::Cow;
use std::fmt;
use std::iter;

use serde::de::IgnoredAny;

use crate::formats::text::excerpt;

/// The most characters of a value that a message quotes.
const MAX_QUOTED_LENGTH: usize = 24;

/// The text of one valid JSON value, with no space around it. It prints as a short, safe excerpt.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Json<'a>(&'a str);

impl<'a> Json<'a> {
    pub const NULL: Self = Self("null");

    pub fn parse(text: &'a str) -> serde_json::Result<Self> {
        serde_json::from_str::<IgnoredAny>(text)?;
        Ok(Self(text.trim_ascii()))
    }

    /// Whether it is null or missing.
    pub fn is_null(self) -> bool {
        self == Self::NULL
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_array(self) -> bool {
        self.0.starts_with('[')
    }

    /// Whether it is an array or an object with nothing in it.
    pub fn is_empty(self) -> bool {
        (self.is_array() || self.is_object()) && self.contents(true).next().is_none()
    }

    /// Returns this value, or `other` if this one is missing.
    pub fn or(self, other: Self) -> Self {
        if self.is_null() { other } else { self }
    }

    /// The items of an array.
    pub fn items(self) -> impl Iterator<Item = Self> {
        self.contents(self.is_array())
    }

    /// The names and values of an object.
    pub fn fields(self) -> impl Iterator<Item = (Cow<'a, str>, Self)> {
        let mut contents = self.contents(self.is_object());
        iter::from_fn(move || Some((contents.next()?.text(), contents.next()?)))
    }

    /// The values with these names, found in one pass over an object.
    pub fn pick<const N: usize>(self, names: [&str; N]) -> [Self; N] {
        let mut values = [Self::NULL; N];
        for (name, value) in self.fields() {
            if let Some(index) = names.iter().position(|&wanted| wanted == name) {
                values[index] = value;
            }
        }
        values
    }

    pub fn get(self, name: &str) -> Self {
        self.pick([name])[0]
    }

    /// The contents of a string. It is empty for any other kind of value.
    pub fn text(self) -> Cow<'a, str> {
        match self.unquoted() {
            None => "".into(),
            Some(plain) if !plain.contains('\\') => plain.into(),
            Some(_) => serde_json::from_str::<String>(self.0)
                .unwrap_or_default()
                .into(),
        }
    }

    /// A number, as JavaScript would take it: `false` is 0, `true` is 1, and quotes do not matter.
    ///
    /// The result is the nearest float to the text. serde_json's parser can be one step off, and
    /// the last digit of a key's time can decide whether a held key repeats once more.
    pub fn number(self) -> Option<f64> {
        match self.unquoted().unwrap_or(self.0) {
            "false" | "" => Some(0.0),
            "true" => Some(1.0),
            digits => digits
                .parse()
                .ok()
                .filter(|number: &f64| number.is_finite()),
        }
    }

    /// A [number](Self::number) that is whole, not negative, and in the type's range.
    pub fn whole<T: TryFrom<u64>>(self) -> Option<T> {
        let is_whole = |number: &f64| *number >= 0.0 && number.fract() == 0.0;
        let exact = self.0.parse().ok();
        let number = exact.or_else(|| Some(self.number().filter(is_whole)? as u64))?;
        number.try_into().ok()
    }

    /// Whether the value, read as a [number](Self::number), is not 0.
    pub fn flag(self) -> Option<bool> {
        self.number().map(|number| number != 0.0)
    }

    fn unquoted(self) -> Option<&'a str> {
        self.0.strip_prefix('"')?.strip_suffix('"')
    }

    /// Every name and value directly inside its brackets, or nothing unless it `has_brackets`.
    fn contents(self, has_brackets: bool) -> impl Iterator<Item = Self> {
        let mut rest = if has_brackets {
            &self.0[1..self.0.len() - 1]
        } else {
            ""
        };
        iter::from_fn(move || {
            let (value, after) = rest.split_at(first_value_length(rest.as_bytes()));
            rest = after.get(1..).unwrap_or_default();
            Some(Self(value.trim_ascii())).filter(|value| !value.0.is_empty())
        })
    }
}

/// The length of valid JSON up to its first comma or colon outside any string or bracket.
fn first_value_length(bytes: &[u8]) -> usize {
    let mut depth = 0_usize;
    let mut is_in_string = false;
    let mut index = 0;
    while index < bytes.len() {
        match bytes[index] {
            b'"' => is_in_string = !is_in_string,
            b'\\' => index += 1,
            _ if is_in_string => {}
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth -= 1,
            b',' | b':' if depth == 0 => return index,
            _ => {}
        }
        index += 1;
    }
    bytes.len()
}

impl fmt::Display for Json<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&excerpt(self.0, MAX_QUOTED_LENGTH))
    }
}
