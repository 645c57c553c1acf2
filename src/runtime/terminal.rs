//! Sets the terminal up for the game, draws on it, and restores it on every way out.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, panic};

use crossterm::Command;
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::{children, signals};
use crate::app::Size;
use crate::view::{Canvas, Capabilities, Charset, Depth, write_changes};

/// Switches to the alternate screen, hides the cursor and disables wrapping.
/// A terminal ignores what it does not support.
const SET_MODES: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
/// Some terminals answer this with a report, which must come after the answers to [`QUERIES`].
const REPORT_FOCUS: &str = "\x1b[?1004h";
/// Resets the colours, and undoes [`SET_MODES`] and [`REPORT_FOCUS`].
const RESET_MODES: &str = "\x1b[0m\x1b[?1004l\x1b[?7h\x1b[?25h\x1b[?1049l";
/// Turns on bracketed paste, and pushes flags 1, 2, 4 and 8 of the kitty keyboard protocol. The
/// alternate screen has its own stack of flags, so they are pushed last and popped first.
/// crossterm reads neither on Windows.
const SET_INPUT_MODES: &str = if cfg!(windows) {
    ""
} else {
    "\x1b[?2004h\x1b[>15u"
};
const RESET_INPUT_MODES: &str = if cfg!(windows) {
    ""
} else {
    "\x1b[<u\x1b[?2004l"
};
/// These two replace the keyboard flags. While a terminal reports every key, it leaves out the text
/// that the key types, so in a text field Caps Lock, AltGr, Option and dead keys would give the
/// wrong letters.
const REPORT_TEXT: &str = "\x1b[<u\x1b[>0u";
const REPORT_KEYS: &str = "\x1b[<u\x1b[>15u";
/// Reports buttons and drags, with coordinates in decimal.
const SET_MOUSE_MODES: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const RESET_MOUSE_MODES: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";
/// Asks for the keyboard flags, and then for the device attributes, which every terminal gives.
/// Nothing waits for the answers.
const QUERIES: &str = if cfg!(windows) { "" } else { "\x1b[?u\x1b[c" };

/// The status with which Rust exits after a panic on the main thread.
const PANIC_STATUS: i32 = 101;
/// Parts of `TERM` that show that a terminal has at least 256 colours.
const INDEXED_COLOUR_TERMS: [&str; 6] = ["256", "kitty", "alacritty", "foot", "ghostty", "direct"];
/// The first of these that is set decides the character encoding.
const LOCALE_VARIABLES: [&str; 3] = ["LC_ALL", "LC_CTYPE", "LANG"];

/// Whether the terminal is in the game's modes. Global, because a panic on any thread must be able
/// to restore it.
static IS_SET_UP: AtomicBool = AtomicBool::new(false);
/// Whether it is reporting the mouse. Global for the same reason.
static REPORTS_MOUSE: AtomicBool = AtomicBool::new(false);
/// Whether it is in raw mode. It stays locked during each change of modes, so that one thread
/// cannot put back the raw mode that another has just left.
static IS_RAW: Mutex<bool> = Mutex::new(false);

/// The terminal, in raw mode and on the alternate screen. Dropping this restores it.
pub struct Terminal {
    /// The frame on screen, so that only changes are written. `None` forces a full redraw.
    shown: Option<Canvas>,
    /// Whether keys come as the text that they type.
    reports_text: bool,
}

impl Terminal {
    /// Sets the terminal up, and installs a panic hook that restores it.
    pub fn enter() -> io::Result<Self> {
        install_panic_hook();
        // Made first, so that its drop restores the terminal if setting up fails half way.
        let terminal = Self {
            shown: None,
            reports_text: false,
        };
        set_up(QUERIES)?;
        Ok(terminal)
    }

    /// Draws a frame with one write, or with none if nothing changed.
    pub fn show(&mut self, canvas: Canvas) -> io::Result<()> {
        // Locked before the check, so that no frame follows a restore by another thread.
        let _output = io::stdout().lock();
        if !IS_SET_UP.load(Ordering::SeqCst) {
            return Ok(());
        }
        let changes = write_changes(self.shown.as_ref(), &canvas);
        self.shown = Some(canvas);
        write(&changes)
    }

    /// Turns reports of the mouse on or off. Restoring the terminal turns them off too.
    pub fn report_mouse(&mut self, is_wanted: bool) -> io::Result<()> {
        let _output = io::stdout().lock();
        if IS_SET_UP.load(Ordering::SeqCst) {
            set_mouse_reports(is_wanted)?;
        }
        Ok(())
    }

    /// Switches between getting keys as text, for a text field, and getting them with their
    /// releases.
    pub fn report_text(&mut self, is_wanted: bool) -> io::Result<()> {
        let _output = io::stdout().lock();
        if cfg!(windows) || self.reports_text == is_wanted || !IS_SET_UP.load(Ordering::SeqCst) {
            return Ok(());
        }
        self.reports_text = is_wanted;
        write(if is_wanted { REPORT_TEXT } else { REPORT_KEYS })
    }

    /// Makes the next frame a whole one, in case something else has written on the screen.
    pub fn repaint(&mut self) {
        self.shown = None;
    }

    /// Restores the terminal, and stops the process until the shell continues it.
    pub fn suspend(&mut self) {
        restore();
        signals::stop_until_continued();
    }

    /// Sets every mode again, since a shell may have changed any while the program was stopped.
    /// Returns the size, which may have changed too.
    pub fn retake(&mut self) -> Size {
        if signals::is_in_foreground() {
            restore();
            self.repaint();
            self.reports_text = false;
            let _ = set_up("");
        }
        size()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Makes a panic on any thread restore the terminal, print its message and end the program. If the
/// key reader alone died, the player could not quit.
fn install_panic_hook() {
    let print_message = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        restore();
        print_message(panic);
        children::kill_all_and_exit(PANIC_STATUS);
    }));
}

fn set_up(queries: &str) -> io::Result<()> {
    // This call enables escape sequences in a Windows console.
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    // Locked first, so that this cannot undo `restore_for_exit`.
    let _output = io::stdout().lock();
    enter_raw_mode()?;
    IS_SET_UP.store(true, Ordering::SeqCst);
    write(&[SET_MODES, SET_INPUT_MODES, queries, REPORT_FOCUS].concat())
}

fn set_mouse_reports(is_on: bool) -> io::Result<()> {
    // Locked first, so that a restore by another thread comes wholly before this or after it.
    let _output = io::stdout().lock();
    if REPORTS_MOUSE.swap(is_on, Ordering::SeqCst) == is_on {
        return Ok(());
    }
    // Outside Windows, crossterm would ask for every move of the mouse, and not only for drags.
    match (cfg!(windows), is_on) {
        (true, true) => crossterm::execute!(io::stdout(), EnableMouseCapture),
        (true, false) => crossterm::execute!(io::stdout(), DisableMouseCapture),
        (false, true) => write(SET_MOUSE_MODES),
        (false, false) => write(RESET_MOUSE_MODES),
    }
}

/// Restores the terminal. Errors are ignored, because after a hang-up all of this fails and there
/// is nowhere to report it.
fn restore() {
    let was_set_up = IS_SET_UP.swap(false, Ordering::SeqCst);
    if was_set_up {
        let _ = set_mouse_reports(false);
        let _ = write(&[RESET_INPUT_MODES, RESET_MODES].concat());
        leave_raw_mode();
    }
}

/// Restores the terminal without the event loop's help, just before the program exits. It returns
/// promptly even if the terminal takes no output.
#[cfg(unix)]
pub fn restore_for_exit() {
    use std::sync::mpsc::channel;
    use std::time::Duration;
    use std::{mem, thread};

    /// A terminal that has not taken a few bytes in this time has stalled.
    const WRITE_TIMEOUT: Duration = Duration::from_millis(300);
    let (done, restored) = channel();
    let _ = thread::Builder::new().spawn(move || {
        // Output stays locked, so that the loop cannot take the terminal back.
        mem::forget(io::stdout().lock());
        restore();
        let _ = done.send(());
    });
    if restored.recv_timeout(WRITE_TIMEOUT).is_err() {
        leave_raw_mode();
    }
}

fn lock_raw_mode() -> MutexGuard<'static, bool> {
    IS_RAW.lock().unwrap_or_else(PoisonError::into_inner)
}

fn enter_raw_mode() -> io::Result<()> {
    let mut is_raw = lock_raw_mode();
    enable_raw_mode()?;
    *is_raw = true;
    Ok(())
}

/// The part of restoring that writes nothing, and so works while output is blocked.
fn leave_raw_mode() {
    let mut is_raw = lock_raw_mode();
    let _ = disable_raw_mode();
    *is_raw = false;
}

/// Whether Ctrl-C and Ctrl-Z send signals, as they do outside raw mode, or are read as keys.
#[cfg(unix)]
pub fn set_signal_keys(send_signals: bool) {
    use rustix::termios::{LocalModes, OptionalActions, tcgetattr, tcsetattr};
    let is_raw = lock_raw_mode();
    if *is_raw && let Ok(mut modes) = tcgetattr(io::stdin()) {
        modes.local_modes.set(LocalModes::ISIG, send_signals);
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &modes);
    }
}

/// Asks the terminal to put text on the clipboard, with OSC 52. Not every terminal supports that.
pub fn copy(text: &str) -> io::Result<()> {
    let mut sequence = String::new();
    CopyToClipboard::to_clipboard_from(text)
        .write_ansi(&mut sequence)
        .map_err(io::Error::other)?;
    write(&sequence)
}

fn write(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

/// Whether input and output are both a terminal that the game can run in.
pub fn is_present() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && variable("TERM").as_deref() != Some("dumb")
}

/// The size of the window, or the usual size if it is unknown. A terminal whose size was never set
/// reports 0 by 0.
pub fn size() -> Size {
    #[cfg(unix)]
    let size = crossterm::terminal::window_size().map(|size| (size.columns, size.rows));
    #[cfg(not(unix))]
    let size = crossterm::terminal::size();
    match size {
        Ok((width @ 1.., height @ 1..)) => Size {
            width: width.into(),
            height: height.into(),
        },
        _ => Size::USUAL,
    }
}

/// What the terminal can show, according to the environment variables.
pub fn capabilities() -> Capabilities {
    Capabilities {
        depth: colour_depth(),
        charset: charset(),
    }
}

fn charset() -> Charset {
    if cfg!(windows) || has_utf8_locale() {
        Charset::Unicode
    } else {
        Charset::Ascii
    }
}

fn colour_depth() -> Depth {
    // Every Windows console that understands escape sequences has 24-bit colour. Windows Terminal
    // does not always set `WT_SESSION`. With `TERM` set, the terminal may be at the far end of SSH.
    let is_windows_console =
        variable("WT_SESSION").is_some() || (cfg!(windows) && variable("TERM").is_none());
    let claims_true_colour =
        variable_contains("COLORTERM", &["truecolor", "24bit"]) || is_windows_console;
    // GNU screen 4 inherits that claim from the terminal around it, and garbles such colours.
    let is_gnu_screen = variable("STY").is_some();
    if variable("NO_COLOR").is_some() {
        Depth::None
    } else if claims_true_colour && !is_gnu_screen {
        Depth::TrueColour
    } else if claims_true_colour
        || variable_contains("TERM", &INDEXED_COLOUR_TERMS)
        || cfg!(windows)
    {
        Depth::Indexed
    } else {
        Depth::Basic
    }
}

fn has_utf8_locale() -> bool {
    LOCALE_VARIABLES
        .into_iter()
        .find(|name| variable(name).is_some())
        .is_some_and(|name| variable_contains(name, &["utf-8", "utf8"]))
}

/// Whether an environment variable, in lower case, contains any of the words.
fn variable_contains(name: &str, words: &[&str]) -> bool {
    let value = variable(name).unwrap_or_default().to_lowercase();
    words.iter().any(|word| value.contains(word))
}

/// The value of an environment variable. An empty one counts as unset.
pub fn variable(name: &str) -> Option<String> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(|value| value.to_string_lossy().into_owned())
}
