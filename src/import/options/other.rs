//! The options that tetroid does not support: those that it refuses, and those that do no harm.

use super::raw::{RawOptions, is_off};
use super::{MAX_QUOTED_LENGTH, unsupported};
use crate::formats::text::excerpt;
use crate::import::Inexact;
use crate::import::json::Json;
use Neutral::{Number, Off, Word};

/// The value at which an option leaves the game as tetroid plays it.
#[derive(Clone, Copy)]
enum Neutral {
    Off,
    Number(f64),
    /// Any of these spellings.
    Word(&'static [&'static str]),
}

/// The options that are refused unless they have their neutral value, each with a description.
const REFUSED: &[(&str, &str, Neutral)] = &[
    ("boardwidth", "a different board size", Number(10.0)),
    ("boardheight", "a different board size", Number(20.0)),
    ("boardbuffer", "a different board size", Number(20.0)),
    ("map", "a custom map", Off),
    ("zenith", "Quick Play", Off),
    ("tutorial", "the tutorial", Off),
    ("usezenconfig", "TETR.IO's zen mode", Off),
    ("zenlevels", "TETR.IO's zen mode", Off),
    ("constants_overrides", "custom game constants", Off),
    (
        "bagtype",
        "a different randomizer",
        Word(&["7-bag", "7bag"]),
    ),
    ("stock", "extra lives", Off),
    ("can_undo", "undo", Off),
    ("infinite_hold", "unlimited hold", Off),
    ("inverted", "inverted keys", Off),
    ("are", "an entry delay", Off),
    ("lineclear_are", "a line clear delay", Off),
    ("b2bextras", "extra back-to-back bonuses", Off),
    ("allclear_charges", "all clears that charge a surge", Off),
    ("roundmode", "random rounding", Word(&["down"])),
    ("survivalmode", "timed or layered garbage", Off),
    ("garbageentry", "timed garbage", Word(&["instant"])),
    ("garbagephase", "timed garbage", Off),
    ("garbagequeue", "timed garbage", Off),
    (
        "garbageblocking",
        "a different way of blocking garbage",
        Word(&["combo blocking"]),
    ),
    ("garbagecapincrease", "a growing garbage cap", Off),
    ("garbageabsolutecap", "a cap on waiting garbage", Off),
    ("garbageattackcap", "a cap on attacks", Off),
    ("garbageholesize", "garbage with wide holes", Number(1.0)),
    ("usebombs", "bombs", Off),
    ("receivemultiplier", "a handicap", Number(1.0)),
    ("cancelmultiplier", "a handicap", Number(1.0)),
    ("garbagefavor", "a different pattern of garbage holes", Off),
    ("void_holes", "a different pattern of garbage holes", Off),
    (
        "messiness_nosame",
        "a different pattern of garbage holes",
        Off,
    ),
    (
        "messiness_center",
        "a different pattern of garbage holes",
        Off,
    ),
    (
        "messiness_timeout",
        "a different pattern of garbage holes",
        Off,
    ),
];

/// The options that change neither the game nor what its player knew. A final `*` is a wildcard.
const HARMLESS: &[&str] = &[
    // Looks and sounds.
    "absolute_lines bgmnoreset boardskin display_fire display_progress display_replay \
     display_username display_zen ghostskin minoskin mission* neverstopbgm no_mission_sound \
     noextrawidth nosiren nosound physical pro pro_alert slot_* song zoominto",
    // What happens before the first frame, and after the last.
    "anchorseed can_retry countdown* forfeit_time fromretry noreplay objective_result onfail \
     onfinish precountdown presets prestart pro_retry retryisclear seed_random stride \
     topoutisclear x_resulttype",
    // The network, and the choice of targets, which the events record.
    "fullinterval fulloffset gameid latency* manual_allowed new_payback oninteraction username",
    // Details of features that are refused when they are on.
    "garbageare garbagearebump garbagecapmargin survival_* void_holes_hungryness zenith_* \
     TEMP_zenith_* zenlevel zenprogress",
];

/// Takes the options that are refused, and fails if one is in use.
pub fn refuse(given: &mut RawOptions) -> Result<(), Inexact> {
    for &(name, what, neutral) in REFUSED {
        let value = given.raw(name);
        if !value.is_null() && !neutral.matches(value) {
            return Err(unsupported(what, name, value));
        }
    }
    Ok(())
}

/// The first option that was not taken, is on and may matter, with its value.
///
/// Such an option is either unknown to tetroid or rarely has an effect, like `garbagetargetbonus`
/// (only with several attackers), `shielded`, `infinite_stock` and `score`. The totals then show
/// whether it had one.
pub fn first_suspect(given: RawOptions) -> Option<String> {
    let mut rest = given.rest();
    let (name, value) = rest.find(|(name, value)| !is_off(*value) && !is_harmless(name))?;
    Some(format!("{}: {value}", excerpt(&name, MAX_QUOTED_LENGTH)))
}

fn is_harmless(name: &str) -> bool {
    let mut known = HARMLESS.iter().flat_map(|group| group.split(' '));
    known.any(|known| match known.strip_suffix('*') {
        Some(prefix) => name.starts_with(prefix),
        None => name == known,
    })
}

impl Neutral {
    fn matches(self, value: Json) -> bool {
        match self {
            Off => is_off(value),
            Number(number) => value.number() == Some(number),
            Word(words) => words.contains(&&*value.text()),
        }
    }
}
