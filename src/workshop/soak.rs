//! A soak test: hours of random input through the real loop and renderer, to find panics and leaks.

use std::collections::HashSet;
use std::hint::black_box;
use std::iter;

use std::path::Path;

use super::resident_megabytes;
use crate::app::Seeding;
use crate::app::screens::{Play, Screen};
use crate::game::{Millis, Mode, Setup};
use crate::runtime::random_input;
use crate::runtime::script::{ScriptEvent, ScriptSetup};
use crate::view::{self, Capabilities, Charset, Depth, write_changes};

const MINUTE: Millis = 60_000;
/// Random input can get stuck on one screen, so the app is launched again this often.
const LAUNCH_LENGTH: Millis = 5 * MINUTE;
/// Each launch has a seed of its own. Those of one `--seed` start this far from the next one's.
const LAUNCHES_PER_SEED: u64 = 1_000;

/// A frame that adds this much memory is reported, with its screen.
const NOTABLE_MEGABYTES: f64 = 1.0;

/// What all launches so far have covered.
#[derive(Default)]
struct Totals {
    game_time: Millis,
    frames: u64,
    screens: HashSet<&'static str>,
}

pub fn run(folder: &Path, minutes: u64, seed: u64) {
    let mut totals = Totals::default();
    let mut launch_seed = seed * LAUNCHES_PER_SEED;
    while totals.game_time < minutes * MINUTE {
        launch(folder, launch_seed, &mut totals);
        launch_seed += 1;
        println!(
            "{} min: {} frames, {} of {} screens, {:.1} MB resident",
            totals.game_time / MINUTE,
            totals.frames,
            totals.screens.len(),
            Screen::KINDS,
            resident_megabytes()
        );
    }
}

/// Runs the app once, and draws every frame as it would for a terminal.
fn launch(folder: &Path, seed: u64, totals: &mut Totals) {
    let capabilities = capabilities(seed);
    let script = ScriptSetup {
        folder: Some(folder),
        seed,
        ..ScriptSetup::default()
    };
    let mut shown = None;
    let mut resident = resident_megabytes();
    let context = script.run_script(
        |context, _| Play::new(Setup::new(Mode::Marathon, 0), Seeding::Fresh, context),
        input_for_one_launch(seed),
        |app| {
            let canvas = view::draw(app, capabilities);
            black_box(write_changes(shown.as_ref(), &canvas));
            shown = Some(canvas);
            totals.frames += 1;
            if let Some(screen) = app.screen() {
                totals.screens.insert(screen.name());
                let step = resident_megabytes() - resident;
                resident += step;
                if step >= NOTABLE_MEGABYTES {
                    println!("  {step:+.1} MB on the {} screen", screen.name());
                }
            }
        },
    );
    totals.game_time += context.now;
}

/// Successive seeds go through every kind of terminal.
fn capabilities(seed: u64) -> Capabilities {
    let depths = [Depth::TrueColour, Depth::Basic, Depth::None];
    Capabilities {
        depth: depths[seed as usize % depths.len()],
        charset: [Charset::Ascii, Charset::Console, Charset::Unicode][(seed % 3) as usize],
    }
}

/// Random input, until its waits add up to [`LAUNCH_LENGTH`].
fn input_for_one_launch(seed: u64) -> impl Iterator<Item = ScriptEvent> {
    let mut events = random_input::events(seed);
    let mut waited = 0;
    iter::from_fn(move || {
        let event = events.next()?;
        if let ScriptEvent::Wait(time) = event {
            waited += time;
        }
        (waited < LAUNCH_LENGTH).then_some(event)
    })
}
