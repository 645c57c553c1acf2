//! `tetroid`, `play`, `resume` and `drill`.

use super::args::GameOptions;
use super::output::{self, CliResult};
use super::screen::{prepare, show};
use crate::app::screens::{Drill, Play, Screen, Seeding};
use crate::coach::drill::Kind;
use crate::game::Mode;
use crate::runtime::Services;

pub fn play(mode: Mode, game: &GameOptions) -> CliResult {
    let setup = game.setup(mode)?;
    show(prepare()?, Services::new(), |context| {
        Play::new(setup, Seeding::of(game.seed), context)
    })
}

pub fn resume() -> CliResult {
    let (settings, mut services) = (prepare()?, Services::new());
    let mut first_skipped = None;
    let resumed = services.journal.resume_latest(|fault| {
        output::remark(format_args!("skipped {fault}"));
        first_skipped.get_or_insert(fault);
    })?;
    show(settings, services, |context| {
        first_skipped
            .into_iter()
            .for_each(|fault| context.notify(format!("Skipped {fault}")));
        Screen::resuming(resumed, context)
    })
}

pub fn drill(kind: Kind, seed: Option<u64>) -> CliResult {
    show(prepare()?, Services::new(), |context| {
        Drill::new(kind, seed.unwrap_or_else(|| context.fresh_seed()), context)
    })
}
