//! Messages to and from an outside bot, one JSON object per line, with limits on time and size.

use std::io::{self, BufReader, Write};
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
/// A wait is made of steps this long, and no step counts as longer. That way a time-out does not
/// include any time for which this program was suspended, as by Ctrl-Z.
const WAIT_STEP: Duration = Duration::from_millis(50);

/// A line that the bot wrote, or why it forfeits.
type BotLine = Result<Vec<u8>, String>;

/// The pipes of a bot. Each has a thread of its own, so that a bot that stops reading or writing
/// cannot block the caller.
pub struct Connection {
    outgoing: Sender<ToBot>,
    incoming: Receiver<BotLine>,
}

impl Connection {
    pub fn new(ChildPipes { stdin, stdout }: ChildPipes) -> Self {
        let (outgoing, messages) = channel();
        thread::spawn(move || write_messages(messages, stdin));
        let (lines, incoming) = sync_channel(READ_AHEAD);
        thread::spawn(move || read_lines(stdout, lines));
        Self { outgoing, incoming }
    }

    /// Sends a message without blocking. A bot that has exited is noticed when no answer comes.
    pub fn send(&self, message: ToBot) {
        let _ = self.outgoing.send(message);
    }

    /// Returns a closure that ends the bot's game and tells it to exit, for use on any thread.
    pub fn quitter(&self) -> impl FnOnce() + Send + use<> {
        let outgoing = self.outgoing.clone();
        move || {
            let _ = outgoing.send(ToBot::Quit);
        }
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
        let mut time_left = timeout;
        for _ in 0..MAX_IGNORED_LINES {
            let line = match self.next_line(&mut time_left) {
                Ok(line) => line?,
                Err(RecvTimeoutError::Timeout) => {
                    let seconds = timeout.as_secs();
                    return Err(format!(
                        "it stalled, and sent no valid {what} within {seconds} s"
                    ));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(format!("it crashed or exited before sending its {what}"));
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
            "it flooded its output with {MAX_IGNORED_LINES} lines before sending its {what}"
        ))
    }

    /// Waits for a line, and subtracts the time that it waited from `time_left`.
    fn next_line(&self, time_left: &mut Duration) -> Result<BotLine, RecvTimeoutError> {
        in_steps(time_left, |step| {
            let started = Instant::now();
            (self.incoming.recv_timeout(step), started.elapsed())
        })
    }
}

/// Calls `wait` for one [`WAIT_STEP`] at a time, until it succeeds or `time_left` runs out. `wait`
/// also returns how long it really took.
fn in_steps<T>(
    time_left: &mut Duration,
    mut wait: impl FnMut(Duration) -> (Result<T, RecvTimeoutError>, Duration),
) -> Result<T, RecvTimeoutError> {
    loop {
        let step = WAIT_STEP.min(*time_left);
        let (result, taken) = wait(step);
        *time_left -= taken.min(step);
        if time_left.is_zero() || !matches!(result, Err(RecvTimeoutError::Timeout)) {
            return result;
        }
    }
}

/// Writes messages until `quit`, or until the bot closes its input.
///
/// A game that is still on at `quit` is stopped first. Only this thread sees every message in
/// order, so only it can tell.
fn write_messages(messages: Receiver<ToBot>, mut stdin: ChildStdin) -> io::Result<()> {
    let mut write = |message: &ToBot| {
        let line = serde_json::to_string(message)? + "\n";
        stdin.write_all(line.as_bytes())
    };
    let mut is_in_game = false;
    for message in messages {
        match message {
            ToBot::Start(_) => is_in_game = true,
            ToBot::Stop => is_in_game = false,
            ToBot::Quit => break,
            _ => {}
        }
        write(&message)?;
    }
    if is_in_game {
        write(&ToBot::Stop)?;
    }
    write(&ToBot::Quit)
}

/// Runs until the connection is dropped or the bot closes its output.
fn read_lines(stdout: ChildStdout, lines: SyncSender<BotLine>) {
    let mut stdout = BufReader::new(stdout);
    while let Some(line) = read_line(&mut stdout, MAX_LINE_BYTES).transpose() {
        let line = line.map_err(|error| format!("it flooded its output ({})", cause(&error)));
        if lines.send(line).is_err() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_for_which_the_program_is_suspended_does_not_count_against_a_bot() {
        let suspended = (Err(RecvTimeoutError::Timeout), Duration::from_secs(60));
        let mut waits = [suspended, (Ok("line"), Duration::ZERO)].into_iter();
        let mut time_left = 3 * WAIT_STEP;
        let result = in_steps(&mut time_left, |_| waits.next().unwrap());
        assert_eq!((result, time_left), (Ok("line"), 2 * WAIT_STEP));
    }
}
