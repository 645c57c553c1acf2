//! What a report says in words, the same on screen and in plain text.

use super::report::MatchReport;
use super::{LoadedGame, ReportGames};
use crate::coach::summary::{
    GameFacts, GamesSummary, RateComparison, ReviewedGame, commonest_first,
};
use crate::coach::{Advice, Objective, Opening, PieceReview};
use crate::formats::text::counted;
use crate::game::Status;
use crate::timing::Figures;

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
    // Solo games are won and lost too, but they are not rounds.
    let rounds: Vec<_> = (chosen.games.iter().zip(games))
        .filter_map(|(game, &reviewed)| game.record.is_round().then_some(reviewed))
        .collect();
    let paragraphs = [
        ("Totals", league.is_none().then(|| totals(report, summary))),
        (
            "Match",
            report
                .filter(|_| chosen.is_one_match())
                .and_then(|report| explanation(report, summary)),
        ),
        ("Focus", summary.advice()),
        ("Speed", summary.speed.map(|speed| speed.to_string())),
        ("Losses", wins_and_losses(&rounds, summary)),
        ("Openers", openers(games, &rounds, |facts| facts.opening)),
        (
            "Against",
            openers(games, &rounds, |facts| facts.opponent_opening).filter(|_| chosen.matches > 1),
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
    if let Some(MatchReport { own, .. }) = report {
        let sent = counted(own.attack, "row");
        text += &format!(
            " You sent {sent} of garbage, and received {}.",
            own.garbage_received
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
fn wins_and_losses(rounds: &[ReviewedGame], summary: &GamesSummary) -> Option<String> {
    let sets = [Status::Lost, Status::Won].map(|status| {
        let rounds = rounds.iter().filter(|round| round.facts.status == status);
        rounds.copied().collect::<Vec<_>>()
    });
    if sets.iter().any(|rounds| rounds.len() < MIN_ROUNDS) {
        return None;
    }
    let [lost, won] = sets.each_ref().map(|rounds| {
        let mut figures = Figures::default();
        for round in rounds {
            figures.add(round.facts.figures);
        }
        figures
    });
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

/// The commonest openers of one side in `games`. An opener that was played in any of the `rounds`
/// comes with the player's record in those.
fn openers(
    games: &[ReviewedGame],
    rounds: &[ReviewedGame],
    opening: fn(&GameFacts) -> Option<Opening>,
) -> Option<String> {
    let name_of = |game: &ReviewedGame| Some(opening(game.facts)?.name);
    let describe = |(name, count): (&str, usize)| {
        let with_it = || rounds.iter().filter(|round| name_of(round) == Some(name));
        let wins = with_it().filter(|round| round.facts.status == Status::Won);
        match with_it().count() {
            0 => format!("{name} in {}", counted(count as u64, "game")),
            played => format!("{name} (won {} of {played})", wins.count()),
        }
    };
    let commonest = commonest_first(games.iter().filter_map(name_of)).into_iter();
    let names: Vec<_> = commonest.take(MAX_OPENERS).map(describe).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coach::Review;
    use crate::formats::header::Game;
    use crate::formats::summary::{Marks, Summary};
    use crate::game::{GameState, Mode, Setup};
    use crate::records::{Record, ReportGame};
    use crate::timing::History;

    /// A game that opened with a TKI and made 3 rows of attack.
    fn game(mode: Mode, status: Status) -> ReportGame {
        let setup = Setup::new(mode, 1);
        let history = History::new(GameState::new(&setup));
        let mut game = LoadedGame::just_played(setup.clone(), history.into());
        if mode == Mode::Versus {
            let opponent = "bo".into();
            game.header.game = Game::Round { setup, opponent };
        }
        let mut facts = GameFacts::new(&game.history, status, None);
        facts.figures.attack = 3;
        facts.opening = Some(Opening {
            name: "TKI 3",
            is_mirrored: false,
            pieces: 7,
            departure: None,
        });
        let record = Record {
            path: "game".into(),
            header: game.header.clone(),
            summary: Summary::from_state(game.history.state(), 0, Marks::default()),
            notes: None,
        };
        ReportGame {
            record,
            game,
            facts,
        }
    }

    #[test]
    fn solo_games_are_not_counted_as_rounds() {
        let mut games = vec![game(Mode::Marathon, Status::Lost); MIN_ROUNDS];
        games.extend(vec![game(Mode::Versus, Status::Won); MIN_ROUNDS]);
        let chosen = ReportGames {
            games,
            matches: 1,
            ..ReportGames::default()
        };
        let (report, review) = (MatchReport::new(&chosen.games), Review::default());
        let games = chosen.with_reviews(std::iter::repeat(&review));
        let said = paragraphs(&chosen, report.as_ref(), &games, &GamesSummary::new(&games));
        let totals =
            "You placed 0 pieces and cleared 0 lines. You sent 30 rows of garbage, and received 0.";
        let expected = [("Totals", totals), ("Openers", "TKI 3 (won 10 of 10)")];
        assert_eq!(said, expected.map(|(label, text)| (label, text.to_owned())));
    }
}
