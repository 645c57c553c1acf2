//! Converts a replay's options to a [`Setup`].

use super::{Options, Passthrough, unsupported};
use crate::formats::time::Timestamp;
use crate::game::{
    AttackRules, BackToBack, ComboBonus, GarbageRules, Holes, Kicks, Millionths, Mode, Movement,
    Overtime, PerfectClear, RuleSet, Setup, Shuffle, Spin, SpinRules,
};
use crate::import::Inexact;
use crate::timing::frames_to_millis;

/// The first version in which a blocked piece spawns higher after a clear.
const CLUTCH_LIFTS_SINCE: u32 = 19;
// TETR.IO changed two rules without a new version.
/// 2025-02-16. Before it, the opener phase was one piece shorter.
const FULL_OPENER_PHASE_SINCE: Timestamp = Timestamp(1_739_664_000_000);
/// 2025-05-06 19:00 UTC. Before it, a cancelled attack left the holes' column alone.
const CANCELS_MOVE_HOLES_SINCE: Timestamp = Timestamp(1_746_558_000_000);

impl Options {
    /// The setup of a game that was played on `date`.
    pub fn setup(&self, date: Timestamp) -> Result<Setup, Inexact> {
        let seed = self.seed.ok_or(Inexact::Damaged("it has no seed".into()))?;
        let mut setup = self.mode_and_goal(seed)?;
        if self.levels.is_some() {
            if self.startinglevel > Setup::MAX_LEVEL {
                let level = self.startinglevel;
                return Err(unsupported(
                    "a starting level above 99",
                    "startinglevel",
                    level,
                ));
            }
            setup.level = self.startinglevel.max(1);
            setup.custom.levels = self.levels;
        }
        let previews = if self.display_next {
            self.nextcount.min(Setup::MAX_PREVIEWS)
        } else {
            0
        };
        setup.custom.previews =
            (usize::from(previews) != setup.rules().previews).then_some(previews);
        setup.custom.no_hold = !self.display_hold;
        setup.custom.no_ghost = !self.display_shadow;
        setup.custom.invisible = self.invisible;
        setup.custom.rule_set = Some(RuleSet {
            shuffle: if self.no_szo {
                Shuffle::TetrioNoSzo
            } else {
                Shuffle::Tetrio
            },
            movement: self.movement()?,
            attack: self.attack()?,
            garbage: self.garbage(date),
            ..RuleSet::TETRIO
        });
        Ok(setup)
    }

    fn mode_and_goal(&self, seed: u64) -> Result<Setup, Inexact> {
        let unless_zero = |number| Some(number).filter(|&number: &u32| number > 0);
        let mut setup = Setup::new(Mode::Marathon, seed);
        match self.objective_type.as_str() {
            "none" if self.hasgarbage => setup.mode = Mode::Versus,
            "none" => {}
            "lines" => {
                setup.mode = Mode::Sprint;
                let lines = unless_zero(self.objective_count);
                setup.custom.lines = lines.filter(|_| lines != setup.rules().line_goal);
            }
            "timed" => {
                setup.mode = match self.levels {
                    Some(_) => Mode::Blitz,
                    None => Mode::Ultra,
                };
                setup.custom.seconds = unless_zero(self.objective_time.div_ceil(1000));
            }
            other => return Err(unsupported("a different goal", "objective", other)),
        }
        Ok(setup)
    }

    fn movement(&self) -> Result<Movement, Inexact> {
        let kicks = match self.kickset.as_str() {
            "SRS+" => Kicks::SrsPlus,
            "SRS" => Kicks::Srs180,
            "none" => Kicks::None,
            other => return Err(unsupported("a different kick table", "kickset", other)),
        };
        let (corners, immobile_t, immobile_other) = match self.spinbonuses.as_str() {
            "none" => (Spin::None, Spin::None, Spin::None),
            "T-spins" => (Spin::Full, Spin::None, Spin::None),
            "T-spins+" => (Spin::Full, Spin::Mini, Spin::None),
            "all-mini" => (Spin::Full, Spin::None, Spin::Mini),
            "all-mini+" => (Spin::Full, Spin::Mini, Spin::Mini),
            "all" => (Spin::Full, Spin::None, Spin::Full),
            "all+" => (Spin::Full, Spin::Mini, Spin::Full),
            "mini-only" => (Spin::Mini, Spin::Mini, Spin::Mini),
            other => return Err(unsupported("different spin rules", "spinbonuses", other)),
        };
        Ok(Movement {
            clutch: self.clutch && self.version >= CLUTCH_LIFTS_SINCE,
            kicks,
            flips: self.allow180,
            spins: SpinRules {
                corners,
                immobile_t,
                immobile_other,
            },
            lock_out: !self.nolockout,
            ..Movement::TETRIO
        })
    }

    fn attack(&self) -> Result<AttackRules, Inexact> {
        let combo = match self.combotable.as_str() {
            "multiplier" => ComboBonus::Multiplier,
            "classic guideline" => ComboBonus::Standard,
            "modern guideline" => ComboBonus::Modern,
            "none" => ComboBonus::None,
            other => return Err(unsupported("a different combo table", "combotable", other)),
        };
        let back_to_back = match (self.b2bchaining, self.b2bcharging) {
            (false, false) => BackToBack::Flat,
            (true, false) => BackToBack::Chaining,
            (false, true) => BackToBack::Charging {
                after: self.b2bcharge_at,
                base: self.b2bcharge_base,
            },
            (true, true) => {
                return Err(unsupported(
                    "back-to-back chaining together with charging",
                    "b2bcharging",
                    true,
                ));
            }
        };
        let overtime = Overtime {
            after_frames: self.garbagemargin,
            per_second: Millionths::nearest(self.garbageincrease),
        };
        Ok(AttackRules {
            combo,
            back_to_back,
            perfect_clear: PerfectClear {
                rows: if self.allclears {
                    self.allclear_garbage
                } else {
                    0
                },
                replaces: false,
                links: if self.allclears { self.allclear_b2b } else { 0 },
                links_add: self.allclear_b2b_dupes,
                links_attack: self.allclear_b2b_sends,
            },
            digging_bonus: self.garbagespecialbonus.into(),
            multiplier: Millionths::nearest(self.garbagemultiplier),
            overtime: (overtime.per_second != Millionths::ZERO).then_some(overtime),
            ..AttackRules::TETRIO
        })
    }

    fn garbage(&self, date: Timestamp) -> GarbageRules {
        // Even an attack with no travel waits for its confirmation.
        let travel = frames_to_millis(self.garbagespeed.into()).max(1);
        let shortening = u16::from(date < FULL_OPENER_PHASE_SINCE);
        GarbageRules {
            cap: self.garbagecap.min(self.garbagecapmax) as u8,
            travel: travel.try_into().unwrap_or(u16::MAX),
            holes: Holes::Wandering {
                after_attack: Millionths::nearest(self.messiness_change),
                within_attack: Millionths::nearest(self.messiness_inner),
                after_cancel: date >= CANCELS_MOVE_HOLES_SINCE,
            },
            opener_pieces: self.openerphase.saturating_sub(shortening),
            cancels_in_flight: self.passthrough == Passthrough::None,
        }
    }
}
