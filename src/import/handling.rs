//! Converts the DAS, ARR and soft drop speed in a replay to tetroid's own settings.

use std::fmt::{self, Display, Formatter};

use super::auto_shift;
use super::playback::{INSTANT_SDF, MIN_SOFT_DROP_GRAVITY};
use crate::timing::{Handling, HandlingTime, TimeUnit};

/// The part of a player's handling that can be copied from a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayHandling {
    das: HandlingTime,
    arr: HandlingTime,
    soft_drop: HandlingTime,
}

impl ReplayHandling {
    /// Returns `None` if a value is outside the range that the settings allow.
    pub(super) fn new(own: auto_shift::TetrioHandling) -> Option<Self> {
        let frames = |amount| HandlingTime::new(amount, TimeUnit::Frames);
        // TETR.IO's soft drop multiplies gravity, so this is its speed at the start of a round.
        let frames_per_row = if own.sdf == INSTANT_SDF {
            0.0
        } else {
            1.0 / (MIN_SOFT_DROP_GRAVITY * own.sdf)
        };
        Some(Self {
            das: frames(own.das)?,
            arr: frames(own.arr)?,
            soft_drop: frames(frames_per_row)?,
        })
    }

    /// Returns `handling` with these three values in place of its own.
    pub fn applied_to(self, handling: Handling) -> Handling {
        Handling {
            das: self.das,
            arr: self.arr,
            soft_drop: self.soft_drop,
            ..handling
        }
    }
}

impl From<Handling> for ReplayHandling {
    fn from(handling: Handling) -> Self {
        Self {
            das: handling.das,
            arr: handling.arr,
            soft_drop: handling.soft_drop,
        }
    }
}

impl Display for ReplayHandling {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "DAS {}, ARR {} and ", self.das, self.arr)?;
        if self.soft_drop.is_zero() {
            f.write_str("an instant soft drop")
        } else {
            write!(f, "a soft drop of {} per row", self.soft_drop)
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::import::{import, sample};

    fn offered(from: &str, to: &str) -> Option<String> {
        let games = import(&sample::sprint().replace(from, to)).unwrap();
        games[0].handling.map(|handling| handling.to_string())
    }

    #[test]
    fn a_soft_drop_factor_becomes_a_time_per_row() {
        assert_eq!(
            offered("\"sdf\":41", "\"sdf\":41").unwrap(),
            "DAS 6f, ARR 0f and an instant soft drop"
        );
        assert_eq!(
            offered("\"sdf\":41", "\"sdf\":10").unwrap(),
            "DAS 6f, ARR 0f and a soft drop of 2f per row"
        );
        assert_eq!(offered("\"sdf\":41", "\"sdf\":0"), None);
    }

    #[test]
    fn the_handling_that_a_room_enforces_is_not_the_players() {
        let enforced = offered("\"no_szo\"", "\"room_handling\":true,\"no_szo\"");
        assert!(enforced.unwrap().starts_with("DAS 6f"));
    }
}
