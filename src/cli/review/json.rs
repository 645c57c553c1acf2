//! Reviews and summaries as JSON. Pieces and games count from 1, and docs/commands.md describes
//! the fields.

use serde::Serialize;

use crate::coach::summary::{GamesSummary, HabitCount, ReviewedGame};
use crate::coach::{Opening, PieceReview, Review, Step};
use crate::formats::state_json::PieceJson;
use crate::formats::text::hundredths;
use crate::names::Named;
use crate::records::report::MatchReport;
use crate::records::statistic::LeagueJson;
use crate::records::timeline::sample_at;
use crate::records::{LoadedGame, ReportGame, ReportGames, Timeline};
use crate::timing::Figures;

/// The review of one game.
#[derive(Serialize)]
pub struct ReviewJson {
    accuracy: f64,
    finesse: f64,
    keys_a_piece: f64,
    #[serde(flatten)]
    figures: FiguresJson,
    habit: Option<&'static str>,
    opener: Option<&'static str>,
    left_opener: Option<usize>,
    moments: Vec<usize>,
    opponent_figures: Option<LeagueJson>,
    turned_at: Option<usize>,
    timeline: Vec<PointJson>,
    moves: Vec<MoveJson>,
}

/// Both stacks, as one of the player's pieces left them.
#[derive(Serialize)]
struct PointJson {
    seconds: f64,
    height: u32,
    opponent_height: Option<u32>,
}

/// The figures of one game, or of all in a summary.
#[derive(Serialize)]
struct FiguresJson {
    pieces: u32,
    pieces_a_second: f64,
    attack: u32,
    attack_a_piece: f64,
    digging: DiggingJson,
    figures: LeagueJson,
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
    habit: Option<&'static str>,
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
    won: u32,
    lost: u32,
    accuracy: Option<f64>,
    #[serde(flatten)]
    figures: FiguresJson,
    opponent_figures: Option<LeagueJson>,
    rank: Option<&'static str>,
    openers: Vec<OpenerCount>,
    deaths: Vec<DeathCount>,
    skills: Vec<SkillJson>,
    focus: Option<&'static str>,
    speed: Option<String>,
    habits: Vec<HabitJson>,
    selection: &'a str,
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

/// How often the player shows a habit, and how often players a step stronger do.
#[derive(Serialize)]
struct SkillJson {
    name: &'static str,
    value: f64,
    reference: Option<f64>,
    unit: &'static str,
}

/// A habit that was found.
#[derive(Serialize)]
struct HabitJson {
    id: &'static str,
    name: &'static str,
    moves: usize,
    accuracy_lost: f64,
    trend: Option<&'static str>,
    example: ExampleJson,
    drill: String,
}

/// A habit's costliest move.
#[derive(Serialize)]
struct ExampleJson {
    game: usize,
    piece: usize,
    reason: String,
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
    pub fn new(game: &LoadedGame, review: &Review) -> Self {
        let history = &game.history;
        let opening = Opening::from_game(history);
        let timeline = Timeline::new(game);
        let locks = timeline.own.iter().skip(1).map(|sample| PointJson {
            seconds: sample.time as f64 / 1000.0,
            height: sample.height,
            opponent_height: sample_at(&timeline.opponent, sample.time).map(|other| other.height),
        });
        let finesse = review.finesse();
        let departure = opening.and_then(|opening| opening.departure);
        Self {
            accuracy: hundredths(review.accuracy()),
            finesse: hundredths(finesse.percent().unwrap_or(100.0)),
            keys_a_piece: hundredths(finesse.keys_per_piece().unwrap_or(0.0)),
            figures: FiguresJson::new(history.figures()),
            habit: review.costliest_habit().map(Named::name),
            opener: opening.map(|opening| opening.name),
            left_opener: departure.map(|departure| departure.piece + 1),
            moments: review.key_moments().iter().map(|piece| piece + 1).collect(),
            opponent_figures: game
                .opponent
                .as_ref()
                .map(|board| LeagueJson(*board.figures())),
            turned_at: timeline.turning_point.map(|turn| turn.piece + 1),
            timeline: locks.collect(),
            moves: review.moves().map(|one| MoveJson::new(one, game)).collect(),
        }
    }
}

impl FiguresJson {
    fn new(figures: &Figures) -> Self {
        Self {
            pieces: figures.totals.pieces,
            pieces_a_second: hundredths(figures.totals.pieces_per_second()),
            attack: figures.attack,
            attack_a_piece: hundredths(figures.attack_per_piece()),
            figures: LeagueJson(*figures),
            digging: DiggingJson {
                taken: figures.garbage_taken,
                dug: figures.garbage_dug,
                pieces_a_row: figures.pieces_per_row_dug().map(hundredths),
            },
        }
    }
}

impl MoveJson {
    fn new(reviewed: &PieceReview, game: &LoadedGame) -> Self {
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
            grade: judgement.grade().name(),
            habit: judgement.habit().map(Named::name),
            reason: game.advice(reviewed).text,
            loss: judgement.loss,
            played: judgement.played.piece.into(),
            best: judgement.best.piece.into(),
            presses: finesse.map(|finesse| finesse.presses),
            fewest: finesse.map(|finesse| finesse.fewest),
            lines: reviewed.lines(&game.history).map(|lines| LinesJson {
                line: pieces(&lines.coach),
                own_line: pieces(&lines.own),
                own_line_was_played: lines.was_played,
            }),
        }
    }
}

impl<'a> SummaryJson<'a> {
    /// `games` is `chosen` paired with its reviews.
    pub fn new(chosen: &'a ReportGames, games: &[ReviewedGame]) -> Self {
        let summary = GamesSummary::new(games);
        let report = MatchReport::new(&chosen.games);
        let opener = |&(name, games)| OpenerCount { name, games };
        let death = |&(cause, games)| DeathCount { cause, games };
        let skill = |count: &HabitCount| SkillJson {
            name: count.habit.title,
            value: hundredths(count.rate),
            reference: count.stronger.map(hundredths),
            unit: "times in 100 pieces",
        };
        Self {
            player: chosen.name.as_deref(),
            won: chosen.score().won,
            lost: chosen.score().lost,
            accuracy: summary.accuracy.map(hundredths),
            figures: FiguresJson::new(&summary.figures),
            opponent_figures: report
                .as_ref()
                .and_then(|report| report.theirs)
                .map(LeagueJson),
            rank: report.map(|report| report.rank.name()),
            openers: summary.openers.iter().map(opener).collect(),
            deaths: summary.deaths.iter().map(death).collect(),
            skills: summary.habits.iter().map(skill).collect(),
            focus: summary.focus().map(|focus| focus.habit.title),
            speed: summary.speed.map(|speed| speed.to_string()),
            habits: summary
                .habits
                .iter()
                .map(|count| HabitJson::new(count, chosen, games))
                .collect(),
            selection: &chosen.description,
            left_out: &chosen.omissions,
            games: chosen.games.iter().zip(games).map(GameJson::new).collect(),
        }
    }
}

impl HabitJson {
    fn new(count: &HabitCount, chosen: &ReportGames, games: &[ReviewedGame]) -> Self {
        let case = count.cases[0];
        let reviewed = games[case.game].review.get(case.piece);
        let advice = reviewed.map(|reviewed| chosen.games[case.game].game.advice(reviewed));
        Self {
            id: count.habit.id,
            name: count.habit.title,
            moves: count.cases.len(),
            accuracy_lost: hundredths(count.accuracy_lost),
            trend: count.trend.map(|trend| trend.direction()),
            example: ExampleJson {
                game: case.game + 1,
                piece: case.piece + 1,
                reason: advice.unwrap_or_default().text,
            },
            drill: format!("tetroid drill {}", count.habit.id),
        }
    }
}

impl<'a> GameJson<'a> {
    fn new((game, reviewed): (&'a ReportGame, &ReviewedGame)) -> Self {
        Self {
            source: game.record.path.to_string_lossy().into_owned(),
            round: game.record.round(),
            opponent: game.record.stored_opponent(),
            status: game.record.status_name(),
            death: reviewed.death().map(|death| DeathJson {
                cause: death.cause(),
                description: death.to_string(),
                piece: death.blamed.map(|(_, piece)| piece + 1),
            }),
            review: ReviewJson::new(&game.game, reviewed.review),
        }
    }
}
