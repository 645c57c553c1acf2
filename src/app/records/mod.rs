//! Stored games as the screens see them.

pub mod imports;
mod ranking;

use std::path::PathBuf;

use jiff::tz::TimeZone;

use super::progress::DailyDays;
use super::rule_sets::marks_of;
use crate::formats::blocks::FileError;
use crate::formats::header::{Category, Game, Header};
use crate::formats::notes::Notes;
use crate::formats::recording::{Recording, Writer, read_summary};
use crate::formats::summary::{Mark, Summary};
use crate::formats::text::counted;
use crate::formats::time::{minutes, precise};
use crate::game::{Millis, Ranking, SeedSource, Status};
use crate::names::Named;
use ranking::ranking;

/// Of a game's file.
pub const EXTENSION: &str = "tetroid";

/// A stored game as lists show it: what it is and how it stands, without its events.
#[derive(Clone, Debug)]
pub struct Record {
    pub path: PathBuf,
    pub header: Header,
    pub summary: Summary,
    /// `None` if it was not reviewed, or has changed since.
    pub notes: Option<Notes>,
}

/// Every stored game, newest first, and a line for each file that could not be read.
#[derive(Clone, Debug)]
pub struct Listing {
    pub records: Vec<Record>,
    pub faults: Vec<String>,
    /// Why there are no records, if the folder itself cannot be read.
    pub folder_fault: Option<String>,
    pub last_played: Option<Category>,
    /// What `resume` would go on with.
    pub latest_unfinished: Option<Category>,
    /// The player's name in imported games, if there are any and they have said it.
    pub own_name: Option<String>,
    /// The player's own, in which dates are shown.
    pub time_zone: TimeZone,
}

/// What a new game wants to know of the old ones.
#[derive(Clone, Debug, Default)]
pub struct PastGames {
    pub best: Option<Record>,
    /// The time of each line in the best game, if it is a race to a number of lines.
    pub line_times: Vec<Millis>,
    /// What `resume` would go on with.
    pub unfinished: Option<Record>,
    pub daily_days: DailyDays,
}

/// A stored game that has been read whole.
pub struct Opened {
    pub recording: Recording,
    /// Its name in the data folder, if that is where it is.
    pub file: Option<String>,
    /// The player's own, in which its date is shown.
    pub time_zone: TimeZone,
}

/// An unfinished game whose file this program now has to itself.
pub struct Resumed {
    pub recording: Recording,
    pub writer: Writer,
    pub file: String,
}

/// Where in the stored games a blunder is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blunder {
    pub file: String,
    /// From 1.
    pub piece: u32,
}

impl Record {
    /// From the bytes of the file at `path`. It has no notes yet.
    pub fn read(path: PathBuf, bytes: &[u8]) -> Result<Self, FileError> {
        let (header, summary) = read_summary(bytes)?;
        Ok(Self {
            path,
            header,
            summary,
            notes: None,
        })
    }

    pub fn category(&self) -> Category {
        self.header.game.category()
    }

    /// Whether asking for this category should find it. Dig takes in every number of rows.
    pub fn is_in(&self, category: Category) -> bool {
        let mode = self
            .header
            .game
            .setup()
            .map(|setup| Category::Mode(setup.mode));
        self.category() == category || mode == Some(category)
    }

    pub fn is_daily(&self) -> bool {
        is_daily(&self.header)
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

    fn is_drawn(&self) -> bool {
        self.summary.marks.has(Mark::Drawn)
    }

    /// "playing", "won", "lost" or "drawn".
    pub fn status_name(&self) -> &'static str {
        if self.is_drawn() {
            Mark::Drawn.name()
        } else {
            self.summary.status.name()
        }
    }

    pub fn can_resume(&self) -> bool {
        let is_round = matches!(self.header.game, Game::Round { .. });
        !self.is_finished() && !is_round && self.header.imported.is_none()
    }

    /// Whether the player gave it up to start again. Lists leave it out unless they are asked.
    pub fn is_restarted(&self) -> bool {
        self.summary.marks.has(Mark::Restarted)
    }

    /// Whether it is offered for resuming. A restarted game is resumed only if it is picked out.
    pub fn awaits_resume(&self) -> bool {
        self.can_resume() && !self.is_restarted()
    }

    /// The result in a few words.
    pub fn result(&self) -> String {
        match &self.header.imported {
            Some(imported) => self.imported_result(imported),
            None => self.outcome(),
        }
    }

    /// The result, without saying whose it is.
    fn outcome(&self) -> String {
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
            Game::Tumble(_) if status == Status::Lost => {
                format!("unsolved in {}", counted(pieces, "turn"))
            }
            Game::Tumble(deal) => {
                format!("{}, par {}", counted(pieces, "turn"), deal.par.turns.len())
            }
            Game::Round { opponent, .. } => match status {
                Status::Won => format!("beat {opponent}"),
                Status::Lost if self.is_drawn() => format!("drew with {opponent}"),
                Status::Lost => format!("lost to {opponent}"),
                Status::Playing | Status::Paused => format!("against {opponent}"),
            },
            Game::Solo(setup) => match ranking(setup) {
                Ranking::Fastest if status != Status::Won => {
                    format!("{} in {}", counted(lines, "line"), minutes(time))
                }
                Ranking::Fastest | Ranking::Longest => precise(time),
                Ranking::Combo => format!("combo {combo}"),
                Ranking::Score | Ranking::None => counted(score, "point"),
            },
        }
    }

    /// What the player chose or did that keeps it out of the rankings.
    pub fn marks(&self) -> Vec<&'static str> {
        let mut marks = Vec::new();
        // An imported game's rules are the other game's, and not the player's choice.
        let is_imported = self.header.imported.is_some();
        if !is_imported && let Some(setup) = self.header.game.setup() {
            marks = marks_of(setup);
        }
        marks.extend(
            self.summary
                .marks
                .names()
                .filter(|&name| name != Mark::Drawn.name()),
        );
        marks
    }

    /// Why it is not in the rankings, if it is not.
    pub fn tags(&self) -> String {
        let mut tags = self.marks();
        if !self.is_finished() && !self.is_restarted() {
            tags.insert(0, "unfinished");
        }
        tags.join(", ")
    }
}

/// What to call a game on screen, such as "sprint", "dig-100" or "daily 2026-12-25".
pub fn title_of(header: &Header) -> String {
    let name = header.game.category().name();
    if is_daily(header) {
        format!("{name} {}", header.started.utc_date())
    } else {
        name.to_owned()
    }
}

/// Whether a game has the pieces that everyone got on the day that it was started.
fn is_daily(header: &Header) -> bool {
    let Game::Solo(setup) = &header.game else {
        return false;
    };
    setup.mode.traits().seed_source == SeedSource::Date
        && setup.seed == header.started.day()
        && !setup.is_custom()
}

impl Listing {
    pub fn of(&self, category: Category) -> impl DoubleEndedIterator<Item = &Record> {
        self.records
            .iter()
            .filter(move |record| record.category() == category)
    }
}
