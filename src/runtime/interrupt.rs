//! Lets Ctrl-C cancel a long command, so that it can still report its results so far.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::cancel::CancelToken;

/// The exit status after Ctrl-C, by the shell's convention.
pub const INTERRUPTED_STATUS: u8 = 128 + SIGINT as u8;

/// Does the work, with a token that Ctrl-C cancels. Afterwards Ctrl-C ends the program again.
pub fn until_interrupted<T>(work: impl FnOnce(&CancelToken) -> T) -> io::Result<T> {
    let is_interrupted = Arc::new(AtomicBool::new(false));
    let is_finished = Arc::new(AtomicBool::new(false));
    flag::register_conditional_shutdown(SIGINT, INTERRUPTED_STATUS.into(), is_finished.clone())?;
    flag::register(SIGINT, is_interrupted.clone())?;
    let cancel = CancelToken::from(is_interrupted);
    let result = work(&cancel);
    // A second signal must not cut the report short, and `timeout` always sends two.
    is_finished.store(!cancel.is_cancelled(), Ordering::SeqCst);
    Ok(result)
}
