//! What a clear is worth in rows of garbage.

use serde::{Deserialize, Serialize};

use super::score::look_up;
use super::{Clear, Millionths, Spin, Streak};

/// The rate of TETR.IO's frames, in which its timers, overtime and handling are counted.
pub(crate) const FRAMES_PER_SECOND: u32 = 60;

// The extra rows that a combo sends, indexed by `Clear::combo`.
const STANDARD_COMBOS: [u8; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
const MODERN_COMBOS: [u8; 14] = [0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4];

/// The attack table, and the bonuses on top of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct AttackRules {
    /// The rows for a clear with no spin, indexed by its lines.
    pub plain: [u8; 5],
    pub mini_spin: [u8; 5],
    pub full_spin: [u8; 5],
    pub combo: ComboBonus,
    pub back_to_back: BackToBack,
    pub perfect_clear: PerfectClear,
    /// The extra rows for a difficult clear that removes garbage.
    pub digging_bonus: u8,
    /// Scales every attack, before it is rounded down.
    pub multiplier: Millionths,
    pub overtime: Option<Overtime>,
}

/// How a combo increases an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ComboBonus {
    None,
    /// Up to five rows, from a table.
    Standard,
    /// Up to four rows, from a table.
    Modern,
    /// A quarter of the clear's own attack for each clear before it.
    Multiplier,
}

/// The bonus for a chain of difficult clears, which are quads and spins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BackToBack {
    /// One more row for each clear after the first.
    Flat,
    /// The bonus grows with the length of the chain.
    Chaining,
    /// Like `Flat`, but a chain longer than `after` sends a *surge* when it breaks: `base` rows,
    /// plus one for each clear beyond `after`.
    Charging { after: u8, base: u8 },
}

/// The bonus for emptying the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PerfectClear {
    pub rows: u8,
    /// Whether `rows` replaces the clear's own attack, rather than being sent after it.
    pub replaces: bool,
    /// How much a perfect clear lengthens the back-to-back chain.
    pub links: u8,
    /// Whether a perfect clear that is also a difficult clear lengthens the chain by one more.
    pub links_add: bool,
    /// Whether a perfect clear earns the back-to-back bonus when only `links` lengthened the chain.
    pub links_attack: bool,
}

/// The growth of the multiplier late in a game, which brings a long round to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Overtime {
    pub after_frames: u32,
    pub per_second: Millionths,
}

/// What an attack depends on besides the clear itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AttackContext {
    /// The streak before the lock.
    pub streak: Streak,
    /// Whether the clear removed any garbage.
    pub digs: bool,
    /// The frames of overtime so far.
    pub overtime: u32,
}

/// The rows that one lock sends, in five parts that cancel and travel separately: three for a
/// surge, one for the clear itself, and one for a perfect clear. Most are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attack(pub [u8; 5]);

impl Attack {
    #[inline]
    pub fn rows(self) -> u32 {
        self.0.iter().map(|&rows| u32::from(rows)).sum()
    }
}

impl AttackRules {
    pub const STANDARD: Self = Self {
        plain: [0, 0, 1, 2, 4],
        mini_spin: [0, 0, 1, 1, 1],
        full_spin: [0, 2, 4, 6, 6],
        combo: ComboBonus::Standard,
        back_to_back: BackToBack::Flat,
        perfect_clear: PerfectClear {
            rows: 10,
            replaces: true,
            links: 0,
            links_add: false,
            links_attack: false,
        },
        digging_bonus: 0,
        multiplier: Millionths::ONE,
        overtime: None,
    };

    pub const TETRIO: Self = Self {
        plain: [0, 0, 1, 2, 4],
        mini_spin: [0, 0, 1, 2, 4],
        full_spin: [0, 2, 4, 6, 10],
        combo: ComboBonus::Multiplier,
        back_to_back: BackToBack::Charging { after: 4, base: 3 },
        perfect_clear: PerfectClear {
            rows: 5,
            replaces: false,
            links: 1,
            links_add: false,
            links_attack: true,
        },
        digging_bonus: 1,
        multiplier: Millionths::ONE,
        overtime: Some(Overtime {
            after_frames: 180 * FRAMES_PER_SECOND,
            per_second: Millionths(8_000),
        }),
    };

    /// The garbage that a lock makes, before any is cancelled.
    #[inline]
    pub fn attack(&self, clear: Clear, context: AttackContext) -> Attack {
        if clear.lines == 0 {
            return Attack::default();
        }
        // A cast from a float rounds down, and stops at the largest byte.
        let multiplier = self.multiplier_in(context.overtime);
        let scaled = |rows: f64| (rows * multiplier) as u8;

        let mut own = scaled(self.unscaled(clear, context.streak));
        if context.digs && clear.is_difficult() {
            own = own.saturating_add(self.digging_bonus);
        }
        let mut perfect = 0;
        if clear.perfect {
            perfect = scaled(self.perfect_clear.rows.into());
            if self.perfect_clear.replaces {
                own = 0;
            }
        }
        let mut surge = 0;
        if self.links(clear) == 0 {
            surge = scaled(self.surge(context.streak).into());
        }
        let third = surge.saturating_add(1) / 3;
        Attack([third, third, surge - 2 * third, own, perfect])
    }

    /// How much a clear lengthens the back-to-back chain. 0 means that it breaks the chain.
    #[inline]
    pub fn links(&self, clear: Clear) -> u32 {
        let own = u32::from(clear.is_difficult());
        let perfect = u32::from(self.perfect_clear.links);
        match (clear.perfect, self.perfect_clear.links_add) {
            (false, _) => own,
            (true, true) => own + perfect,
            (true, false) => own.max(perfect),
        }
    }

    /// The rows that breaking the chain would send.
    #[inline]
    pub fn surge(&self, streak: Streak) -> u32 {
        match self.back_to_back {
            BackToBack::Charging { after, base } if streak.chain > after.into() => {
                (streak.chain - u32::from(after)).saturating_add(base.into())
            }
            _ => 0,
        }
    }

    /// The clear's own attack, with its back-to-back and combo.
    #[inline]
    fn unscaled(&self, clear: Clear, before: Streak) -> f64 {
        let table = match clear.spin {
            Spin::None => &self.plain,
            Spin::Mini => &self.mini_spin,
            Spin::Full => &self.full_spin,
        };
        let mut rows = f64::from(look_up(table, clear.lines));
        let links = self.links(clear);
        let is_linked_by_perfect_clear =
            clear.perfect && links == u32::from(self.perfect_clear.links);
        if clear.back_to_back && (self.perfect_clear.links_attack || !is_linked_by_perfect_clear) {
            rows += self.back_to_back.bonus(before.chain.saturating_add(links));
        }
        self.combo.applied_to(rows, clear.combo)
    }

    /// The multiplier of every attack after `overtime_frames` of overtime.
    #[inline]
    pub fn multiplier_in(&self, overtime_frames: u32) -> f64 {
        let per_second = self.overtime.map_or(0.0, |rule| rule.per_second.to_f64());
        let seconds = f64::from(overtime_frames) / f64::from(FRAMES_PER_SECOND);
        self.multiplier.to_f64() + per_second * seconds
    }
}

impl BackToBack {
    /// The extra rows for the clear that brings the chain's length to `chain`.
    #[inline]
    fn bonus(self, chain: u32) -> f64 {
        if self != Self::Chaining || chain <= 2 {
            return 1.0;
        }
        // The whole part of the logarithm is the chain's level. A third of the rest counts too.
        let level = (0.8 * f64::from(chain - 1)).ln_1p();
        (1.0 + level).floor() + (1.0 + level.fract()) / 3.0
    }
}

impl ComboBonus {
    #[inline]
    fn applied_to(self, rows: f64, combo: u32) -> f64 {
        match self {
            Self::None => rows,
            Self::Standard => rows + f64::from(look_up(&STANDARD_COMBOS, combo)),
            Self::Modern => rows + f64::from(look_up(&MODERN_COMBOS, combo)),
            Self::Multiplier => {
                let multiplied = rows * (1.0 + f64::from(combo) / 4.0);
                if combo < 2 {
                    return multiplied;
                }
                // A single sends no rows to multiply, so a long combo sends at least a minimum.
                multiplied.max((1.25 * f64::from(combo)).ln_1p())
            }
        }
    }
}
