//! `tetroid bot`.

use std::io;

use super::output::{self, Outcome};
use crate::runtime::bot_server::serve;

pub fn run() -> Outcome {
    Ok(serve(
        io::stdin().lock(),
        io::stdout().lock(),
        output::remark,
    )?)
}
