//! What commands print, and how they fail. Nothing here lets text act on the terminal, or panics.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use serde::Serialize;

use crate::formats::text::{is_hazardous, plain};
use crate::runtime::files::cause;

pub type CliResult = Result<(), Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The parser's own report of a wrong call.
    Arguments(String),
    /// A wrong call.
    Usage(String),
    Other(String),
    /// Whoever was reading the output has what they wanted.
    OutputClosed,
}

impl Failure {
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Arguments(report) => (report.trim_end().to_owned(), 2),
            Self::Usage(cause) => (format!("error: {cause}"), 2),
            Self::Other(cause) => (format!("error: {cause}"), 1),
            Self::OutputClosed => return ExitCode::SUCCESS,
        };
        remark(message);
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::OutputClosed
        } else {
            Self::Other(cause(&error))
        }
    }
}

impl From<String> for Failure {
    fn from(cause: String) -> Self {
        Self::Other(cause)
    }
}

pub fn line(text: impl Display) -> CliResult {
    Ok(io::stdout().write_all((plain(&text.to_string()) + "\n").as_bytes())?)
}

/// On standard error. After a hang-up that fails, and there is nobody to tell.
pub fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", plain(&text.to_string()));
}

pub fn json(value: &impl Serialize) -> CliResult {
    let text = serde_json::to_string(value).map_err(|error| error.to_string())?;
    // JSON lets some control characters through; as escapes they mean the same.
    let mut escaped = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_hazardous(symbol) {
            escaped += &format!("\\u{:04x}", symbol as u32)
        } else {
            escaped.push(symbol)
        }
    }
    line(escaped)
}

/// A bar on standard error, if that is a terminal. It wipes itself at the end.
pub struct Progress {
    total: usize,
    is_shown: bool,
}

impl Progress {
    const WIDTH: usize = 24;

    pub fn new(total: usize) -> Self {
        Self {
            total,
            is_shown: io::stderr().is_terminal(),
        }
    }

    pub fn show(&self, done: usize, note: &str) {
        let filled = "#".repeat(Self::WIDTH * done / self.total.max(1));
        self.write(&format!(
            "[{filled:<width$}] {done}/{} {note}",
            self.total,
            width = Self::WIDTH
        ));
    }

    pub fn wipe(&self) {
        self.write("");
    }

    fn write(&self, text: &str) {
        if self.is_shown {
            let _ = io::stderr().write_all(format!("\r{text}\x1b[K").as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.wipe();
    }
}
