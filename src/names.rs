//! Enums whose values have names that users type and read: on the command line, in settings and
//! on screen.

/// A name is suggested only if it is at least this similar to what was typed, from 0 to 1.
const MIN_SIMILARITY: f64 = 0.75;

/// Groups of words that mean the same, without `_` or `-`. The two rotations are spelt so much
/// alike that a suggestion could otherwise name the opposite one.
const SYNONYMS: [&[&str]; 5] = [
    &["clockwise", "cw", "rotateright", "turnright"],
    &[
        "anticlockwise",
        "counterclockwise",
        "cclockwise",
        "ccw",
        "acw",
        "rotateleft",
        "turnleft",
    ],
    &["flip", "180"],
    &["left", "moveleft"],
    &["right", "moveright"],
];

/// An enum whose values each have one lower-case name.
pub(crate) trait Named: Copy + PartialEq + 'static {
    /// Every value, in the order that lists show them.
    const ALL: &'static [Self];

    fn name(self) -> &'static str;

    /// The value with this name, ignoring case. The error is a message from [`did_you_mean`].
    fn from_name(name: &str) -> Result<Self, String> {
        for &value in Self::ALL {
            if value.name().eq_ignore_ascii_case(name) {
                return Ok(value);
            }
        }
        Err(did_you_mean(
            name,
            &Vec::from_iter(Self::ALL.iter().map(|value| value.name())),
        ))
    }

    /// The value `steps` further on, wrapping round.
    #[cfg(feature = "terminal")]
    fn cycled(self, steps: isize) -> Self {
        cycled(Self::ALL, &self, steps)
    }
}

/// Returns the choice that is `steps` after `current`, wrapping round at both ends. A `current`
/// that is not in the list counts as the first choice. The list must not be empty.
#[cfg(feature = "terminal")]
pub(crate) fn cycled<T: Clone + PartialEq>(choices: &[T], current: &T, steps: isize) -> T {
    let index = choices.iter().position(|choice| choice == current);
    let next = (index.unwrap_or(0) as isize + steps).rem_euclid(choices.len() as isize);
    choices[next as usize].clone()
}

/// Normalises a word for comparison: lower case, "colour" for "color", no `_`, `-` or space, and no
/// leading "rotate" or "turn" unless the meaning needs it.
fn normalised(word: &str) -> String {
    let word = word.to_lowercase().replace(['_', '-', ' '], "");
    let turn = ["rotate", "rotation", "turn"]
        .into_iter()
        .find_map(|verb| word.strip_prefix(verb))
        .filter(|turn| !["", "left", "right"].contains(turn));
    turn.unwrap_or(&word).replace("color", "colour")
}

/// The name and its synonyms, all [`normalised`].
fn spellings(name: &str) -> Vec<String> {
    let name = normalised(name);
    match SYNONYMS.iter().find(|words| words.contains(&&*name)) {
        Some(words) => words.iter().map(|&word| word.into()).collect(),
        None => vec![name],
    }
}

/// Whether `written` is a way to spell `name`, as `Counter-Clockwise` is for `ccw`.
#[cfg(feature = "terminal")]
pub(crate) fn is_spelling_of(written: &str, name: &str) -> bool {
    spellings(name).contains(&normalised(written))
}

/// A message that lists all the `names`. It starts by suggesting one, if one is much like `wrong`.
pub(crate) fn did_you_mean(wrong: &str, names: &[&str]) -> String {
    let wrong = normalised(wrong);
    let similarity = |name: &str| {
        let likeness = |spelling: String| strsim::jaro_winkler(&wrong, &spelling);
        spellings(name)
            .into_iter()
            .map(likeness)
            .fold(0.0, f64::max)
    };
    let nearest = names
        .iter()
        .max_by(|a, b| similarity(a).total_cmp(&similarity(b)));
    let list = names.join(", ");
    match nearest {
        Some(name) if similarity(name) >= MIN_SIMILARITY => {
            format!("did you mean \"{name}\"? Choose from: {list}")
        }
        _ => format!("choose from: {list}"),
    }
}

/// Declares an enum with a name for each value, and implements [`Named`] and `Display`.
///
/// Each value is written `Value = "name",`. The enum derives `Clone`, `Copy`, `Debug`, `PartialEq`,
/// `Eq` and `Hash`.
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

/// Serialises a [`Named`] value as its name: `#[serde(with = "by_name")]`.
pub(crate) mod by_name {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::Named;

    pub fn serialize<T: Named, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(value.name())
    }

    pub fn deserialize<'de, T: Named, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<T, D::Error> {
        let name = String::deserialize(deserializer)?;
        T::from_name(&name).map_err(D::Error::custom)
    }
}
