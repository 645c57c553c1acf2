//! The private work that `benches/` times. A benchmark is a separate crate, and can reach only what
//! is public.

use crate::app::input::Code;
use crate::app::screens::Play;
use crate::app::{App, Seeding};
use crate::engine::{self, Budget, Field, Position, Weights};
use crate::game::{GameState, Millis, Mode, Rules, Setup, Tetromino};
use crate::runtime::random_input::press;
use crate::runtime::script::{ScriptEvent, ScriptSetup};
use crate::view::{self, Canvas, Capabilities, Charset, Depth};

/// A terminal with everything, which takes the most bytes to draw on.
const TERMINAL: Capabilities = Capabilities {
    depth: Depth::TrueColour,
    charset: Charset::Unicode,
};
/// When the script drops its pieces, which is after the countdown.
const DROP_TIME: Millis = 4_000;
/// When it makes the move whose frame is timed. The drops' animations are over by then.
const MOVE_TIME: Millis = 5_500;
const PIECES_DROPPED: usize = 6;

/// The number of ways to place the pieces on an empty board.
pub fn perft(pieces: &[Tetromino]) -> u64 {
    engine::perft(&Field::default(), pieces, &Rules::MODERN)
}

/// Searches with a budget of `positions`, and returns the number that were evaluated.
pub fn search(state: &GameState, positions: u64) -> u64 {
    let weights = Weights::strongest_for(state.rules());
    engine::search(
        &Position::from_state(state),
        &weights,
        Budget::positions(positions),
    )
    .positions
}

/// The app just after a piece has moved, and what the terminal showed before that.
pub struct Frame<'a> {
    app: &'a App,
    previous: Option<&'a Canvas>,
}

impl Frame<'_> {
    /// Draws the frame, and returns the text that turns the previous one into it.
    pub fn draw_changes(&self) -> String {
        view::write_changes(self.previous, &view::draw(self.app, TERMINAL))
    }

    /// Draws the frame, and returns the text that writes all of it.
    pub fn draw_all(&self) -> String {
        view::write_changes(None, &view::draw(self.app, TERMINAL))
    }
}

/// Plays the start of a marathon through the real loop, and lends `measure` one frame of it.
pub fn with_frame(measure: impl FnOnce(&Frame)) {
    let mut script = vec![ScriptEvent::Wait(DROP_TIME)];
    script.extend(vec![press(Code::SPACE); PIECES_DROPPED]);
    script.push(ScriptEvent::Wait(MOVE_TIME - DROP_TIME));
    script.push(press(Code::Left));

    let mut measure = Some(measure);
    let mut previous = None;
    ScriptSetup::default().run_script(
        |context, _| Play::new(Setup::new(Mode::Marathon, 1), Seeding::Fresh, context),
        script,
        |app| {
            if app.context.now < MOVE_TIME {
                previous = Some(view::draw(app, TERMINAL));
            } else if let Some(measure) = measure.take() {
                let previous = previous.as_ref();
                measure(&Frame { app, previous });
            }
        },
    );
    assert!(measure.is_none(), "the script ended before its last move");
}
