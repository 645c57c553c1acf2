//! The real loop with a scripted clock and no terminal, for tests and the workshop.

use std::iter::Peekable;
use std::path::Path;

use super::event_loop::{self, Sources};
use super::input_queue::InputQueue;
use super::services::Services;
use crate::app::input::{Input, Signal};
use crate::app::screens::Screen;
use crate::app::settings::Settings;
use crate::app::{App, Command, Context, Now, Size};
use crate::formats::time::Timestamp;
use crate::timing::Millis;

/// 2025-01-01, at noon.
const START: u64 = 1_735_732_800_000;

/// What happens next in a script. When it runs out, the program is told to stop.
#[derive(Clone, Debug)]
pub enum ScriptEvent {
    Input(Input),
    /// Time passes, and the loop wakes for whatever falls due.
    Wait(Millis),
    /// Time passes while the loop cannot run.
    Stall(Millis),
    /// The machine sleeps: only the wall clock moves.
    Sleep(Millis),
}

struct Script<I: Iterator> {
    cues: Peekable<I>,
    /// Where finished work reports.
    input_queue: InputQueue,
    elapsed: Millis,
    slept: Millis,
}

impl<I: Iterator<Item = ScriptEvent>> Sources for Script<I> {
    fn wait(&mut self, deadline: Option<Millis>) -> Option<Input> {
        if let Some(input) = self.input_queue.poll() {
            return Some(input);
        }
        let until_due = deadline.map(|deadline| deadline.saturating_sub(self.elapsed));
        if let (Some(ScriptEvent::Wait(left)), Some(until_due)) = (self.cues.peek_mut(), until_due)
            && until_due <= *left
        {
            (*left, self.elapsed) = (*left - until_due, self.elapsed + until_due);
            return None;
        }
        match self.cues.next() {
            Some(ScriptEvent::Input(input)) => return Some(input),
            Some(ScriptEvent::Wait(time)) => {
                self.elapsed += time;
                return self.wait(deadline);
            }
            Some(ScriptEvent::Stall(time)) => self.elapsed += time,
            Some(ScriptEvent::Sleep(time)) => self.slept += time,
            None => return Some(Input::Signal(Signal::Stop)),
        }
        None
    }

    fn poll(&mut self) -> Option<Input> {
        self.input_queue.poll()
    }

    fn now(&self) -> Now {
        Now {
            elapsed: self.elapsed,
            wall: Timestamp(START + self.elapsed + self.slept),
        }
    }
}

/// How a rehearsal starts.
pub struct ScriptSetup<'a> {
    /// Where games are stored, if anywhere.
    pub folder: Option<&'a Path>,
    pub settings: Settings,
    pub size: Size,
    pub seed: u64,
}

impl Default for ScriptSetup<'_> {
    fn default() -> Self {
        Self {
            folder: None,
            settings: Settings::default(),
            size: Size::USUAL,
            seed: 1,
        }
    }
}

impl ScriptSetup<'_> {
    /// Runs the app through the cues, and shows `observe` each frame. All work takes no time.
    pub fn run_script<S: Into<Screen>>(
        self,
        first: impl FnOnce(&mut Context, &mut Services) -> S,
        cues: impl IntoIterator<Item = ScriptEvent>,
        mut observe: impl FnMut(&App),
    ) -> Context {
        let (input_queue, inputs) = InputQueue::without_threads();
        let mut script = Script {
            cues: cues.into_iter().peekable(),
            input_queue,
            elapsed: 0,
            slept: 0,
        };
        let mut services = Services::storing_in(self.folder.map(Path::to_owned));
        let context = Context::new(
            self.settings,
            self.size,
            script.now(),
            self.seed,
            inputs.waker(),
        );
        let app = App::new(context, |context| first(context, &mut services).into());
        let app = event_loop::run(app, &mut script, |app, commands| {
            // A rehearsal keeps off the network and the player's own settings.
            let is_harmless = |command: &Command| match command {
                Command::Host(_) | Command::Join(..) | Command::SaveSettings { .. } => false,
                Command::Append { .. } | Command::SaveNotes { .. } => self.folder.is_some(),
                _ => true,
            };
            commands
                .into_iter()
                .filter(is_harmless)
                .for_each(|command| services.carry_out(command, &inputs));
            app.screen().into_iter().for_each(|_| observe(app));
            Ok(())
        });
        app.context
    }
}
