//! What is shown of a solo game once it has ended, and how it stands against the player's best.

use std::path::PathBuf;
use std::sync::Arc;

use super::Context;
use crate::coach::FinesseTotals;
use crate::formats::header::Game;
use crate::formats::summary::Mark;
use crate::formats::text::counted;
use crate::game::{Ranking, Status};
use crate::records::{Record, Request, title_of};
use crate::task::Task;
use crate::timing::History;

/// A game that has ended. The parts that take work to find arrive a moment later.
pub struct GameResult {
    /// The game as the records have it.
    pub record: Record,
    /// It has no pieces until it has been worked out.
    pub finesse: FinesseTotals,
    /// `None` if the game could not be saved.
    pub replay_path: Option<PathBuf>,
    /// How often the player has turned the page.
    pub page_turns: usize,
    finesse_task: Option<Task<FinesseTotals>>,
    path_task: Option<Task<Option<PathBuf>>>,
}

impl GameResult {
    pub fn new(record: Record, history: &Arc<History>, context: &mut Context) -> Self {
        let history = Arc::clone(history);
        let file = record.file();
        Self {
            record,
            finesse: FinesseTotals::default(),
            replay_path: None,
            page_turns: 0,
            finesse_task: Some(context.compute(move |cancel| FinesseTotals::of(&history, cancel))),
            path_task: Some(context.request(|reply| Request::Locate { file, reply })),
        }
    }

    /// Collects what has arrived.
    pub fn update(&mut self) {
        if let Some(finesse) = Task::finish(&mut self.finesse_task) {
            self.finesse = finesse;
        }
        if let Some(path) = Task::finish(&mut self.path_task) {
            self.replay_path = path;
        }
    }
}

/// How a finished game compares with the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// With the reason.
    Unranked(&'static str),
    /// It was lost, and is the best only because there is no other.
    First,
    NewBest,
    NotBest,
}

impl Standing {
    /// `best` is the best of the earlier games.
    pub fn of(record: &Record, best: Option<&Record>) -> Self {
        if let Some(reason) = why_unranked(record) {
            return Self::Unranked(reason);
        }
        let merit = |game: &Record| game.merit(record.header.started);
        match best.and_then(merit) {
            None if record.summary.status == Status::Lost => Self::First,
            best if merit(record) > best => Self::NewBest,
            _ => Self::NotBest,
        }
    }
}

fn why_unranked(record: &Record) -> Option<&'static str> {
    let setup = record.header.game.setup()?;
    let has = |mark| record.summary.marks.has(mark);
    let reason = if record.figure().is_some() {
        return None;
    } else if setup.mode.traits().ranking == Ranking::None {
        "this mode has no ranking"
    } else if setup.custom.rule_set.is_some() {
        "it has tetrio rules"
    } else if setup.is_custom() {
        "it is a custom game"
    } else if has(Mark::Chosen) {
        "you chose the seed"
    } else if has(Mark::TakenOver) {
        "you took over from a replay"
    } else if has(Mark::Rewound) {
        "you rewound"
    } else if has(Mark::Hinted) {
        "you took a hint"
    } else {
        "it ended before the goal"
    };
    Some(reason)
}

/// One line about a game, to send to a friend.
pub fn share_line(record: &Record, daily_streak: usize) -> String {
    let mut parts = vec![record.result()];
    parts.push(format!(
        "{:.2} pieces/s",
        record.summary.totals.pieces_per_second()
    ));
    if record.is_daily() {
        parts.push(format!("{} in a row", counted(daily_streak as u64, "day")));
    } else if let Game::Solo(setup) = &record.header.game {
        parts.push(format!("seed {}", setup.seed));
    }
    let mut line = format!("tetroid {}: {}", title_of(&record.header), parts.join(", "));
    if !record.marks().is_empty() {
        line += &format!(" ({})", record.tags());
    }
    line
}
