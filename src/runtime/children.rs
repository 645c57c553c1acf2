//! Child processes that can be stopped between their turns, and that never outlive the program.

use std::io;
use std::process::{self, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How long a child has to exit by itself before it is killed.
const TIME_TO_EXIT: Duration = Duration::from_millis(500);
/// How often a child is checked while it has time to exit.
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(2);

/// Every child that has not been killed. Global, because the thread that handles a signal or a
/// panic must be able to kill them.
static CHILDREN: Mutex<Vec<RunningChild>> = Mutex::new(Vec::new());

fn lock_children() -> MutexGuard<'static, Vec<RunningChild>> {
    CHILDREN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An entry of [`CHILDREN`].
struct RunningChild {
    process: process::Child,
    /// Tells the child to exit, in its own protocol.
    ask_to_exit: Option<Box<dyn FnOnce() + Send>>,
}

/// A child process and, on Unix, every process that it starts. Dropping this ends them.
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
enum GroupSignal {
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
        children.push(RunningChild {
            process: child,
            ask_to_exit: None,
        });
        let (stdin, stdout) =
            pipes.ok_or_else(|| io::Error::other("its input and output could not be connected"))?;
        Ok((Self { id }, ChildPipes { stdin, stdout }))
    }

    /// Sets how the child is asked to exit before it is killed. `ask` must not block.
    pub fn before_kill(&self, ask: impl FnOnce() + Send + 'static) {
        let mut children = lock_children();
        if let Some(index) = self.index_in(&children) {
            children[index].ask_to_exit = Some(Box::new(ask));
        }
    }

    /// Lets the child run during `turn` and then stops it, so that a bot cannot think on its
    /// opponent's time.
    pub fn run_during<T>(&self, turn: impl FnOnce() -> T) -> T {
        self.signal(GroupSignal::Continue);
        let result = turn();
        self.signal(GroupSignal::Stop);
        result
    }

    fn signal(&self, signal: GroupSignal) {
        let children = lock_children();
        if let Some(index) = self.index_in(&children) {
            signal_group(&children[index].process, signal);
        }
    }

    fn index_in(&self, children: &[RunningChild]) -> Option<usize> {
        children
            .iter()
            .position(|child| child.process.id() == self.id)
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        let mut children = lock_children();
        if let Some(index) = self.index_in(&children) {
            children.remove(index).end();
        }
    }
}

/// Ends every child. This is for exits that do not drop a [`Child`], such as a signal or a panic.
pub fn kill_all() {
    for child in lock_children().drain(..) {
        child.end();
    }
}

/// Ends every child and then the program.
pub fn kill_all_and_exit(status: i32) -> ! {
    // The lock is never released, so no other thread can start a child or finish a child's turn.
    let mut children = lock_children();
    for child in children.drain(..) {
        child.end();
    }
    process::exit(status)
}

impl RunningChild {
    /// Gives the child a moment to exit, and then kills what is left of its group.
    fn end(mut self) {
        if let Some(ask_to_exit) = self.ask_to_exit.take() {
            ask_to_exit();
            signal_group(&self.process, GroupSignal::Continue);
            self.wait_for_exit();
        }
        signal_group(&self.process, GroupSignal::Kill);
        if self.process.kill().is_ok() {
            let _ = self.process.wait();
        }
    }

    fn wait_for_exit(&mut self) {
        let started = Instant::now();
        while matches!(self.process.try_wait(), Ok(None)) && started.elapsed() < TIME_TO_EXIT {
            thread::sleep(EXIT_POLL_INTERVAL);
        }
    }
}

#[cfg(unix)]
fn signal_group(child: &process::Child, signal: GroupSignal) {
    use rustix::process::{self, Pid, kill_process_group};
    let signal = match signal {
        GroupSignal::Stop => process::Signal::STOP,
        GroupSignal::Continue => process::Signal::CONT,
        GroupSignal::Kill => process::Signal::KILL,
    };
    let _ = kill_process_group(Pid::from_child(child), signal);
}

#[cfg(not(unix))]
fn signal_group(_: &process::Child, _: GroupSignal) {}
