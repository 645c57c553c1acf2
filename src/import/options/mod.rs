//! The options of a replay that tetroid supports. [`other`] has the rest.

mod other;
mod raw;
mod setup;

use super::Inexact;
use super::auto_shift::{Initial, TetrioHandling};
use super::json::Json;
use crate::formats::text::excerpt;
use crate::game::{
    FRAMES_PER_SECOND, GameState, GravityCurve, LevelLength, Millionths, TetrioLevels,
};
use crate::timing::{Falling, GrowingGravity, LockLimits, Precision};
use raw::RawOptions;

const OLDEST_VERSION: u32 = 15;
/// The first version that rounds heights to six decimal places.
const SIX_PLACES_SINCE: u32 = 19;
/// The most characters of an option's name or value that a message quotes.
const MAX_QUOTED_LENGTH: usize = 24;

/// The options that tetroid supports, under TETR.IO's names. Times are in frames.
pub struct Options {
    pub version: u32,
    seed: Option<u64>,
    no_szo: bool,
    nextcount: u8,
    display_next: bool,
    display_hold: bool,
    display_shadow: bool,
    invisible: bool,
    hasgarbage: bool,
    objective_type: String,
    objective_count: u32,
    /// The time limit, in milliseconds rather than frames.
    objective_time: u32,
    pub levels: Option<TetrioLevels>,
    startinglevel: u32,
    masterlevels: bool,

    kickset: String,
    allow180: bool,
    pub allow_harddrop: bool,
    spinbonuses: String,
    clutch: bool,
    nolockout: bool,
    pub handling: TetrioHandling,
    /// The player's own settings, before any that the room enforces, if the file gives them.
    pub own_handling: Option<TetrioHandling>,

    /// Gravity in rows per frame, for a game without levels.
    g: f64,
    /// How much gravity grows each second after `gmargin`.
    gincrease: f64,
    gmargin: u32,
    pub gravitymay20g: bool,
    locktime: f64,
    lockresets: u32,
    infinite_movement: bool,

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
    pub passthrough: Passthrough,
    openerphase: u16,
    messiness_change: f64,
    messiness_inner: f64,

    /// An unsupported option that may matter. It is named in the error if the totals do not match.
    pub suspect_option: Option<String>,
}

/// Which attacks pass each other without cancelling.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passthrough {
    None,
    /// Attacks that cross on the network.
    Network,
    /// Attacks that cross on the network, and also any that are still travelling.
    Travel,
}

fn unsupported(what: &str, name: &str, value: impl ToString) -> Inexact {
    let value = excerpt(&value.to_string(), MAX_QUOTED_LENGTH);
    Inexact::Unsupported(format!("{what} ({name}: {value})"))
}

impl Options {
    /// Reads the options. From version 19, TETR.IO leaves out those that have their default, so the
    /// defaults here are TETR.IO's.
    pub fn read(options: Json, handling: Json) -> Result<Self, Inexact> {
        let mut given = RawOptions::new(options)?;
        let version = given.or("version", 0)?;
        if version < OLDEST_VERSION {
            return Err(Inexact::TooOld(version));
        }
        take_older_names(&mut given);
        other::refuse(&mut given)?;
        let mut invisible = false;
        for name in ["invisible", "master_invisible", "zenith_invisible"] {
            invisible |= given.or(name, false)?;
        }
        let handling = handling.or(given.raw("handling"));
        let own_handling = read_handling(handling)?;
        Ok(Self {
            version,
            seed: given.take("seed")?,
            no_szo: given.or("no_szo", false)?,
            nextcount: given.or("nextcount", 5)?,
            display_next: given.or("display_next", true)?,
            display_hold: given.or("display_hold", true)?,
            display_shadow: given.or("display_shadow", true)?,
            invisible,
            hasgarbage: given.or("hasgarbage", false)?,
            objective_type: given.word("objective_type", "none")?,
            objective_count: given.or("objective_count", 0)?,
            objective_time: given.or("objective_time", 0)?,
            levels: take_levels(&mut given)?,
            startinglevel: given.or("startinglevel", 1)?,
            masterlevels: given.or("masterlevels", false)?,
            kickset: given.word("kickset", "SRS+")?,
            allow180: given.or("allow180", false)?,
            allow_harddrop: given.or("allow_harddrop", true)?,
            spinbonuses: given.word("spinbonuses", "T-spins")?,
            clutch: given.or("clutch", true)?,
            nolockout: given.or("nolockout", false)?,
            handling: take_room_handling(&mut given, own_handling)?,
            own_handling: (!handling.is_null()).then_some(own_handling),
            g: given.or("g", 0.02)?,
            gincrease: given.or("gincrease", 0.0)?,
            gmargin: given.or("gmargin", 0)?,
            gravitymay20g: given.or("gravitymay20g", true)?,
            locktime: given.or("locktime", 30.0)?,
            lockresets: given.or("lockresets", 15)?,
            infinite_movement: given.or("infinite_movement", false)?,
            combotable: given.word("combotable", "multiplier")?,
            b2bchaining: given.or("b2bchaining", false)?,
            b2bcharging: given.or("b2bcharging", false)?,
            b2bcharge_at: given.or("b2bcharge_at", 4)?,
            b2bcharge_base: given.or("b2bcharge_base", 0)?,
            allclears: given.or("allclears", true)?,
            allclear_garbage: given.or("allclear_garbage", 10)?,
            allclear_b2b: given.or("allclear_b2b", 0)?,
            allclear_b2b_dupes: given.or("allclear_b2b_dupes", true)?,
            allclear_b2b_sends: given.or("allclear_b2b_sends", false)?,
            garbagespecialbonus: given.or("garbagespecialbonus", false)?,
            garbagemultiplier: given.or("garbagemultiplier", 1.0)?,
            garbageincrease: given.or("garbageincrease", 0.0)?,
            garbagemargin: given.or("garbagemargin", 0)?,
            garbagecap: given.or("garbagecap", 8.0)?,
            garbagecapmax: given.or("garbagecapmax", 40.0)?,
            garbagespeed: given.or("garbagespeed", 20)?,
            passthrough: take_passthrough(&mut given)?,
            openerphase: given.or("openerphase", 0)?,
            messiness_change: given.or("messiness_change", 1.0)?,
            messiness_inner: given.or("messiness_inner", 0.0)?,
            suspect_option: other::first_suspect(given),
        })
    }

    pub fn gravity_at(&self, level: u32) -> GrowingGravity {
        GrowingGravity {
            rows_per_frame: self.rows_per_frame_at(level),
            increase: self.gincrease,
            steady_frames: self.gmargin,
        }
    }

    /// The timers of the piece that has just spawned in `state`.
    pub fn new_piece(&self, state: &GameState) -> Falling {
        let precision = if self.version >= SIX_PLACES_SINCE {
            Precision::SixPlaces
        } else {
            Precision::ThirteenPlaces
        };
        let limits = self.lock_limits_at(state.level());
        Falling::new(state.active_piece(), limits, precision)
    }

    fn rows_per_frame_at(&self, level: u32) -> f64 {
        let Some(levels) = self.levels else {
            return self.g;
        };
        let rows = 1.0 / f64::from(FRAMES_PER_SECOND) / levels.gravity.seconds_per_row(level);
        rows.min(i32::MAX.into())
    }

    /// With `masterlevels`, the lock delay shrinks after level 20, and the resets after level 45.
    pub fn lock_limits_at(&self, level: u32) -> LockLimits {
        let mut limits = LockLimits {
            frames: self.locktime,
            resets: (!self.infinite_movement).then_some(self.lockresets),
        };
        let is_master = self.masterlevels && self.levels.is_some();
        if is_master && level > 20 {
            limits.frames = f64::from(30 - (level - 20).min(25));
        }
        if is_master && level > 45 {
            limits.resets = limits.resets.and(Some(15 - (level - 45).min(10)));
        }
        limits
    }
}

/// Moves options to their current names. Up to version 18 some had other names, and the goal was
/// one object.
fn take_older_names(given: &mut RawOptions) {
    for (name, older) in [
        ("infinite_movement", "infinitemovement"),
        ("levelgbase", "gbase"),
        ("levelgspeed", "gspeed"),
    ] {
        let value = given.raw(older);
        given.fall_back(name, value);
    }
    let goal = given.raw("objective").pick(["type", "count", "time"]);
    let names = ["objective_type", "objective_count", "objective_time"];
    for (name, value) in names.into_iter().zip(goal) {
        // Old custom games have both, and play by the object.
        let separate = given.raw(name);
        given.fall_back(name, value.or(separate));
    }
}

fn take_levels(given: &mut RawOptions) -> Result<Option<TetrioLevels>, Inexact> {
    let growing = LevelLength::Growing(Millionths::nearest(given.or("levelspeed", 1.0)?));
    let fixed = LevelLength::Lines(given.or("levelstaticspeed", 10)?);
    let is_fixed = given.or("levelstatic", false)?;
    let levels = TetrioLevels {
        length: if is_fixed { fixed } else { growing },
        gravity: GravityCurve {
            base: Millionths::nearest(given.or("levelgbase", 0.8)?),
            step: Millionths::nearest(given.or("levelgspeed", 0.007)?),
        },
    };
    Ok(given.or("levels", false)?.then_some(levels))
}

/// Takes `passthrough`, which is a boolean in old replays and a word in newer ones.
fn take_passthrough(given: &mut RawOptions) -> Result<Passthrough, Inexact> {
    let value = given.raw("passthrough");
    Ok(match (value.flag(), &*value.text()) {
        (Some(true), _) | (_, "full") => Passthrough::Travel,
        (Some(false), _) | (_, "limited") => Passthrough::Network,
        (_, "zero" | "consistent") => Passthrough::None,
        _ if value.is_null() => Passthrough::None,
        _ => {
            return Err(unsupported(
                "a different kind of passthrough",
                "passthrough",
                value,
            ));
        }
    })
}

fn read_handling(handling: Json) -> Result<TetrioHandling, Inexact> {
    let mut given = RawOptions::new(handling)?;
    let initial = |word: String| match word.as_str() {
        "hold" => Initial::Hold,
        _ => Initial::No,
    };
    Ok(TetrioHandling {
        das: given.or("das", 10.0)?,
        arr: given.or("arr", 2.0)?,
        dcd: given.or("dcd", 0.0)?,
        cancel: given.or("cancel", false)?,
        sdf: given.or("sdf", 6.0)?,
        safelock: given.or("safelock", true)?,
        may20g: given.or("may20g", true)?,
        irs: initial(given.word("irs", "off")?),
        ihs: initial(given.word("ihs", "off")?),
    })
}

/// Applies the DAS, ARR and soft drop factor that a room can enforce for everybody.
fn take_room_handling(
    given: &mut RawOptions,
    own: TetrioHandling,
) -> Result<TetrioHandling, Inexact> {
    let enforced = TetrioHandling {
        das: given.or("room_handling_das", 10.0)?,
        arr: given.or("room_handling_arr", 2.0)?,
        sdf: given.or("room_handling_sdf", 6.0)?,
        ..own
    };
    let is_enforced = given.or("room_handling", false)?;
    Ok(if is_enforced { enforced } else { own })
}
