//! Messages to and from an outside bot, one JSON object a line, with limits on time and size.

use std::io::{BufReader, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use crate::formats::tbp::{FromBot, MAX_LINE_BYTES, ToBot};
use crate::formats::text::excerpt;
use crate::runtime::children::ChildPipes;
use crate::runtime::files::cause;
use crate::runtime::read_line;

/// How many lines are read ahead. A bot that writes more is blocked, so it cannot fill memory.
const READ_AHEAD: usize = 4;
/// A bot forfeits if it writes this many other lines before the message that is expected.
const MAX_IGNORED_LINES: usize = 1_000;
/// How much of a bot's own error message is shown.
const MAX_REASON_LENGTH: usize = 60;

/// A line that the bot wrote, or why it forfeits.
type Line = Result<Vec<u8>, String>;

/// The pipes of a bot. Each has a thread of its own, so that a bot that stops reading or writing
/// cannot block the caller.
pub struct Connection {
    outgoing: Sender<ToBot>,
    incoming: Receiver<Line>,
}

impl Connection {
    pub fn new(ChildPipes { stdin, stdout }: ChildPipes) -> Self {
        let (outgoing, messages) = channel();
        thread::spawn(move || write_messages(messages, stdin));
        let (lines, incoming) = sync_channel(READ_AHEAD);
        thread::spawn(move || read_lines(stdout, lines));
        Self { outgoing, incoming }
    }

    /// Never blocks or fails. A bot that has exited is noticed when its answer does not come.
    pub fn send(&self, message: ToBot) {
        let _ = self.outgoing.send(message);
    }

    /// Waits for the first message that `select` accepts, and skips other lines.
    ///
    /// `what` names that message in an error.
    pub fn receive<T>(
        &self,
        what: &str,
        timeout: Duration,
        select: impl Fn(FromBot) -> Option<T>,
    ) -> Result<T, String> {
        let deadline = Instant::now() + timeout;
        for _ in 0..MAX_IGNORED_LINES {
            let time_left = deadline.saturating_duration_since(Instant::now());
            let line = match self.incoming.recv_timeout(time_left) {
                Ok(line) => line?,
                Err(RecvTimeoutError::Timeout) => {
                    let seconds = timeout.as_secs();
                    return Err(format!(
                        "it stalled: no valid {what} came within {seconds} s"
                    ));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(format!("it crashed or exited before its {what}"));
                }
            };
            let Ok(message) = serde_json::from_slice(&line) else {
                continue;
            };
            if let FromBot::Error { reason } = &message {
                let reason = excerpt(reason, MAX_REASON_LENGTH);
                return Err(format!("it refused to play ({reason})"));
            }
            if let Some(selected) = select(message) {
                return Ok(selected);
            }
        }
        Err(format!(
            "it flooded its output: {MAX_IGNORED_LINES} lines came before its {what}"
        ))
    }
}

/// Runs until the connection is dropped or the bot closes its input.
fn write_messages(messages: Receiver<ToBot>, mut stdin: ChildStdin) {
    for message in messages {
        let line = format!("{}\n", serde_json::json!(message));
        if stdin.write_all(line.as_bytes()).is_err() {
            return;
        }
    }
}

/// Runs until the connection is dropped or the bot closes its output.
fn read_lines(stdout: ChildStdout, lines: SyncSender<Line>) {
    let mut stdout = BufReader::new(stdout);
    while let Some(line) = read_line(&mut stdout, MAX_LINE_BYTES).transpose() {
        let line = line.map_err(|error| format!("it flooded its output ({})", cause(&error)));
        if lines.send(line).is_err() {
            return;
        }
    }
}
