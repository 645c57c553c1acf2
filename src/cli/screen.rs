//! Starts the full-screen app, for every command that uses it.

use super::output::{self, CliResult, Failure};
use crate::app::Context;
use crate::app::screens::Screen;
use crate::app::settings::Settings;
use crate::runtime::{self, Services, settings_file, terminal};

/// Loads the settings, and fails if there is no terminal to run the app in.
pub fn prepare() -> Result<Settings, Failure> {
    let settings = settings_file::load()?;
    if !terminal::is_present() {
        let cause = "tetroid needs a terminal to play in. From a script, use `tetroid simulate`, or a \
             command that has --json";
        return Err(Failure::Other(cause.into()));
    }
    Ok(settings)
}

/// Runs the app until it quits, and then prints its summary in the shell.
pub fn run_app<S: Into<Screen>>(
    settings: Settings,
    services: Services,
    first_screen: impl FnOnce(&mut Context) -> S,
) -> CliResult {
    let first = Box::new(|context: &mut Context| first_screen(context).into());
    finish(runtime::interact(settings, services, first)?)
}

fn finish(context: Context) -> CliResult {
    // The terminal may have been closed, which does not make the game a failure.
    let _ = print_summary(&context);
    match context.failure {
        Some(cause) => Err(cause.into()),
        None => Ok(()),
    }
}

fn print_summary(context: &Context) -> CliResult {
    for line in &context.exit_lines {
        output::line(line)?;
    }
    if let Some(summary) = &context.exit_summary {
        output::line(summary)?;
    }
    Ok(())
}
