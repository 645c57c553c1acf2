//! A replay's options, and the [`Setup`] that they come to.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Inexact;
use super::auto_shift::Handling;
use super::replay_file::or;
use crate::formats::text::excerpt;
use crate::formats::time::Timestamp;
use crate::game::{
    AttackRules, BackToBack, ComboBonus, GarbageRules, Holes, Kicks, Millionths, Mode, Movement,
    Overtime, PerfectClear, RuleSet, Setup, Shuffle, Spin, SpinRules,
};
use crate::timing::frames_to_millis;

const OLDEST_VERSION: u32 = 15;
/// The first version in which a blocked piece spawns higher after a clear.
const CLUTCH_LIFTS_SINCE: u32 = 19;
// TETR.IO changed two rules without a new version.
/// 2025-02-16. Before it, the opener phase was one piece shorter.
const FULL_OPENER_PHASE_SINCE: Timestamp = Timestamp(1_739_664_000_000);
/// 2025-05-06 19:00 UTC. Before it, a cancelled attack left the holes' column alone.
const CANCELS_MOVE_HOLES_SINCE: Timestamp = Timestamp(1_746_558_000_000);
/// The most characters of an option's value that a message quotes.
const MAX_QUOTED_LENGTH: usize = 24;

/// The options that tetroid follows, under TETR.IO's names. Times are in frames.
#[derive(Deserialize)]
#[serde(default)]
pub struct Options {
    pub version: u32,
    seed: Option<u64>,
    no_szo: bool,
    nextcount: u8,
    display_hold: bool,
    hasgarbage: bool,
    objective: Value,
    objective_type: Value,
    objective_count: Value,
    objective_time: Value,

    kickset: String,
    allow180: bool,
    pub allow_harddrop: bool,
    spinbonuses: String,
    clutch: bool,
    nolockout: bool,
    pub handling: Handling,

    /// Gravity, in rows a frame.
    pub g: f64,
    /// What that gains each second after `gmargin`.
    pub gincrease: f64,
    pub gmargin: u32,
    pub gravitymay20g: bool,
    pub locktime: f64,
    pub lockresets: u32,
    #[serde(alias = "infinitemovement")]
    pub infinite_movement: bool,

    combotable: String,
    b2bchaining: bool,
    b2bcharging: bool,
    b2bcharge_at: u8,
    b2bcharge_base: u8,
    allclears: bool,
    allclear_garbage: u8,
    allclear_b2b: u8,
    allclear_b2b_dupes: bool,
    allclear_b2b_sends: bool,
    garbagespecialbonus: bool,
    garbagemultiplier: f64,
    garbageincrease: f64,
    garbagemargin: u32,

    garbagecap: f64,
    garbagecapmax: f64,
    pub garbagespeed: u16,
    pub passthrough: Value,
    openerphase: u16,
    messiness_change: f64,
    messiness_inner: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: 0,
            seed: None,
            no_szo: false,
            nextcount: 5,
            display_hold: true,
            hasgarbage: false,
            objective: Value::Null,
            objective_type: Value::Null,
            objective_count: Value::Null,
            objective_time: Value::Null,
            kickset: "SRS+".into(),
            allow180: false,
            allow_harddrop: true,
            spinbonuses: "T-spins".into(),
            clutch: true,
            nolockout: false,
            handling: Handling::default(),
            g: 0.02,
            gincrease: 0.0,
            gmargin: 0,
            gravitymay20g: true,
            locktime: 30.0,
            lockresets: 15,
            infinite_movement: false,
            combotable: "multiplier".into(),
            b2bchaining: false,
            b2bcharging: false,
            b2bcharge_at: 4,
            b2bcharge_base: 0,
            allclears: true,
            allclear_garbage: 10,
            allclear_b2b: 0,
            allclear_b2b_dupes: true,
            allclear_b2b_sends: false,
            garbagespecialbonus: false,
            garbagemultiplier: 1.0,
            garbageincrease: 0.0,
            garbagemargin: 0,
            garbagecap: 8.0,
            garbagecapmax: 40.0,
            garbagespeed: 20,
            passthrough: Value::Null,
            openerphase: 0,
            messiness_change: 1.0,
            messiness_inner: 0.0,
        }
    }
}

/// The options that tetroid cannot follow: each with what it is, and the values that do no harm.
fn limited_options() -> Vec<(&'static str, &'static str, Value)> {
    vec![
        ("boardwidth", "another board size", json!([10])),
        ("boardheight", "another board size", json!([20])),
        ("map", "a map", json!([""])),
        ("zenith", "Quick Play", json!([false])),
        ("levels", "levels, as in Blitz", json!([false])),
        ("bagtype", "another randomizer", json!(["7-bag", "7bag"])),
        ("stock", "extra lives", json!([0])),
        ("can_undo", "undo", json!([false])),
        ("infinite_hold", "unlimited hold", json!([false])),
        ("inverted", "inverted keys", json!([false])),
        ("are", "an entry delay", json!([0])),
        ("lineclear_are", "a line clear delay", json!([0])),
        ("b2bextras", "extra back-to-back bonuses", json!([false])),
        (
            "allclear_charges",
            "all clears that charge a surge",
            json!([false]),
        ),
        ("roundmode", "random rounding", json!(["down"])),
        ("survivalmode", "timed or layered garbage", json!(["none"])),
        ("garbageentry", "timed garbage", json!(["instant"])),
        ("garbagephase", "timed garbage", json!([0])),
        ("garbagequeue", "timed garbage", json!([false])),
        (
            "garbageblocking",
            "other blocking",
            json!(["combo blocking"]),
        ),
        ("garbagecapincrease", "a growing garbage cap", json!([0])),
        ("garbageabsolutecap", "a cap on waiting garbage", json!([0])),
        ("garbageattackcap", "a cap on attacks", json!([0, false])),
        ("garbageholesize", "garbage with wide holes", json!([1])),
        ("usebombs", "bombs", json!([false])),
        ("receivemultiplier", "a handicap", json!([1])),
        ("cancelmultiplier", "a handicap", json!([1])),
        ("messiness_nosame", "other holes", json!([false])),
        ("messiness_center", "other holes", json!([false])),
        ("messiness_timeout", "other holes", json!([0])),
    ]
}

fn unsupported(what: &str, name: &str, value: impl ToString) -> Inexact {
    let value = excerpt(&value.to_string(), MAX_QUOTED_LENGTH);
    Inexact::Unsupported(format!("{what} ({name}: {value})"))
}

impl Options {
    pub fn read(json: &Value) -> Result<Self, Inexact> {
        let mut given = json.as_object().cloned().unwrap_or_default();
        given.retain(|_, value| !value.is_null());
        for (name, what, harmless) in limited_options() {
            if let Some(value) = given.get(name)
                && !harmless.as_array().is_some_and(|all| all.contains(value))
            {
                return Err(unsupported(what, name, value));
            }
        }
        let options = Self::deserialize(&Value::Object(given)).map_err(|error| {
            Inexact::Damaged(format!(
                "its options cannot be read: {}",
                excerpt(&error.to_string(), 80)
            ))
        })?;
        if options.version < OLDEST_VERSION {
            return Err(Inexact::TooOld(options.version));
        }
        Ok(options)
    }

    /// For a game that was played on this date.
    pub fn setup(&self, date: Timestamp) -> Result<Setup, Inexact> {
        let seed = self.seed.ok_or(Inexact::Damaged("it has no seed".into()))?;
        let mut setup = self.mode_and_goal(seed)?;
        let previews = self.nextcount.min(Setup::MAX_PREVIEWS);
        setup.custom.previews =
            (usize::from(previews) != setup.rules().previews).then_some(previews);
        setup.custom.no_hold = !self.display_hold;
        setup.custom.rule_set = Some(RuleSet {
            shuffle: if self.no_szo {
                Shuffle::TetrioNoSzo
            } else {
                Shuffle::Tetrio
            },
            movement: self.movement()?,
            attack: self.attack()?,
            garbage: self.garbage(date),
        });
        Ok(setup)
    }

    /// The goal is one object up to version 18, and then separate options.
    fn mode_and_goal(&self, seed: u64) -> Result<Setup, Inexact> {
        let goal = |name, separate| or(&self.objective[name], separate);
        let number = |name, separate| {
            u32::deserialize(goal(name, separate))
                .ok()
                .filter(|&number| number > 0)
        };
        let mut setup = Setup::new(Mode::Marathon, seed);
        match goal("type", &self.objective_type).as_str() {
            None | Some("none") if self.hasgarbage => setup.mode = Mode::Versus,
            None | Some("none") => {}
            Some("lines") => {
                setup.mode = Mode::Sprint;
                let lines = number("count", &self.objective_count);
                setup.custom.lines = lines.filter(|_| lines != setup.rules().line_goal);
            }
            Some("timed") => {
                setup.mode = Mode::Ultra;
                setup.custom.seconds =
                    number("time", &self.objective_time).map(|millis| millis.div_ceil(1000));
            }
            Some(other) => return Err(unsupported("another goal", "objective", other)),
        }
        Ok(setup)
    }

    fn movement(&self) -> Result<Movement, Inexact> {
        let kicks = match self.kickset.as_str() {
            "SRS+" => Kicks::SrsPlus,
            "SRS" => Kicks::Srs180,
            "none" => Kicks::None,
            other => return Err(unsupported("other kicks", "kickset", other)),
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
            other => return Err(unsupported("other spins", "spinbonuses", other)),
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
            other => return Err(unsupported("other combos", "combotable", other)),
        };
        let back_to_back = match (self.b2bchaining, self.b2bcharging) {
            (false, false) => BackToBack::Flat,
            (true, false) => BackToBack::Chaining,
            (false, true) => BackToBack::Charging {
                after: self.b2bcharge_at,
                base: self.b2bcharge_base,
            },
            (true, true) => return Err(unsupported("chaining with charging", "b2bcharging", true)),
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
        }
    }
}
