//! What all commands with a screen share.

use super::output::{self, CliResult, Failure};
use crate::app::Context;
use crate::app::screens::Screen;
use crate::app::settings::Settings;
use crate::runtime::{self, Services, settings_file, terminal};

/// The settings, once it is certain that there is a terminal to use them in.
pub fn prepare() -> Result<Settings, Failure> {
    let settings = settings_file::load()?;
    if !terminal::is_present() {
        return Err(Failure::Other("this needs a terminal to play in, and there is none; scripts can use `tetroid simulate` and --json".into()));
    }
    Ok(settings)
}

/// Runs the app from a screen, and leaves its result in the shell.
pub fn show<S: Into<Screen>>(
    settings: Settings,
    services: Services,
    first: impl FnOnce(&mut Context) -> S,
) -> CliResult {
    let context = runtime::interact(settings, services, |context| first(context).into())?;
    // The terminal may be gone, which is no failure of the game's.
    let _ = context
        .exit_lines
        .iter()
        .chain(&context.exit_summary)
        .try_for_each(output::line);
    context.failure.map_or(Ok(()), |cause| Err(cause.into()))
}
