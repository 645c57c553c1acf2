//! Marathon in a desktop window: `cargo run --example window --features window`.
//!
//! This file is all that a front end must do: it gives keys and the time to a [`GameSession`],
//! which knows the rules. [`view`] draws the game, and [`motion`] makes it move smoothly.

mod motion;
mod view;

use std::hash::{BuildHasher, RandomState};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use eframe::egui::{self, Event as Input, Key};
use tetroid::{Event, GameSession, GameState, Mode, Setup};

use motion::Motion;

/// Each event that the player can send, with its name on the screen and its keys.
const CONTROLS: &[(Event, &str, &[Key])] = &[
    (Event::Left, "left", &[Key::ArrowLeft]),
    (Event::Right, "right", &[Key::ArrowRight]),
    (Event::Down, "soft drop", &[Key::ArrowDown]),
    (Event::Drop, "hard drop", &[Key::Space]),
    (Event::Clockwise, "turn", &[Key::ArrowUp, Key::X]),
    (Event::Anticlockwise, "turn back", &[Key::Z]),
    (Event::Flip, "flip", &[Key::A]),
    (Event::Hold, "hold", &[Key::C, Key::Tab]),
    (Event::Pause, "pause", &[Key::P, Key::Enter]),
];

/// One game in the window.
struct Game {
    session: GameSession,
    motion: Motion,
    started: Instant,
    /// The milliseconds from `started` to the latest frame.
    now: u64,
    had_focus: bool,
}

impl Game {
    fn new() -> Self {
        // The standard library's hashers are keyed at random.
        let seed = RandomState::new().hash_one(());
        let state = GameState::new(&Setup::new(Mode::Marathon, seed));
        let mut session = GameSession::new(state.clone());
        session.start(0);
        Self {
            session,
            motion: Motion::new(state),
            started: Instant::now(),
            now: 0,
            had_focus: false,
        }
    }

    fn on_key(&mut self, key: Key, pressed: bool, context: &egui::Context) {
        match CONTROLS.iter().find(|(.., keys)| keys.contains(&key)) {
            Some(&(event, ..)) if pressed => self.session.key_down(event, self.now),
            Some(&(event, ..)) => self.session.key_up(event, self.now),
            None if pressed && key == Key::R => *self = Self::new(),
            None if pressed && matches!(key, Key::Escape | Key::Q) => {
                context.send_viewport_cmd(egui::ViewportCommand::Close);
            }
            None => {}
        }
    }
}

impl eframe::App for Game {
    /// One frame. eframe calls it after input and when asked to, and sleeps in between.
    fn update(&mut self, context: &egui::Context, _: &mut eframe::Frame) {
        let inputs = context.input(|input| input.events.clone());
        // A new window also reports that it has no focus, which is no reason to pause.
        let lost_focus = self.had_focus && inputs.contains(&Input::WindowFocused(false));
        // A hidden window may get no frame until it is shown again. That time must not be played.
        if !lost_focus {
            self.now = self.started.elapsed().as_millis() as u64;
        }
        for input in inputs {
            // The session repeats held keys itself, so the system's repeats are left out.
            if let Input::Key {
                key,
                pressed,
                repeat: false,
                ..
            } = input
            {
                self.on_key(key, pressed, context);
            }
        }
        if lost_focus {
            // This also lets go of the keys, whose releases now go to another window.
            self.session.pause(self.now);
        }
        self.had_focus = context.input(|input| input.focused);

        self.session.advance(self.now);
        self.motion.follow(self.session.state(), self.now);
        view::draw(context, &self.session, &self.motion);

        if self.motion.is_moving() {
            context.request_repaint();
        } else if let Some(deadline) = self.session.deadline() {
            context.request_repaint_after(Duration::from_millis(deadline - self.now));
        }
    }
}

fn main() -> ExitCode {
    let options = eframe::NativeOptions {
        viewport: egui::ViewportBuilder::default().with_inner_size([780.0, 750.0]),
        ..Default::default()
    };
    let result = eframe::run_native("tetroid", options, Box::new(|_| Ok(Box::new(Game::new()))));
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    let needed = match error {
        eframe::Error::WinitEventLoop(_) => "a display",
        _ => "a display with OpenGL",
    };
    // The cause comes last, after a place in winit's source.
    let message = error.to_string();
    let cause = message.rsplit(": ").next().unwrap_or_default();
    eprintln!("error: the window needs {needed}: {cause}");
    ExitCode::FAILURE
}
