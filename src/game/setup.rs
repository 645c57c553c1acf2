//! All that decides a game before its first event.

use super::{Board, Kicks, LockResets, Locking, Mode, Randomizer, Rules, Tetromino};

/// How a game starts. The same setup and events always give the same game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The rules to play by.
    pub mode: Mode,
    /// Decides the pieces and the holes in garbage.
    pub seed: u64,
    /// The starting level, from 1.
    pub level: u32,
    /// Pieces that come, facing north, before the seeded ones.
    pub queue: Vec<Tetromino>,
    /// The blocks that are there at the start.
    pub board: Board,
    pub(crate) custom: Custom,
}

/// The player's changes to a mode's rules. `None` or `false` leaves a rule as the mode has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Custom {
    /// The game is won once this many lines are cleared.
    pub lines: Option<u32>,
    /// The game is won once it has lasted this long.
    pub seconds: Option<u32>,
    pub previews: Option<u8>,
    pub no_hold: bool,
    pub no_ghost: bool,
    pub randomizer: Option<Randomizer>,
    pub kicks: Option<Kicks>,
    pub lock_resets: Option<LockResets>,
}

impl Setup {
    /// The highest starting level. Play can go beyond it.
    pub(crate) const MAX_LEVEL: u32 = 99;
    pub(crate) const MAX_PREVIEWS: u8 = 6;
    /// The most pieces that a user can give for [`Self::queue`].
    pub(crate) const MAX_QUEUE: usize = 10_000;

    /// A mode with its defaults: level 1, an empty board and seeded pieces.
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self {
            mode,
            seed,
            level: 1,
            queue: Vec::new(),
            board: Board::default(),
            custom: Custom::default(),
        }
    }

    /// Whether anything but the seed differs from the plain mode.
    pub(crate) fn is_custom(&self) -> bool {
        *self != Self::new(self.mode, self.seed)
    }

    /// The mode's rules, with the player's changes.
    pub(crate) fn rules(&self) -> Rules {
        self.custom.applied_to(self.mode.rules())
    }
}

impl Custom {
    fn applied_to(self, rules: Rules) -> Rules {
        let time_goal = self.seconds.map(|seconds| u64::from(seconds) * 1000);
        let locking = match (rules.locking, self.lock_resets) {
            (Locking::Delayed { shrink, .. }, Some(resets)) => Locking::Delayed { shrink, resets },
            _ => rules.locking,
        };
        Rules {
            line_goal: self.lines.or(rules.line_goal),
            time_goal: time_goal.or(rules.time_goal),
            previews: self.previews.map_or(rules.previews, usize::from),
            hold: rules.hold && !self.no_hold,
            ghost: rules.ghost && !self.no_ghost,
            randomizer: self.randomizer.unwrap_or(rules.randomizer),
            kicks: self.kicks.unwrap_or(rules.kicks),
            locking,
            ..rules
        }
    }
}
