//! The real sources: one channel that every thread posts to, and the machine's clocks.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::event_loop::Sources;
use super::wall_clock;
use crate::app::input::Input;
use crate::app::{Now, Waker};
use crate::timing::Millis;

/// A paste waits in the terminal, not in memory.
const CAPACITY: usize = 512;

pub struct InputQueue {
    inputs: Receiver<Input>,
    started: Instant,
}

#[derive(Clone)]
pub struct InputSender {
    sender: SyncSender<Input>,
    /// Whether work gets a thread of its own, or is done on the spot.
    uses_threads: bool,
}

impl InputQueue {
    pub fn new() -> (Self, InputSender) {
        let (sender, inputs) = sync_channel(CAPACITY);
        (
            Self {
                inputs,
                started: Instant::now(),
            },
            InputSender {
                sender,
                uses_threads: true,
            },
        )
    }

    #[cfg(any(test, feature = "workshop"))]
    pub fn without_threads() -> (Self, InputSender) {
        let (input_queue, post) = Self::new();
        (
            input_queue,
            InputSender {
                uses_threads: false,
                ..post
            },
        )
    }
}

impl Sources for InputQueue {
    fn wait(&mut self, deadline: Option<Millis>) -> Option<Input> {
        match deadline {
            Some(deadline) => self
                .inputs
                .recv_timeout(
                    Duration::from_millis(deadline).saturating_sub(self.started.elapsed()),
                )
                .ok(),
            None => self.inputs.recv().ok(),
        }
    }

    fn poll(&mut self) -> Option<Input> {
        self.inputs.try_recv().ok()
    }

    fn now(&self) -> Now {
        Now {
            elapsed: self.started.elapsed().as_millis() as Millis,
            wall: wall_clock(),
        }
    }
}

impl InputSender {
    /// Waits for room, so it is not for the loop's own thread. False once the loop has ended.
    pub fn send(&self, input: Input) -> bool {
        self.sender.send(input).is_ok()
    }

    /// Never waits. The input is dropped if the inbox is full.
    pub fn offer(&self, input: Input) {
        let _ = self.sender.try_send(input);
    }

    /// A full inbox wakes the loop by itself, so nothing is missed.
    pub fn waker(&self) -> Waker {
        let post = self.clone();
        Arc::new(move || post.offer(Input::Progress))
    }

    pub fn spawn(&self, work: impl FnOnce(&Self) + Send + 'static) {
        if !self.uses_threads {
            return work(self);
        }
        let post = self.clone();
        if let Err(error) = thread::Builder::new().spawn(move || work(&post)) {
            self.offer(Input::Failure(format!("cannot start a thread: {error}")));
        }
    }
}
