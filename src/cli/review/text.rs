//! Reviews and reports as plain text. A chat has no fixed width, so they are lines and not tables.

use crate::coach::diagnosis::Diagnosis;
use crate::coach::summary::{GamesSummary, ReviewedGame};
use crate::coach::{Opening, Review};
use crate::formats::time::minutes;
use crate::records::report::Report;
use crate::records::{ChosenGames, PlayedGame, Timeline};

pub fn review(game: &PlayedGame, review: &Review) -> String {
    let mut lines = Vec::from_iter(game.name());
    lines.push(format!(
        "{}: {}",
        game.player(),
        Report::headline(game.history.figures())
    ));
    if let Some((name, board)) = game.header.game.opponent().zip(game.opponent.as_ref()) {
        lines.push(format!("{name}: {}", Report::headline(board.figures())));
    }
    lines.extend(Opening::of(&game.history).map(|opening| format!("Opener: {}", opening.name)));
    lines.extend(turn(game).map(|turn| format!("It {turn}.")));
    lines.push(format!("Accuracy: {:.0}%", review.accuracy()));
    lines.extend(
        review
            .costliest_habit()
            .map(|habit| format!("Costliest habit: {habit}")),
    );
    let moments = review.key_moments();
    if moments.is_empty() {
        lines.push("No move was criticised.".into());
    }
    for reviewed in moments.into_iter().filter_map(|piece| review.get(piece)) {
        let judgement = &reviewed.judgement;
        lines.push(format!(
            "Piece {}, {}: {}",
            reviewed.piece + 1,
            judgement.grade(),
            judgement.reason
        ));
    }
    lines.join("\n")
}

/// `games` has the review of each of the `chosen`.
pub fn report(chosen: &ChosenGames, games: &[ReviewedGame], diagnosis: &Diagnosis) -> String {
    let summary = GamesSummary::of(games);
    let mut lines = Vec::new();
    if let Some(report) = Report::of(&chosen.games) {
        lines.push(format!("{}, {}", report.score(), chosen.description));
        lines.push(format!(
            "{}: {}",
            report.player,
            Report::headline(&report.own)
        ));
        lines.extend(
            report
                .theirs
                .map(|theirs| format!("{}: {}", report.opponent, Report::headline(&theirs))),
        );
        lines.extend(
            report
                .what_decided_it()
                .map(|text| format!("What decided it: {text}.")),
        );
        lines.push(format!("Figures like {}.", report.yardstick()));
    } else {
        lines.push(chosen.description.clone());
        lines.push(Report::headline(&summary.figures));
    }

    lines.push(String::new());
    for (index, (one, reviewed)) in chosen.games.iter().zip(games).enumerate() {
        let mut parts = vec![
            one.record.status_name().to_owned(),
            Report::headline(&one.facts.figures),
        ];
        parts.extend(turn(&one.game));
        parts.extend(
            reviewed
                .death()
                .map(|death| format!("killed by {}", death.cause)),
        );
        lines.push(format!("{}: {}", chosen.name_of(index), parts.join("; ")));
    }

    lines.push(String::new());
    lines.extend(
        summary
            .accuracy
            .map(|accuracy| format!("Accuracy: {accuracy:.0}%")),
    );
    lines.push(format!("Focus: {diagnosis}"));
    let reviewed = chosen.games.iter().zip(games);
    let reviewed =
        reviewed.map(|(one, game)| (one.game.setup.mode, &*one.game.history, game.review));
    for example in diagnosis.examples(reviewed) {
        lines.push(format!("Example: {}", chosen.describe(&example)));
    }
    lines.extend(
        diagnosis
            .focus()
            .map(|focus| format!("Drill: {}", focus.skill.drill().command())),
    );
    lines.extend(
        chosen
            .omissions
            .iter()
            .map(|omission| format!("Left out: {omission}")),
    );
    lines.extend(chosen.caveat.map(String::from));
    lines.join("\n")
}

fn turn(game: &PlayedGame) -> Option<String> {
    let turn = Timeline::of(game).turn?;
    Some(format!(
        "turned at {}, piece {}",
        minutes(turn.time),
        turn.piece + 1
    ))
}
