//! Converts signals and a closed window into inputs, and makes sure that the program then exits.

use std::time::Duration;
use std::{io, process, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::Errno;
use rustix::process::{getpgrp, kill_current_process_group};
use signal_hook::consts::{
    SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGWINCH, SIGXFSZ,
};
use signal_hook::iterator::Signals;

use crate::app::input::{Input, Signal};
use crate::runtime::input_queue::InputSender;
use crate::runtime::{children, terminal};

/// The signals that ask the program to exit.
const EXIT_SIGNALS: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];
/// How long the event loop has to shut down before the program exits without it. The loop may be
/// blocked in a write to a terminal whose connection has stalled.
const GRACE_PERIOD: Duration = Duration::from_millis(700);
/// By the shell's convention, a program ended by a signal has this status plus the signal's number.
const SIGNAL_STATUS_BASE: i32 = 128;

/// Starts the threads that send signals, and the closing of the window, to the event loop.
pub fn forward(inputs: &InputSender) -> io::Result<()> {
    // Catching SIGXFSZ makes a limit on file size an ordinary write error.
    let signals = Signals::new(
        EXIT_SIGNALS
            .iter()
            .chain(&[SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ]),
    )?;
    inputs.spawn(move |inputs| watch_signals(signals, inputs));
    inputs.spawn(watch_for_hang_up);
    Ok(())
}

fn watch_signals(mut signals: Signals, inputs: &InputSender) {
    for signal in signals.forever() {
        match signal {
            SIGTSTP => inputs.offer(Input::Signal(Signal::Suspend)),
            SIGCONT => inputs.offer(Input::Signal(Signal::Continue)),
            SIGWINCH => inputs.offer(Input::Resize(terminal::size())),
            SIGXFSZ => {}
            _ => shut_down(inputs, signal),
        }
    }
}

/// A window can close without a SIGHUP reaching this process, and the key reader would then spin.
fn watch_for_hang_up(inputs: &InputSender) {
    let stdin = io::stdin();
    // With no flags, `poll` returns only for a hang-up or an error.
    let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
    while poll(&mut watched, None) == Err(Errno::INTR) {}
    if watched[0].revents().contains(PollFlags::HUP) {
        shut_down(inputs, SIGHUP);
    }
}

/// Asks the event loop to stop, and exits if the program is still running after the grace period.
fn shut_down(inputs: &InputSender, signal: i32) -> ! {
    // On another thread, because sending blocks while the input queue is full.
    inputs.spawn(|inputs| {
        inputs.send(Input::Signal(Signal::Stop));
    });
    thread::sleep(GRACE_PERIOD);
    terminal::leave_raw_mode();
    exit(signal)
}

/// For a command with no screen: makes a signal kill the child processes as well as the program.
pub fn exit_on_signal() -> io::Result<()> {
    let mut signals = Signals::new(EXIT_SIGNALS)?;
    thread::Builder::new().spawn(move || {
        if let Some(signal) = signals.forever().next() {
            exit(signal);
        }
    })?;
    Ok(())
}

fn exit(signal: i32) -> ! {
    children::kill_all();
    process::exit(SIGNAL_STATUS_BASE + signal)
}

/// Sends SIGTSTP to the whole process group, as the terminal does for Ctrl-Z outside raw mode, so
/// that a wrapper script stops too.
pub fn suspend_job() {
    let _ = kill_current_process_group(rustix::process::Signal::TSTP);
}

/// Stops this process. Returns when the shell continues it.
pub fn stop_until_continued() {
    let _ = signal_hook::low_level::raise(SIGSTOP);
}

/// Whether this is the terminal's foreground job. Changing the terminal's modes from the
/// background would stop the program again.
pub fn is_in_foreground() -> bool {
    match rustix::termios::tcgetpgrp(io::stdin()) {
        Ok(foreground_group) => foreground_group == getpgrp(),
        Err(_) => true,
    }
}
