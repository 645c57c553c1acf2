//! The program without its I/O: inputs and the time go in, and screens and commands come out.
//!
//! Start at [`App`]. Each screen is a [`Component`], and reaches the world through its [`Context`].

pub mod animation;
mod bot;
mod command;
mod component;
mod context;
pub mod input;
pub mod link;
mod live_coach;
mod navigation;
mod recorder;
pub mod records;
mod remote;
pub mod screens;
mod seeding;
pub mod settings;
mod task;
mod tumble_session;

pub use bot::{Bot, BotKind};
pub use command::{Command, Reply};
pub use component::Component;
pub use context::{Context, Now, Size};
pub use live_coach::HintState;
pub use seeding::Seeding;
pub use task::{Task, TaskSender, Waker};
pub use tumble_session::TumbleSession;

use input::{Action, Code, EscapeAssembler, Input, Key, Keyboard, Pressed, Signal, TimedInput};
use navigation::{Navigation, ScreenStack};
use screens::{Help, Screen};

use crate::timing::{Millis, earliest};

/// Being this late for a deadline means that the player could not see or act meanwhile.
const STALL: Millis = 1_000;

/// The whole state of the running program, which the event loop steps and the view draws.
///
/// It routes each input to the screen on top, and handles the keys that work on every screen.
pub struct App {
    pub context: Context,
    screens: ScreenStack,
    escapes: EscapeAssembler,
    keyboard: Keyboard,
}

impl App {
    pub fn new(mut context: Context, first: impl FnOnce(&mut Context) -> Screen) -> Self {
        let screens = ScreenStack::new(first(&mut context));
        let mut app = Self {
            context,
            screens,
            escapes: EscapeAssembler::default(),
            keyboard: Keyboard::default(),
        };
        app.update();
        app
    }

    /// The screen on show; `None` once the program should end.
    pub fn screen(&self) -> Option<&Screen> {
        self.screens.top()
    }

    /// Whether Esc goes back rather than quits.
    pub fn can_go_back(&self) -> bool {
        self.screens.depth() > 1
    }

    pub fn is_too_small(&self) -> bool {
        self.screen()
            .is_some_and(|top| !self.context.size.holds(top.min_size()))
    }

    /// The next moment at which something happens without an input.
    pub fn deadline(&self) -> Option<Millis> {
        earliest([
            self.screens.deadline(&self.context),
            self.escapes.deadline(),
        ])
    }

    /// Plays what fell due before the input was read, and then the input.
    pub fn handle(&mut self, TimedInput { at, input }: TimedInput, now: Now) {
        self.advance_to(at, now);
        match input {
            Input::Key(key) => {
                for input in self.escapes.push(key, self.context.now) {
                    self.on_input(input);
                }
            }
            input => self.on_input(input),
        }
        self.update();
    }

    /// Plays all that is due by now.
    pub fn advance(&mut self, now: Now) {
        self.advance_to(now.elapsed, now);
    }

    /// Moves the app's time on to `until`, stopping at each deadline on the way.
    fn advance_to(&mut self, until: Millis, now: Now) {
        if self.context.has_slept(now) {
            self.interrupt();
        }
        self.context.last_seen = now;
        while let Some(due) = self.deadline().filter(|&due| due <= until) {
            if now.elapsed.saturating_sub(due) > STALL {
                // Pause just short of the first thing that the player missed.
                self.context.move_to(due.saturating_sub(1));
                self.interrupt();
            }
            self.context.move_to(due);
            self.update();
        }
        self.context.move_to(until);
    }

    /// Lets every screen do what is due, and collect what its tasks have sent.
    fn update(&mut self) {
        if let Some(esc) = self.escapes.take_overdue(self.context.now) {
            self.on_input(esc);
        }
        self.screens.update(&mut self.context);
        self.navigate();
    }

    fn on_input(&mut self, input: Input) {
        match input {
            Input::Key(key) => self.on_key(key.normalised()),
            Input::Resize(size) => self.context.size = size,
            Input::FocusLost => self.interrupt(),
            Input::Signal(Signal::Stop) => self.context.navigate(Navigation::Quit),
            Input::Signal(Signal::Suspend) => {
                self.interrupt();
                self.context.submit(Command::Suspend);
            }
            Input::Signal(Signal::Continue) => {
                self.interrupt();
                self.context.submit(Command::RetakeTerminal);
            }
            Input::Notice(text) => self.context.notify(text),
            Input::Failure(cause) => self.context.fail(cause),
            Input::TaskReady => {}
        }
        self.navigate();
    }

    fn on_key(&mut self, key: Key) {
        let is_hidden = self.is_too_small();
        let context = &mut self.context;
        let Some(top) = self.screens.top_mut() else {
            return;
        };
        let action = context.settings.bindings.action(key.code);
        let pressed = Pressed { key, action };
        self.keyboard.observe(pressed, context);
        top.on_raw_key(key);

        if !pressed.should_act() {
            return;
        }
        if key.control {
            if key.code == Code::Char('c') {
                context.navigate(Navigation::Quit);
            }
        } else if top.takes_every_key() && !is_hidden {
            top.on_key(pressed, context);
        } else if key.code == Code::Esc {
            context.navigate(Navigation::Back);
        } else if action == Some(Action::Quit) {
            context.navigate(Navigation::Quit);
        } else if !is_hidden {
            self.on_screen_key(pressed);
        }
    }

    /// A key for the screen on show: it moves the piece, opens help or the menu, or is passed on.
    fn on_screen_key(&mut self, pressed: Pressed) {
        let context = &mut self.context;
        let Some(top) = self.screens.top_mut() else {
            return;
        };
        if let Some(event) = pressed.action.and_then(Action::event)
            && let Some(session) = top.controlled_game()
        {
            return self.keyboard.play(pressed.key, event, session, context);
        }
        match pressed.action {
            Some(Action::Help | Action::Menu) if !top.may_be_covered() => {
                context.notify("A match against a person cannot wait");
            }
            Some(Action::Help) if matches!(top, Screen::Help(_)) => {
                context.navigate(Navigation::Back)
            }
            Some(Action::Help) => context.push(Help::default()),
            Some(Action::Menu) => self.screens.toggle_menu(context),
            _ => top.on_key(pressed, context),
        }
    }

    /// Goes where the screens asked to go, and stops play that cannot be seen.
    fn navigate(&mut self) {
        self.screens.navigate(&mut self.context);
        if self.is_too_small() {
            self.interrupt();
        }
        match self.screens.top_mut().and_then(|top| top.controlled_game()) {
            Some(session) => self.keyboard.sync(session, &self.context),
            None => self.keyboard.release_all(),
        }
    }

    /// The player cannot see the screen, or is not at the keys.
    fn interrupt(&mut self) {
        self.keyboard.release_all();
        if let Some(top) = self.screens.top_mut() {
            top.interrupt(&mut self.context);
        }
    }
}
