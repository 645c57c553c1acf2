//! Reviews and summaries as JSON. Pieces and games count from 1, and docs/commands.md describes
//! the fields.

use serde::Serialize;

use crate::coach::diagnosis::{Diagnosis, Skill, Standing};
use crate::coach::drill::Kind;
use crate::coach::summary::{Cause, CostlyHabit, GamesSummary, ReviewedGame, costliest_habits};
use crate::coach::{Opening, PieceReview, Review, Step};
use crate::formats::state_json::PieceJson;
use crate::formats::text::hundredths;
use crate::names::Named;
use crate::records::report::Report;
use crate::records::timeline::point_at;
use crate::records::{ChosenGame, ChosenGames, PlayedGame, Timeline};
use crate::timing::{Figures, History};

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

/// The figures that league players use.
#[derive(Serialize)]
struct LeagueJson {
    apm: f64,
    pps: f64,
    vs: f64,
    attack_a_piece: f64,
    garbage_received: u32,
    garbage_cancelled: u32,
    garbage_dug: u32,
    largest_spike: u32,
    longest_back_to_back: u32,
    t_efficiency: Option<f64>,
    i_efficiency: Option<f64>,
    opener_apm: Option<f64>,
    opener_pps: Option<f64>,
    midgame_apm: Option<f64>,
    midgame_pps: Option<f64>,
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
    opponent_figures: Option<LeagueJson>,
    rank: Option<&'static str>,
    openers: Vec<OpenerCount>,
    deaths: Vec<DeathCount>,
    skills: Vec<SkillJson>,
    focus: Option<&'static str>,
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

/// The player's figure in a skill, and that of players a step stronger.
#[derive(Serialize)]
struct SkillJson {
    name: &'static str,
    /// Null for downstacking if no garbage was dug.
    value: Option<f64>,
    reference: f64,
    unit: &'static str,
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
    pub fn of(game: &PlayedGame, review: &Review) -> Self {
        let history = &game.history;
        let opening = Opening::of(history);
        let timeline = Timeline::of(game);
        let locks = timeline.own.iter().skip(1).map(|point| PointJson {
            seconds: point.time as f64 / 1000.0,
            height: point.height,
            opponent_height: point_at(&timeline.opponent, point.time).map(|other| other.height),
        });
        let finesse = review.finesse();
        let departure = opening.and_then(|opening| opening.departure);
        Self {
            accuracy: hundredths(review.accuracy()),
            finesse: hundredths(finesse.percent().unwrap_or(100.0)),
            keys_a_piece: hundredths(finesse.keys_per_piece().unwrap_or(0.0)),
            figures: FiguresJson::of(history.figures()),
            habit: review.costliest_habit(),
            opener: opening.map(|opening| opening.name),
            left_opener: departure.map(|departure| departure.piece + 1),
            moments: review.key_moments().iter().map(|piece| piece + 1).collect(),
            opponent_figures: game
                .opponent
                .as_ref()
                .map(|board| LeagueJson::of(board.figures())),
            turned_at: timeline.turn.map(|turn| turn.piece + 1),
            timeline: locks.collect(),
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
            figures: LeagueJson::of(figures),
            digging: DiggingJson {
                taken: figures.garbage_taken,
                dug: figures.garbage_dug,
                pieces_a_row: figures.pieces_per_row_dug().map(hundredths),
            },
        }
    }
}

impl LeagueJson {
    fn of(figures: &Figures) -> Self {
        Self {
            apm: hundredths(figures.attack_per_minute()),
            pps: hundredths(figures.totals.pieces_per_second()),
            vs: hundredths(figures.versus_score()),
            attack_a_piece: hundredths(figures.attack_per_piece()),
            garbage_received: figures.garbage_received,
            garbage_cancelled: figures.garbage_cancelled,
            garbage_dug: figures.garbage_dug,
            largest_spike: figures.largest_spike,
            longest_back_to_back: figures.longest_back_to_back,
            t_efficiency: figures.t_efficiency().map(hundredths),
            i_efficiency: figures.i_efficiency().map(hundredths),
            opener_apm: figures.opener.attack_per_minute().map(hundredths),
            opener_pps: figures.opener.pieces_per_second().map(hundredths),
            midgame_apm: figures.midgame().attack_per_minute().map(hundredths),
            midgame_pps: figures.midgame().pieces_per_second().map(hundredths),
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
            grade: judgement.grade().name(),
            reason: judgement.reason.to_string(),
            loss: judgement.loss,
            played: judgement.played.piece.into(),
            best: judgement.best.piece.into(),
            presses: finesse.map(|finesse| finesse.presses),
            fewest: finesse.map(|finesse| finesse.fewest),
            lines: reviewed.lines(history).map(|lines| LinesJson {
                line: pieces(&lines.coach),
                own_line: pieces(&lines.own),
                own_line_was_played: lines.was_played,
            }),
        }
    }
}

impl<'a> SummaryJson<'a> {
    /// `games` has the review of each of the `chosen`.
    pub fn of(chosen: &'a ChosenGames, games: &[ReviewedGame], diagnosis: &Diagnosis) -> Self {
        let summary = GamesSummary::of(games);
        let report = Report::of(&chosen.games);
        let opener = |&(name, games)| OpenerCount { name, games };
        let death = |&(cause, games): &(Cause, _)| DeathCount {
            cause: cause.name(),
            games,
        };
        let skill = |standing: &Standing| SkillJson {
            name: standing.skill.name(),
            value: standing.value.map(hundredths),
            reference: hundredths(standing.reference),
            unit: standing.skill.unit(),
        };
        Self {
            player: chosen.name.as_deref(),
            won: summary.won,
            lost: summary.lost,
            accuracy: summary.accuracy.map(hundredths),
            figures: FiguresJson::of(&summary.figures),
            opponent_figures: report
                .as_ref()
                .and_then(|report| report.theirs.as_ref())
                .map(LeagueJson::of),
            rank: report.map(|report| report.rank.name()),
            openers: summary.openers.iter().map(opener).collect(),
            deaths: summary.deaths.iter().map(death).collect(),
            skills: diagnosis.skills.iter().map(skill).collect(),
            focus: diagnosis.focus().map(|focus| focus.skill.name()),
            habits: costliest_habits(games).iter().map(HabitJson::of).collect(),
            selection: &chosen.description,
            left_out: &chosen.omissions,
            games: chosen.games.iter().zip(games).map(GameJson::of).collect(),
        }
    }
}

impl HabitJson {
    fn of(habit: &CostlyHabit) -> Self {
        let (reviewed, game) = habit.example;
        Self {
            name: habit.habit.name(),
            moves: habit.moves,
            accuracy_lost: hundredths(habit.accuracy_lost),
            example: ExampleJson {
                game: game + 1,
                piece: reviewed.piece + 1,
                reason: reviewed.judgement.reason.to_string(),
            },
            drill: Skill::lacking_in(habit.habit)
                .map_or(Kind::Mistakes, Skill::drill)
                .command(),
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
            review: ReviewJson::of(&game.game, reviewed.review),
        }
    }
}
