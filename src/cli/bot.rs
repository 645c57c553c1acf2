//! `tetroid bot`.

use std::io;

use super::output::{self, CliResult};
use crate::runtime::tbp_server::serve;

pub fn run() -> CliResult {
    Ok(serve(
        io::stdin().lock(),
        io::stdout().lock(),
        output::remark,
    )?)
}
