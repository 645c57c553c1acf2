//! The program without its I/O: inputs and the time go in, and screens and commands come out.
//!
//! Start at [`App`]. Each screen is a [`Component`], and reaches the world through its [`Context`].

pub mod animation;
pub mod attempt;
mod bot;
pub mod card_animation;
mod command;
mod component;
mod context;
pub mod game_result;
pub mod glossary;
pub mod input;
pub mod key_table;
pub mod link;
mod live_coach;
mod navigation;
mod recorder;
mod remote;
mod result_guard;
pub mod rule_sets;
pub mod scale;
pub mod screens;
mod seeding;
pub mod settings;
pub mod share;
mod spin_guard;
pub mod standing;
mod text_field;
mod tumble_session;

use std::mem;

pub use bot::{Bot, BotKind};
pub use command::Command;
pub use component::Component;
pub use context::{Context, Now, Size};
pub use key_table::{KeyTable, Keys};
pub use live_coach::HintState;
pub use navigation::Escape;
pub use seeding::Seeding;
pub use text_field::TextField;
pub use tumble_session::TumbleSession;

use input::{
    Action, Code, EscapeAssembler, Input, Key, KeyTarget, Keyboard, Phase, Pressed, Signal,
    TimedInput,
};
use key_table::Entry;
use navigation::{Navigation, ScreenStack};
use screens::{AnalysisScreen, Help, ImportScreen, Screen};
use spin_guard::SpinGuard;

use crate::formats::fumen;
use crate::game::{Event, Side};
use crate::timing::{KeyOrigin, Millis, earliest};

/// Being this late for a deadline means that the player could not see or act meanwhile.
const STALL: Millis = 1_000;
/// How long the release of the key that quit is waited for.
const RELEASE_TIMEOUT: Millis = 500;
/// A terminal that has not answered this long after the start is taken to answer nothing.
const ANSWER_TIMEOUT: Millis = 300;

/// The whole state of the running program, which the event loop steps and the view draws.
///
/// It routes each input to the screen on top, and handles the keys that work on every screen.
pub struct App {
    pub context: Context,
    screens: ScreenStack,
    escapes: EscapeAssembler,
    keyboard: Keyboard,
    had_text_field: bool,
}

impl App {
    pub fn new(mut context: Context, first: impl FnOnce(&mut Context) -> Screen) -> Self {
        let screens = ScreenStack::new(first(&mut context));
        let mut app = Self {
            context,
            screens,
            escapes: EscapeAssembler::default(),
            keyboard: Keyboard::default(),
            had_text_field: false,
        };
        app.update();
        app
    }

    /// The screen on show; `None` once the program should end.
    pub fn screen(&self) -> Option<&Screen> {
        self.screens.top()
    }

    pub fn escape(&self) -> Escape {
        self.screens.escape(&self.context)
    }

    pub fn is_too_small(&self) -> bool {
        self.screens.is_too_small(&self.context)
    }

    /// Whether the terminal should report the mouse just now.
    pub fn wants_mouse(&self) -> bool {
        !self.is_too_small() && self.screen().is_some_and(|top| top.wants_mouse())
    }

    /// Whether a text field is on show.
    pub fn wants_text(&self) -> bool {
        let has_field = |top: &Screen| top.key_list(&self.context).entry == Some(Entry::Text);
        !self.is_too_small() && self.screen().is_some_and(has_field)
    }

    /// Whether a letter can wait a moment, to see if it starts a paste. In a game it cannot.
    pub fn expects_paste(&self) -> bool {
        self.screen()
            .is_some_and(|top| !top.is_in_play() || matches!(top, Screen::Analysis(_)))
    }

    /// The next moment at which something happens without an input.
    pub fn deadline(&self) -> Option<Millis> {
        earliest([
            self.screens.deadline(&self.context),
            self.escapes.deadline(),
            self.keyboard.deadline(),
        ])
    }

    /// After the last screen has closed: until when to wait for what the terminal has yet to send,
    /// which would otherwise appear at the shell's prompt. `closed_at` is when that screen closed.
    pub fn lingers_until(&self, closed_at: Millis) -> Option<Millis> {
        if self.keyboard.awaits_release() {
            Some(closed_at + RELEASE_TIMEOUT)
        } else if self.keyboard.knows_protocol() {
            None
        } else {
            Some(ANSWER_TIMEOUT)
        }
    }

    /// Plays what fell due before the input was read, and then the input.
    pub fn handle(&mut self, TimedInput { at, input }: TimedInput, now: Now) {
        self.advance_to(at, now);
        match input {
            Input::Burst(keys) => {
                let target = self.key_target();
                let is_shared_play = target.is_in_play && target.has_two_players;
                let inputs = if self.escapes.deadline().is_some() || is_shared_play {
                    keys.into_iter().map(Input::Key).collect()
                } else {
                    input::read_burst(keys, &self.context.settings.bindings)
                };
                for input in inputs {
                    self.handle(TimedInput { at, input }, now);
                }
            }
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
            self.lose_keyboard();
        }
        self.context.last_seen = now;
        let mut spin_guard = SpinGuard::default();
        while let Some(due) = self.deadline().filter(|&due| due <= until) {
            if now.elapsed.saturating_sub(due) > STALL {
                // Pause just short of the first thing that the player missed.
                self.context.move_to(due.saturating_sub(1));
                self.interrupt();
            }
            self.context.move_to(due);
            if let Err(cause) = spin_guard.count(self.context.now) {
                self.context.fail(cause);
                return self.navigate();
            }
            self.update();
        }
        self.context.move_to(until);
    }

    /// Lets every screen do what is due, and collect what its tasks have sent.
    fn update(&mut self) {
        if let Some(input) = self.escapes.take_overdue(self.context.now) {
            self.on_input(input);
        }
        self.keyboard.update(self.context.now);
        self.screens.update(&mut self.context);
        self.navigate();
    }

    fn on_input(&mut self, input: Input) {
        match input {
            Input::Key(key) => self.on_key(key),
            Input::Mouse(mouse) => {
                if self.wants_mouse()
                    && let Some(top) = self.screens.top_mut()
                {
                    top.on_mouse(mouse, &mut self.context);
                }
            }
            Input::Paste(text) => self.on_paste(&text),
            Input::Protocol(protocol) => self.keyboard.set_protocol(protocol, &mut self.context),
            Input::Resize(size) => self.context.size = size,
            Input::FocusLost => self.lose_keyboard(),
            Input::Signal(Signal::Stop) => {
                self.keyboard.release_all();
                self.context.navigate(Navigation::Quit);
            }
            Input::Signal(Signal::Suspend) => {
                self.lose_keyboard();
                self.context.submit(Command::Suspend);
            }
            Input::Signal(Signal::Continue) => {
                self.lose_keyboard();
                self.context.submit(Command::RetakeTerminal);
            }
            Input::Notice(text) => self.context.notify(text),
            Input::Failure(cause) => self.context.fail(cause),
            Input::TaskReady | Input::Burst(_) => {}
        }
        self.navigate();
    }

    /// On a screen with no use for text, a fumen opens on the analysis board, and a replay's path
    /// on the import screen.
    fn on_paste(&mut self, text: &str) {
        let context = &mut self.context;
        let Some(top) = self.screens.top_mut() else {
            return;
        };
        if top.on_paste(text, context) {
            return;
        }
        if top.may_be_covered()
            && let Some(import) = ImportScreen::offering(text, context)
        {
            return context.push(import);
        }
        if !fumen::contains_fumen(text) || !top.may_be_covered() {
            return context.notify("Pasted text is ignored here");
        }
        match AnalysisScreen::pasted(text, context) {
            Ok(screen) => context.push(screen),
            Err(cause) => {
                top.interrupt(context);
                context.notify(cause);
            }
        }
    }

    fn key_target(&self) -> KeyTarget {
        self.screen()
            .map_or_else(KeyTarget::default, |top| KeyTarget {
                is_in_play: top.is_in_play(),
                has_two_players: top.has_two_players(),
            })
    }

    fn on_key(&mut self, key: Key) {
        let is_hidden = self.is_too_small();
        let target = self.key_target();
        let context = &mut self.context;
        let pressed = self.keyboard.read(key, target, context);
        let Some(top) = self.screens.top_mut() else {
            return;
        };
        top.on_raw_key(pressed, context);

        if let Some((side, event)) = self.keyboard.take_interrupted_move()
            && let Some(session) = top.player_game(side)
        {
            session.slide(event, KeyOrigin::Held, context.now);
        }

        let phase = pressed.key.phase;
        if let Some((side, control)) = pressed.control {
            if phase == Phase::Press
                && let Some(session) = top.player_game(side)
            {
                self.keyboard
                    .play_control(pressed, control, session, context.now);
            }
        } else if pressed.key.is_shortcut() {
            if phase == Phase::Press && pressed.is_control('c') {
                context.navigate(Navigation::Quit);
            } else if phase == Phase::Press && pressed.is_control('z') {
                context.submit(Command::SuspendJob);
            } else if phase == Phase::Press && pressed.is_control('l') {
                context.submit(Command::Repaint);
            }
        } else if !is_hidden
            && pressed.key.code != Code::Esc
            && top.key_list(context).entry.is_some()
        {
            top.on_key(pressed, context);
        } else if let Some(pressed) = pressed.acting(&context.settings.bindings) {
            match (pressed.key.code, pressed.action) {
                (Code::Esc, _) if !is_hidden && top.can_go_up() => top.go_up(),
                (Code::Esc, _) => context.navigate(Navigation::Back),
                (_, Some(Action::Quit)) => context.navigate(Navigation::Quit),
                _ if is_hidden => {}
                _ => self.on_screen_key(pressed),
            }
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
            return self.keyboard.play(pressed, event, session, context.now);
        }
        let code = pressed.key.code.on_us_keyboard();
        if pressed.action.is_none()
            && context.settings.bindings.floor_key() == Some(code)
            && let Some(session) = top.controlled_game()
        {
            return session.slide(Event::Down, KeyOrigin::Press, context.now);
        }
        match pressed.action {
            Some(Action::Help | Action::Menu) if !top.may_be_covered() => {
                context.notify("You can't open that now, because your friend's game keeps going");
            }
            Some(Action::Help) if matches!(top, Screen::Help(_)) => {
                context.navigate(Navigation::Back)
            }
            Some(Action::Help) => {
                let help = Help::for_screen(top, context);
                context.push(help);
            }
            Some(Action::Menu) => self.screens.toggle_menu(context),
            _ => top.on_key(pressed, context),
        }
    }

    /// Goes where the screens asked to go, and tells the game on show which keys are down.
    fn navigate(&mut self) {
        self.screens.navigate(&mut self.context);
        // A text field gets no releases, so no key that goes down around one is held.
        let has_text_field = self.wants_text();
        if mem::replace(&mut self.had_text_field, has_text_field) || has_text_field {
            self.keyboard.release_all();
        }
        if !self.is_too_small()
            && let Some(top) = self.screens.top_mut()
        {
            if let Some(session) = top.controlled_game() {
                self.keyboard.sync(Side::Home, session, &self.context);
            }
            for side in Side::BOTH {
                if let Some(session) = top.player_game(side) {
                    self.keyboard.sync(side, session, &self.context);
                }
            }
        }
    }

    /// Keys go elsewhere for a while, so their releases will not be seen.
    fn lose_keyboard(&mut self) {
        self.keyboard.release_all();
        self.interrupt();
    }

    /// The player cannot see the screen, or is not at the keys.
    fn interrupt(&mut self) {
        if let Some(top) = self.screens.top_mut() {
            top.interrupt(&mut self.context);
        }
    }
}
