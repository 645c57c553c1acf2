//! `tetroid bot`: the built-in bot, speaking the Tetris Bot Protocol on standard input and output.

use std::io;

use super::output::{self, CliResult};
use crate::runtime::tbp_server::serve;

pub fn run() -> CliResult {
    serve(io::stdin().lock(), io::stdout().lock(), output::remark)?;
    Ok(())
}
