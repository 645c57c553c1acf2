//! Enums that people spell out: on the command line, in settings and on screen.

/// An enum whose values each have one lower-case name.
pub(crate) trait Named: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// The value with this name in any case, or advice on what would be right.
    fn from_name(name: &str) -> Result<Self, String> {
        let found = Self::ALL
            .iter()
            .find(|value| value.name().eq_ignore_ascii_case(name));
        found
            .copied()
            .ok_or_else(|| advice(name, Self::ALL.iter().map(|value| value.name())))
    }

    /// The value `steps` further on, wrapping round.
    fn cycled(self, steps: isize) -> Self {
        let index = Self::ALL
            .iter()
            .position(|&value| value == self)
            .unwrap_or(0);
        Self::ALL[(index as isize + steps).rem_euclid(Self::ALL.len() as isize) as usize]
    }
}

/// Says which of `names` is nearest to `wrong`, and lists them all.
pub(crate) fn advice<'a>(wrong: &str, names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.collect();
    let wrong = wrong.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&wrong, name);
    let nearest = names
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    format!(
        "did you mean \"{}\"? Choose from: {}",
        nearest.unwrap_or(&""),
        names.join(", ")
    )
}

/// Declares an enum with a name for each value, and implements [`Named`] and `Display`.
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $enum:ident {
        $($(#[$value_meta:meta])* $value:ident = $name:literal,)*
    }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $(#[$meta])*
        $vis enum $enum { $($(#[$value_meta])* $value,)* }

        impl $crate::names::Named for $enum {
            const ALL: &'static [Self] = &[$(Self::$value),*];

            fn name(self) -> &'static str {
                match self { $(Self::$value => $name,)* }
            }
        }

        impl std::fmt::Display for $enum {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::names::Named::name(*self))
            }
        }
    };
}
pub(crate) use named;

/// Stores a [`Named`] value as its name: `#[serde(with = "by_name")]`.
pub(crate) mod by_name {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::Named;

    pub fn serialize<T: Named, S: Serializer>(value: &T, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(value.name())
    }

    pub fn deserialize<'de, T: Named, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
        T::from_name(&String::deserialize(from)?).map_err(D::Error::custom)
    }
}
