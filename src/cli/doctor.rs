//! `tetroid doctor`.

use super::output::{self, CliResult};
use super::screen::show;
use crate::app::screens::Doctor;
use crate::runtime::{Services, settings_file, terminal};

/// It works with a wrong settings file too, since it is where one looks for help.
pub fn run() -> CliResult {
    let (services, settings) = (Services::new(), settings_file::load());
    let mut diagnostics = services.diagnostics();
    diagnostics.extend(
        settings
            .as_ref()
            .err()
            .map(|fault| ("wrong", fault.clone())),
    );
    if terminal::is_present() {
        return show(settings.unwrap_or_default(), services, |context| {
            context.diagnostics = diagnostics;
            Doctor::leaving_a_report()
        });
    }
    diagnostics.push((
        "keys",
        "run this in a terminal to see what they send".into(),
    ));
    output::line(Doctor::report(&diagnostics))
}
