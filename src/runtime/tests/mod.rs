//! The whole app through the real loop, on a scripted clock. [`script`] has the notation.

mod analysis;
mod card;
mod effects;
mod frames;
mod handling;
mod import;
mod key_tables;
mod layouts;
mod learn;
mod matches;
mod menu;
mod misdrops;
mod modifiers;
mod openers;
mod overlays;
mod play;
mod releases;
mod replays;
mod report;
mod results;
mod review;
mod rounds;
mod rule_sets;
mod screens;
mod script;
mod selection;
mod stats;
mod stored;
mod stored_matches;
mod tasks;
#[cfg(unix)]
mod terminal;
mod training;
mod two_players;

use frames::{COLOUR, Frames, MONO, fresh, sized, storing_in, versus, with_settings};

use super::Services;
use super::script::ScriptSetup;
use crate::app::screens::{Play, Screen};
use crate::app::{Context, Seeding};
use crate::game::tests::setup;
use crate::game::{Millis, Mode, RuleSetName, Setup, Status};
