//! `tetroid review`: the coach's review of a stored game, on screen or as JSON.

use std::sync::Arc;

use serde_json::{Value, json};

use super::args::GameChoice;
use super::output::{self, CliResult, Progress};
use super::screen::{prepare, run_app};
use super::stored_game::PlayedGame;
use crate::app::screens::ReviewScreen;
use crate::cancel::CancelToken;
use crate::coach::{PieceReview, Review, Source, Step};
use crate::formats::state_json::PieceJson;
use crate::names::Named;
use crate::runtime::{self, Services};
use crate::timing::History;

pub fn browse(game: &GameChoice) -> CliResult {
    let services = Services::new();
    let game = PlayedGame::open(&services.archive, game)?;
    run_app(prepare()?, services, |context| {
        ReviewScreen::new(game.setup, Arc::new(game.history), game.file, context)
            .played_by(game.imported)
            .with_note(game.note.0)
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
        "moments": review.key_moments().iter().map(|piece| piece + 1).collect::<Vec<_>>(),
        "moves": review.moves().map(|reviewed| move_json(reviewed, &history)).collect::<Vec<_>>(),
    }))
}

fn review_with_progress(history: &History) -> Review {
    let progress = Progress::new(history.pieces());
    runtime::review(history, &CancelToken::new(), |done| {
        progress.show(done, "pieces")
    })
}

fn move_json(reviewed: &PieceReview, history: &History) -> Value {
    let judgement = &reviewed.judgement;
    let finesse = reviewed.finesse.as_ref();
    let mut json = json!({
        "piece": reviewed.piece + 1,
        "grade": judgement.grade.name(),
        "reason": judgement.reason.to_string(),
        "loss": judgement.loss,
        "played": PieceJson::from(judgement.played.piece),
        "best": PieceJson::from(judgement.best.piece),
        "presses": finesse.map(|finesse| finesse.presses),
        "fewest": finesse.map(|finesse| finesse.fewest),
    });
    if let Some(lines) = reviewed.lines(history) {
        json["line"] = line_json(&lines.engine);
        json["own_line"] = line_json(&lines.own);
        json["own_line_was_played"] = json!(lines.source == Source::Game);
    }
    json
}

fn line_json(steps: &[Step]) -> Value {
    let pieces = steps
        .iter()
        .map(|step| PieceJson::from(step.placement.piece));
    json!(pieces.collect::<Vec<_>>())
}
