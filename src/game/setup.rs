//! Everything that decides a game before its first event.

use super::{
    Board, Gravity, Hazard, Kicks, LockResets, Locking, Mode, Movement, Randomizer, RuleSet,
    RuleSetName, Rules, Speed, Streak, TetrioLevels, Tetromino,
};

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
    /// Pieces to deal before the seeded ones. They spawn facing north.
    pub queue: Vec<Tetromino>,
    /// The blocks that are there at the start.
    pub board: Board,
    /// The piece in hold at the start. It is ignored if the rules have no hold.
    pub(crate) held: Option<Tetromino>,
    /// The combo and back-to-back that the first lock can continue.
    pub(crate) streak: Streak,
    /// The rows of garbage that are already waiting to rise at the start.
    pub(crate) waiting_garbage: u8,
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
    /// The rows to dig through, in a mode that has any.
    pub garbage: Option<u32>,
    /// The speed, in a mode whose speed is steady.
    pub speed: Option<Speed>,
    /// A rule set to use instead of the mode's. [`Self::kicks`] overrides its kicks.
    pub rule_set: Option<RuleSet>,
    /// An imported game's levels, in place of the mode's.
    pub levels: Option<TetrioLevels>,
    /// Whether the stack was invisible to the player of an imported game. It is still drawn here.
    pub invisible: bool,
}

impl Setup {
    /// The highest starting level. Play can go beyond it.
    pub(crate) const MAX_LEVEL: u32 = 99;
    pub(crate) const MAX_PREVIEWS: u8 = 6;
    /// The most lines that a goal can be, whether they are to be cleared or dug through.
    pub(crate) const MAX_GOAL_LINES: u32 = 1_000_000;
    pub(crate) const MAX_GOAL_SECONDS: u32 = 24 * 60 * 60;
    /// The most pieces that a user can give for [`Self::queue`].
    pub(crate) const MAX_QUEUE: usize = 10_000;
    /// The longest combo that a game can start in. It keeps scores far from overflow.
    pub(crate) const MAX_CLEARS_IN_A_ROW: u32 = 1_000_000;

    /// A mode with its defaults: level 1, an empty board and seeded pieces.
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self {
            mode,
            seed,
            level: 1,
            queue: Vec::new(),
            board: Board::default(),
            held: None,
            streak: Streak::default(),
            waiting_garbage: 0,
            custom: Custom::default(),
        }
    }

    /// The same game under this rule set.
    pub(crate) fn under(mut self, rules: RuleSetName) -> Self {
        self.custom.rule_set = rules.rule_set();
        self
    }

    /// A game of dig with `rows` rows of garbage.
    pub(crate) fn dig(rows: u32, seed: u64) -> Self {
        let mut setup = Self::new(Mode::Dig, seed);
        setup.custom.garbage = (rows != Mode::USUAL_DIG_ROWS).then_some(rows);
        setup
    }

    /// The rows of garbage to dig through, if that is the goal.
    pub(crate) fn dig_rows(&self) -> Option<u32> {
        match self.rules().hazard {
            Hazard::Dig { rows, .. } => Some(rows),
            _ => None,
        }
    }

    /// Whether it changes the mode's rules or starting position. The seed, zen's speed and dig's
    /// ranked numbers of rows are ordinary choices, and do not count.
    pub(crate) fn is_custom(&self) -> bool {
        let mut plain = Self::new(self.mode, self.seed);
        plain.custom.speed = self.custom.speed;
        plain.custom.garbage = self
            .custom
            .garbage
            .filter(|rows| Mode::RANKED_DIG_ROWS.contains(rows));
        *self != plain
    }

    /// The mode's rules, with the player's changes.
    pub(crate) fn rules(&self) -> Rules {
        self.custom.applied_to(self.mode.rules())
    }
}

/// These say which options have an effect under the rules. The command line refuses the other
/// options, and the menu does not offer them.
impl Rules {
    pub(crate) fn has_levels(&self) -> bool {
        self.scores_bonuses() && !self.has_steady_speed()
    }

    pub(crate) fn has_steady_speed(&self) -> bool {
        matches!(self.gravity, Gravity::Steady(_))
    }

    pub(crate) fn has_lock_delay(&self) -> bool {
        matches!(self.locking, Locking::Delayed { .. })
    }

    pub(crate) fn has_rows_to_dig(&self) -> bool {
        matches!(self.hazard, Hazard::Dig { .. })
    }
}

impl Custom {
    fn applied_to(self, mut rules: Rules) -> Rules {
        if let Some(rule_set) = self.rule_set {
            rules = rules.under(rule_set);
        }
        if let Some(levels) = self.levels {
            rules = rules.with_levels(levels);
        }
        let time_goal = self.seconds.map(|seconds| u64::from(seconds) * 1000);
        let locking = match (rules.locking, self.lock_resets) {
            (Locking::Delayed { shrink, .. }, Some(resets)) => Locking::Delayed { shrink, resets },
            _ => rules.locking,
        };
        let gravity = match (rules.gravity, self.speed) {
            (Gravity::Steady(_), Some(speed)) => Gravity::Steady(speed),
            _ => rules.gravity,
        };
        let hazard = match (rules.hazard, self.garbage) {
            (Hazard::Dig { shown, .. }, Some(rows)) => Hazard::Dig { rows, shown },
            _ => rules.hazard,
        };
        Rules {
            line_goal: self.lines.or(rules.line_goal),
            time_goal: time_goal.or(rules.time_goal),
            previews: self.previews.map_or(rules.previews, usize::from),
            hold: rules.hold && !self.no_hold,
            ghost: rules.ghost && !self.no_ghost,
            randomizer: self.randomizer.unwrap_or(rules.randomizer),
            movement: Movement {
                kicks: self.kicks.unwrap_or(rules.movement.kicks),
                ..rules.movement
            },
            locking,
            gravity,
            hazard,
            ..rules
        }
    }
}
