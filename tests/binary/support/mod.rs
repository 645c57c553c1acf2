//! Runs the binary in a home folder of its own, with pipes or in a pseudo-terminal.
//!
//! Every wait in these tests goes through [`wait`], so a failure cannot hang the test run.

mod home;
mod process;
mod proxy;
mod pty;
mod session;
mod wait;

pub use home::Home;
pub use proxy::Proxy;
pub use pty::BEGIN_FRAME;
pub use session::{Session, WindowSize};
pub use wait::{eventually, wait_until, with_timeout};

pub const BINARY: &str = env!("CARGO_BIN_EXE_tetroid");

// What a terminal sends for each key.
pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
pub const UP: &str = "\x1b[A";
pub const DOWN: &str = "\x1b[B";
pub const END: &str = "\x1b[F";
pub const ENTER: &str = "\r";
/// Space as the kitty protocol reports a tap, which no pace can make a repeat.
pub const DROP: &str = "\x1b[32u\x1b[32;1:3u";
pub const ESC: &str = "\x1b";
pub const CTRL_C: &str = "\x03";
pub const CTRL_Z: &str = "\x1a";
/// What a terminal sends when its window loses focus.
pub const FOCUS_LOST: &str = "\x1b[O";

/// Splits a command line that has no quoting.
pub fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}
