//! Turns signals and a closed window into inputs, and makes sure that the program does end.

use std::time::Duration;
use std::{io, process, thread};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::process::{getpgrp, kill_current_process_group};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;

use crate::app::input::{Input, Signal};
use crate::runtime::input_queue::InputSender;
use crate::runtime::{children, terminal};

const ENDINGS: [i32; 4] = [SIGTERM, SIGHUP, SIGINT, SIGQUIT];
/// The loop may be stuck writing to a stalled link. After this long the program ends without it.
const GRACE: Duration = Duration::from_millis(700);

pub fn forward(inputs: &InputSender) -> io::Result<()> {
    // Catching SIGXFSZ makes a limit on file size an ordinary write error.
    let mut signals = Signals::new(ENDINGS.iter().chain(&[SIGTSTP, SIGCONT, SIGXFSZ]))?;
    inputs.spawn(move |inputs| {
        for signal in signals.forever() {
            match signal {
                SIGTSTP => inputs.offer(Input::Signal(Signal::Suspend)),
                SIGCONT => inputs.offer(Input::Signal(Signal::Continue)),
                SIGXFSZ => {}
                _ => end(inputs, signal),
            }
        }
    });
    // A window can close without a SIGHUP reaching this process, and the key reader would then spin.
    inputs.spawn(|inputs| {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().contains(PollFlags::HUP) {
            end(inputs, SIGHUP);
        }
    });
    Ok(())
}

fn end(inputs: &InputSender, signal: i32) -> ! {
    inputs.spawn(|inputs| _ = inputs.send(Input::Signal(Signal::Stop)));
    thread::sleep(GRACE);
    terminal::leave_raw_mode();
    exit(signal)
}

/// For a command with no screen: ends as the signal asks, but takes its children with it.
pub fn exit_on_signal() -> io::Result<()> {
    let mut signals = Signals::new(ENDINGS)?;
    thread::Builder::new()
        .spawn(move || signals.forever().next().map(exit))
        .map(drop)
}

fn exit(signal: i32) -> ! {
    children::kill_all();
    process::exit(128 + signal)
}

/// Does what the terminal would have done with Ctrl-Z, so that a wrapper script stops too.
pub fn suspend_job() {
    let _ = kill_current_process_group(rustix::process::Signal::TSTP);
}

pub fn stop_until_continued() {
    let _ = signal_hook::low_level::raise(SIGSTOP);
}

/// Touching the terminal from the background would stop the program again.
pub fn is_in_foreground() -> bool {
    rustix::termios::tcgetpgrp(io::stdin())
        .ok()
        .is_none_or(|group| group == getpgrp())
}
