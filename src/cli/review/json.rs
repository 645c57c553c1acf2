//! Reviews and summaries as JSON. Pieces and games count from 1, and docs/commands.md describes
//! the fields.

use serde::Serialize;

use crate::coach::summary::{Cause, CostlyHabit, GamesSummary, ReviewedGame};
use crate::coach::{Opening, PieceReview, Review, Source, Step};
use crate::formats::state_json::PieceJson;
use crate::formats::text::hundredths;
use crate::names::Named;
use crate::records::{ChosenGame, ChosenGames};
use crate::timing::{Figures, History};

/// The review of one game.
#[derive(Serialize)]
pub struct ReviewJson {
    accuracy: f64,
    finesse: Option<f64>,
    keys_a_piece: Option<f64>,
    #[serde(flatten)]
    figures: FiguresJson,
    habit: Option<&'static str>,
    opener: Option<&'static str>,
    left_opener: Option<usize>,
    moments: Vec<usize>,
    moves: Vec<MoveJson>,
}

/// The figures of one game, or of all in a summary.
#[derive(Serialize)]
struct FiguresJson {
    pieces: u32,
    pieces_a_second: f64,
    attack: u32,
    attack_a_piece: f64,
    digging: DiggingJson,
}

/// Rows of garbage, and the pieces that it took to dig one.
#[derive(Serialize)]
struct DiggingJson {
    taken: u32,
    dug: u32,
    pieces_a_row: Option<f64>,
}

/// The verdict on one piece.
#[derive(Serialize)]
struct MoveJson {
    piece: usize,
    grade: &'static str,
    reason: String,
    loss: i32,
    played: PieceJson,
    best: PieceJson,
    presses: Option<usize>,
    fewest: Option<usize>,
    #[serde(flatten)]
    lines: Option<LinesJson>,
}

/// The two lines that a criticism compares.
#[derive(Serialize)]
struct LinesJson {
    line: Vec<PieceJson>,
    own_line: Vec<PieceJson>,
    own_line_was_played: bool,
}

/// The summary of one player's games.
#[derive(Serialize)]
pub struct SummaryJson<'a> {
    player: Option<&'a str>,
    won: usize,
    lost: usize,
    accuracy: Option<f64>,
    #[serde(flatten)]
    figures: FiguresJson,
    openers: Vec<OpenerCount>,
    deaths: Vec<DeathCount>,
    habits: Vec<HabitJson>,
    left_out: &'a [String],
    games: Vec<GameJson<'a>>,
}

/// How many games had an opener.
#[derive(Serialize)]
struct OpenerCount {
    name: &'static str,
    games: usize,
}

/// How many games one cause ended.
#[derive(Serialize)]
struct DeathCount {
    cause: &'static str,
    games: usize,
}

/// One of the costliest habits.
#[derive(Serialize)]
struct HabitJson {
    name: &'static str,
    moves: usize,
    accuracy_lost: f64,
    example: ExampleJson,
    drill: String,
}

/// A habit's costliest move.
#[derive(Serialize)]
struct ExampleJson {
    game: usize,
    piece: usize,
    reason: Option<String>,
}

/// One game of a summary.
#[derive(Serialize)]
struct GameJson<'a> {
    source: String,
    round: Option<u32>,
    opponent: Option<&'a str>,
    status: &'static str,
    death: Option<DeathJson>,
    #[serde(flatten)]
    review: ReviewJson,
}

/// What ended a lost game.
#[derive(Serialize)]
struct DeathJson {
    cause: &'static str,
    description: String,
    piece: Option<usize>,
}

impl ReviewJson {
    pub fn of(history: &History, opening: Option<Opening>, review: &Review) -> Self {
        let finesse = review.finesse();
        let departure = opening.and_then(|opening| opening.departure);
        Self {
            accuracy: hundredths(review.accuracy()),
            finesse: finesse.percent().map(hundredths),
            keys_a_piece: finesse.keys_per_piece().map(hundredths),
            figures: FiguresJson::of(history.figures()),
            habit: review.costliest_habit(),
            opener: opening.map(|opening| opening.name),
            left_opener: departure.map(|departure| departure.piece + 1),
            moments: review.key_moments().iter().map(|piece| piece + 1).collect(),
            moves: review
                .moves()
                .map(|one| MoveJson::of(one, history))
                .collect(),
        }
    }
}

impl FiguresJson {
    fn of(figures: &Figures) -> Self {
        Self {
            pieces: figures.totals.pieces,
            pieces_a_second: hundredths(figures.totals.pieces_per_second()),
            attack: figures.attack,
            attack_a_piece: hundredths(figures.attack_per_piece()),
            digging: DiggingJson {
                taken: figures.garbage_taken,
                dug: figures.garbage_dug,
                pieces_a_row: figures.pieces_per_row_dug().map(hundredths),
            },
        }
    }
}

impl MoveJson {
    fn of(reviewed: &PieceReview, history: &History) -> Self {
        let judgement = &reviewed.judgement;
        let finesse = reviewed.finesse.as_ref();
        let pieces = |steps: &[Step]| {
            steps
                .iter()
                .map(|step| step.placement.piece.into())
                .collect()
        };
        Self {
            piece: reviewed.piece + 1,
            grade: judgement.grade.name(),
            reason: judgement.reason.to_string(),
            loss: judgement.loss,
            played: judgement.played.piece.into(),
            best: judgement.best.piece.into(),
            presses: finesse.map(|finesse| finesse.presses),
            fewest: finesse.map(|finesse| finesse.fewest),
            lines: reviewed.lines(history).map(|lines| LinesJson {
                line: pieces(&lines.engine),
                own_line: pieces(&lines.own),
                own_line_was_played: lines.source == Source::Game,
            }),
        }
    }
}

impl<'a> SummaryJson<'a> {
    /// `games` has the review of each of the `chosen`.
    pub fn of(chosen: &'a ChosenGames, games: &[ReviewedGame]) -> Self {
        let summary = GamesSummary::of(games);
        let opener = |&(name, games)| OpenerCount { name, games };
        let death = |&(cause, games): &(Cause, _)| DeathCount {
            cause: cause.name(),
            games,
        };
        let habit = |habit| HabitJson::of(habit, games);
        Self {
            player: chosen.name.as_deref(),
            won: summary.won,
            lost: summary.lost,
            accuracy: summary.accuracy.map(hundredths),
            figures: FiguresJson::of(&summary.figures),
            openers: summary.openers.iter().map(opener).collect(),
            deaths: summary.deaths.iter().map(death).collect(),
            habits: summary.habits.iter().map(habit).collect(),
            left_out: &chosen.omissions,
            games: chosen.games.iter().zip(games).map(GameJson::of).collect(),
        }
    }
}

impl HabitJson {
    fn of(habit: &CostlyHabit, games: &[ReviewedGame]) -> Self {
        let example = habit.example();
        let reviewed = games[example.game].review.get(example.piece);
        Self {
            name: habit.habit.name(),
            moves: habit.moves.len(),
            accuracy_lost: hundredths(habit.accuracy_lost),
            example: ExampleJson {
                game: example.game + 1,
                piece: example.piece + 1,
                reason: reviewed.map(|reviewed| reviewed.judgement.reason.to_string()),
            },
            drill: habit.drill_command(),
        }
    }
}

impl<'a> GameJson<'a> {
    fn of((game, reviewed): (&'a ChosenGame, &ReviewedGame)) -> Self {
        Self {
            source: game.record.path.to_string_lossy().into_owned(),
            round: game.record.round(),
            opponent: game.record.opponent(),
            status: game.record.status_name(),
            death: reviewed.death().map(|death| DeathJson {
                cause: death.cause.name(),
                description: death.to_string(),
                piece: death.blamed_piece.map(|piece| piece + 1),
            }),
            review: ReviewJson::of(&game.history, game.facts.opening, reviewed.review),
        }
    }
}
