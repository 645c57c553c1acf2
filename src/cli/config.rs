//! `tetroid config`.

use super::output::{self, Outcome};
use crate::runtime::settings_file;

pub fn run() -> Outcome {
    output::line(settings_file::load()?.to_toml().trim_end())
}
