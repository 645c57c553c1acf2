//! The loop's real sources: one channel that every thread sends to, and the machine's clocks.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use super::event_loop::Sources;
use super::wall_clock;
use crate::app::Now;
use crate::app::input::{Input, TimedInput};
use crate::task::Waker;
use crate::timing::Millis;

/// The queue is bounded, so that a flood of keys waits in the terminal rather than in memory.
const CAPACITY: usize = 512;
/// Windows may end a wait on a channel this much late, which would make key repeat uneven. Its
/// sleeps are exact, so the end of each wait is spent in short sleeps.
const TIMER_RESOLUTION: Duration = Duration::from_millis(if cfg!(windows) { 16 } else { 0 });
const SHORT_SLEEP: Duration = Duration::from_millis(1);

/// The inputs that the loop has yet to handle.
pub struct InputQueue {
    inputs: Receiver<TimedInput>,
    started: Instant,
}

/// Lets any thread add to the [`InputQueue`], and stamps each input with the time.
#[derive(Clone)]
pub struct InputSender {
    sender: SyncSender<TimedInput>,
    started: Instant,
}

impl InputQueue {
    pub fn new() -> (Self, InputSender) {
        let (sender, inputs) = sync_channel(CAPACITY);
        let started = Instant::now();
        (Self { inputs, started }, InputSender { sender, started })
    }
}

impl Sources for InputQueue {
    fn wait(&mut self, deadline: Option<Millis>) -> Option<TimedInput> {
        let Some(deadline) = deadline else {
            return self.inputs.recv().ok();
        };
        let time_left = || Duration::from_millis(deadline).saturating_sub(self.started.elapsed());
        let mut input = self
            .inputs
            .recv_timeout(time_left().saturating_sub(TIMER_RESOLUTION))
            .ok();
        while input.is_none() && !time_left().is_zero() {
            thread::sleep(time_left().min(SHORT_SLEEP));
            input = self.inputs.try_recv().ok();
        }
        input
    }

    fn poll(&mut self) -> Option<TimedInput> {
        self.inputs.try_recv().ok()
    }

    fn now(&self) -> Now {
        Now {
            elapsed: millis_since(self.started),
            wall: wall_clock(),
        }
    }
}

impl InputSender {
    /// Sends an input, blocking while the queue is full, so the loop's own thread must not call it.
    /// It does nothing once the loop has ended.
    pub fn send(&self, input: Input) {
        let _ = self.sender.send(self.stamp(input));
    }

    /// Sends an input without blocking. The input is dropped if the queue is full.
    pub fn offer(&self, input: Input) {
        let _ = self.sender.try_send(self.stamp(input));
    }

    /// A waker for tasks. A wake-up is dropped only if the queue is full, which wakes the loop
    /// anyway.
    pub fn waker(&self) -> Waker {
        let inputs = self.clone();
        Arc::new(move || inputs.offer(Input::TaskReady))
    }

    /// Starts a thread that blocks on the terminal, a socket or a pipe. Use the pool for
    /// computation.
    pub fn spawn(&self, work: impl FnOnce(&Self) + Send + 'static) {
        let inputs = self.clone();
        let work: Box<dyn FnOnce() + Send> = Box::new(move || work(&inputs));
        if let Err(error) = thread::Builder::new().spawn(work) {
            self.offer(Input::Failure(format!("cannot start a thread: {error}")));
        }
    }

    fn stamp(&self, input: Input) -> TimedInput {
        TimedInput {
            at: millis_since(self.started),
            input,
        }
    }
}

fn millis_since(start: Instant) -> Millis {
    start.elapsed().as_millis() as Millis
}
