//! One stored game as lists show it, and its result in words.

use std::path::PathBuf;

use super::ranking::ranking;
use crate::formats::blocks::FileError;
use crate::formats::header::{Category, Game, Header, Imported, MatchId, MatchKind};
use crate::formats::notes::Notes;
use crate::formats::recording::read_summary;
use crate::formats::summary::{Mark, Summary};
use crate::formats::text::counted;
use crate::formats::time::{minutes, precise};
use crate::game::{Mode, Ranking, RuleSetName, SeedSource, Setup, Status};
use crate::names::Named;
use crate::timing::Totals;
use crate::versus::Level;

/// A stored game as lists show it: what it is and how it stands, without its events.
#[derive(Clone, Debug)]
pub struct Record {
    pub path: PathBuf,
    pub header: Header,
    pub summary: Summary,
    /// `None` if it was not reviewed, or has changed since.
    pub notes: Option<Notes>,
}

impl Record {
    /// Reads the header and the summary from the `bytes` of the file at `path`. Notes are added
    /// later.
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

    /// Whether a search for this category should find it. Dig includes every number of rows.
    pub fn is_in(&self, category: Category) -> bool {
        let mode = self
            .header
            .game
            .setup()
            .map(|setup| Category::Mode(setup.mode));
        self.category() == category || mode == Some(category)
    }

    /// The opponent's name as players see it, such as "Amateur".
    pub fn opponent(&self) -> Option<&str> {
        opponent_title(&self.header).or_else(|| self.stored_opponent())
    }

    /// The opponent's name as files and JSON have it, such as "level 3 bot".
    pub fn stored_opponent(&self) -> Option<&str> {
        let in_match = || Some(&*self.header.in_match.as_ref()?.opponent.as_ref()?.name);
        self.header.game.opponent().or_else(in_match)
    }

    pub fn match_id(&self) -> Option<MatchId> {
        Some(self.header.in_match.as_ref()?.id)
    }

    pub fn match_kind(&self) -> Option<MatchKind> {
        Some(self.header.in_match.as_ref()?.kind)
    }

    /// Whether it is one side of a round of a match. A round that was taken over is not.
    pub fn is_round(&self) -> bool {
        let is_versus = self.category() == Category::Mode(Mode::Versus);
        self.match_id().is_some()
            || self.stored_opponent().is_some()
            || (is_versus && self.header.imported.is_some())
    }

    pub fn is_daily(&self) -> bool {
        is_daily(&self.header)
    }

    /// Whether its player could not see the stack.
    pub fn is_invisible(&self) -> bool {
        let setup = self.header.game.setup();
        setup.is_some_and(|setup| setup.custom.invisible)
    }

    /// The file's name in the data folder.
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

    pub(super) fn is_drawn(&self) -> bool {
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

    /// Whether the player started it by playing on from the middle of another game.
    pub fn is_taken_over(&self) -> bool {
        self.summary.marks.has(Mark::TakenOver)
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

    /// The name of the player, if the game was imported.
    pub fn player(&self) -> Option<&str> {
        Some(&self.header.imported.as_ref()?.player)
    }

    /// Its round in the replay, from 1, if it was imported.
    pub fn round(&self) -> Option<u32> {
        Some(self.header.imported.as_ref()?.round)
    }

    /// The result with its player's name, such as "ada beat bo, round 2".
    fn imported_result(&self, Imported { player, round, .. }: &Imported) -> String {
        match &self.header.game {
            Game::Round { .. } => format!("{player} {}, round {round}", self.outcome()),
            Game::Solo(setup) if setup.mode == Mode::Versus => {
                let verb = match self.summary.status {
                    Status::Won => "won",
                    Status::Lost => "lost",
                    Status::Playing | Status::Paused => "played",
                };
                format!("{player} {verb} round {round}")
            }
            Game::Solo(_) | Game::Tumble(_) => format!("{player}, {}", self.outcome()),
        }
    }

    /// The result, without saying whose it is.
    fn outcome(&self) -> String {
        let Summary { status, totals, .. } = self.summary;
        let Totals {
            score,
            time,
            combo,
            pieces,
            lines,
        } = totals;
        match &self.header.game {
            Game::Tumble(_) if status == Status::Lost => {
                format!("unsolved in {}", counted(pieces, "turn"))
            }
            Game::Tumble(deal) => {
                format!("{}, par {}", counted(pieces, "turn"), deal.par.turns.len())
            }
            Game::Round { .. } => {
                let opponent = self.opponent().unwrap_or_default();
                match status {
                    Status::Won => format!("beat {opponent}"),
                    Status::Lost if self.is_drawn() => format!("drew with {opponent}"),
                    Status::Lost => format!("lost to {opponent}"),
                    Status::Playing | Status::Paused => format!("against {opponent}"),
                }
            }
            Game::Solo(setup) if setup.mode == Mode::Versus => match status {
                Status::Won => "retried a round and survived".into(),
                Status::Lost => "retried a round and did not survive".into(),
                Status::Playing | Status::Paused => "retried a round".into(),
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
        if self.is_invisible() {
            marks.push("invisible");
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

/// What to call a round's opponent on screen. A built-in bot goes by the name of its level.
pub(super) fn opponent_title(header: &Header) -> Option<&str> {
    bot_level(header)
        .map(Level::name)
        .or(header.game.opponent())
}

/// The level of the built-in bot, if that is who a round was played against.
pub(super) fn bot_level(header: &Header) -> Option<Level> {
    // A person may have any name, even a bot's.
    let kind = header.in_match.as_ref().map(|info| info.kind);
    if header.imported.is_some() || kind == Some(MatchKind::Friend) {
        return None;
    }
    Level::from_bot_name(header.game.opponent()?)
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

/// The marks that records give a game for its setup: the name of its rules if they are not the
/// mode's own, and "custom" for any other change.
fn marks_of(setup: &Setup) -> Vec<&'static str> {
    let mut marks = Vec::from_iter(setup.custom.rule_set.map(|set| set.name.name()));
    if setup.clone().under(RuleSetName::Standard).is_custom() {
        marks.push("custom");
    }
    marks
}
