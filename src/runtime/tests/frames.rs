//! Runs a script, and keeps every frame for a test to look at.

use std::path::Path;

use super::*;
use crate::app::screens::Versus;
use crate::app::settings::Settings;
use crate::app::{BotKind, Size};
use crate::game::Event;
use crate::game::GameState;
use crate::versus::Level;
use crate::view::{Capabilities, Charset, Depth};

pub const COLOUR: Capabilities = Capabilities {
    depth: Depth::TrueColour,
    charset: Charset::Unicode,
};
/// Monochrome draws blocks as characters, so that they show in a snapshot.
pub const MONO: Capabilities = Capabilities {
    depth: Depth::None,
    charset: Charset::Unicode,
};

pub fn storing_in(folder: &Path, seed: u64) -> ScriptSetup<'_> {
    ScriptSetup {
        folder: Some(folder),
        seed,
        ..ScriptSetup::default()
    }
}

pub fn sized(width: i32, height: i32) -> ScriptSetup<'static> {
    ScriptSetup {
        size: Size { width, height },
        ..ScriptSetup::default()
    }
}

/// A script setup with the settings in `toml`.
pub fn with_settings(toml: &str) -> ScriptSetup<'static> {
    ScriptSetup {
        settings: Settings::from_toml(toml).unwrap(),
        ..ScriptSetup::default()
    }
}

/// A game as the menu starts it. `entropy` decides its seed.
pub fn fresh(folder: &Path, entropy: u64, mode: Mode, script: &str) -> Frames {
    let first = |context: &mut Context, _: &mut Services| {
        Play::new(Setup::new(mode, 0), Seeding::Fresh, context)
    };
    Frames::record(storing_in(folder, entropy), first, script)
}

/// A match against the usual bot, with a chosen seed.
pub fn versus(context: &mut Context, _: &mut Services) -> Versus {
    let bot = BotKind::BuiltIn(Level::DEFAULT);
    Versus::against_bot(bot, RuleSetName::Standard, Some(1), context)
}

/// One frame that the sink was given.
pub struct Frame {
    pub now: Millis,
    pub text: String,
    /// The game, if a solo game was on screen.
    game: Option<GameState>,
    is_paused: bool,
}

impl Frame {
    pub fn state(&self) -> &GameState {
        self.game.as_ref().expect("a game is on show")
    }

    pub fn status(&self) -> Status {
        if self.is_paused {
            Status::Paused
        } else {
            self.state().status()
        }
    }

    /// The leftmost column and the lowest row of the piece.
    pub fn corner(&self) -> (i32, i32) {
        let piece = self.state().active_piece().unwrap();
        (piece.footprint()[0].x, piece.lowest_row())
    }

    pub fn pieces(&self) -> u32 {
        self.state().pieces()
    }

    /// The active piece's letter, and its quarter rotations clockwise.
    pub fn piece(&self) -> (char, u8) {
        let piece = self.state().active_piece().unwrap();
        (piece.kind().letter(), piece.orientation() as u8)
    }

    /// The leftmost column of the piece.
    pub fn column(&self) -> i32 {
        self.corner().0
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        assert!(self.text.contains(text), "no {text:?} in\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn lacks(&self, text: &str) -> &Self {
        assert!(!self.text.contains(text), "{text:?} is in\n{}", self.text);
        self
    }
}

/// Every frame of one run, in order.
pub struct Frames(Vec<Frame>);

impl Frames {
    pub fn record<S: Into<Screen>>(
        script_setup: ScriptSetup,
        first: impl FnOnce(&mut Context, &mut Services) -> S,
        script: &str,
    ) -> Self {
        let mut frames = Vec::new();
        script::run(script_setup, first, script, |app, text| {
            let session = match app.screen() {
                Some(Screen::Play(play)) => Some(&play.session),
                Some(Screen::Moment(moment)) => Some(&moment.attempt.session),
                _ => None,
            };
            frames.push(Frame {
                now: app.context.now,
                text: text.to_owned(),
                game: session.map(|session| session.state().clone()),
                is_paused: session.is_some_and(|session| session.is_paused()),
            });
        });
        Self(frames)
    }

    /// A solo game with a chosen seed.
    pub fn game(script_setup: ScriptSetup, setup: Setup, script: &str) -> Self {
        Self::record(
            script_setup,
            |context, _| Play::new(setup, Seeding::Chosen, context),
            script,
        )
    }

    /// A marathon of O pieces, whose left edge starts at column 4.
    pub fn marathon(script: &str) -> Self {
        Self::game(
            ScriptSetup::default(),
            setup(Mode::Marathon, "", "OOOOOOOOOOOOOOO"),
            script,
        )
    }

    /// A game with no gravity, under the settings in the TOML text `settings`.
    pub fn practice(settings: &str, queue: &str, script: &str) -> Self {
        Self::game(
            with_settings(settings),
            setup(Mode::Practice, "", queue),
            script,
        )
    }

    pub fn first(&self) -> &Frame {
        &self.0[0]
    }

    pub fn last(&self) -> &Frame {
        self.0.last().unwrap()
    }

    /// What was on the screen at a time.
    pub fn at(&self, time: Millis) -> &Frame {
        self.0.iter().rfind(|frame| frame.now <= time).unwrap()
    }

    /// The moments at which there was a frame.
    pub fn times(&self) -> Vec<Millis> {
        let mut times: Vec<_> = self.0.iter().map(|frame| frame.now).collect();
        times.dedup();
        times
    }
}

/// A script's word for the usual key that sends an event, if a key does.
pub fn key_for(event: Event) -> Option<&'static str> {
    Some(match event {
        Event::Left => "left",
        Event::Right => "right",
        Event::Down => "down",
        Event::Clockwise => "up",
        Event::Anticlockwise => "z",
        Event::Flip => "a",
        Event::Hold => "c",
        Event::Drop => "space",
        _ => return None,
    })
}
