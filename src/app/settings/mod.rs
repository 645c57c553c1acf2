//! What a player can set, and the TOML file that keeps it.

mod keys;
mod read;
mod setting;
mod syntax;
mod write;

#[cfg(test)]
mod tests;

pub use keys::SHARED_MODIFIERS;
pub use setting::{Setting, Switch, Timing};

use super::input::{Bindings, PlayerKeys, Preset};
use crate::game::{Millis, Speed};
use crate::names::{Named, named};
use crate::timing::{Handling, HandlingTime};

const VERSION: i64 = 1;
const USUAL_COUNTDOWN: Millis = 1_800;
/// Short enough that play goes on within half a second of a restart.
const RESTART_COUNTDOWN: Millis = 450;
/// `countdown = 3` surely means seconds, and would look like no countdown, so it is refused.
const MIN_COUNTDOWN: Millis = 100;
const MAX_COUNTDOWN: Millis = 9_000;
/// What one press changes the countdown by in the menu.
const COUNTDOWN_NOTCH: i64 = 300;

named! {
    /// A set of colours for the whole screen.
    pub enum Theme {
        Standard = "standard",
        Pastel = "pastel",
        Neon = "neon",
        Ocean = "ocean",
        Ember = "ember",
        Paper = "paper",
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
        Console = "console",
        Ascii = "ascii",
    }
}

/// Every setting in force.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub bindings: Bindings,
    pub player_keys: PlayerKeys,
    pub handling: Handling,
    pub theme: Theme,
    pub colours: Colours,
    pub glyphs: Glyphs,
    pub effects: bool,
    /// Whether sprint and practice point out wasted key presses.
    pub finesse: bool,
    /// The length of the countdown before a timed game, or a round that is not on the network.
    pub countdown: Millis,
    pub zen_speed: Speed,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            bindings: Bindings::from_preset(Preset::default()),
            player_keys: PlayerKeys::default(),
            handling: Handling::default(),
            theme: Theme::Standard,
            colours: Colours::Auto,
            glyphs: Glyphs::Auto,
            effects: true,
            finesse: false,
            countdown: USUAL_COUNTDOWN,
            zen_speed: Speed::DEFAULT,
        }
    }
}

impl Settings {
    /// The countdown before a game or a round that follows another.
    pub fn restart_countdown(&self) -> Millis {
        self.countdown.min(RESTART_COUNTDOWN)
    }

    /// The value as the settings screen shows it.
    pub fn shown(&self, setting: Setting) -> String {
        match setting {
            Setting::Theme => self.theme.to_string(),
            Setting::Colours => self.colours.to_string(),
            Setting::Glyphs => self.glyphs.to_string(),
            Setting::Switch(switch) => (if self.is_on(switch) { "on" } else { "off" }).into(),
            Setting::Time(timing) => self.time(timing).to_string(),
            Setting::Countdown if self.countdown == 0 => "none".into(),
            Setting::Countdown => format!("{} ms", self.countdown),
            Setting::ZenSpeed => self.zen_speed.number().to_string(),
            Setting::Preset => self.bindings.preset.to_string(),
            Setting::Keys(action) => self.bindings.labels(action),
            Setting::PlayerKeys(..) => {
                let labels: Vec<_> = self.keys(setting).iter().map(|code| code.label()).collect();
                labels.join(" ")
            }
        }
    }

    /// Moves a value up or down by one notch.
    pub fn adjust(&mut self, setting: Setting, steps: isize) {
        match setting {
            Setting::Theme => self.theme = self.theme.cycled(steps),
            Setting::Colours => self.colours = self.colours.cycled(steps),
            Setting::Glyphs => self.glyphs = self.glyphs.cycled(steps),
            Setting::Switch(switch) => self.set_switch(switch, !self.is_on(switch)),
            Setting::Time(timing) => {
                let time = self.time(timing);
                self.set_time(timing, time.plus(steps as f64 * timing.notch(time.unit)));
            }
            Setting::Countdown => {
                let moved = self
                    .countdown
                    .saturating_add_signed(steps as i64 * COUNTDOWN_NOTCH);
                self.countdown = match moved {
                    ..MIN_COUNTDOWN => 0,
                    _ => moved.min(MAX_COUNTDOWN),
                };
            }
            Setting::ZenSpeed => self.zen_speed = self.zen_speed.stepped(steps),
            Setting::Preset => {
                self.bindings = self.bindings.moved_to(self.bindings.preset.cycled(steps))
            }
            Setting::Keys(_) | Setting::PlayerKeys(..) => {}
        }
    }

    fn is_on(&self, switch: Switch) -> bool {
        match switch {
            Switch::Effects => self.effects,
            Switch::Finesse => self.finesse,
            Switch::InitialRotation => self.handling.initial_rotation,
            Switch::InitialHold => self.handling.initial_hold,
        }
    }

    fn set_switch(&mut self, switch: Switch, is_on: bool) {
        match switch {
            Switch::Effects => self.effects = is_on,
            Switch::Finesse => self.finesse = is_on,
            Switch::InitialRotation => self.handling.initial_rotation = is_on,
            Switch::InitialHold => self.handling.initial_hold = is_on,
        }
    }

    fn time(&self, timing: Timing) -> HandlingTime {
        let mut handling = self.handling;
        *timing.field(&mut handling)
    }

    fn set_time(&mut self, timing: Timing, time: HandlingTime) {
        *timing.field(&mut self.handling) = time;
    }
}
