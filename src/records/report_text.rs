//! What a report says in words, the same on screen and in plain text.

use super::report::MatchReport;
use super::{LoadedGame, ReportGames};
use crate::coach::summary::{
    GameFacts, GamesSummary, RateComparison, ReviewedGame, commonest_first,
};
use crate::coach::{Advice, Objective, Opening, PieceReview};
use crate::formats::text::counted;
use crate::game::Status;

/// Wins and losses are only compared if there are this many rounds of each.
const MIN_ROUNDS: usize = 10;
/// The number of openers that are named.
const MAX_OPENERS: usize = 3;

impl LoadedGame {
    /// The coach's words about one of its moves.
    pub fn advice(&self, reviewed: &PieceReview) -> Advice {
        reviewed.advice(&self.history, Objective::new(&self.setup))
    }
}

/// The paragraphs of a report, each with its label. `games` is `chosen` paired with its reviews.
pub fn paragraphs(
    chosen: &ReportGames,
    report: Option<&MatchReport>,
    games: &[ReviewedGame],
    summary: &GamesSummary,
) -> Vec<(&'static str, String)> {
    let league = report.filter(|report| !report.is_casual);
    let paragraphs = [
        ("Totals", league.is_none().then(|| totals(report, summary))),
        (
            "Match",
            report
                .filter(|_| chosen.matches == 1)
                .and_then(|report| explanation(report, summary)),
        ),
        ("Focus", summary.advice()),
        ("Speed", summary.speed.map(|speed| speed.to_string())),
        (
            "Losses",
            report.and_then(|_| wins_and_losses(games, summary)),
        ),
        ("Openers", openers(games, |facts| facts.opening)),
        (
            "Against",
            openers(games, |facts| facts.opponent_opening).filter(|_| chosen.matches > 1),
        ),
        ("Rank", league.map(MatchReport::estimated_rank)),
    ];
    let said = paragraphs.into_iter();
    said.filter_map(|(label, text)| Some((label, text?)))
        .collect()
}

fn totals(report: Option<&MatchReport>, summary: &GamesSummary) -> String {
    let figures = summary.figures;
    let (pieces, lines) = (
        counted(figures.totals.pieces, "piece"),
        counted(figures.totals.lines, "line"),
    );
    let mut text = format!("You placed {pieces} and cleared {lines}.");
    if report.is_some() {
        let sent = counted(figures.attack, "row");
        text += &format!(
            " You sent {sent} of garbage, and received {}.",
            figures.garbage_received
        );
    } else if let Some(pieces) = figures.pieces_per_row_dug() {
        text += &format!(" Each row of garbage took you {pieces:.1} pieces to dig out.");
    }
    text
}

/// Explains why a match went as it did. It names a habit only if that is also the one to train.
fn explanation(report: &MatchReport, summary: &GamesSummary) -> Option<String> {
    let by_habit = summary.habit_to_train().and_then(|top| {
        let &(_, rounds) = summary
            .deaths
            .iter()
            .find(|(cause, _)| *cause == top.habit.title)?;
        let losses = match summary.lost {
            1 => "the round that you lost".to_owned(),
            lost => format!("{rounds} of the {lost} rounds that you lost"),
        };
        (report.lost > report.won && 2 * rounds >= summary.lost)
            .then(|| format!("The main mistake in {losses} was {}.", top.habit))
    });
    by_habit.or_else(|| report.attack_gap())
}

/// What differs between the rounds that were lost and those that were won.
fn wins_and_losses(games: &[ReviewedGame], summary: &GamesSummary) -> Option<String> {
    if summary.won.min(summary.lost) < MIN_ROUNDS {
        return None;
    }
    let sets = [Status::Lost, Status::Won].map(|status| {
        let games = games.iter().filter(|game| game.facts.status == status);
        games.copied().collect::<Vec<_>>()
    });
    let [lost, won] = sets
        .each_ref()
        .map(|games| GamesSummary::new(games).figures);
    let mut text = format!(
        "In lost rounds you place {:.2} pieces per second and send {:.2} rows per piece, against \
         {:.2} and {:.2} in the ones you win.",
        lost.totals.pieces_per_second(),
        lost.attack_per_piece(),
        won.totals.pieces_per_second(),
        won.attack_per_piece(),
    );
    text.extend(summary.listed_habits().iter().find_map(|count| {
        let contrast = RateComparison::new(count.habit, [&sets[0], &sets[1]])?;
        let (habit, [lost, won]) = (count.habit, contrast.rates);
        (contrast.is_clear && lost > won).then(|| {
            format!(" You are also {habit} more: {lost:.1} times in 100 pieces, against {won:.1}.")
        })
    }));
    Some(text)
}

/// The commonest openers of one side, each with the player's record in those rounds.
fn openers(games: &[ReviewedGame], opening: fn(&GameFacts) -> Option<Opening>) -> Option<String> {
    let name_of = |game: &ReviewedGame| Some(opening(game.facts)?.name);
    let is_solo = |game: &ReviewedGame| game.facts.figures.garbage_received == 0;
    let describe = |(name, count): (&str, usize)| {
        if games.iter().all(is_solo) {
            return format!("{name} in {}", counted(count as u64, "game"));
        }
        let with_it = games.iter().filter(|game| name_of(game) == Some(name));
        let wins = with_it.filter(|game| game.facts.status == Status::Won);
        format!("{name} (won {} of {count})", wins.count())
    };
    let commonest = commonest_first(games.iter().filter_map(name_of)).into_iter();
    let names: Vec<_> = commonest.take(MAX_OPENERS).map(describe).collect();
    (!names.is_empty()).then(|| names.join(", "))
}
