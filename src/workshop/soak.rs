//! Hours of random input through the real loop and renderer.

use std::collections::HashSet;
use std::mem::discriminant;
use std::path::Path;

use super::resident_megabytes;
use crate::app::screens::{Play, Seeding};
use crate::game::{Mode, Setup};
use crate::runtime::random_input;
use crate::runtime::script::{ScriptEvent, ScriptSetup};
use crate::view::{self, Capabilities, Depth, write_changes};

/// The monkey can shut itself in a screen, so the program is started afresh this often.
const SITTING: u64 = 5 * 60_000;

pub fn run(folder: &Path, minutes: u64, seed: u64) {
    let (mut screens, mut frames, mut played) = (HashSet::new(), 0_u64, 0);
    for sitting in seed * 1000.. {
        if played >= minutes * 60_000 {
            return;
        }
        let capabilities = Capabilities {
            depth: [Depth::TrueColour, Depth::Basic, Depth::None][sitting as usize % 3],
            has_unicode: sitting % 4 != 0,
        };
        let (mut left, mut shown) = (SITTING, None);
        let cues = random_input::cues(sitting).take_while(|cue| {
            left = left.saturating_sub(if let ScriptEvent::Wait(time) = cue {
                *time
            } else {
                0
            });
            left > 0
        });
        let stage = ScriptSetup {
            folder: Some(folder),
            seed: sitting,
            ..ScriptSetup::default()
        };
        let context = stage.run_script(
            |context, _| Play::new(Setup::new(Mode::Marathon, 0), Seeding::Fresh, context),
            cues,
            |app| {
                let canvas = view::draw(app, capabilities);
                std::hint::black_box(write_changes(shown.as_ref(), &canvas));
                screens.extend(app.screen().map(discriminant));
                (shown, frames) = (Some(canvas), frames + 1);
            },
        );
        played += context.now;
        println!(
            "{} min: {frames} frames, {} kinds of screen, {:.1} MB resident",
            played / 60_000,
            screens.len(),
            resident_megabytes()
        );
    }
}
