//! The commands that start a game for one player: plain `tetroid`, `play`, `resume` and `drill`.

use super::game_options::GameOptions;
use super::output::{self, CliResult};
use super::screen::{prepare, run_app};
use crate::app::Seeding;
use crate::app::screens::{Drill, Play, Screen};
use crate::coach::drill::Kind;
use crate::game::Mode;
use crate::runtime::Services;

pub fn play(mode: Mode, game: &GameOptions) -> CliResult {
    let (setup, notes) = game.setup(mode)?;
    run_app(prepare()?, Services::new(), |context| {
        notes.show(context);
        Play::new(setup, Seeding::of(game.seed), context)
    })
}

pub fn resume() -> CliResult {
    let settings = prepare()?;
    let mut services = Services::new();
    let mut first_skipped = None;
    let resumed = services.journal.resume_latest(|fault| {
        output::remark(format_args!("skipped {fault}"));
        first_skipped.get_or_insert(fault);
    })?;
    run_app(settings, services, |context| {
        // The game hides standard error, so the first unreadable file is named on screen too.
        if let Some(fault) = first_skipped {
            context.notify(format!("Skipped {fault}"));
        }
        Screen::resuming(resumed, context)
    })
}

pub fn drill(kind: Kind, seed: Option<u64>) -> CliResult {
    run_app(prepare()?, Services::new(), |context| {
        let seeding = Seeding::of(seed);
        let seed = seed.unwrap_or_else(|| context.fresh_seed());
        Drill::with_seeding(kind, seed, seeding, context)
    })
}
