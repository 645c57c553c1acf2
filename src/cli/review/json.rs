//! Reviews and summaries as JSON. Pieces and games count from 1.

use serde_json::{Value, json};

use crate::app::screens::summary::{ChosenGame, ChosenGames, opponent};
use crate::coach::summary::{CostlyHabit, GamesSummary, ReviewedGame, Totals};
use crate::coach::{Opening, PieceReview, Review, Source, Step};
use crate::formats::state_json::PieceJson;
use crate::names::Named;
use crate::timing::History;

pub fn review(history: &History, opening: Option<Opening>, review: &Review) -> Value {
    let notes = review.notes();
    let departure = opening.and_then(|opening| opening.departure);
    let moments = review.key_moments().into_iter().map(|piece| piece + 1);
    let moves = review.moves().map(|reviewed| move_json(reviewed, history));
    json!({
        "accuracy": notes.accuracy,
        "finesse": notes.finesse,
        "keys_a_piece": notes.keys_a_piece,
        "pieces_a_second": rounded(history.latest().pieces_per_second()),
        "habit": review.costliest_habit(),
        "opener": opening.map(|opening| opening.name),
        "left_opener": departure.map(|departure| departure.piece + 1),
        "moments": moments.collect::<Vec<_>>(),
        "moves": moves.collect::<Vec<_>>(),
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

/// `games` has the review of each of the `chosen`.
pub fn summary(chosen: &ChosenGames, games: &[ReviewedGame]) -> Value {
    let summary = GamesSummary::of(games);
    let openers = summary.openers.iter();
    let openers = openers.map(|(name, games)| json!({ "name": name, "games": games }));
    let deaths = summary.deaths.iter();
    let deaths = deaths.map(|(cause, games)| json!({ "cause": cause.name(), "games": games }));
    let habits = summary.habits.iter().map(|habit| habit_json(habit, games));
    let games = chosen.games.iter().zip(games);
    let games = games.map(|(chosen, &reviewed)| game_json(chosen, reviewed));
    let json = json!({
        "player": chosen.name,
        "won": summary.won,
        "lost": summary.lost,
        "accuracy": summary.accuracy.map(rounded),
        "pieces_a_second": rounded(summary.totals.pieces_per_second()),
        "openers": openers.collect::<Vec<_>>(),
        "deaths": deaths.collect::<Vec<_>>(),
        "habits": habits.collect::<Vec<_>>(),
        "left_out": chosen.omissions,
        "games": games.collect::<Vec<_>>(),
    });
    with_totals(json, summary.totals)
}

fn habit_json(habit: &CostlyHabit, games: &[ReviewedGame]) -> Value {
    let example = habit.example();
    let reviewed = games[example.game].review.get(example.piece);
    json!({
        "name": habit.habit.name(),
        "moves": habit.moves.len(),
        "accuracy_lost": rounded(habit.accuracy_lost),
        "example": {
            "game": example.game + 1,
            "piece": example.piece + 1,
            "reason": reviewed.map(|reviewed| reviewed.judgement.reason.to_string()),
        },
        "drill": habit.drill_command(),
    })
}

fn game_json(game: &ChosenGame, reviewed: ReviewedGame) -> Value {
    let mut json = review(&game.history, game.facts.opening, reviewed.review);
    json["source"] = json!(game.record.path.to_string_lossy());
    json["round"] = json!(game.record.round());
    json["opponent"] = json!(opponent(&game.record));
    json["status"] = json!(game.record.status_name());
    json["death"] = json!(reviewed.death().map(|death| json!({
        "cause": death.cause.name(),
        "description": death.to_string(),
        "piece": death.blamed_piece.map(|piece| piece + 1),
    })));
    with_totals(json, game.facts.totals)
}

fn with_totals(mut json: Value, totals: Totals) -> Value {
    json["pieces"] = json!(totals.pieces);
    json["attack"] = json!(totals.attack);
    json["attack_a_piece"] = json!(rounded(totals.attack_per_piece()));
    json["digging"] = json!({
        "taken": totals.garbage_taken,
        "dug": totals.garbage_dug,
        "pieces_a_row": totals.pieces_per_row_dug().map(rounded),
    });
    json
}

/// To two decimals.
fn rounded(value: f64) -> f64 {
    (100.0 * value).round() / 100.0
}
