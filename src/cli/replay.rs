//! `tetroid replay`, and finding the game that `FILE|last` names.

use std::path::Path;

use serde::Serialize;
use serde_json::json;

use super::output::{self, CliResult, Failure};
use super::screen::{prepare, show};
use crate::app::records::{Opened, Record};
use crate::app::screens::Screen;
use crate::formats::header::Game;
use crate::formats::state_json::StateJson;
use crate::game::{Setup, Side};
use crate::names::Named;
use crate::runtime::Services;
use crate::runtime::files::fault;
use crate::runtime::store::Archive;
use crate::timing::History;
use crate::tumble;

pub fn run(game: &Path, json: bool) -> CliResult {
    let services = Services::new();
    let opened = open(&services.archive, game, |_| true)?;
    if !json {
        return show(prepare()?, services, |context| {
            Screen::replaying(opened, context)
        });
    }
    let recording = &opened.recording;
    let last = |setup, side| StateJson::from(recording.history(setup, side).state());
    match &recording.header.game {
        Game::Solo(setup) => output::json(&last(setup, Side::Home)),
        Game::Round { setup, .. } => output::json(&RoundJson {
            home: last(setup, Side::Home),
            opponent: last(setup, Side::Away),
        }),
        Game::Tumble(deal) => {
            let board = recording
                .turns()
                .into_iter()
                .fold(deal.board, tumble::Board::turned);
            let summary = recording.summary();
            output::json(
                &json!({ "status": summary.status.name(), "board": board.rows(), "turns": summary.pieces, "par": deal.par.turns.len() }),
            )
        }
    }
}

#[derive(Serialize)]
struct RoundJson {
    #[serde(flatten)]
    home: StateJson,
    opponent: StateJson,
}

/// `last` is the latest stored game that suits.
fn open(
    archive: &Archive,
    game: &Path,
    suits: impl Fn(&Record) -> bool,
) -> Result<Opened, Failure> {
    if game != Path::new("last") {
        return Ok(archive.open(game)?);
    }
    let mut records = archive.records().filter_map(|record| {
        record
            .map_err(|fault| output::remark(format_args!("skipped {fault}")))
            .ok()
    });
    let last = records
        .find(suits)
        .ok_or_else(|| "there is no last game: none is stored yet".to_owned())?;
    Ok(archive.open(&last.path)?)
}

/// A falling-block game: its setup, the player's own board, and its name in the data folder.
pub fn open_history(
    archive: &Archive,
    game: &Path,
) -> Result<(Setup, History, Option<String>), Failure> {
    let Opened { recording, file } =
        open(archive, game, |record| record.header.game.setup().is_some())?;
    let setup = recording
        .header
        .game
        .setup()
        .ok_or_else(|| fault(game, "it is a game of Tumble, which has no pieces"))?;
    Ok((setup.clone(), recording.history(setup, Side::Home), file))
}
