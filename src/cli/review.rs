//! `tetroid review`.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::output::{self, CliResult, Progress};
use super::replay::open_history;
use super::screen::{prepare, show};
use crate::app::screens::ReviewScreen;
use crate::coach::Reviewed;
use crate::formats::state_json::PieceJson;
use crate::names::Named;
use crate::runtime::{self, Services};

pub fn run(game: &Path, json: bool) -> CliResult {
    let services = Services::new();
    let (setup, history, file) = open_history(&services.archive, game)?;
    if !json {
        return show(prepare()?, services, |context| {
            ReviewScreen::new(setup, Arc::new(history), file, context)
        });
    }
    let progress = Progress::new(history.pieces());
    let review = runtime::review(&history, |done| {
        progress.show(done, "pieces");
        true
    });
    drop(progress);
    let notes = review.notes();
    if let Some(Err(cause)) = file.map(|file| services.archive.save_notes(&file, notes.clone())) {
        output::remark(format_args!("the review cannot be saved: {cause}"));
    }
    output::json(&json!({
        "accuracy": notes.accuracy,
        "finesse": notes.finesse,
        "keys_a_piece": notes.keys_a_piece,
        "pieces_a_second": (100.0 * history.latest().pieces_a_second()).round() / 100.0,
        "habit": review.costliest_habit(),
        "moves": review.moves().map(move_json).collect::<Vec<_>>(),
    }))
}

fn move_json(
    Reviewed {
        piece,
        judgement,
        finesse,
    }: &Reviewed,
) -> serde_json::Value {
    json!({
        "piece": piece + 1,
        "grade": judgement.grade.name(),
        "reason": judgement.reason.to_string(),
        "loss": judgement.loss,
        "played": PieceJson::from(judgement.played.piece),
        "best": PieceJson::from(judgement.best.piece),
        "presses": finesse.as_ref().map(|finesse| finesse.presses),
        "fewest": finesse.as_ref().map(|finesse| finesse.fewest),
    })
}
