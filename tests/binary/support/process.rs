//! A program that runs with pipes, and no terminal.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::thread::{self, JoinHandle};

use rustix::process::{Pid, Signal, kill_process};

use super::wait::{eventually, poll, wait_until};

/// A running program. Dropping this kills it, so that a failed test leaves nothing behind.
pub struct Process {
    child: Child,
}

/// What a program wrote, and how it ended.
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Process {
    pub fn spawn(mut command: Command) -> Self {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        Self {
            child: command.spawn().unwrap(),
        }
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Gives the program all of its input, and waits for it to end.
    #[track_caller]
    pub fn finish(mut self, input: &str) -> Output {
        // A thread for each pipe, so that a full one blocks neither the others nor the test.
        let mut stdin = self.child.stdin.take().unwrap();
        let input = input.to_owned();
        thread::spawn(move || stdin.write_all(input.as_bytes()));
        let stdout = read_in_background(self.child.stdout.take().unwrap());
        let stderr = read_in_background(self.child.stderr.take().unwrap());

        let status = eventually("the program to end", || self.child.try_wait().unwrap());
        wait_until("the output to end", || {
            stdout.is_finished() && stderr.is_finished()
        });
        Output {
            status: status.code().expect("no signal killed the program"),
            stdout: stdout.join().unwrap(),
            stderr: stderr.join().unwrap(),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        poll(|| self.child.try_wait().transpose());
    }
}

fn read_in_background(pipe: impl Read + Send + 'static) -> JoinHandle<String> {
    thread::spawn(move || io::read_to_string(pipe).unwrap())
}
