//! Child processes that can be stopped between their turns, and that never outlive the program.

use std::io;
use std::process::{self, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Every child that has not been killed. Global, because the thread that handles a signal or a
/// panic must be able to kill them.
static CHILDREN: Mutex<Vec<process::Child>> = Mutex::new(Vec::new());

fn lock_children() -> MutexGuard<'static, Vec<process::Child>> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child process and, on Unix, every process that it starts. Dropping this kills them.
pub struct Child {
    /// The process id, by which it is found in [`CHILDREN`].
    id: u32,
}

/// The pipes to and from a child that has just been started.
pub struct ChildPipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
}

/// The Unix signals that are sent to a child's process group. Other systems have none.
#[derive(Clone, Copy)]
enum Signal {
    Stop,
    Continue,
    Kill,
}

impl Child {
    /// Starts a program. Its standard error is discarded, so that it cannot write on the terminal.
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<(Self, ChildPipes)> {
        let mut command = Command::new(program);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        // Locked first, so that `kill_all` cannot run between the spawn and the push.
        let mut children = lock_children();
        let mut child = command.spawn()?;
        let id = child.id();
        let pipes = child.stdin.take().zip(child.stdout.take());
        children.push(child);
        let (stdin, stdout) = pipes.ok_or_else(|| io::Error::other("it has no pipes"))?;
        Ok((Self { id }, ChildPipes { stdin, stdout }))
    }

    /// Lets the child run during `turn` and then stops it, so that a bot cannot think on its
    /// opponent's time.
    pub fn run_during<T>(&self, turn: impl FnOnce() -> T) -> T {
        self.signal(Signal::Continue);
        let result = turn();
        self.signal(Signal::Stop);
        result
    }

    fn signal(&self, signal: Signal) {
        let children = lock_children();
        if let Some(child) = children.iter().find(|child| child.id() == self.id) {
            signal_group(child, signal);
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let mut children = lock_children();
        if let Some(index) = children.iter().position(|child| child.id() == self.id) {
            kill(children.remove(index));
        }
    }
}

/// Kills every child, for the ways out of the program on which a [`Child`] may not be dropped.
pub fn kill_all() {
    for child in lock_children().drain(..) {
        kill(child);
    }
}

fn kill(mut child: process::Child) {
    signal_group(&child, Signal::Kill);
    if child.kill().is_ok() {
        let _ = child.wait();
    }
}

#[cfg(unix)]
fn signal_group(child: &process::Child, signal: Signal) {
    use rustix::process::{self, Pid, kill_process_group};
    let signal = match signal {
        Signal::Stop => process::Signal::STOP,
        Signal::Continue => process::Signal::CONT,
        Signal::Kill => process::Signal::KILL,
    };
    let _ = kill_process_group(Pid::from_child(child), signal);
}

#[cfg(not(unix))]
fn signal_group(_: &process::Child, _: Signal) {}
