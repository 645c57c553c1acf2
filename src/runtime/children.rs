//! Child processes that can be frozen between turns, and that never outlive the program.

use std::io;
use std::process::{self, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Global, because the thread that handles a signal must be able to end them.
static RUNNING: Mutex<Vec<process::Child>> = Mutex::new(Vec::new());

fn running() -> MutexGuard<'static, Vec<process::Child>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child and, on Unix, all that it starts. Dropping it kills them.
pub struct Child {
    id: u32,
}

#[derive(Clone, Copy)]
enum Signal {
    Freeze,
    Thaw,
    Kill,
}

impl Child {
    /// Its standard error goes nowhere, so that it cannot write on the terminal.
    pub fn spawn(
        program: &str,
        arguments: &[String],
    ) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let mut running = running();
        let mut child = command.spawn()?;
        let (id, pipes) = (child.id(), child.stdin.take().zip(child.stdout.take()));
        running.push(child);
        let (stdin, stdout) = pipes.ok_or_else(|| io::Error::other("it has no pipes"))?;
        Ok((Self { id }, stdin, stdout))
    }

    /// Lets it run only during `turn`, so that it cannot think on its opponent's time.
    pub fn thawed<T>(&self, turn: impl FnOnce() -> T) -> T {
        let signal = |signal| {
            running()
                .iter()
                .filter(|child| child.id() == self.id)
                .for_each(|child| signal_group(child, signal))
        };
        signal(Signal::Thaw);
        let result = turn();
        signal(Signal::Freeze);
        result
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        running()
            .extract_if(.., |child| child.id() == self.id)
            .for_each(kill);
    }
}

pub fn kill_all() {
    running().drain(..).for_each(kill);
}

fn kill(mut child: process::Child) {
    signal_group(&child, Signal::Kill);
    let _ = child.kill().and_then(|()| child.wait());
}

#[cfg(unix)]
fn signal_group(child: &process::Child, signal: Signal) {
    use rustix::process::{self, Pid, kill_process_group};
    let signal = match signal {
        Signal::Freeze => process::Signal::STOP,
        Signal::Thaw => process::Signal::CONT,
        Signal::Kill => process::Signal::KILL,
    };
    let _ = kill_process_group(Pid::from_child(child), signal);
}

#[cfg(not(unix))]
fn signal_group(_: &process::Child, _: Signal) {}
