//! `tetroid fumen`.

use serde_json::json;

use super::args::FumenCommand;
use super::output::{self, CliResult, Failure};
use super::replay::open_history;
use crate::formats::board_text::rows;
use crate::formats::fumen::{self, FumenError};
use crate::game::update;
use crate::runtime::Services;

pub fn run(command: &FumenCommand) -> CliResult {
    match command {
        FumenCommand::Decode { text } => {
            let page = |page: Result<fumen::Page, FumenError>| {
                page.map(|page| json!({ "board": rows(&page.board), "comment": page.comment }))
            };
            let pages = fumen::decode(text)
                .and_then(|pages| pages.map(page).collect::<Result<Vec<_>, _>>());
            output::json(
                &json!({ "pages": pages.map_err(|error| Failure::Usage(error.to_string()))? }),
            )
        }
        FumenCommand::Encode { game } => {
            let (_, history, _) = open_history(&Services::new().archive, game)?;
            let mut state = history.after(0).state;
            let start = (history.pieces() == 0).then(|| (state.board().clone(), None));
            let pages = history.events().iter().filter_map(|step| {
                let (board, pieces) = (state.board().clone(), state.pieces());
                state = update(state.clone(), step.event);
                (state.pieces() > pieces)
                    .then(|| (board, state.last_landing().map(|landing| landing.piece)))
            });
            output::line(fumen::encode(start.into_iter().chain(pages)))
        }
    }
}
