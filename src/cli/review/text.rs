//! Reviews and reports as plain text. They are lines and not tables, so that they still read well
//! when they are pasted into a chat.

use crate::coach::summary::{GamesSummary, ReviewedGame};
use crate::coach::{Opening, Review, Standard};
use crate::formats::text::{capitalised, counted};
use crate::formats::time::minutes;
use crate::records::report::MatchReport;
use crate::records::statistic::headline;
use crate::records::{LoadedGame, ReportGames, Timeline, report_text};

pub fn review(game: &LoadedGame, review: &Review) -> String {
    let mut lines = Vec::from_iter(game.name());
    lines.push(format!("{}: {}", game.player(), result(game)));
    if let Some((name, board)) = game.opponent_name().zip(game.opponent.as_ref())
        && has_league_stats(game)
    {
        lines.push(format!("{name}: {}", headline(board.figures())));
    }
    if let Some(opening) = Opening::from_game(&game.history) {
        lines.push(format!("Opener: {}", opening.name));
    }
    if let Some(turn) = Timeline::new(game).turning_point {
        let (time, piece) = (minutes(turn.time), turn.piece + 1);
        lines.push(format!("The round turned at {time}, on piece {piece}."));
    }
    lines.push(format!("Accuracy: {:.0}%", review.accuracy()));
    lines.push(match review.costliest_habit() {
        Some(habit) => format!("Your costliest habit was {habit}. {}", habit.tip),
        None => "The coach found no bad habits in this game.".into(),
    });
    let moments = review.key_moments().into_iter();
    for reviewed in moments.filter_map(|piece| review.get(piece)) {
        let (piece, grade) = (reviewed.piece + 1, reviewed.judgement.grade());
        lines.push(format!(
            "Piece {piece}, {grade}: {}",
            game.advice(reviewed).text
        ));
    }
    lines.join("\n")
}

/// `games` is `chosen` paired with its reviews.
pub fn report(chosen: &ReportGames, games: &[ReviewedGame]) -> String {
    let (summary, report) = (GamesSummary::new(games), MatchReport::new(&chosen.games));
    let score = report.as_ref().map(|report| report.score() + ", ");
    let mut lines = vec![score.unwrap_or_default() + &chosen.description];
    if let Some(report) = report.as_ref().filter(|report| !report.is_casual) {
        lines.push(format!("{}: {}", report.player, headline(&report.own)));
        if let Some(theirs) = &report.theirs {
            lines.push(format!("{}: {}", report.opponent, headline(theirs)));
        }
    }
    let paragraphs = report_text::paragraphs(chosen, report.as_ref(), games, &summary).into_iter();
    lines.extend(paragraphs.map(|(label, text)| format!("{label}: {text}")));
    if let Some(accuracy) = summary.accuracy {
        lines.push(format!("Accuracy: {accuracy:.0}%"));
    }

    lines.push(String::new());
    for count in summary.listed_habits() {
        let (habit, case) = (count.habit, count.cases[0]);
        let stronger = count
            .stronger
            .map(|rate| format!(" (stronger players: {rate:.1})"));
        let trend = count
            .trend
            .map(|trend| format!(", and {}", trend.direction()));
        lines.push(format!(
            "{}: {:.1} times per 100 pieces{}{}. See {}, piece {}, or practise with `tetroid \
             drill {}`.",
            capitalised(habit),
            count.rate,
            stronger.unwrap_or_default(),
            trend.unwrap_or_default(),
            chosen.name_of(case.game),
            case.piece + 1,
            habit.id,
        ));
    }

    lines.push(String::new());
    for (index, (one, reviewed)) in chosen.games.iter().zip(games).enumerate() {
        let (name, status) = (chosen.name_of(index), one.record.status_name());
        let death = reviewed.death().map(|death| format!(" {death}"));
        lines.push(format!(
            "{name}: {status}; {}.{}",
            result(&one.game),
            death.unwrap_or_default()
        ));
    }
    for omission in &chosen.omissions {
        lines.push(format!("Left out: {omission}"));
    }
    lines.extend(chosen.caveat.map(String::from));
    lines.join("\n")
}

/// Solo games and beginners' rounds are described without the league's statistics.
fn has_league_stats(game: &LoadedGame) -> bool {
    let is_experienced = Standard::new(game.history.figures()) == Standard::Experienced;
    game.opponent_name().is_some() && (game.header.imported.is_some() || is_experienced)
}

fn result(game: &LoadedGame) -> String {
    let figures = game.history.figures();
    if has_league_stats(game) {
        return headline(figures);
    }
    let totals = figures.totals;
    let (lines, points) = (
        counted(totals.lines, "line"),
        counted(totals.score, "point"),
    );
    format!("{lines} and {points} in {}", minutes(totals.time))
}
