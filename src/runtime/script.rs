//! The real loop with a scripted clock and no terminal, for tests and the workshop.

use std::iter::Peekable;
use std::path::Path;

use super::event_loop::{self, Sources};
use super::inbox::Inbox;
use super::services::Services;
use crate::app::input::{Input, Signal};
use crate::app::screens::Screen;
use crate::app::settings::Settings;
use crate::app::{App, Context, Now, Order, Size};
use crate::formats::time::Timestamp;
use crate::timing::Millis;

/// 2025-01-01, at noon.
const START: u64 = 1_735_732_800_000;

/// What happens next in a script. When it runs out, the program is told to stop.
#[derive(Clone, Debug)]
pub enum Cue {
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
    inbox: Inbox,
    elapsed: Millis,
    slept: Millis,
}

impl<I: Iterator<Item = Cue>> Sources for Script<I> {
    fn wait(&mut self, deadline: Option<Millis>) -> Option<Input> {
        if let Some(input) = self.inbox.poll() {
            return Some(input);
        }
        let until_due = deadline.map(|deadline| deadline.saturating_sub(self.elapsed));
        if let (Some(Cue::Wait(left)), Some(until_due)) = (self.cues.peek_mut(), until_due)
            && until_due <= *left
        {
            (*left, self.elapsed) = (*left - until_due, self.elapsed + until_due);
            return None;
        }
        match self.cues.next() {
            Some(Cue::Input(input)) => return Some(input),
            Some(Cue::Wait(time)) => {
                self.elapsed += time;
                return self.wait(deadline);
            }
            Some(Cue::Stall(time)) => self.elapsed += time,
            Some(Cue::Sleep(time)) => self.slept += time,
            None => return Some(Input::Signal(Signal::Stop)),
        }
        None
    }

    fn poll(&mut self) -> Option<Input> {
        self.inbox.poll()
    }

    fn now(&self) -> Now {
        Now {
            elapsed: self.elapsed,
            wall: Timestamp(START + self.elapsed + self.slept),
        }
    }
}

/// How a rehearsal starts.
pub struct Stage<'a> {
    /// Where games are stored, if anywhere.
    pub folder: Option<&'a Path>,
    pub settings: Settings,
    pub size: Size,
    pub seed: u64,
}

impl Default for Stage<'_> {
    fn default() -> Self {
        Self {
            folder: None,
            settings: Settings::default(),
            size: Size::USUAL,
            seed: 1,
        }
    }
}

impl Stage<'_> {
    /// Runs the app through the cues, and shows `observe` each frame. All work takes no time.
    pub fn rehearse<S: Into<Screen>>(
        self,
        first: impl FnOnce(&mut Context, &mut Services) -> S,
        cues: impl IntoIterator<Item = Cue>,
        mut observe: impl FnMut(&App),
    ) -> Context {
        let (inbox, post) = Inbox::without_threads();
        let mut script = Script {
            cues: cues.into_iter().peekable(),
            inbox,
            elapsed: 0,
            slept: 0,
        };
        let mut services = Services::storing_in(self.folder.map(Path::to_owned));
        let context = Context::new(
            self.settings,
            self.size,
            script.now(),
            self.seed,
            post.waker(),
        );
        let app = App::new(context, |context| first(context, &mut services).into());
        let app = event_loop::run(app, &mut script, |app, orders| {
            // A rehearsal keeps off the network and the player's own settings.
            let is_harmless = |order: &Order| match order {
                Order::Host(_) | Order::Join(..) | Order::SaveSettings { .. } => false,
                Order::Append { .. } | Order::SaveNotes { .. } => self.folder.is_some(),
                _ => true,
            };
            orders
                .into_iter()
                .filter(is_harmless)
                .for_each(|order| services.carry_out(order, &post));
            app.screen().into_iter().for_each(|_| observe(app));
            Ok(())
        });
        app.context
    }
}
