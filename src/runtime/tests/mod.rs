//! The whole app through the real loop, on a scripted clock.

mod handling;
mod matches;
mod play;
mod screens;
mod stored;
#[cfg(unix)]
mod terminal;

use super::Services;
use super::random_input::press;
use super::script::{ScriptEvent, ScriptSetup};
use crate::app::input::{Code, Input, Key, Phase};
use crate::app::screens::{Play, Screen, Seeding};
use crate::app::{App, Context};
use crate::game::tests::setup;
use crate::game::{GameState, Millis, Mode, Setup, Status};
use crate::view::{self, Capabilities, Depth};

const COLOUR: Capabilities = Capabilities {
    depth: Depth::TrueColour,
    has_unicode: true,
};
/// Shows blocks as characters, so that a snapshot can.
const MONO: Capabilities = Capabilities {
    depth: Depth::None,
    has_unicode: true,
};

/// What the sink was shown once.
struct Frame {
    now: Millis,
    text: String,
    /// If a game for one was on show.
    game: Option<GameState>,
}

impl Frame {
    fn state(&self) -> &GameState {
        self.game.as_ref().expect("a game is on show")
    }

    fn status(&self) -> Status {
        self.state().status()
    }

    /// The leftmost column and the lowest row of the piece.
    fn corner(&self) -> (i32, i32) {
        let piece = self.state().active_piece().unwrap();
        (piece.footprint()[0].x, piece.lowest_row())
    }
}

struct Frames(Vec<Frame>);

impl Frames {
    fn of<S: Into<Screen>>(
        stage: ScriptSetup,
        first: impl FnOnce(&mut Context, &mut Services) -> S,
        cues: &[ScriptEvent],
    ) -> Self {
        let mut frames = Vec::new();
        stage.run_script(first, cues.to_vec(), |app: &App| {
            let game = if let Some(Screen::Play(play)) = app.screen() {
                Some(play.history.state().clone())
            } else {
                None
            };
            frames.push(Frame {
                now: app.context.now,
                text: view::draw(app, MONO).to_text(),
                game,
            });
        });
        Self(frames)
    }

    fn of_game(stage: ScriptSetup, setup: Setup, cues: &[ScriptEvent]) -> Self {
        Self::of(
            stage,
            |context, _| Play::new(setup, Seeding::Chosen, context),
            cues,
        )
    }

    /// A marathon of O pieces, whose left edge starts at column 4.
    fn of_marathon(cues: &[ScriptEvent]) -> Self {
        Self::of_game(
            ScriptSetup::default(),
            setup(Mode::Marathon, "", "OOOOOOOOOOOOOOO"),
            cues,
        )
    }

    fn last(&self) -> &Frame {
        self.0.last().unwrap()
    }

    /// What was on the screen at a time.
    fn at(&self, time: Millis) -> &Frame {
        self.0.iter().rfind(|frame| frame.now <= time).unwrap()
    }

    fn times(&self) -> Vec<Millis> {
        let mut times: Vec<_> = self.0.iter().map(|frame| frame.now).collect();
        times.dedup();
        times
    }
}

/// Cues from words: a number waits, `-left` releases, `*left` repeats, and any other word presses a key.
fn cues(script: &str) -> Vec<ScriptEvent> {
    let key = |name: &str, phase| {
        ScriptEvent::Input(Input::Key(Key {
            phase,
            ..Key::pressed(Code::from_name(name).unwrap())
        }))
    };
    let cue = |word: &str| match (word.parse(), word.split_at(1)) {
        (Ok(time), _) => ScriptEvent::Wait(time),
        (_, ("-", name)) => key(name, Phase::Release),
        (_, ("*", name)) => key(name, Phase::Repeat),
        _ => key(word, Phase::Press),
    };
    script.split_whitespace().map(cue).collect()
}

/// Each character as a key of its own, as a terminal's split sequence arrives.
fn typed(text: &str) -> Vec<ScriptEvent> {
    text.chars()
        .map(|symbol| press(Code::Char(symbol)))
        .collect()
}
