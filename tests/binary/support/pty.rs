//! The two directions of a pseudo-terminal. Each has a thread, so that a test never blocks on one.

use std::io::{self, Read, Write};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use super::WindowSize;
use super::wait::{TIMEOUT, wait_until};

/// The program writes each frame between these two.
pub const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";

/// Types into the terminal.
pub struct Keyboard {
    keys: Sender<String>,
    /// The result of each write.
    written: Receiver<io::Result<()>>,
    thread: JoinHandle<()>,
}

impl Keyboard {
    pub fn new(mut writer: Box<dyn Write + Send>) -> Self {
        let (keys, to_write) = channel::<String>();
        let (results, written) = channel();
        let thread = thread::spawn(move || {
            for text in to_write {
                let _ = results.send(writer.write_all(text.as_bytes()));
            }
        });
        Self {
            keys,
            written,
            thread,
        }
    }

    /// Returns once the terminal has taken all of the keys.
    #[track_caller]
    pub fn send(&self, keys: &str) {
        self.keys.send(keys.to_owned()).unwrap();
        let written = self.written.recv_timeout(TIMEOUT);
        written.expect("the terminal takes input").unwrap();
    }

    /// Returns once this handle to the terminal is closed.
    #[track_caller]
    pub fn close(self) {
        drop(self.keys);
        wait_until("the input to close", || self.thread.is_finished());
    }
}

/// Reads the terminal's output, and emulates the screen that it draws.
pub struct Screen {
    received: Arc<Mutex<Received>>,
    thread: JoinHandle<()>,
}

/// What the reading thread shares with the test.
struct Received {
    emulator: vt100::Parser,
    bytes: Vec<u8>,
    /// Makes the thread end after its next read.
    should_stop: bool,
}

impl Screen {
    pub fn new(mut reader: Box<dyn Read + Send>) -> Self {
        let WindowSize { columns, rows } = WindowSize::USUAL;
        let received = Arc::new(Mutex::new(Received {
            emulator: vt100::Parser::new(rows, columns, 0),
            bytes: Vec::new(),
            should_stop: false,
        }));
        let shared = Arc::clone(&received);
        let thread = thread::spawn(move || {
            let mut buffer = [0; 16_384];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let mut received = shared.lock().unwrap();
                received.emulator.process(&buffer[..length]);
                received.bytes.extend(&buffer[..length]);
                if received.should_stop {
                    return;
                }
            }
        });
        Self { received, thread }
    }

    /// The text on screen.
    pub fn text(&self) -> String {
        self.received.lock().unwrap().emulator.screen().contents()
    }

    /// The text on screen, or `None` while only part of a frame has arrived.
    pub fn complete_text(&self) -> Option<String> {
        let received = self.received.lock().unwrap();
        let last_position = |marker: &str| {
            let mut windows = received.bytes.windows(marker.len());
            windows.rposition(|window| window == marker.as_bytes())
        };
        if last_position(BEGIN_FRAME) > last_position(END_FRAME) {
            return None;
        }
        Some(received.emulator.screen().contents())
    }

    /// All that the program has written, with its escape sequences.
    pub fn raw_output(&self) -> String {
        String::from_utf8_lossy(&self.received.lock().unwrap().bytes).into_owned()
    }

    pub fn stop_after_next_read(&self) {
        self.received.lock().unwrap().should_stop = true;
    }

    /// Returns once reading has ended, and this handle to the terminal is closed.
    #[track_caller]
    pub fn wait_for_end(&self) {
        wait_until("the output to end", || self.thread.is_finished());
    }
}
