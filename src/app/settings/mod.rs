//! What a player can set, and the TOML file that keeps it.

mod read;
mod write;

#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use super::input::{Action, Bindings, Preset};
use crate::names::{Named, named};
use crate::timing::{Handling, Millis};

const VERSION: i64 = 1;

named! {
    /// A set of colours for the pieces.
    pub enum Theme {
        Standard = "standard",
        Pastel = "pastel",
        Neon = "neon",
        ColourBlind = "colour-blind",
    }
}

named! {
    /// How many colours to draw with. `Auto` goes by the environment.
    pub enum Colours {
        Auto = "auto",
        TrueColour = "24-bit",
        Indexed = "256",
        Basic = "16",
        None = "none",
    }
}

named! {
    /// Which characters to draw with. `Auto` goes by the locale.
    pub enum Glyphs {
        Auto = "auto",
        Unicode = "unicode",
        Ascii = "ascii",
    }
}

/// Every setting in force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub bindings: Bindings,
    pub handling: Handling,
    pub theme: Theme,
    pub colours: Colours,
    pub glyphs: Glyphs,
    pub effects: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            bindings: Bindings::of(Preset::default()),
            handling: Handling::default(),
            theme: Theme::Standard,
            colours: Colours::Auto,
            glyphs: Glyphs::Auto,
            effects: true,
        }
    }
}

/// One line of the file, and one row of the settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Theme,
    Colours,
    Glyphs,
    Effects,
    Das,
    Arr,
    SoftDrop,
    Preset,
    Keys(Action),
}

/// What a handling time may be.
const MILLISECONDS: RangeInclusive<Millis> = 0..=1000;

impl Setting {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let plain = [
            Self::Theme,
            Self::Colours,
            Self::Glyphs,
            Self::Effects,
            Self::Das,
            Self::Arr,
            Self::SoftDrop,
            Self::Preset,
        ];
        plain
            .into_iter()
            .chain(Action::ALL.iter().map(|&action| Self::Keys(action)))
    }

    fn table(self) -> &'static str {
        match self {
            Self::Theme | Self::Colours | Self::Glyphs | Self::Effects => "display",
            Self::Das | Self::Arr | Self::SoftDrop => "handling",
            Self::Preset | Self::Keys(_) => "keys",
        }
    }

    fn key(self) -> &'static str {
        match self {
            Self::Theme => "theme",
            Self::Colours => "colours",
            Self::Glyphs => "glyphs",
            Self::Effects => "effects",
            Self::Das => "das",
            Self::Arr => "arr",
            Self::SoftDrop => "soft_drop",
            Self::Preset => "preset",
            Self::Keys(action) => action.name(),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Das => "repeat delay",
            Self::Arr => "repeat rate",
            Self::SoftDrop => "soft drop rate",
            Self::Preset => "key preset",
            Self::Keys(action) => action.description(),
            _ => self.key(),
        }
    }

    pub fn description(self) -> String {
        fn choices<T: Named>() -> String {
            T::ALL
                .iter()
                .map(|value| value.name())
                .collect::<Vec<_>>()
                .join(", ")
        }
        match self {
            Self::Theme => format!("The pieces' colours: {}", choices::<Theme>()),
            Self::Colours => format!("What the terminal can show: {}", choices::<Colours>()),
            Self::Glyphs => format!("What to draw with: {}", choices::<Glyphs>()),
            Self::Effects => "Flashes, trails and animations".into(),
            Self::Das => "DAS: milliseconds before a held direction repeats".into(),
            Self::Arr => "ARR: milliseconds between its repeats; 0 goes to the wall".into(),
            Self::SoftDrop => {
                "Milliseconds a row while soft drop is held; 0 goes to the floor".into()
            }
            Self::Preset => format!("The keys to start from: {}", choices::<Preset>()),
            Self::Keys(action) => format!("The keys for \"{}\"", action.description()),
        }
    }

    /// Whether it only matters in a terminal that reports releases.
    pub fn needs_releases(self) -> bool {
        self.table() == Self::Das.table()
    }
}

impl Settings {
    /// The value as the settings screen shows it.
    pub fn shown(&self, setting: Setting) -> String {
        match setting {
            Setting::Theme => self.theme.to_string(),
            Setting::Colours => self.colours.to_string(),
            Setting::Glyphs => self.glyphs.to_string(),
            Setting::Effects => (if self.effects { "on" } else { "off" }).into(),
            Setting::Das => format!("{} ms", self.handling.das),
            Setting::Arr => format!("{} ms", self.handling.arr),
            Setting::SoftDrop => format!("{} ms", self.handling.soft_drop),
            Setting::Preset => self.bindings.preset.to_string(),
            Setting::Keys(action) => self.bindings.labels(action),
        }
    }

    /// Moves a value up or down by one notch.
    pub fn adjust(&mut self, setting: Setting, steps: isize) {
        let nudge = |time: &mut Millis, notch: i64| {
            *time = time
                .saturating_add_signed(steps as i64 * notch)
                .min(*MILLISECONDS.end())
        };
        match setting {
            Setting::Theme => self.theme = self.theme.cycled(steps),
            Setting::Colours => self.colours = self.colours.cycled(steps),
            Setting::Glyphs => self.glyphs = self.glyphs.cycled(steps),
            Setting::Effects => self.effects = !self.effects,
            Setting::Das => nudge(&mut self.handling.das, 5),
            Setting::Arr => nudge(&mut self.handling.arr, 1),
            Setting::SoftDrop => nudge(&mut self.handling.soft_drop, 1),
            Setting::Preset => {
                self.bindings = self.bindings.moved_to(self.bindings.preset.cycled(steps))
            }
            Setting::Keys(_) => {}
        }
    }
}
