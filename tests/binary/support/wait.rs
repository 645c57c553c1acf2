//! Ways to wait that fail the test after a time-out.

use std::sync::mpsc::channel;
use std::thread;
use std::time::{Duration, Instant};

/// Only a test that has failed waits this long. No test asserts a speed.
pub const TIMEOUT: Duration = Duration::from_secs(60);
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// Repeats `attempt` until it gives a value. `None` after the time-out.
pub fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return Some(value);
        }
        if started.elapsed() >= TIMEOUT {
            return None;
        }
        thread::sleep(POLL_INTERVAL);
    }
}

/// Repeats `attempt` until it gives a value. `what` names that value if it never comes.
#[track_caller]
pub fn eventually<T>(what: &str, attempt: impl FnMut() -> Option<T>) -> T {
    match poll(attempt) {
        Some(value) => value,
        None => panic!("gave up waiting for {what}"),
    }
}

/// Waits for a condition to become true.
#[track_caller]
pub fn wait_until(what: &str, condition: impl Fn() -> bool) {
    eventually(what, || condition().then_some(()));
}

/// Makes a blocking call on another thread, and waits for its result.
#[track_caller]
pub fn with_timeout<T: Send + 'static>(what: &str, call: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, result) = channel();
    thread::spawn(move || {
        let _ = sender.send(call());
    });
    match result.recv_timeout(TIMEOUT) {
        Ok(value) => value,
        Err(error) => panic!("gave up waiting for {what}: {error}"),
    }
}
