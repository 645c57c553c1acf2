//! What a lock is worth, in points and in garbage.

use super::Scoring;
use crate::names::named;

named! {
    /// Whether a T was twisted into its place.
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
    /// Whether it is a hard clear that follows another.
    pub back_to_back: bool,
    /// The number of clearing locks that came directly before it, if it clears.
    pub combo: u32,
    /// Whether it left the board empty.
    pub perfect: bool,
}

/// What earlier locks hand on to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Streak {
    pub clears_in_a_row: u32,
    pub last_was_difficult: bool,
}

impl Streak {
    #[inline]
    pub fn after(self, lines: u32, spin: Spin, board_is_empty: bool) -> (Self, Clear) {
        let plain = Clear {
            lines,
            spin,
            back_to_back: false,
            combo: 0,
            perfect: false,
        };
        if lines == 0 {
            return (
                Self {
                    clears_in_a_row: 0,
                    ..self
                },
                plain,
            );
        }
        let hard = plain.is_difficult();
        let clear = Clear {
            back_to_back: hard && self.last_was_difficult,
            combo: self.clears_in_a_row,
            perfect: board_is_empty,
            ..plain
        };
        (
            Self {
                clears_in_a_row: self.clears_in_a_row.saturating_add(1),
                last_was_difficult: hard,
            },
            clear,
        )
    }
}

impl Clear {
    pub(crate) fn is_difficult(self) -> bool {
        self.lines == 4 || (self.lines > 0 && self.spin != Spin::None)
    }

    pub(crate) fn points(self, scoring: Scoring, level: u32) -> u64 {
        const PLAIN: [u64; 5] = [0, 100, 300, 500, 800];
        if scoring == Scoring::LinesOnly {
            return self.by_lines(&PLAIN);
        }
        let base = match self.spin {
            Spin::None => self.by_lines(&PLAIN),
            Spin::Mini => self.by_lines(&[100, 200, 400]),
            Spin::Full => self.by_lines(&[400, 800, 1200, 1600]),
        };
        let chained = if self.back_to_back {
            base * 3 / 2
        } else {
            base
        };
        let four = if self.back_to_back { 3200 } else { 2000 };
        let perfect = if self.perfect {
            self.by_lines(&[0, 800, 1200, 1800, four])
        } else {
            0
        };
        (chained + perfect + 50 * u64::from(self.combo)) * u64::from(level)
    }

    /// The rows of garbage that it is worth, before any are cancelled.
    #[inline]
    pub fn attack(self) -> u32 {
        const COMBO: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
        if self.perfect {
            return 10;
        }
        let base = match self.spin {
            Spin::None => self.by_lines(&[0, 0, 1, 2, 4]),
            Spin::Mini => self.by_lines(&[0, 0, 1]),
            Spin::Full => self.by_lines(&[0, 2, 4, 6]),
        };
        base + u32::from(self.back_to_back) + COMBO[(self.combo as usize).min(COMBO.len() - 1)]
    }

    fn by_lines<T: Copy>(self, table: &[T]) -> T {
        table[(self.lines as usize).min(table.len() - 1)]
    }

    /// Its name without the streaks, such as "T-spin double"; `None` for a plain lock.
    pub(crate) fn name(self) -> Option<String> {
        let size = self.by_lines(&["", "single", "double", "triple", "quad"]);
        let spin = ["", "mini T-spin", "T-spin"][self.spin as usize];
        let name = format!("{spin} {size}").trim().to_owned();
        (!name.is_empty()).then_some(name)
    }
}

impl Scoring {
    /// The spin as these rules see it.
    pub(crate) fn credit(self, spin: Spin) -> Spin {
        if self == Self::Modern {
            spin
        } else {
            Spin::None
        }
    }
}
