//! Everything in which one kind of game differs from another, as data.

use super::{Kicks, Orientation, Randomizer};

/// Milliseconds. The core only states durations; the timing layer acts on them.
pub(crate) type Millis = u64;

/// The rules of one game. Get them from [`Mode::rules`](super::Mode::rules).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) randomizer: Randomizer,
    /// The facings that a new piece may have, all equally likely.
    pub(crate) orientations: &'static [Orientation],
    pub(crate) spawn: Spawn,
    pub(crate) previews: usize,
    pub(crate) hold: bool,
    pub(crate) ghost: bool,
    pub(crate) kicks: Kicks,
    pub(crate) gravity: Gravity,
    pub(crate) locking: Locking,
    pub(crate) scoring: Scoring,
    pub(crate) levels_rise: bool,
    pub(crate) hazard: Hazard,
    pub(crate) line_goal: Option<u32>,
    pub(crate) time_goal: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spawn {
    AboveWell,
    InsideWell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gravity {
    None,
    /// Ticks come faster with each level.
    Ticks,
    /// The piece is always on the stack.
    Instant,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Locking {
    /// A tick that cannot move the piece locks it.
    OnTick,
    /// A resting piece locks after a delay, which is `shrink` shorter with each level.
    Delayed { shrink: Millis, resets: LockResets },
    /// The piece waits for the player.
    Manual,
}

/// How often a move may restart the lock delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LockResets {
    AtMost(u32),
    Unlimited,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scoring {
    Modern,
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
    /// A row of garbage rises ever more often.
    RisingGarbage,
    /// Endless walls leave a well four wide, and every lock must clear.
    FourWide,
}

impl Rules {
    pub(crate) const MODERN: Self = Self {
        randomizer: Randomizer::Bag,
        orientations: &[Orientation::North],
        spawn: Spawn::AboveWell,
        previews: 5,
        hold: true,
        ghost: true,
        kicks: Kicks::Srs,
        gravity: Gravity::Ticks,
        locking: Locking::Delayed {
            shrink: 0,
            resets: LockResets::STANDARD,
        },
        scoring: Scoring::Modern,
        levels_rise: true,
        hazard: Hazard::None,
        line_goal: None,
        time_goal: None,
    };

    pub(crate) const CLASSIC: Self = Self {
        randomizer: Randomizer::Uniform,
        orientations: &Orientation::CLOCKWISE,
        spawn: Spawn::InsideWell,
        previews: 0,
        hold: false,
        ghost: false,
        kicks: Kicks::None,
        locking: Locking::OnTick,
        scoring: Scoring::LinesOnly,
        levels_rise: false,
        ..Self::MODERN
    };

    /// The milliseconds between [`Event::Tick`](super::Event::Tick)s at a level, if ticks are due at all.
    pub fn tick_interval(&self, level: u32) -> Option<u64> {
        // Integers, so that every machine agrees. The floor of 1 ms is reached before level 40.
        let nanoseconds = (1..level.min(40)).fold(300_000_000_u64, |time, _| time * 85 / 100);
        (self.gravity == Gravity::Ticks).then_some((nanoseconds / 1_000_000).max(1))
    }

    /// The milliseconds that a piece rests before [`Event::Lock`](super::Event::Lock) is due, if it ever is.
    pub fn lock_delay(&self, level: u32) -> Option<u64> {
        let Locking::Delayed { shrink, .. } = self.locking else {
            return None;
        };
        Some(
            500_u64
                .saturating_sub(shrink * u64::from(level.saturating_sub(1)))
                .max(150),
        )
    }
}

impl LockResets {
    pub const STANDARD: Self = Self::AtMost(15);
}
