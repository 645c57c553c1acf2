//! The list of settings, with the name and description of each.

use super::{Colours, Glyphs, Theme};
use crate::app::input::{Action, Control, PlayerKeys, Preset, player_name};
use crate::game::Side;
use crate::names::{Named, named};
use crate::timing::{Handling, HandlingTime, TimeUnit};

/// One line of the file, and one row of the settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Theme,
    Colours,
    Glyphs,
    Switch(Switch),
    Time(Timing),
    Countdown,
    ZenSpeed,
    Preset,
    Keys(Action),
    /// The keys of one of two players on one keyboard.
    PlayerKeys(Side, Control),
}

named! {
    /// A setting that is on or off, by its name in the file.
    pub enum Switch {
        Effects = "effects",
        Finesse = "finesse",
        InitialRotation = "initial_rotation",
        InitialHold = "initial_hold",
    }
}

named! {
    /// A setting that is a time, by its name in the file.
    pub enum Timing {
        Das = "das",
        Arr = "arr",
        SoftDrop = "soft_drop",
        DasCut = "das_cut",
        HardDropGuard = "hard_drop_guard",
        SoftDropGuard = "soft_drop_guard",
    }
}

impl Timing {
    pub(super) fn field(self, handling: &mut Handling) -> &mut HandlingTime {
        match self {
            Self::Das => &mut handling.das,
            Self::Arr => &mut handling.arr,
            Self::SoftDrop => &mut handling.soft_drop,
            Self::DasCut => &mut handling.das_cut,
            Self::HardDropGuard => &mut handling.hard_drop_guard,
            Self::SoftDropGuard => &mut handling.soft_drop_guard,
        }
    }

    /// What one press changes it by in the menu.
    pub(super) fn notch(self, unit: TimeUnit) -> f64 {
        match (self, unit) {
            (_, TimeUnit::Frames) => 0.5,
            (Self::Arr | Self::SoftDrop, _) => 1.0,
            (Self::Das | Self::DasCut, _) => 5.0,
            (Self::HardDropGuard | Self::SoftDropGuard, _) => 10.0,
        }
    }
}

impl Setting {
    /// Every setting, in the order of the file and the screen.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let display = [
            Self::Theme,
            Self::Colours,
            Self::Glyphs,
            Self::Switch(Switch::Effects),
        ];
        display
            .into_iter()
            .chain([
                Self::Countdown,
                Self::ZenSpeed,
                Self::Switch(Switch::Finesse),
            ])
            .chain(Timing::ALL.iter().copied().map(Self::Time))
            .chain([Switch::InitialRotation, Switch::InitialHold].map(Self::Switch))
            .chain([Self::Preset])
            .chain(Action::ALL.iter().copied().map(Self::Keys))
            .chain(PlayerKeys::all().map(|(side, control)| Self::PlayerKeys(side, control)))
    }

    /// The table of the file that it belongs in.
    pub fn table(self) -> &'static str {
        match self {
            Self::Theme | Self::Colours | Self::Glyphs | Self::Switch(Switch::Effects) => "display",
            Self::Countdown | Self::ZenSpeed | Self::Switch(Switch::Finesse) => "game",
            Self::Time(_) | Self::Switch(_) => "handling",
            Self::Preset | Self::Keys(_) => "keys",
            Self::PlayerKeys(Side::Home, _) => "player1",
            Self::PlayerKeys(Side::Away, _) => "player2",
        }
    }

    /// Its name in the file.
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Theme => "theme",
            Self::Colours => "colours",
            Self::Glyphs => "glyphs",
            Self::Switch(switch) => switch.name(),
            Self::Time(timing) => timing.name(),
            Self::Countdown => "countdown",
            Self::ZenSpeed => "zen_speed",
            Self::Preset => "preset",
            Self::Keys(action) => action.name(),
            Self::PlayerKeys(_, control) => control.name(),
        }
    }

    /// Its name on screen.
    pub fn label(self) -> String {
        match self {
            Self::Time(Timing::Das) => "repeat delay (DAS)".into(),
            Self::Time(Timing::Arr) => "repeat rate (ARR)".into(),
            Self::Time(Timing::SoftDrop) => "soft drop rate".into(),
            Self::Time(Timing::DasCut) => "DAS cut".into(),
            Self::Switch(Switch::Finesse) => "finesse advice".into(),
            Self::Preset => "key preset".into(),
            Self::Keys(action) => action.description().into(),
            Self::PlayerKeys(_, control) => control.description().into(),
            _ => self.key().replace('_', " "),
        }
    }

    pub fn description(self) -> String {
        match self {
            Self::Theme => format!("The colour scheme: {}", choices::<Theme>()),
            Self::Colours => format!("How many colours to use: {}", choices::<Colours>()),
            Self::Glyphs => format!("Which characters to draw with: {}", choices::<Glyphs>()),
            Self::Switch(switch) => match switch {
                Switch::Effects => "Show flashes, trails, confetti and other animations",
                Switch::Finesse => {
                    "In sprint and practice, point out when you could have used fewer keys"
                }
                Switch::InitialRotation => {
                    "Keep a turn key down to turn the next piece as it appears (IRS)"
                }
                Switch::InitialHold => {
                    "Keep the hold key down to swap the next piece as it appears (IHS)"
                }
            }
            .into(),
            Self::Time(timing) => match timing {
                Timing::Das => "How long you hold left or right before the piece starts to slide",
                Timing::Arr => {
                    "How long a sliding piece takes per column. At 0, it jumps to the wall"
                }
                Timing::SoftDrop => {
                    "How long a soft drop takes per row. At 0, the piece jumps to the floor"
                }
                Timing::DasCut => "How long a slide pauses after you turn a piece or get a new one",
                Timing::HardDropGuard => {
                    "Ignore a hard drop for this long after a piece sticks by itself"
                }
                Timing::SoftDropGuard => {
                    "How long a new piece waits if you are still holding soft drop"
                }
            }
            .into(),
            Self::Countdown => "How long the \"3, 2, 1\" before a timed game lasts".into(),
            Self::ZenSpeed => "How fast pieces fall in zen, from 1 to 10".into(),
            Self::Preset => format!("The set of keys to start from: {}", choices::<Preset>()),
            Self::Keys(_) => format!("The keys for {}", self.quoted()),
            Self::PlayerKeys(..) => format!("The keys for {} in a two-player match", self.quoted()),
        }
    }

    /// Its label as a sentence names it, such as `Player 2's "hold"`.
    pub fn quoted(self) -> String {
        match self {
            Self::PlayerKeys(side, _) => format!("{}'s \"{}\"", player_name(side), self.label()),
            _ => format!("\"{}\"", self.label()),
        }
    }

    /// Whether its value is a list of keys.
    pub fn has_keys(self) -> bool {
        matches!(self, Self::Keys(_) | Self::PlayerKeys(..))
    }

    /// Whether it only matters in a terminal that reports releases.
    pub fn needs_releases(self) -> bool {
        match self {
            Self::Time(timing) => !matches!(timing, Timing::HardDropGuard | Timing::SoftDropGuard),
            Self::Switch(switch) => matches!(switch, Switch::InitialRotation | Switch::InitialHold),
            _ => false,
        }
    }
}

fn choices<T: Named>() -> String {
    let names: Vec<_> = T::ALL.iter().map(|value| value.name()).collect();
    names.join(", ")
}
