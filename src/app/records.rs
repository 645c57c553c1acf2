//! Stored games as the screens see them, and how they rank.

use std::path::PathBuf;

use crate::formats::header::{Category, Game, Header};
use crate::formats::notes::Notes;
use crate::formats::recording::{Recording, Writer};
use crate::formats::summary::Summary;
use crate::formats::text::counted;
use crate::formats::time::{Timestamp, minutes, precise};
use crate::game::{Millis, Mode, Ranking, Status};
use crate::tumble::DEFAULT_SIZE;

/// Of a game's file.
pub const EXTENSION: &str = "tetroid";

#[derive(Clone, Debug)]
pub struct Record {
    pub path: PathBuf,
    pub header: Header,
    pub summary: Summary,
    pub notes: Option<Notes>,
}

/// Every stored game, newest first, and a line for each file that could not be read.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub records: Vec<Record>,
    pub faults: Vec<String>,
    /// What `resume` would go on with.
    pub latest_unfinished: Option<Category>,
}

/// What a new game wants to know of the old ones.
#[derive(Clone, Debug, Default)]
pub struct PastGames {
    pub best: Option<Record>,
    /// The time of each line in the best game, if it is a race to a number of lines.
    pub splits: Vec<Millis>,
    pub unfinished: Option<Category>,
}

pub struct Opened {
    pub recording: Recording,
    /// Its name in the data folder, if that is where it is.
    pub file: Option<String>,
}

/// An unfinished game whose file this program now has to itself.
pub struct Resumed {
    pub recording: Recording,
    pub writer: Writer,
    pub file: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blunder {
    pub file: String,
    /// From 1.
    pub piece: u32,
}

impl Record {
    pub fn category(&self) -> Category {
        self.header.game.category()
    }

    /// Its name in the data folder.
    pub fn file(&self) -> String {
        self.path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }

    pub fn is_finished(&self) -> bool {
        self.summary.status.is_over()
    }

    pub fn can_resume(&self) -> bool {
        !self.is_finished() && !matches!(self.header.game, Game::Round { .. })
    }

    /// Whether its result counts, once it has one.
    pub fn is_ranked(&self) -> bool {
        let is_plain = self
            .header
            .game
            .setup()
            .is_none_or(|setup| !setup.is_custom() && setup.mode.ranking() != Ranking::None);
        is_plain && self.summary.marks.is_empty()
    }

    /// The figure that its category is ranked by, if it has one that counts.
    pub fn figure(&self) -> Option<i64> {
        let Summary {
            status,
            score,
            time,
            combo,
            pieces,
            ..
        } = self.summary;
        let figure = match &self.header.game {
            Game::Tumble(deal) => i64::from(pieces) - deal.par.turns.len() as i64,
            Game::Solo(setup) | Game::Round { setup, .. } => match setup.mode.ranking() {
                Ranking::Fastest if status != Status::Won => return None,
                Ranking::Fastest | Ranking::Longest => time as i64,
                Ranking::Combo => combo.into(),
                Ranking::Score | Ranking::None => score as i64,
            },
        };
        (self.is_finished() && self.is_ranked()).then_some(figure)
    }

    /// Higher is better. Dailies compete only within a day, and Tumble at its usual size.
    pub fn merit(&self, today: Timestamp) -> Option<i64> {
        match &self.header.game {
            Game::Tumble(deal) => self
                .figure()
                .filter(|_| deal.board.size() == DEFAULT_SIZE)
                .map(|over_par| -over_par),
            Game::Solo(setup) if setup.mode == Mode::Daily && setup.seed != today.day() => None,
            Game::Solo(setup) if setup.mode.ranking() == Ranking::Fastest => {
                self.figure().map(|time| -time)
            }
            Game::Solo(_) | Game::Round { .. } => self.figure(),
        }
    }

    /// The result in a few words.
    pub fn result(&self) -> String {
        let Summary {
            status,
            score,
            time,
            combo,
            pieces,
            lines,
            ..
        } = self.summary;
        match &self.header.game {
            Game::Tumble(deal) => {
                format!("{}, par {}", counted(pieces, "turn"), deal.par.turns.len())
            }
            Game::Round { opponent, .. } => match status {
                Status::Won => format!("beat {opponent}"),
                Status::Lost => format!("lost to {opponent}"),
                Status::Playing | Status::Paused => format!("against {opponent}"),
            },
            Game::Solo(setup) => match setup.mode.ranking() {
                Ranking::Fastest if status != Status::Won => {
                    format!("{} in {}", counted(lines, "line"), minutes(time))
                }
                Ranking::Fastest | Ranking::Longest => precise(time),
                Ranking::Combo => format!("combo {combo}"),
                Ranking::Score | Ranking::None => counted(score, "point"),
            },
        }
    }

    pub fn marks(&self) -> impl Iterator<Item = &'static str> {
        let custom = self
            .header
            .game
            .setup()
            .filter(|setup| setup.is_custom())
            .map(|_| "custom");
        custom.into_iter().chain(self.summary.marks.names())
    }

    /// Why it is not in the rankings, if it is not.
    pub fn remarks(&self) -> String {
        let unfinished = (!self.is_finished()).then_some("unfinished");
        unfinished
            .into_iter()
            .chain(self.marks())
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Listing {
    pub fn of(&self, category: Category) -> impl DoubleEndedIterator<Item = &Record> {
        self.records
            .iter()
            .filter(move |record| record.category() == category)
    }

    /// Of equal games, the first to be played.
    pub fn best(&self, category: Category, today: Timestamp) -> Option<&Record> {
        self.of(category)
            .filter(|record| record.merit(today).is_some())
            .max_by_key(|record| record.merit(today))
    }
}
