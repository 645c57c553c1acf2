//! Converts signals and a closed window into inputs, and makes sure that the program then exits.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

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
/// busy, or blocked in a write to a disk or a terminal that has stalled.
const GRACE_PERIOD: Duration = Duration::from_millis(700);
/// By the shell's convention, a program ended by a signal has this status plus the signal's number.
const SIGNAL_STATUS_BASE: i32 = 128;

/// What happens on one of the [`EXIT_SIGNALS`]. One thread handles them for the life of the
/// program, so that none is lost while the event loop starts.
enum ExitHandling {
    /// The signals are not caught.
    Default,
    ExitAtOnce,
    StopEventLoop(InputSender),
}

static EXIT_HANDLING: Mutex<ExitHandling> = Mutex::new(ExitHandling::Default);
/// Set by the signal handler itself, before any thread has woken.
static IS_EXITING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

fn lock_exit_handling() -> MutexGuard<'static, ExitHandling> {
    EXIT_HANDLING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the threads that send signals, and the closing of the window, to the event loop.
pub fn forward(inputs: &InputSender) -> io::Result<()> {
    handle_exit_signals(ExitHandling::StopEventLoop(inputs.clone()))?;
    // Catching SIGXFSZ makes a limit on file size an ordinary write error.
    let signals = Signals::new([SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ])?;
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
            _ => {}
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
    terminal::restore_for_exit();
    exit(signal)
}

/// Makes a signal end the child processes as well as the program, until an event loop starts.
pub fn exit_on_signal() -> io::Result<()> {
    handle_exit_signals(ExitHandling::ExitAtOnce)
}

fn handle_exit_signals(new_handling: ExitHandling) -> io::Result<()> {
    let mut handling = lock_exit_handling();
    if let ExitHandling::Default = *handling {
        let signals = Signals::new(EXIT_SIGNALS)?;
        thread::Builder::new().spawn(move || watch_exit_signals(signals))?;
        for signal in EXIT_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&IS_EXITING))?;
        }
    }
    *handling = new_handling;
    Ok(())
}

fn watch_exit_signals(mut signals: Signals) {
    if let Some(signal) = signals.forever().next() {
        // The lock is kept, so that no event loop takes the terminal while the program exits.
        match &*lock_exit_handling() {
            ExitHandling::StopEventLoop(inputs) => shut_down(inputs, signal),
            ExitHandling::Default | ExitHandling::ExitAtOnce => exit(signal),
        }
    }
}

/// Never returns if a signal is ending the program. The signal may have ended a child too, which
/// must not be reported as that child's failure.
pub fn block_if_exiting() {
    while IS_EXITING.load(Ordering::SeqCst) {
        thread::park();
    }
}

fn exit(signal: i32) -> ! {
    children::kill_all_and_exit(SIGNAL_STATUS_BASE + signal)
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
