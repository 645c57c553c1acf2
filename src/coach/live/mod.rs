//! Live drills: a minute or two of the real game, with a score to reach at the player's own level.
//!
//! A [`Baseline`] says how the player plays, and a [`LiveDrill`] turns that into a [`Challenge`],
//! which is an exercise with a clock and a target.

mod baseline;
mod challenge;

#[cfg(test)]
mod tests;

pub use baseline::Baseline;
pub use challenge::{Challenge, Condition, START_LEVEL};

use super::Habit;
use super::drill::Kind;
use super::exercise::Measure;
use crate::names::named;

named! {
    /// One of the live drills, by its name in `tetroid drill`.
    pub enum LiveDrill {
        Clean = "clean",
        Quads = "quads",
        Rescue = "rescue",
        Pace = "pace",
        Slots = "slots",
        Downstack = "downstack",
        Tempo = "tempo",
        TSpins = "t-spins",
        Pressure = "pressure",
        Cancel = "cancel",
    }
}

impl LiveDrill {
    pub fn title(self) -> &'static str {
        match self {
            Self::Clean => "Keep it clean",
            Self::Quads => "Four at a time",
            Self::Rescue => "Dig your way out",
            Self::Pace => "Pick up the pace",
            Self::Slots => "T-spin rush",
            Self::Downstack => "Dig under fire",
            Self::Tempo => "Hold the tempo",
            Self::TSpins => "T-spins under fire",
            Self::Pressure => "Keep attacking",
            Self::Cancel => "Cancel the spikes",
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Clean => "Clear lines, and make as few holes as you can",
            Self::Quads => "Keep one column open, and fill it with an I for four lines",
            Self::Rescue => "Clear the grey rows, and keep their gaps uncovered",
            Self::Pace => "Play a little faster than usual, without making more holes",
            Self::Slots => "Build T-spin slots, and fill them",
            Self::Downstack => "Dig down from a high stack while more garbage comes",
            Self::Tempo => "Play faster than usual, without losing attack per piece",
            Self::TSpins => "Make T-spins while garbage comes",
            Self::Pressure => "Send as much as you can while garbage comes",
            Self::Cancel => "Keep a clear ready, and use it when a spike comes",
        }
    }

    pub fn seconds(self) -> u32 {
        match self {
            Self::Pace | Self::Tempo => 60,
            _ => 90,
        }
    }

    pub fn measure(self) -> Measure {
        match self {
            Self::Clean => Measure::Lines,
            Self::Quads => Measure::Quads,
            Self::Rescue | Self::Downstack => Measure::Dug,
            Self::Pace | Self::Tempo => Measure::Pieces,
            Self::Slots | Self::TSpins => Measure::TSpins,
            Self::Pressure => Measure::Attack,
            Self::Cancel => Measure::Cancelled,
        }
    }

    /// The share of the player's usual incoming garbage that it sends, at the starting level.
    fn garbage_share(self) -> f64 {
        match self {
            Self::Clean | Self::Quads | Self::Rescue | Self::Pace | Self::Slots => 0.0,
            Self::Tempo | Self::TSpins => 0.5,
            Self::Downstack => 0.7,
            Self::Pressure | Self::Cancel => 0.85,
        }
    }

    /// Whether it practises versus play, and so has attacks coming in.
    pub fn is_for_league(self) -> bool {
        self.garbage_share() > 0.0
    }

    /// The drill in which a habit costs the most, for a league player or for a solo player.
    pub fn for_habit(habit: Habit, is_league: bool) -> Self {
        let (solo, league) = match habit.drill {
            _ if Habit::MISSING_T_SPINS.contains(&habit) => (Self::Slots, Self::TSpins),
            _ if habit == Habit::NO_CANCEL => (Self::Rescue, Self::Cancel),
            Kind::Digging | Kind::Defence => (Self::Rescue, Self::Downstack),
            Kind::Attack => (Self::Quads, Self::Pressure),
            Kind::Clears => (Self::Clean, Self::Pressure),
            _ => (Self::Clean, Self::Clean),
        };
        if is_league { league } else { solo }
    }
}
