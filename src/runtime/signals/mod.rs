//! Signals and job control on Unix, and their equivalents on Windows.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::*;

#[cfg(not(unix))]
pub use elsewhere::*;

/// Windows needs little of this: Ctrl-C is a key while the game runs, and the console ends a child
/// process along with its parent.
#[cfg(not(unix))]
mod elsewhere {
    use std::io;

    use crate::app::input::{Input, Signal};
    use crate::runtime::input_queue::InputSender;

    /// Ctrl-Break and the closing of the window stop the event loop.
    pub fn forward(inputs: &InputSender) -> io::Result<()> {
        let inputs = inputs.clone();
        ctrlc::set_handler(move || inputs.send(Input::Signal(Signal::Stop)))
            .map_err(io::Error::other)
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
