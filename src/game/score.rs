//! What a lock is worth, in points and in garbage.

use super::Scoring;
use crate::names::named;

// These tables are indexed by the lines cleared.
const LINE_POINTS: [u64; 5] = [0, 100, 300, 500, 800];
const MINI_T_SPIN_POINTS: [u64; 3] = [100, 200, 400];
const T_SPIN_POINTS: [u64; 4] = [400, 800, 1200, 1600];
const PERFECT_CLEAR_POINTS: [u64; 5] = [0, 800, 1200, 1800, 2000];
const LINE_ATTACK: [u32; 5] = [0, 0, 1, 2, 4];
const MINI_T_SPIN_ATTACK: [u32; 3] = [0, 0, 1];
const T_SPIN_ATTACK: [u32; 4] = [0, 2, 4, 6];
const LINE_NAMES: [&str; 5] = ["", "single", "double", "triple", "quad"];

/// The lines of the largest clear.
const QUAD: u32 = 4;
/// The perfect clear bonus of a back-to-back quad, in place of the usual one.
const BACK_TO_BACK_PERFECT_QUAD_POINTS: u64 = 3200;
/// The points for each earlier clear in a combo.
const COMBO_POINTS: u64 = 50;
/// The extra attack, indexed by [`Clear::combo`].
const COMBO_ATTACK: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
/// The whole attack of a perfect clear. No bonus is added to it.
const PERFECT_CLEAR_ATTACK: u32 = 10;

named! {
    /// The kind of T-spin: whether a T was rotated into a place with three blocked corners.
    #[derive(PartialOrd, Ord)]
    pub enum Spin {
        /// No T-spin.
        None = "none",
        /// Three corners are blocked, but not both of those that it points to.
        Mini = "mini",
        /// A T-spin.
        Full = "full",
    }
}

/// What one lock achieved. It may have cleared nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clear {
    /// The rows cleared, from 0 to 4.
    pub lines: u32,
    /// The kind of T-spin, if any.
    pub spin: Spin,
    /// Whether it and the clear before it were both difficult: four lines, or a T-spin.
    pub back_to_back: bool,
    /// The number of clearing locks that came directly before it, if it clears.
    pub combo: u32,
    /// Whether it left the board empty.
    pub perfect: bool,
}

/// What the scoring needs to know of earlier locks, for combos and back-to-backs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Streak {
    /// How many of the latest locks each cleared a line.
    pub clears_in_a_row: u32,
    /// Whether the last clear was difficult. A lock that clears nothing leaves this as it is.
    pub last_was_difficult: bool,
}

impl Streak {
    /// The streak after one more lock, and what that lock achieved.
    #[inline]
    pub fn after(mut self, lines: u32, spin: Spin, board_is_empty: bool) -> (Self, Clear) {
        let mut clear = Clear {
            lines,
            spin,
            back_to_back: false,
            combo: 0,
            perfect: false,
        };
        if lines == 0 {
            self.clears_in_a_row = 0;
        } else {
            clear.back_to_back = clear.is_difficult() && self.last_was_difficult;
            clear.combo = self.clears_in_a_row;
            clear.perfect = board_is_empty;
            self.clears_in_a_row = self.clears_in_a_row.saturating_add(1);
            self.last_was_difficult = clear.is_difficult();
        }
        (self, clear)
    }
}

impl Clear {
    /// Whether it counts towards a back-to-back: a quad, or a T-spin that clears a line.
    pub(crate) fn is_difficult(self) -> bool {
        self.lines == QUAD || (self.lines > 0 && self.spin != Spin::None)
    }

    pub(crate) fn points(self, scoring: Scoring, level: u32) -> u64 {
        if scoring == Scoring::LinesOnly {
            return look_up(&LINE_POINTS, self.lines);
        }
        let mut points = match self.spin {
            Spin::None => look_up(&LINE_POINTS, self.lines),
            Spin::Mini => look_up(&MINI_T_SPIN_POINTS, self.lines),
            Spin::Full => look_up(&T_SPIN_POINTS, self.lines),
        };
        if self.back_to_back {
            points += points / 2;
        }
        points += self.perfect_clear_bonus();
        points += COMBO_POINTS * u64::from(self.combo);
        points * u64::from(level)
    }

    fn perfect_clear_bonus(self) -> u64 {
        if !self.perfect {
            0
        } else if self.back_to_back && self.lines >= QUAD {
            BACK_TO_BACK_PERFECT_QUAD_POINTS
        } else {
            look_up(&PERFECT_CLEAR_POINTS, self.lines)
        }
    }

    /// The rows of garbage that it is worth, before any are cancelled.
    #[inline]
    pub fn attack(self) -> u32 {
        if self.perfect {
            return PERFECT_CLEAR_ATTACK;
        }
        let base = match self.spin {
            Spin::None => look_up(&LINE_ATTACK, self.lines),
            Spin::Mini => look_up(&MINI_T_SPIN_ATTACK, self.lines),
            Spin::Full => look_up(&T_SPIN_ATTACK, self.lines),
        };
        base + u32::from(self.back_to_back) + look_up(&COMBO_ATTACK, self.combo)
    }

    /// Its name without the streaks, such as "T-spin double"; `None` for a plain lock.
    pub(crate) fn name(self) -> Option<String> {
        let spin = match self.spin {
            Spin::None => "",
            Spin::Mini => "mini T-spin",
            Spin::Full => "T-spin",
        };
        let lines = look_up(&LINE_NAMES, self.lines);
        let name = format!("{spin} {lines}").trim().to_owned();
        (!name.is_empty()).then_some(name)
    }
}

impl Scoring {
    /// The spin that counts under this scoring. Only modern scoring has T-spins.
    pub(crate) fn credit(self, spin: Spin) -> Spin {
        match self {
            Self::Modern => spin,
            Self::LinesOnly => Spin::None,
        }
    }
}

/// The table's entry at `index`, or its last entry if it is too short.
#[inline]
fn look_up<T: Copy>(table: &[T], index: u32) -> T {
    table[(index as usize).min(table.len() - 1)]
}
