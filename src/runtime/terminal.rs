//! Takes the terminal, draws on it, and gives it back on every way out.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::{env, panic, process};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::{children, signals};
use crate::app::Size;
use crate::view::{Canvas, Capabilities, Depth, write_changes};

/// The other screen, no cursor, no wrapping, and focus reports.
/// Nothing is asked, so nothing is waited for: a terminal ignores what it does not know.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1004h";
const LEAVE: &str = "\x1b[0m\x1b[?1004l\x1b[?7h\x1b[?25h\x1b[?1049l";
/// Kitty keyboard flags 1, 2 and 8. Each screen has its own stack of them,
/// so they go on last and come off first. Windows needs none.
const FLAGS: [&str; 2] = if cfg!(windows) {
    ["", ""]
} else {
    ["\x1b[>11u", "\x1b[<u"]
};

/// Global, because a panic on any thread must be able to give the terminal back.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    shown: Option<Canvas>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        // A panic on any thread ends the program: a game whose key reader died could not be left.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            give_back();
            report(panic);
            children::kill_all();
            process::exit(101);
        }));
        let terminal = Self { shown: None };
        take().map(|()| terminal)
    }

    /// One write a frame, and none if nothing changed.
    pub fn show(&mut self, canvas: Canvas) -> io::Result<()> {
        if !IS_TAKEN.load(Ordering::SeqCst) {
            return Ok(());
        }
        let changes = write_changes(self.shown.as_ref(), &canvas);
        self.shown = Some(canvas);
        write(&changes)
    }

    pub fn suspend(&mut self) {
        give_back();
        signals::stop_until_continued();
    }

    /// A shell may have changed any mode while the program was stopped, so all is set afresh.
    /// Returns the size, which may have changed too.
    pub fn retake(&mut self) -> Size {
        if signals::is_in_foreground() {
            give_back();
            self.shown = None;
            let _ = take();
        }
        size()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        give_back();
    }
}

fn take() -> io::Result<()> {
    #[cfg(windows)]
    crossterm::ansi_support::supports_ansi();
    enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    write(&[ENTER, FLAGS[0]].concat())
}

/// After a hang-up all of this fails, and there is nobody to tell.
fn give_back() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = write(&[FLAGS[1], LEAVE].concat());
        leave_raw_mode();
    }
}

pub fn leave_raw_mode() {
    let _ = disable_raw_mode();
}

fn write(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

pub fn is_present() -> bool {
    io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && variable("TERM").as_deref() != Some("dumb")
}

/// A terminal whose size was never set says 0 by 0.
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

pub fn capabilities() -> Capabilities {
    let has = |name, words: &[&str]| {
        variable(name)
            .is_some_and(|value| words.iter().any(|word| value.to_lowercase().contains(word)))
    };
    let depth = if variable("NO_COLOR").is_some() {
        Depth::None
    } else if has("COLORTERM", &["truecolor", "24bit"]) || variable("WT_SESSION").is_some() {
        Depth::TrueColour
    } else if has(
        "TERM",
        &["256", "kitty", "alacritty", "foot", "ghostty", "direct"],
    ) || cfg!(windows)
    {
        Depth::Indexed
    } else {
        Depth::Basic
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find(|name| variable(name).is_some());
    Capabilities {
        depth,
        has_unicode: cfg!(windows) || locale.is_some_and(|name| has(name, &["utf-8", "utf8"])),
    }
}

/// An empty variable counts as unset.
pub fn variable(name: &str) -> Option<String> {
    env::var_os(name)
        .filter(|value| !value.is_empty())
        .map(|value| value.to_string_lossy().into_owned())
}
