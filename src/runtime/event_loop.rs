//! The one loop, and the only place that waits.

use std::io;

use crate::app::input::{Input, Signal};
use crate::app::{App, Command, Now};
use crate::timing::Millis;

/// However fast inputs come, a frame is drawn this often.
const LONGEST_BURST: Millis = 15;

/// Keys, signals and answers, merged with a clock.
pub trait Sources {
    /// Sleeps until there is an input or the deadline comes. With no deadline it never wakes for nothing.
    fn wait(&mut self, deadline: Option<Millis>) -> Option<Input>;

    /// An input that is already there.
    fn poll(&mut self) -> Option<Input>;

    fn now(&self) -> Now;
}

/// Waits for the next key or tick, steps the app, and hands the result to the sink.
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
        // With the terminal gone, one more turn stores the game.
        let input = if shown.is_ok() {
            sources.wait(app.deadline())
        } else {
            Some(Input::Signal(Signal::Stop))
        };
        let woken = sources.now();
        app.step(input, woken);

        // Inputs that are already waiting share one frame.
        while app.screen().is_some()
            && app.context.now < woken.elapsed + LONGEST_BURST
            && let Some(input) = sources.poll()
        {
            app.step(Some(input), sources.now());
        }
    }
}
