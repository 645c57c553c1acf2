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

/// The player's changes to a mode's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Custom {
    pub lines: Option<u32>,
    pub seconds: Option<u32>,
    pub previews: Option<u8>,
    pub no_hold: bool,
    pub no_ghost: bool,
    pub randomizer: Option<Randomizer>,
    pub kicks: Option<Kicks>,
    pub lock_resets: Option<LockResets>,
}

impl Setup {
    pub(crate) const MAX_LEVEL: u32 = 99;
    pub(crate) const MAX_PREVIEWS: u8 = 6;
    pub(crate) const MAX_QUEUE: usize = 10_000;

    /// A mode as it comes: level 1, an empty board and seeded pieces.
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

    pub(crate) fn rules(&self) -> Rules {
        let (rules, custom) = (self.mode.rules(), self.custom);
        Rules {
            line_goal: custom.lines.or(rules.line_goal),
            time_goal: custom
                .seconds
                .map(|seconds| u64::from(seconds) * 1000)
                .or(rules.time_goal),
            previews: custom.previews.map_or(rules.previews, usize::from),
            hold: rules.hold && !custom.no_hold,
            ghost: rules.ghost && !custom.no_ghost,
            randomizer: custom.randomizer.unwrap_or(rules.randomizer),
            kicks: custom.kicks.unwrap_or(rules.kicks),
            locking: match (rules.locking, custom.lock_resets) {
                (Locking::Delayed { shrink, .. }, Some(resets)) => {
                    Locking::Delayed { shrink, resets }
                }
                (locking, _) => locking,
            },
            ..rules
        }
    }
}
