//! The program as a pure machine: inputs and the time go in, screens and orders come out.

pub mod animation;
mod bot;
mod command;
mod context;
pub mod input;
pub mod link;
mod recorder;
pub mod records;
pub mod screens;
pub mod settings;
mod task;

pub use bot::BotKind;
pub use command::Command;
pub use context::{Context, Now, Size};
pub use task::{TaskSender, Waker};

use context::Navigation;
use input::{Action, Assembler, Code, Input, Key, Keyboard, Phase, Pressed, Signal};
use screens::{Component, Help, Menu, Screen};

use crate::timing::{Millis, earliest};

/// Being this late for a deadline means that the player could not see or act meanwhile.
const STALL: Millis = 1_000;

pub struct App {
    pub context: Context,
    /// The last is the one on show. The program ends when none is left.
    screens: Vec<Screen>,
    assembler: Assembler,
    keyboard: Keyboard,
}

impl App {
    pub fn new(mut context: Context, first: impl FnOnce(&mut Context) -> Screen) -> Self {
        let screens = vec![first(&mut context)];
        let mut app = Self {
            context,
            screens,
            assembler: Assembler::default(),
            keyboard: Keyboard::default(),
        };
        app.settle();
        app
    }

    /// `None` once the program should end.
    pub fn screen(&self) -> Option<&Screen> {
        self.screens.last()
    }

    /// Whether Esc goes back rather than quits.
    pub fn can_go_back(&self) -> bool {
        self.screens.len() > 1
    }

    /// The next moment at which something happens without an input.
    pub fn deadline(&self) -> Option<Millis> {
        let screens = self
            .screens
            .iter()
            .map(|screen| screen.deadline(&self.context));
        earliest(screens.chain([self.assembler.deadline(), self.keyboard.deadline()]))
    }

    /// Plays out all that fell due up to now, in order, and then the input.
    pub fn step(&mut self, input: Option<Input>, now: Now) {
        let has_slept = self.context.has_slept(now);
        while let Some(due) = self.deadline().filter(|&due| due <= now.elapsed) {
            self.context.now = due.max(self.context.now);
            if now.elapsed - due > STALL {
                self.interrupt();
            }
            self.update();
        }
        self.context.set_time(now);
        if has_slept {
            self.interrupt();
        }
        if let Some(input) = input {
            self.take(input);
        }
        self.update();
    }

    fn update(&mut self) {
        if let Some(input) = self.assembler.take_overdue(self.context.now) {
            self.handle(input);
        }
        self.screens
            .iter_mut()
            .for_each(|screen| screen.update(&mut self.context));
        while let Some(stroke) = self.keyboard.take_due(&self.context) {
            self.with_top(|top, context| top.stroke(stroke, context));
        }
        for stroke in self.keyboard.pinned() {
            self.with_top(|top, context| top.stroke(stroke, context));
        }
        self.settle();
    }

    fn take(&mut self, input: Input) {
        match input {
            Input::Key(key) => self
                .assembler
                .take(key, self.context.now)
                .into_iter()
                .for_each(|input| self.handle(input)),
            input => self.handle(input),
        }
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Key(key) => self.key(key.normalised()),
            Input::Resize(size) => self.context.size = size,
            Input::FocusLost => self.interrupt(),
            Input::Signal(Signal::Stop) => self.context.navigate(Navigation::Quit),
            Input::Signal(Signal::Suspend) => self.pause_and(Command::Suspend),
            Input::Signal(Signal::Continue) => self.pause_and(Command::RetakeTerminal),
            Input::Notice(text) => self.context.notify(text),
            Input::Failure(cause) => self.context.fail(cause),
            Input::Progress => {}
        }
        self.settle();
    }

    fn key(&mut self, key: Key) {
        let action = self
            .context
            .settings
            .bindings
            .action(key.code)
            .filter(|_| !key.control);
        self.keyboard.observe(key, action, &mut self.context);
        let (is_hidden, Some(top)) = (self.is_too_small(), self.screens.last_mut()) else {
            return;
        };
        let (context, pressed) = (&mut self.context, Pressed { key, action });
        top.on_raw_key(key);
        match (key.code, action) {
            _ if key.phase == Phase::Release
                || (key.phase == Phase::Repeat && !pressed.may_repeat()) => {}
            (Code::Char('c'), _) if key.control => context.navigate(Navigation::Quit),
            _ if key.control => {}
            _ if top.takes_every_key() && !is_hidden => top.key(pressed, context),
            (Code::Esc, _) => context.navigate(Navigation::Back),
            (_, Some(Action::Quit)) => context.navigate(Navigation::Quit),
            _ if is_hidden => {}
            (_, Some(action)) if top.is_steering() && action.event().is_some() => {
                self.keyboard
                    .press(key, action, context)
                    .into_iter()
                    .for_each(|stroke| top.stroke(stroke, context));
            }
            (_, Some(Action::Help | Action::Menu)) if !top.may_be_covered() => {
                context.notify("A match against a person cannot wait")
            }
            (_, Some(Action::Help)) if matches!(top, Screen::Help(_)) => {
                context.navigate(Navigation::Back)
            }
            (_, Some(Action::Help)) => context.push(Help::default()),
            (_, Some(Action::Menu)) => self.open_menu(),
            _ => top.key(pressed, context),
        }
    }

    /// Goes back to the menu if it is already open underneath, so that screens cannot pile up.
    fn open_menu(&mut self) {
        match self
            .screens
            .iter()
            .position(|screen| matches!(screen, Screen::Menu(_)))
        {
            Some(menu) if menu + 1 == self.screens.len() => self.close_down_to(menu),
            Some(menu) => self.close_down_to(menu + 1),
            None => {
                let menu = Menu::new(&mut self.context);
                self.context.push(menu);
            }
        }
    }

    /// Follows where the screens asked to go, and stops play that cannot be seen.
    fn settle(&mut self) {
        while let Some(go) = self.context.take_destination() {
            self.context.dismiss_old_notice();
            let depth = self.screens.len();
            let (keep, next) = match go {
                Navigation::Back => (depth.saturating_sub(1), None),
                Navigation::Quit => (0, None),
                Navigation::Push(screen) => (depth, Some(screen)),
                Navigation::Replace(screen) => (depth.saturating_sub(1), Some(screen)),
                Navigation::Only(screen) => (0, Some(screen)),
            };
            if keep == depth {
                self.with_top(|top, context| top.cover(context));
            }
            self.close_down_to(keep);
            if let Some(next) = next {
                self.screens.push(*next);
            }
        }
        if self.is_too_small() {
            self.interrupt();
        }
        if !self.screen().is_some_and(|top| top.is_steering()) {
            self.keyboard.forget();
        }
    }

    fn close_down_to(&mut self, depth: usize) {
        let is_closing = depth < self.screens.len();
        for mut screen in self.screens.split_off(depth).into_iter().rev() {
            screen.close(&mut self.context);
        }
        if is_closing {
            self.with_top(|top, context| top.reveal(context));
        }
    }

    pub fn is_too_small(&self) -> bool {
        self.screen()
            .is_some_and(|top| !self.context.size.holds(top.least_size()))
    }

    fn interrupt(&mut self) {
        self.keyboard.forget();
        self.with_top(|top, context| top.interrupt(context));
    }

    fn pause_and(&mut self, command: Command) {
        self.interrupt();
        self.context.command(command);
    }

    fn with_top(&mut self, act: impl FnOnce(&mut dyn Component, &mut Context)) {
        if let Some(top) = self.screens.last_mut() {
            act(&mut **top, &mut self.context);
        }
    }
}
