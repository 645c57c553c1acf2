//! How a new game gets its seed.

use super::Context;
use crate::game::{Gravity, SeedSource, Setup};

/// Whether the player chose a game's seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeding {
    /// A new one each time, from the mode's [`SeedSource`].
    Fresh,
    /// The one in the setup.
    Chosen,
}

impl Seeding {
    /// The seeding that follows from whether `--seed` was given.
    pub fn from_option(seed: Option<u64>) -> Self {
        if seed.is_some() {
            Self::Chosen
        } else {
            Self::Fresh
        }
    }

    /// The setup with its seed, and with the speed from the settings if it needs one.
    pub fn apply(self, mut setup: Setup, context: &mut Context) -> Setup {
        let seed = match (self, setup.mode.traits().seed_source) {
            (Self::Chosen, _) => setup.seed,
            (Self::Fresh, SeedSource::Date) => context.wall().day(),
            (Self::Fresh, SeedSource::Random) => context.fresh_seed(),
        };
        if matches!(setup.mode.rules().gravity, Gravity::Steady(_)) {
            setup.custom.speed.get_or_insert(context.settings.zen_speed);
        }
        Setup { seed, ..setup }
    }
}
