//! The event loop, which is the only place where the app waits.

use std::io;

use crate::app::input::{Input, Signal, TimedInput};
use crate::app::{App, Command, Now};
use crate::timing::Millis;

/// However fast inputs come, a frame is drawn this often.
const MAX_BATCH: Millis = 15;

/// Where the loop gets its inputs and the time: the real world, or a script.
pub trait Sources {
    /// Sleeps until there is an input, or until the deadline if there is one.
    fn wait(&mut self, deadline: Option<Millis>) -> Option<TimedInput>;

    /// An input that is already there.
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
            // With the terminal gone, one more turn stores the game.
            Err(_) => Some(TimedInput {
                at: sources.now().elapsed,
                input: Input::Signal(Signal::Stop),
            }),
        };
        step(&mut app, input, sources);
    }
}

/// Plays the inputs that are waiting, which share one frame, and then what is due by now.
fn step(app: &mut App, first: Option<TimedInput>, sources: &mut impl Sources) {
    let mut now = sources.now();
    let frame_due = now.elapsed + MAX_BATCH;
    let mut next = first.or_else(|| sources.poll());
    while let Some(input) = next {
        app.handle(input, now);
        now = sources.now();
        // Deadlines up to now must wait for any inputs that were read before them.
        if app.screen().is_none() || now.elapsed >= frame_due {
            return;
        }
        next = sources.poll();
    }
    app.advance(now);
}

/// After the app has ended, reads what the terminal still has to send, so that the shell does not.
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
