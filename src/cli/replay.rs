//! `tetroid replay`: shows a stored game, or prints its last state.

use serde::Serialize;

use super::output::{self, CliResult};
use super::screen::{prepare, run_app};
use super::stored_game::{self, GameChoice};
use crate::app::screens::Screen;
use crate::formats::header::Game;
use crate::formats::recording::Recording;
use crate::formats::state_json::StateJson;
use crate::game::Side;
use crate::names::Named;
use crate::runtime::Services;
use crate::tumble::{self, Deal};

pub fn watch(game: &GameChoice) -> CliResult {
    let services = Services::new();
    let (opened, note) = stored_game::open(&services.store.archive, game)?;
    run_app(prepare()?, services, |context| {
        note.show(context);
        Screen::replaying(opened, context)
    })
}

pub fn print_json(game: &GameChoice) -> CliResult {
    let (opened, note) = stored_game::open(&Services::new().store.archive, game)?;
    note.print();
    let recording = opened.recording;
    let last_state = |setup, side| StateJson::from(recording.history(setup, side).state());
    match &recording.header.game {
        Game::Solo(setup) => output::json(&last_state(setup, Side::Home)),
        Game::Round { setup, .. } => output::json(&RoundJson {
            home: last_state(setup, Side::Home),
            opponent: last_state(setup, Side::Away),
        }),
        Game::Tumble(deal) => output::json(&tumble_json(deal, &recording)),
    }
}

/// The end of a versus round: the fields of a solo game, and the opponent's state as one more.
#[derive(Serialize)]
struct RoundJson {
    #[serde(flatten)]
    home: StateJson,
    opponent: StateJson,
}

/// The end of a game of Tumble.
#[derive(Serialize)]
struct TumbleJson {
    status: &'static str,
    board: Vec<String>,
    turns: u32,
    par: usize,
}

fn tumble_json(deal: &Deal, recording: &Recording) -> TumbleJson {
    let turns = recording.turns().into_iter();
    let summary = recording.summary();
    TumbleJson {
        status: summary.status.name(),
        board: turns.fold(deal.board, tumble::Board::turned).rows(),
        turns: summary.totals.pieces,
        par: deal.par.turns.len(),
    }
}
