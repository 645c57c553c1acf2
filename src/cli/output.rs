//! What commands print, and how they fail.
//!
//! Use these instead of `println!`. They replace control characters, so that text from a file or a
//! peer cannot act on the terminal, and they do not panic if the output is closed.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::formats::text::{is_terminal_control, plain};
use crate::runtime::files::cause;
use crate::runtime::interrupt::INTERRUPTED_STATUS;

/// The exit status for wrong arguments.
const USAGE_STATUS: u8 = 2;
/// The exit status for any other error.
const ERROR_STATUS: u8 = 1;

/// What every command returns.
pub type CliResult = Result<(), Failure>;

/// Why a command stopped early, which decides its message and exit status.
#[derive(Debug)]
pub enum Failure {
    /// clap rejected the arguments. This is its whole message.
    Arguments(String),
    /// The arguments were parsed, but the command cannot accept them.
    Usage(String),
    /// The arguments were right, and something else went wrong.
    Other(String),
    /// The reader of the output has stopped, as `head` does. This counts as success.
    OutputClosed,
    /// Ctrl-C stopped the command, which has printed its results so far.
    Interrupted,
}

impl Failure {
    /// Prints the message, and returns the exit status.
    pub fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Arguments(report) => (report.trim_end().to_owned(), USAGE_STATUS),
            Self::Usage(cause) => (format!("error: {cause}"), USAGE_STATUS),
            Self::Other(cause) => (format!("error: {cause}"), ERROR_STATUS),
            Self::OutputClosed => return ExitCode::SUCCESS,
            Self::Interrupted => return ExitCode::from(INTERRUPTED_STATUS),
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

/// Prints a line on standard output.
pub fn line(text: impl Display) -> CliResult {
    let line = plain(&text.to_string()) + "\n";
    io::stdout().write_all(line.as_bytes())?;
    Ok(())
}

/// Prints a line on standard error. A failure is ignored, since there is nowhere to report it.
pub fn remark(text: impl Display) {
    let _ = writeln!(io::stderr(), "{}", plain(&text.to_string()));
}

/// Prints a value as one line of JSON.
pub fn json(value: &impl Serialize) -> CliResult {
    line(json_text(value)?)
}

/// Prints `{"name":[…]}` as one line. It holds one item at a time, so the list may be very long.
pub fn json_list<T: Serialize>(
    name: &str,
    items: impl Iterator<Item = Result<T, Failure>>,
) -> CliResult {
    let mut output = BufWriter::new(io::stdout().lock());
    write!(output, "{{{}:[", json_text(&name)?)?;
    for (index, item) in items.enumerate() {
        let separator = if index == 0 { "" } else { "," };
        write!(output, "{separator}{}", json_text(&item?)?)?;
    }
    writeln!(output, "]}}")?;
    Ok(output.flush()?)
}

fn json_text(value: &impl Serialize) -> Result<String, Failure> {
    let text = serde_json::to_string(value).map_err(|error| error.to_string())?;
    Ok(escape_controls(&text))
}

/// JSON allows some control characters. Escaping them keeps the meaning and protects the terminal.
fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_terminal_control(symbol) {
            escaped += &format!("\\u{:04x}", symbol as u32);
        } else {
            escaped.push(symbol);
        }
    }
    escaped
}

/// Progress on standard error. In a terminal it is a bar, which is erased when dropped.
pub struct Progress {
    total: usize,
    /// The number of steps done so far, which any thread may update.
    done: AtomicUsize,
    is_shown: bool,
}

impl Progress {
    const WIDTH: usize = 24;

    pub fn new(total: usize) -> Self {
        Self {
            total,
            done: AtomicUsize::new(0),
            is_shown: io::stderr().is_terminal(),
        }
    }

    /// Adds `steps` to the count that [`Self::timing`] shows.
    pub fn add(&self, steps: usize) {
        self.done.fetch_add(steps, Ordering::Relaxed);
    }

    /// Raises the count to `done`, for work that keeps its own count.
    pub fn reach(&self, done: usize) {
        self.done.fetch_max(done, Ordering::Relaxed);
    }

    /// Runs `work`, and meanwhile shows the count and the time left at regular intervals. If
    /// standard error is not a terminal, each report is a line of its own.
    pub fn timing<T>(&self, noun: &str, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let period = Duration::from_millis(if self.is_shown { 250 } else { 900 });
        let (working, until_done) = mpsc::channel::<()>();
        let report = move || {
            while until_done.recv_timeout(period) == Err(RecvTimeoutError::Timeout) {
                let done = self.done.load(Ordering::Relaxed);
                let note = format!("{noun}, {}", time_left(started.elapsed(), done, self.total));
                if self.is_shown {
                    self.show(done, &note);
                } else {
                    remark(self.bar(done, &note));
                }
            }
        };
        thread::scope(|scope| {
            // The work matters more than its report, so it runs even if the thread cannot start.
            let _ = thread::Builder::new().spawn_scoped(scope, report);
            let _stops_the_report_when_dropped = working;
            work()
        })
    }

    pub fn show(&self, done: usize, note: &str) {
        self.write(&self.bar(done, note));
    }

    fn bar(&self, done: usize, note: &str) -> String {
        let filled = "#".repeat(Self::WIDTH * done / self.total.max(1));
        let (total, width) = (self.total, Self::WIDTH);
        format!("[{filled:<width$}] {done}/{total} {note}")
    }

    /// Erases the bar, so that a message can be printed on its line.
    pub fn erase(&self) {
        self.write("");
    }

    /// Replaces the cursor's line with the text.
    fn write(&self, text: &str) {
        if self.is_shown {
            let _ = io::stderr().write_all(format!("\r{text}\x1b[K").as_bytes());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.erase();
    }
}

/// Estimates the time left from the pace so far. Until a step is done, it gives the time spent.
fn time_left(spent: Duration, done: usize, total: usize) -> String {
    if done == 0 {
        return format!("{} s so far", spent.as_secs());
    }
    let seconds = spent.as_secs_f64() * total.saturating_sub(done) as f64 / done as f64;
    match seconds.ceil() as u64 {
        seconds @ ..120 => format!("about {seconds} s left"),
        seconds @ ..7200 => format!("about {} min left", seconds / 60),
        seconds => format!("about {} h left", seconds / 3600),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_pace_so_far() {
        let after_10_s = |done, total| time_left(Duration::from_secs(10), done, total);
        assert_eq!(after_10_s(0, 9), "10 s so far");
        assert_eq!(after_10_s(1, 4), "about 30 s left");
        assert_eq!(after_10_s(1, 61), "about 10 min left");
        assert_eq!(after_10_s(1, 1081), "about 3 h left");
    }
}
