//! Reads keys through crossterm, and works around two of its limits: it hides the terminal's
//! answers to queries, and it waits for ever for the end of an escape sequence that was cut off.

use std::io;
use std::os::fd::AsRawFd;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use crossterm::event;
use filedescriptor::{POLLIN, poll, pollfd};

use crate::app::input::{Code, Key};
use crate::runtime::input_queue::InputSender;
use crate::runtime::terminal;

/// How long to poll crossterm for more events after one. With a timeout of zero it reports none.
const MORE_EVENTS: Duration = Duration::from_millis(30);
/// If crossterm has had bytes this long without making an event of them, it is stuck.
const STUCK: Duration = Duration::from_millis(100);

/// What the reader is doing, which it reports to the watchdog.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ReaderState {
    Parsing,
    Idle,
}

/// Reads and sends inputs until the terminal is gone.
pub fn read_inputs(inputs: &InputSender) -> io::Result<()> {
    read_answer(inputs)?;
    let (watchdog, reports) = channel();
    inputs.spawn(move |_| watch(&reports));
    while wait_for_bytes() {
        let _ = watchdog.send(ReaderState::Parsing);
        while event::poll(MORE_EVENTS)? {
            super::read_next(inputs)?;
            let _ = watchdog.send(ReaderState::Parsing);
        }
        let _ = watchdog.send(ReaderState::Idle);
    }
    Ok(())
}

/// Reads the first bytes without crossterm, and passes them on as keys for the app to parse.
///
/// They are normally the answer to [`terminal`]'s queries. If real keys come first, they are not
/// kept waiting.
fn read_answer(inputs: &InputSender) -> io::Result<()> {
    let mut bytes = [0; 4096];
    let length = rustix::io::retry_on_intr(|| rustix::io::read(io::stdin(), &mut bytes))?;
    // Two Esc bytes count as one, as they do in crossterm.
    let text = String::from_utf8_lossy(&bytes[..length]).replace("\x1b\x1b", "\x1b");
    super::send_burst(text.chars().map(translate_char).collect(), inputs);
    Ok(())
}

fn translate_char(character: char) -> Key {
    match character {
        '\x1b' => Key::pressed(Code::Esc),
        '\r' => Key::pressed(Code::Enter),
        '\t' => Key::pressed(Code::Tab),
        '\x7f' => Key::pressed(Code::Backspace),
        // Ctrl clears two bits of a letter, so setting them again gives the letter.
        '\0'..='\x1f' => Key {
            control: true,
            ..Key::pressed(Code::Char(char::from(character as u8 | 0x60)))
        },
        _ => Key::pressed(Code::Char(character)),
    }
}

/// Blocks until there is input. Returns false if the terminal has hung up.
fn wait_for_bytes() -> bool {
    let mut watched = [pollfd {
        fd: io::stdin().as_raw_fd(),
        events: POLLIN,
        revents: 0,
    }];
    // An error is an interruption by a signal. Asking crossterm then does no harm.
    poll(&mut watched, None).is_err() || watched[0].revents == POLLIN
}

/// The watchdog. While crossterm is stuck it swallows Ctrl-C, so the terminal is told to send a
/// signal for that key instead.
fn watch(reports: &Receiver<ReaderState>) {
    let mut report = reports.recv().ok();
    while let Some(reader) = report {
        report = match reader {
            ReaderState::Idle => reports.recv().ok(),
            ReaderState::Parsing => match reports.recv_timeout(STUCK) {
                Err(RecvTimeoutError::Timeout) => {
                    terminal::set_signal_keys(true);
                    let next = reports.recv().ok();
                    terminal::set_signal_keys(false);
                    next
                }
                next => next.ok(),
            },
        };
    }
}
