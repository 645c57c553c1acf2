//! A replay's options, and which of them tetroid can follow.

mod setup;

use serde::Deserialize;
use serde_json::Value;

use super::Inexact;
use super::auto_shift::Handling;
use crate::formats::text::excerpt;

const OLDEST_VERSION: u32 = 15;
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

/// The options that tetroid cannot follow: each with what it is, and the values that do no harm,
/// as JSON.
const LIMITED_OPTIONS: &[(&str, &str, &[&str])] = &[
    ("boardwidth", "another board size", &["10"]),
    ("boardheight", "another board size", &["20"]),
    ("map", "a map", &[r#""""#]),
    ("zenith", "Quick Play", &["false"]),
    ("levels", "levels, as in Blitz", &["false"]),
    (
        "bagtype",
        "another randomizer",
        &[r#""7-bag""#, r#""7bag""#],
    ),
    ("stock", "extra lives", &["0"]),
    ("can_undo", "undo", &["false"]),
    ("infinite_hold", "unlimited hold", &["false"]),
    ("inverted", "inverted keys", &["false"]),
    ("are", "an entry delay", &["0"]),
    ("lineclear_are", "a line clear delay", &["0"]),
    ("b2bextras", "extra back-to-back bonuses", &["false"]),
    (
        "allclear_charges",
        "all clears that charge a surge",
        &["false"],
    ),
    ("roundmode", "random rounding", &[r#""down""#]),
    ("survivalmode", "timed or layered garbage", &[r#""none""#]),
    ("garbageentry", "timed garbage", &[r#""instant""#]),
    ("garbagephase", "timed garbage", &["0"]),
    ("garbagequeue", "timed garbage", &["false"]),
    (
        "garbageblocking",
        "other blocking",
        &[r#""combo blocking""#],
    ),
    ("garbagecapincrease", "a growing garbage cap", &["0"]),
    ("garbageabsolutecap", "a cap on waiting garbage", &["0"]),
    ("garbageattackcap", "a cap on attacks", &["0", "false"]),
    ("garbageholesize", "garbage with wide holes", &["1"]),
    ("usebombs", "bombs", &["false"]),
    ("receivemultiplier", "a handicap", &["1"]),
    ("cancelmultiplier", "a handicap", &["1"]),
    ("messiness_nosame", "other holes", &["false"]),
    ("messiness_center", "other holes", &["false"]),
    ("messiness_timeout", "other holes", &["0"]),
];

fn unsupported(what: &str, name: &str, value: impl ToString) -> Inexact {
    let value = excerpt(&value.to_string(), MAX_QUOTED_LENGTH);
    Inexact::Unsupported(format!("{what} ({name}: {value})"))
}

impl Options {
    pub fn read(json: &Value) -> Result<Self, Inexact> {
        let mut given = json.as_object().cloned().unwrap_or_default();
        given.retain(|_, value| !value.is_null());
        for &(name, what, harmless) in LIMITED_OPTIONS {
            if let Some(value) = given.get(name)
                && !harmless.contains(&value.to_string().as_str())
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
}
