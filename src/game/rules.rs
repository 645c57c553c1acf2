//! Everything in which one kind of game differs from another, as data.

use super::{
    AttackRules, FRAMES_PER_SECOND, GarbageRules, GravityCurve, LevelLength, Movement, Orientation,
    Randomizer, RuleSet, RuleSetName, Shuffle, Speed, TetrioLevels, Timing,
};

/// Milliseconds. The core only states durations; the timing layer acts on them.
pub(crate) type Millis = u64;

/// The time between ticks at level 1, in nanoseconds.
const FIRST_TICK_NANOS: u64 = 300 * NANOS_PER_MILLI;
const NANOS_PER_MILLI: u64 = 1_000_000;
/// Each level's time between ticks, as a percentage of that of the level before.
const TICK_PERCENT_PER_LEVEL: u64 = 85;
const MIN_TICK_INTERVAL: Millis = 1;
/// One hour. A gravity curve from a file can give any interval, and timers must not overflow.
const MAX_TICK_INTERVAL: Millis = 3_600_000;
/// Ticks reach [`MIN_TICK_INTERVAL`] before this level, so higher ones need no calculation.
const MAX_GRAVITY_LEVEL: u32 = 40;
/// The gravity at the start of a round in TETR.IO's league.
pub(crate) const LEAGUE_ROWS_PER_FRAME: f64 = 0.02;
/// The lock delay at level 1.
const FIRST_LOCK_DELAY: Millis = 500;
const MIN_LOCK_DELAY: Millis = 150;

/// The rules of one game. Get them from [`Mode::rules`](super::Mode::rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The set that the shuffle, movement, attack and garbage come from.
    pub(crate) rule_set: RuleSetName,
    pub(crate) randomizer: Randomizer,
    pub(crate) shuffle: Shuffle,
    /// The orientations that a new piece may have, all equally likely.
    pub(crate) orientations: &'static [Orientation],
    /// How many of the next pieces are shown.
    pub(crate) previews: usize,
    /// Whether the player may hold a piece.
    pub(crate) hold: bool,
    /// Whether the player is shown where the piece would land.
    pub(crate) ghost: bool,
    pub(crate) movement: Movement,
    pub(crate) gravity: Gravity,
    pub(crate) locking: Locking,
    pub(crate) timing: Timing,
    pub(crate) scoring: Scoring,
    pub(crate) attack: AttackRules,
    pub(crate) garbage: GarbageRules,
    pub(crate) level_length: LevelLength,
    pub(crate) hazard: Hazard,
    pub(crate) top_out: TopOut,
    /// The game is won once this many lines are cleared.
    pub(crate) line_goal: Option<u32>,
    /// The game is won once it has lasted this long.
    pub(crate) time_goal: Option<Millis>,
}

/// How a piece falls by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gravity {
    /// The piece does not fall.
    None,
    /// One row for each tick. Ticks come faster with each level.
    Ticks,
    /// One row for each tick, at the speed that this curve gives for the level.
    Curve(GravityCurve),
    /// One row for each tick, at one speed whatever the level.
    Steady(Speed),
    /// The gravity of TETR.IO's league, which starts slowly and grows after two minutes.
    League,
    /// The piece is always on the stack.
    Instant,
}

/// When a piece locks without a hard drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Locking {
    /// A tick that cannot move the piece locks it.
    OnTick,
    /// A resting piece locks after a delay, which gets `shrink` milliseconds shorter each level.
    Delayed { shrink: Millis, resets: LockResets },
    /// No timer locks the piece.
    Manual,
}

/// How often a move may restart the lock delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LockResets {
    AtMost(u32),
    Unlimited,
}

/// What earns points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    /// Lines, T-spins, back-to-backs, combos and perfect clears, all multiplied by the level, and
    /// also drops.
    Modern,
    /// Like `Modern`, but with TETR.IO's tables. A clear is scored at the level that it reaches.
    Tetrio,
    /// Only lines, at the same rate on every level.
    LinesOnly,
}

/// What the mode itself puts on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hazard {
    None,
    /// Garbage to dig through: `rows` in all, at most `shown` at a time.
    Dig {
        rows: u32,
        shown: u32,
    },
    /// Rows of garbage rise, faster and faster.
    RisingGarbage,
    /// Endless walls leave a well four columns wide, and every lock must clear a line.
    FourWide,
}

/// What happens when the stack reaches the top of the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TopOut {
    Loses,
    ClearsWell,
}

impl Rules {
    /// The rules that most modes start from: 7-bag, SRS, hold, previews and a lock delay.
    pub(crate) const MODERN: Self = Self {
        rule_set: RuleSetName::Standard,
        randomizer: Randomizer::Bag,
        orientations: &[Orientation::North],
        shuffle: Shuffle::Standard,
        previews: 5,
        hold: true,
        ghost: true,
        movement: Movement::STANDARD,
        gravity: Gravity::Ticks,
        locking: Locking::Delayed {
            shrink: 0,
            resets: LockResets::STANDARD,
        },
        timing: Timing::Standard,
        scoring: Scoring::Modern,
        attack: AttackRules::STANDARD,
        garbage: GarbageRules::STANDARD,
        level_length: LevelLength::Lines(10),
        hazard: Hazard::None,
        top_out: TopOut::Loses,
        line_goal: None,
        time_goal: None,
    };

    /// The plain game, with random pieces in random orientations and no aids.
    pub(crate) const CLASSIC: Self = Self {
        randomizer: Randomizer::Uniform,
        orientations: &Orientation::CLOCKWISE,
        previews: 0,
        hold: false,
        ghost: false,
        movement: Movement::CLASSIC,
        locking: Locking::OnTick,
        scoring: Scoring::LinesOnly,
        level_length: LevelLength::Endless,
        ..Self::MODERN
    };

    /// Returns the same game under another rule set.
    pub(crate) fn under(self, set: RuleSet) -> Self {
        let gravity = match (self.gravity, set.timing) {
            (Gravity::Ticks, Timing::Tetrio) if !self.levels_rise() => Gravity::League,
            (gravity, _) => gravity,
        };
        Self {
            gravity,
            timing: set.timing,
            rule_set: set.name,
            shuffle: set.shuffle,
            movement: set.movement,
            attack: set.attack,
            garbage: set.garbage,
            ..self
        }
    }

    /// Returns the same game with these levels, and the gravity and scoring that go with them.
    pub(crate) fn with_levels(self, levels: TetrioLevels) -> Self {
        Self {
            level_length: levels.length,
            gravity: Gravity::Curve(levels.gravity),
            scoring: Scoring::Tetrio,
            ..self
        }
    }

    /// Whether clearing lines raises the level.
    pub(crate) fn levels_rise(&self) -> bool {
        self.level_length != LevelLength::Endless
    }

    /// Whether spins, streaks and perfect clears earn more than their lines.
    pub(crate) fn scores_bonuses(&self) -> bool {
        self.scoring != Scoring::LinesOnly
    }

    /// The rules that published move counts, perfect clear chances and other bots assume: the
    /// standard set loses its 180° rotation. Any move that these allow, the real rules allow too.
    pub(crate) fn as_published(mut self) -> Self {
        self.movement.flips &= self.rule_set != RuleSetName::Standard;
        self
    }

    /// The milliseconds after which the game is won, if that is the goal.
    pub fn time_goal(&self) -> Option<u64> {
        self.time_goal
    }

    /// The milliseconds between [`Event::Tick`](super::Event::Tick)s at a level, or `None` if the
    /// rules have no ticks. Where gravity grows with time, this is the interval at the start.
    pub fn tick_interval(&self, level: u32) -> Option<u64> {
        match self.gravity {
            Gravity::Ticks => Some(tick_interval_at(level)),
            Gravity::Curve(curve) => {
                let millis = (1000.0 * curve.seconds_per_row(level)).round() as Millis;
                Some(millis.clamp(MIN_TICK_INTERVAL, MAX_TICK_INTERVAL))
            }
            Gravity::Steady(speed) => Some(speed.tick_interval()),
            Gravity::League => {
                Some((1000.0 / f64::from(FRAMES_PER_SECOND) / LEAGUE_ROWS_PER_FRAME) as Millis)
            }
            Gravity::None | Gravity::Instant => None,
        }
    }

    /// The milliseconds that a piece rests before [`Event::Lock`](super::Event::Lock) is due, or
    /// `None` if the rules have no lock delay.
    pub fn lock_delay(&self, level: u32) -> Option<u64> {
        let Locking::Delayed { shrink, .. } = self.locking else {
            return None;
        };
        let levels_gained = u64::from(level.saturating_sub(1));
        let delay = FIRST_LOCK_DELAY.saturating_sub(shrink * levels_gained);
        Some(delay.max(MIN_LOCK_DELAY))
    }
}

fn tick_interval_at(level: u32) -> Millis {
    // This uses integers, so that every machine gets the same result.
    let mut nanos = FIRST_TICK_NANOS;
    for _ in 1..level.min(MAX_GRAVITY_LEVEL) {
        nanos = nanos * TICK_PERCENT_PER_LEVEL / 100;
    }
    (nanos / NANOS_PER_MILLI).max(MIN_TICK_INTERVAL)
}

impl LockResets {
    /// The usual limit in modern games.
    pub const STANDARD: Self = Self::AtMost(15);
}
