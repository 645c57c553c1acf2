//! `tetroid doctor`: reports what the terminal supports and where files are kept.

use super::output::{self, CliResult};
use super::screen::run_app;
use crate::app::screens::Doctor;
use crate::runtime::{Services, settings_file, terminal};

/// Runs the command. An invalid settings file is reported rather than being an error, since users
/// come here for help with it.
pub fn run() -> CliResult {
    let services = Services::new();
    let settings = settings_file::load();
    let mut diagnostics = services.diagnostics();
    if let Err(fault) = &settings {
        diagnostics.push(("problem", fault.clone()));
    }
    if terminal::is_present() {
        return run_app(settings.unwrap_or_default(), services, |context| {
            context.diagnostics = diagnostics;
            Doctor::leaving_a_report()
        });
    }
    let advice = "run this in a terminal to test your keys";
    diagnostics.push(("keys", advice.into()));
    output::line(Doctor::report(&diagnostics))
}
