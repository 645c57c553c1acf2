//! What a lock achieved, and what it is worth in points.

use super::{AttackContext, AttackRules, BackToBack, Scoring, Spin, Tetromino};

// These tables are indexed by the lines cleared.
const LINE_POINTS: [u64; 5] = [0, 100, 300, 500, 800];
const MINI_T_SPIN_POINTS: [u64; 3] = [100, 200, 400];
const T_SPIN_POINTS: [u64; 4] = [400, 800, 1200, 1600];
const PERFECT_CLEAR_POINTS: [u64; 5] = [0, 800, 1200, 1800, 2000];
const TETRIO_MINI_POINTS: [u64; 5] = [100, 200, 400, 800, 1600];
const TETRIO_SPIN_POINTS: [u64; 5] = [400, 800, 1200, 1600, 2600];
const LINE_NAMES: [&str; 5] = ["", "single", "double", "triple", "quad"];

/// The lines of the largest clear.
pub(crate) const QUAD: u32 = 4;
/// The perfect clear bonus of a back-to-back quad, in place of the usual one.
const BACK_TO_BACK_PERFECT_QUAD_POINTS: u64 = 3200;
/// TETR.IO's perfect clear bonus, whatever the lines.
const TETRIO_PERFECT_CLEAR_POINTS: u64 = 3500;
/// The points for each earlier clear in a combo.
const COMBO_POINTS: u64 = 50;

/// What one lock achieved. It may have cleared nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clear {
    /// The rows cleared, from 0 to 4.
    pub lines: u32,
    /// The kind of spin, if any.
    pub spin: Spin,
    /// Whether it and the clear before it were both difficult: four lines, or a spin.
    pub back_to_back: bool,
    /// How many locks in a row cleared lines just before this one. It is 0 if this one cleared
    /// none.
    pub combo: u32,
    /// Whether it left the board empty.
    pub perfect: bool,
    /// The kind of piece, if it made a spin. Under some rules, pieces other than the T can spin.
    pub(crate) spun: Option<Tetromino>,
}

/// What the scoring needs to know of earlier locks, for combos and back-to-backs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Streak {
    /// How many locks in a row have cleared a line.
    pub clears_in_a_row: u32,
    /// The back-to-back chain: how many clears in a row were difficult. It stops at 1 under rules
    /// that give nothing for a longer chain. A lock that clears nothing does not change it.
    pub chain: u32,
}

impl Streak {
    /// Whether the next difficult clear would be a back-to-back.
    #[inline]
    pub fn last_was_difficult(self) -> bool {
        self.chain > 0
    }

    /// The streak after one more lock, and that lock's clear with its combo and back-to-back.
    #[inline]
    pub fn after(mut self, mut clear: Clear, rules: &AttackRules) -> (Self, Clear) {
        if clear.lines == 0 {
            self.clears_in_a_row = 0;
            return (self, clear);
        }
        self.chain = match rules.links(clear) {
            0 => 0,
            links => self.chain.saturating_add(links),
        };
        clear.back_to_back = self.chain > 1;
        if rules.back_to_back == BackToBack::Flat {
            self.chain = self.chain.min(1);
        }
        clear.combo = self.clears_in_a_row;
        self.clears_in_a_row = self.clears_in_a_row.saturating_add(1);
        (self, clear)
    }
}

impl Clear {
    /// A clear with no combo or back-to-back. [`Streak::after`] adds those.
    #[inline]
    pub(crate) fn new(kind: Tetromino, spin: Spin, lines: u32, board_is_empty: bool) -> Self {
        Self {
            lines,
            spin,
            back_to_back: false,
            combo: 0,
            perfect: lines > 0 && board_is_empty,
            spun: (spin != Spin::None).then_some(kind),
        }
    }

    /// Whether it counts towards a back-to-back: a quad, or a spin that clears a line.
    #[inline]
    pub(crate) fn is_difficult(self) -> bool {
        self.lines == QUAD || (self.lines > 0 && self.spin != Spin::None)
    }

    pub(crate) fn points(self, scoring: Scoring, level: u32) -> u64 {
        let table: &[u64] = match (scoring, self.spin) {
            (Scoring::LinesOnly, _) => return look_up(&LINE_POINTS, self.lines),
            (_, Spin::None) => &LINE_POINTS,
            (Scoring::Modern, Spin::Mini) => &MINI_T_SPIN_POINTS,
            (Scoring::Modern, Spin::Full) => &T_SPIN_POINTS,
            (Scoring::Tetrio, Spin::Mini) => &TETRIO_MINI_POINTS,
            (Scoring::Tetrio, Spin::Full) => &TETRIO_SPIN_POINTS,
        };
        let mut points = look_up(table, self.lines);
        if self.back_to_back {
            points += points / 2;
        }
        points += self.perfect_clear_bonus(scoring);
        points += COMBO_POINTS * u64::from(self.combo);
        points * u64::from(level)
    }

    fn perfect_clear_bonus(self, scoring: Scoring) -> u64 {
        if !self.perfect {
            0
        } else if scoring == Scoring::Tetrio {
            TETRIO_PERFECT_CLEAR_POINTS
        } else if self.back_to_back && self.lines >= QUAD {
            BACK_TO_BACK_PERFECT_QUAD_POINTS
        } else {
            look_up(&PERFECT_CLEAR_POINTS, self.lines)
        }
    }

    /// The rows of garbage that it is worth under the standard rules, before any are cancelled.
    pub fn attack(self) -> u32 {
        AttackRules::STANDARD
            .attack(self, AttackContext::default())
            .rows()
    }

    /// Its name, such as "T-spin double", without any combo or back-to-back. Returns `None` for a
    /// lock with no lines and no spin.
    pub(crate) fn name(self) -> Option<String> {
        let spin = match (self.spun, self.spin) {
            (Some(kind), Spin::Mini) => format!("mini {}-spin", kind.letter()),
            (Some(kind), _) => format!("{}-spin", kind.letter()),
            (None, _) => String::new(),
        };
        let lines = look_up(&LINE_NAMES, self.lines);
        let name = format!("{spin} {lines}").trim().to_owned();
        (!name.is_empty()).then_some(name)
    }
}

/// The table's entry at `index`, or its last entry if it is too short.
#[inline]
pub(super) fn look_up<T: Copy>(table: &[T], index: u32) -> T {
    table[(index as usize).min(table.len() - 1)]
}
