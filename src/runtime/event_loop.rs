//! The event loop, which is the only place where the app waits.

use std::io;

use crate::app::input::{Input, Signal, TimedInput};
use crate::app::{App, Command, Now};
use crate::timing::Millis;

/// The longest time that is spent on waiting inputs before a frame is drawn.
const MAX_BATCH: Millis = 15;

/// Where the loop gets its inputs and the time: the real world, or a script.
pub trait Sources {
    /// Sleeps until there is an input, or until the deadline if there is one.
    fn wait(&mut self, deadline: Option<Millis>) -> Option<TimedInput>;

    /// Returns an input that is already waiting, if there is one.
    fn poll(&mut self) -> Option<TimedInput>;

    fn now(&self) -> Now;
}

/// Hands the app to the sink, waits for the next key or tick, and steps the app, until it ends.
pub fn run(
    mut app: App,
    sources: &mut impl Sources,
    mut sink: impl FnMut(&App, Vec<Command>) -> io::Result<()>,
) -> App {
    loop {
        let commands = app.context.take_commands();
        let shown = sink(&app, commands);
        if app.screen().is_none() {
            return app;
        }
        let input = match shown {
            Ok(()) => sources.wait(app.deadline()),
            // The terminal is gone, so stop. The loop runs once more, which stores the game.
            Err(_) => Some(TimedInput {
                at: sources.now().elapsed,
                input: Input::Signal(Signal::Stop),
            }),
        };
        step(&mut app, input, sources);
    }
}

/// Handles the waiting inputs, which share one frame, and then everything that is due by now.
fn step(app: &mut App, first: Option<TimedInput>, sources: &mut impl Sources) {
    let mut now = sources.now();
    let frame_due = now.elapsed + MAX_BATCH;
    let mut next = first.or_else(|| sources.poll());
    while let Some(input) = next {
        app.handle(input, now);
        now = sources.now();
        // This does not advance to `now`, because inputs from before then may still be waiting.
        if app.screen().is_none() || now.elapsed >= frame_due {
            return;
        }
        next = sources.poll();
    }
    app.advance(now);
}

/// After the app has ended, reads what the terminal still has to send, so that it does not reach
/// the shell.
pub fn linger(app: &mut App, sources: &mut impl Sources) {
    let closed_at = sources.now().elapsed;
    while let Some(deadline) = app.lingers_until(closed_at)
        && sources.now().elapsed < deadline
    {
        match sources.wait(Some(deadline)) {
            Some(TimedInput {
                input: Input::Signal(Signal::Stop),
                ..
            }) => return,
            Some(input) => app.handle(input, sources.now()),
            None => app.advance(sources.now()),
        }
    }
}
