//! The commands that start a game for one player: plain `tetroid`, `play`, `resume`, `train` and
//! `drill`.

use super::game_options::GameOptions;
use super::output::{self, CliResult, Failure};
use super::screen::{prepare, run_app};
use super::values::DrillChoice;
use crate::app::Seeding;
use crate::app::screens::{Drill, DrillSource, LiveDrillScreen, Play, Screen, TrainingScreen};
use crate::coach::drill::Kind;
use crate::coach::opener::Opener;
use crate::game::{Mode, RuleSetName};
use crate::runtime::Services;

pub fn play(mode: Mode, game: &GameOptions) -> CliResult {
    let (setup, notes) = game.setup(mode)?;
    run_app(prepare()?, Services::new(), |context| {
        notes.show(context);
        Play::new(setup, Seeding::from_option(game.seed), context)
    })
}

pub fn resume() -> CliResult {
    let settings = prepare()?;
    let mut services = Services::new();
    let mut first_skipped = None;
    let resumed = services.store.journal.resume_latest(|fault| {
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

pub fn train() -> CliResult {
    let services = Services::new();
    // Fail if the player's games cannot be read, since training would silently ignore them.
    services.store.archive.check_readable()?;
    run_app(prepare()?, services, TrainingScreen::new)
}

pub fn drill(
    choice: DrillChoice,
    opener: Option<&str>,
    rules: Option<RuleSetName>,
    seed: Option<u64>,
) -> CliResult {
    let opener = opener.map(|name| find_opener(choice, name)).transpose()?;
    let topic = match choice {
        DrillChoice::Exercises(topic) => topic,
        DrillChoice::Live(drill) => {
            return run_app(prepare()?, Services::new(), |context| {
                LiveDrillScreen::new(drill, rules, seed, context)
            });
        }
    };
    run_app(prepare()?, Services::new(), |context| {
        let source = seed.map_or(DrillSource::Drill, |_| DrillSource::Seeded);
        let seed = seed.unwrap_or_else(|| context.fresh_seed());
        let mut drill = Drill::with_options(source, topic, rules, seed, context);
        if let Some(index) = opener {
            drill.start_opener(index, context);
        }
        drill
    })
}

fn find_opener(choice: DrillChoice, name: &str) -> Result<usize, Failure> {
    if !matches!(choice, DrillChoice::Exercises(topic) if topic.kind == Kind::Openers) {
        let cause =
            format!("you named the opener '{name}', but only `tetroid drill openers` takes one");
        return Err(Failure::Usage(cause));
    }
    Opener::find(name).ok_or_else(|| {
        let names = Opener::names().collect::<Vec<_>>().join(", ");
        Failure::Usage(format!(
            "there is no opener called '{name}'. Choose from: {names}"
        ))
    })
}
