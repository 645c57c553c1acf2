//! `tetroid review`: the coach's review of a stored game, on screen or as JSON.

use std::sync::Arc;

use serde_json::{Value, json};

use super::args::GameChoice;
use super::output::{self, CliResult, Progress};
use super::screen::{prepare, run_app};
use super::stored_game::PlayedGame;
use crate::app::screens::ReviewScreen;
use crate::cancel::CancelToken;
use crate::coach::{PieceReview, Review};
use crate::formats::state_json::PieceJson;
use crate::names::Named;
use crate::runtime::{self, Services};
use crate::timing::History;

pub fn browse(game: &GameChoice) -> CliResult {
    let services = Services::new();
    let game = PlayedGame::open(&services.archive, game)?;
    run_app(prepare()?, services, |context| {
        game.note.show(context);
        ReviewScreen::new(game.setup, Arc::new(game.history), game.file, context)
    })
}

/// Prints the review. For a game in the data folder, it also stores the totals.
pub fn print_json(game: &GameChoice) -> CliResult {
    let services = Services::new();
    let PlayedGame {
        history,
        file,
        note,
        ..
    } = PlayedGame::open(&services.archive, game)?;
    note.print();
    let review = review_with_progress(&history);
    let notes = review.notes();
    if let Some(file) = file
        && let Err(cause) = services.archive.save_notes(&file, notes.clone())
    {
        output::remark(format_args!("the review cannot be saved: {cause}"));
    }
    output::json(&json!({
        "accuracy": notes.accuracy,
        "finesse": notes.finesse,
        "keys_a_piece": notes.keys_a_piece,
        "pieces_a_second": (100.0 * history.latest().pieces_per_second()).round() / 100.0,
        "habit": review.costliest_habit(),
        "moves": review.moves().map(move_json).collect::<Vec<_>>(),
    }))
}

fn review_with_progress(history: &History) -> Review {
    let progress = Progress::new(history.pieces());
    runtime::review(history, &CancelToken::new(), |done| {
        progress.show(done, "pieces")
    })
}

fn move_json(reviewed: &PieceReview) -> Value {
    let judgement = &reviewed.judgement;
    let finesse = reviewed.finesse.as_ref();
    json!({
        "piece": reviewed.piece + 1,
        "grade": judgement.grade.name(),
        "reason": judgement.reason.to_string(),
        "loss": judgement.loss,
        "played": PieceJson::from(judgement.played.piece),
        "best": PieceJson::from(judgement.best.piece),
        "presses": finesse.map(|finesse| finesse.presses),
        "fewest": finesse.map(|finesse| finesse.fewest),
    })
}
