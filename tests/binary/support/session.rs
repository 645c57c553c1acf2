//! A program in a pseudo-terminal, which a test drives as a player would.

use std::thread::sleep;
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};

use super::pty::{Keyboard, Screen};
use super::wait::{eventually, poll};
use super::{CTRL_C, DOWN, DROP};

/// The pause between presses of a key that is pressed repeatedly.
const KEY_INTERVAL: Duration = Duration::from_millis(25);
/// Drawn directly before the label of the selected entry in a list.
const CURSOR_MARK: char = '›';
/// The sequences that set and reset each terminal mode that the program uses.
const MODE_SEQUENCES: [(&str, &str); 6] = [
    ("[?1049h", "[?1049l"),
    ("[?25l", "[?25h"),
    ("[?1004h", "[?1004l"),
    ("[?7l", "[?7h"),
    ("[?2004h", "[?2004l"),
    ("\x1b[>", "[<u"),
];

/// The size of a terminal, in cells.
#[derive(Clone, Copy)]
pub struct WindowSize {
    pub columns: u16,
    pub rows: u16,
}

impl WindowSize {
    pub const USUAL: Self = Self::new(80, 24);

    pub const fn new(columns: u16, rows: u16) -> Self {
        Self { columns, rows }
    }

    fn to_pty_size(self) -> PtySize {
        PtySize {
            rows: self.rows,
            cols: self.columns,
            ..PtySize::default()
        }
    }
}

/// A running program and its terminal. Dropping this kills the program.
///
/// Most methods return `self`, so that a test reads as a chain of actions and expectations.
pub struct Session {
    /// `None` once the window is closed.
    window: Option<Window>,
    screen: Screen,
    child: Box<dyn Child + Send + Sync>,
    /// The terminal's settings before the program started.
    termios_before: String,
}

/// The handles that keep the terminal open.
struct Window {
    keyboard: Keyboard,
    pty: Box<dyn MasterPty + Send>,
}

impl Window {
    /// As text, because portable-pty does not export the type.
    fn termios(&self) -> String {
        format!("{:?}", self.pty.get_termios())
    }
}

impl Session {
    pub fn spawn(command: CommandBuilder, size: WindowSize) -> Self {
        let pty = native_pty_system().openpty(size.to_pty_size()).unwrap();
        let window = Window {
            keyboard: Keyboard::new(pty.master.take_writer().unwrap()),
            pty: pty.master,
        };
        let termios_before = window.termios();
        let child = pty.slave.spawn_command(command).unwrap();
        Self {
            screen: Screen::new(window.pty.try_clone_reader().unwrap()),
            window: Some(window),
            child,
            termios_before,
        }
    }

    fn window(&self) -> &Window {
        self.window.as_ref().expect("the window is open")
    }

    #[track_caller]
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.window().keyboard.send(keys);
        self
    }

    /// The text on screen.
    pub fn text(&self) -> String {
        self.screen.text()
    }

    /// All that the program has written, with its escape sequences.
    pub fn raw_output(&self) -> String {
        self.screen.raw_output()
    }

    /// Waits until `find` gives a value for a completely drawn screen.
    #[track_caller]
    fn find_on_screen<T>(&self, what: &str, mut find: impl FnMut(&str) -> Option<T>) -> T {
        match poll(|| find(&self.screen.complete_text()?)) {
            Some(found) => found,
            None => panic!("gave up waiting for {what} on\n{}", self.text()),
        }
    }

    /// Waits until the text is on screen.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.find_on_screen(&format!("{text:?}"), |screen| screen.find(text));
        self
    }

    /// Waits until the text is no longer on screen.
    #[track_caller]
    pub fn expect_gone(&mut self, text: &str) -> &mut Self {
        self.find_on_screen(&format!("{text:?} to go"), |screen| {
            (!screen.contains(text)).then_some(())
        });
        self
    }

    /// Presses a key repeatedly until the text is on screen.
    #[track_caller]
    pub fn press_until(&mut self, key: &str, text: &str) -> &mut Self {
        self.press_repeatedly(key, &format!("{text:?}"), |screen| screen.contains(text))
    }

    /// Drops pieces until the text is on screen. A game pauses by itself if the machine stalls for
    /// a second, so this resumes it.
    #[track_caller]
    pub fn drop_until(&mut self, text: &str) -> &mut Self {
        let is_done = |screen: &str| screen.contains(text) || screen.contains("PAUSED");
        loop {
            self.press_repeatedly(DROP, &format!("{text:?}"), is_done);
            if !self.find_on_screen("a whole frame", |screen| Some(screen.contains("PAUSED"))) {
                return self;
            }
            self.send("p").expect_gone("PAUSED");
        }
    }

    /// Presses a key repeatedly until the text is no longer on screen.
    #[track_caller]
    pub fn press_until_gone(&mut self, key: &str, text: &str) -> &mut Self {
        let what = format!("{text:?} to go");
        self.press_repeatedly(key, &what, |screen| !screen.contains(text))
    }

    #[track_caller]
    fn press_repeatedly(
        &mut self,
        key: &str,
        what: &str,
        is_done: impl Fn(&str) -> bool,
    ) -> &mut Self {
        self.find_on_screen(what, |screen| {
            if is_done(screen) {
                return Some(());
            }
            self.window().keyboard.send(key);
            sleep(KEY_INTERVAL);
            None
        });
        self
    }

    /// Presses Down until the cursor of the list on screen is on the entry with this label.
    ///
    /// It waits for the cursor to move after each press, so it cannot overshoot.
    #[track_caller]
    pub fn select(&mut self, label: &str) -> &mut Self {
        let mut selected = self.find_on_screen("a list", selected_label);
        let mut passed = Vec::new();
        while selected != label {
            assert!(!passed.contains(&selected), "no {label:?} in {passed:?}");
            self.send(DOWN);
            let next = self.find_on_screen("the cursor to move", |screen| {
                selected_label(screen).filter(|next| *next != selected)
            });
            passed.push(selected);
            selected = next;
        }
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        let size = WindowSize::new(columns, rows);
        self.window().pty.resize(size.to_pty_size()).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(self.pid().unwrap(), signal).unwrap();
        self
    }

    fn pid(&self) -> Option<Pid> {
        Pid::from_raw(self.child.process_id()? as i32)
    }

    /// Makes the terminal stop taking output. The keys must make the program write something.
    #[track_caller]
    pub fn stop_reading(&mut self, keys: &str) -> &mut Self {
        self.screen.stop_after_next_read();
        self.send(keys);
        self.screen.wait_for_end();
        self
    }

    /// Closes the window. Reading must have stopped, or its handle keeps the terminal open.
    #[track_caller]
    pub fn hang_up(&mut self) -> &mut Self {
        if let Some(window) = self.window.take() {
            window.keyboard.close();
        }
        self
    }

    pub fn has_exited(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for the program to end, and for the last of its output.
    #[track_caller]
    pub fn exit_status(&mut self) -> u32 {
        let status = eventually("the program to end", || self.child.try_wait().unwrap());
        self.screen.wait_for_end();
        status.exit_code()
    }

    /// Whether every mode of the terminal is as it was before the program started.
    pub fn is_restored(&self) -> bool {
        let output = self.raw_output();
        let count = |sequence| output.matches(sequence).count();
        let are_modes_reset = MODE_SEQUENCES
            .into_iter()
            .all(|(set, reset)| count(set) == count(reset));
        are_modes_reset && self.window().termios() == self.termios_before
    }

    /// Presses Ctrl-C, checks for a clean exit, and returns the text that is left in the shell.
    #[track_caller]
    pub fn quit(&mut self) -> String {
        assert_eq!(self.send(CTRL_C).exit_status(), 0);
        assert!(self.is_restored());
        self.text()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait()
            && let Some(pid) = self.pid()
        {
            let _ = kill_process(pid, Signal::KILL);
            poll(|| self.child.try_wait().transpose());
        }
    }
}

/// The label after the cursor mark, up to the gap before the entry's value.
fn selected_label(screen: &str) -> Option<String> {
    // The same character ends an option such as "‹level 3›", but there no letter follows it.
    let mut after_marks = screen.split(CURSOR_MARK).skip(1);
    let rest = after_marks.find(|rest| rest.starts_with(char::is_alphanumeric))?;
    let label = rest.lines().next()?.split("  ").next()?;
    Some(label.trim_end().to_owned())
}
