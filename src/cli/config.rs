//! `tetroid config`: prints the settings in force as TOML.

use super::output::{self, CliResult};
use crate::runtime::settings_file;

pub fn run() -> CliResult {
    output::line(settings_file::load()?.to_toml().trim_end())
}
