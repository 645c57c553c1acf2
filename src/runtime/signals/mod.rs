//! Signals and job control on Unix, and functions that do nothing in their place elsewhere.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::*;

#[cfg(not(unix))]
pub use elsewhere::*;

/// Windows needs none of this: Ctrl-C is a key while the game runs, and the console ends a child
/// process along with its parent.
#[cfg(not(unix))]
mod elsewhere {
    use std::io;

    use crate::runtime::input_queue::InputSender;

    pub fn forward(_: &InputSender) -> io::Result<()> {
        Ok(())
    }

    pub fn exit_on_signal() -> io::Result<()> {
        Ok(())
    }

    pub fn block_if_exiting() {}

    pub fn suspend_job() {}

    pub fn stop_until_continued() {}

    pub fn is_in_foreground() -> bool {
        true
    }
}
