//! `tetroid fumen`: reads and writes fumen, the text format in which players share boards.

use std::iter;

use clap::Subcommand;
use serde::Serialize;

use super::output::{self, CliResult, Failure};
use super::stored_game::{GameChoice, open_played};
use crate::formats::board_text::rows;
use crate::formats::fumen::{self, FumenError, Page};
use crate::formats::state_json::PieceJson;
use crate::game::update;
use crate::records::LoadedGame;
use crate::runtime::Services;
use crate::timing::History;

/// The subcommands of `tetroid fumen`.
#[derive(Subcommand)]
pub enum FumenCommand {
    /// Print the pages of a fumen as JSON
    Decode {
        /// A fumen (it starts with v115@), or a link that contains one
        text: String,
    },
    /// Print one of your games as a fumen, with a page for each piece
    Encode {
        #[command(flatten)]
        game: GameChoice,
    },
}

pub fn run(command: &FumenCommand) -> CliResult {
    match command {
        FumenCommand::Decode { text } => decode(text),
        FumenCommand::Encode { game } => encode(game),
    }
}

/// One page in the output of `decode`.
#[derive(Serialize)]
struct PageJson {
    /// The board before the piece locks.
    board: Vec<String>,
    comment: String,
    /// False if the piece is only shown, and full rows stay.
    locks: bool,
    piece: Option<PieceJson>,
}

fn decode(text: &str) -> CliResult {
    let usage = |error: FumenError| Failure::Usage(error.to_string());
    // Pages are printed as they are decoded, so a bad one must be found before the first.
    fumen::check(text).map_err(usage)?;
    let reader = fumen::decode(text).map_err(usage)?;
    if let Some(note) = &reader.left_out {
        output::remark(format_args!("note: {note}"));
    }
    let pages = reader.map(|page| {
        let page = page.map_err(usage)?;
        Ok(PageJson {
            board: rows(&page.board),
            comment: page.comment,
            locks: !page.is_piece_only_shown,
            piece: page.piece.map(PieceJson::from),
        })
    });
    output::json_list("pages", pages)
}

fn encode(game: &GameChoice) -> CliResult {
    let (LoadedGame { history, .. }, note) = open_played(&Services::new().store.archive, game)?;
    note.print();
    if history.pieces() == 0 {
        // A fumen needs at least one page.
        let start = history.after(0).state;
        return output::line(fumen::encode([Page::new(start.board().clone(), None)]));
    }
    output::line(fumen::encode(locks(&history)))
}

/// A page for each lock, with the board before it and the piece. It is lazy, since a game may be
/// very long.
fn locks(history: &History) -> impl Iterator<Item = Page> {
    let mut state = history.after(0).state;
    let mut events = history.events().iter();
    iter::from_fn(move || {
        loop {
            let before = state.clone();
            state = update(before.clone(), events.next()?.event);
            if state.pieces() > before.pieces() {
                let piece = state.last_landing().map(|landing| landing.piece);
                return Some(Page::new(before.board().clone(), piece));
            }
        }
    })
}
