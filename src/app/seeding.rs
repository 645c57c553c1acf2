//! How a new game gets its seed.

use super::Context;
use crate::game::{SeedSource, Setup};

/// Whether the player chose a game's seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeding {
    /// A new one each time, from the mode's [`SeedSource`].
    Fresh,
    /// The one in the setup.
    Chosen,
}

impl Seeding {
    /// For a `--seed` that was or was not given.
    pub fn of(seed: Option<u64>) -> Self {
        if seed.is_some() {
            Self::Chosen
        } else {
            Self::Fresh
        }
    }

    pub fn apply(self, setup: Setup, context: &mut Context) -> Setup {
        let seed = match (self, setup.mode.traits().seed_source) {
            (Self::Chosen, _) => setup.seed,
            (Self::Fresh, SeedSource::Date) => context.wall().day(),
            (Self::Fresh, SeedSource::Random) => context.fresh_seed(),
        };
        Setup { seed, ..setup }
    }
}
