//! Draws the pictures in docs/pictures by running the real app on a short script.

use std::sync::Arc;
use std::{fs, io};

use super::{bot_game, svg};
use crate::app::Context;
use crate::app::input::Code;
use crate::app::screens::{Menu, Play, ReviewScreen, Screen, Tumble};
use crate::game::{Mode, Setup};
use crate::runtime::random_input::press;
use crate::runtime::script::{ScriptEvent, ScriptSetup};
use crate::versus::Level;
use crate::view::{self, Capabilities, Depth};

const BEST_TERMINAL: Capabilities = Capabilities {
    depth: Depth::TrueColour,
    has_unicode: true,
};

/// The seeds, lengths and waits here have no meaning, except that they give good pictures.
pub fn draw() -> io::Result<()> {
    let setup = Setup::new(Mode::Marathon, 4);

    let strong_game = bot_game(&setup, Level::STRONGEST, 61);
    save(
        "game",
        |context| Play::taking_over(setup.clone(), strong_game.events(), context).into(),
        &[press(Code::Enter), ScriptEvent::Wait(1_300)],
    )?;

    let weak_level = Level::new(3).unwrap_or(Level::DEFAULT);
    let weak_game = Arc::new(bot_game(&setup, weak_level, 70));
    save(
        "review",
        |context| ReviewScreen::new(setup.clone(), weak_game, None, context).into(),
        &[ScriptEvent::Wait(1)],
    )?;

    save(
        "menu",
        |context| Menu::new(context).into(),
        &[ScriptEvent::Wait(1)],
    )?;

    save(
        "tumble",
        |context| Tumble::dealing(8, Some(3), context).into(),
        &[press(Code::Right), ScriptEvent::Wait(3_000)],
    )
}

/// Runs the script, and saves its last frame.
fn save(
    name: &str,
    first_screen: impl FnOnce(&mut Context) -> Screen,
    script: &[ScriptEvent],
) -> io::Result<()> {
    let mut last_frame = String::new();
    ScriptSetup::default().run_script(
        |context, _| first_screen(context),
        script.to_vec(),
        |app| last_frame = svg::of(&view::draw(app, BEST_TERMINAL)),
    );
    fs::write(format!("docs/pictures/{name}.svg"), last_frame)
}
