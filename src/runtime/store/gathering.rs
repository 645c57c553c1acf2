//! Reads the games for a report from files and folders, of our own games or of replays.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::HashSet;
use std::path::PathBuf;
use std::slice;

use jiff::tz::TimeZone;

use super::opening::is_replay_text;
use super::reading::{open_named, read_game};
use super::sources::{Source, games_in};
use super::{Archive, FileTypes, Sources};
use crate::cancel::CancelToken;
use crate::formats::text::counted;
use crate::import::{ImportedGame, Outline};
use crate::records::{Filter, FoundGames, GameCollector, Player, Record};
use crate::runtime::files::{cause, fault};
use crate::sorting::SortOn;

/// The most replays that are played through for one report.
const MAX_REPLAYS: usize = 300;

/// The files of a report.
pub struct GameFiles {
    sources: Sources,
    /// The number of replays that were left unread, because there are too many.
    unread: usize,
}

/// What a file turned out to hold.
enum Contents {
    Game(Box<Record>, Vec<u8>),
    Replay(Vec<ImportedGame>),
}

impl Archive {
    /// Finishes collecting games, by working out which of their players is the user.
    pub fn identify_user(&self, mut games: GameCollector) -> FoundGames {
        let user = self.user_among(&games.records).unwrap_or_else(|fault| {
            games.omit(format!(
                "your saved player name, which can't be read from {fault}"
            ));
            Player::user(None, &[])
        });
        games.finish(user, TimeZone::system())
    }

    /// The user, as `records` know them. If their name is not there, they may have been renamed, so
    /// the stored games are searched for their account.
    pub fn user_among(&self, records: &[Record]) -> Result<Player, String> {
        let name = self.own_name()?;
        let user = Player::user(name.as_deref(), &[records]);
        let has_imported = records.iter().any(|record| record.player().is_some());
        if name.is_none() || user.has_account() || !has_imported {
            return Ok(user);
        }
        Ok(Player::user(
            name.as_deref(),
            &[records, &self.readable_records()],
        ))
    }

    /// Returns a test of whether the user, who is called `name`, played a stored game. It reads the
    /// other games only if this one does not have that name, since they may have been renamed.
    pub fn own_game_test(&self, name: Option<&str>) -> impl Fn(&Record) -> bool {
        let user = LazyCell::new(move || Player::user(name, &[&self.readable_records()]));
        move |record| {
            let by_name = Player::user(name, &[slice::from_ref(record)]);
            by_name.played(record)
                || (name.is_some() && !by_name.is_opponent_in(record) && user.played(record))
        }
    }

    fn readable_records(&self) -> Vec<Record> {
        let records = self.records().map(|all| all.flatten().collect());
        records.unwrap_or_default()
    }
}

impl GameFiles {
    /// If there are too many replays, it keeps the latest matches that `filter` may let through.
    pub fn find(named: &[PathBuf], filter: &Filter, cancel: &CancelToken) -> Self {
        let mut sources = Sources::find(named, FileTypes::ReplaysAndGames, cancel);
        let mut unread = 0;
        let replays = sources.files.iter().filter(|source| source.is_replay());
        if replays.count() > MAX_REPLAYS {
            // Only the file itself knows the date of its match. One that cannot be read is kept, so
            // that it is named in the report.
            let outline = |source: &Source| {
                let text = (source.is_replay() && source.can_be_read_twice())
                    .then(|| source.read_text())?;
                Outline::read(&text.ok()?).ok()
            };
            let outlines: Vec<_> = sources
                .read(cancel, outline)
                .map(|(_, outline)| outline)
                .collect();
            let mut files: Vec<_> = sources.files.into_iter().zip(outlines).collect();
            files.sort_on(|(_, outline)| {
                outline.as_ref().map(|outline| {
                    Reverse((
                        filter.may_admit(outline.kind, &outline.players),
                        outline.ended,
                    ))
                })
            });
            let mut matches = HashSet::new();
            files.retain(|(_, outline)| match outline {
                Some(outline) if !matches.insert(outline.id) => false,
                Some(_) => matches.len() <= MAX_REPLAYS,
                None => true,
            });
            unread = matches.len().saturating_sub(MAX_REPLAYS);
            sources.files = files.into_iter().map(|(source, _)| source).collect();
        }
        Self { sources, unread }
    }

    pub fn count(&self) -> usize {
        self.sources.files.len()
    }

    /// Reads them in parallel, and calls `on_read` after each. It fails if a named one does, unless
    /// that is a zip.
    pub fn read(
        self,
        archive: &Archive,
        cancel: &CancelToken,
        on_read: impl Fn() + Sync,
    ) -> Result<FoundGames, String> {
        let mut found = GameCollector::default();
        if self.unread > 0 {
            let replays = counted(self.unread as u64, "more replay");
            found.omit(format!(
                "{replays}, because a report only reads the latest {MAX_REPLAYS} of the kind \
                 that you chose"
            ));
        }
        for (path, cause) in &self.sources.faults {
            found.omit(fault(path, cause));
        }
        let files = self.sources.read(cancel, |source| {
            let contents = read(source);
            on_read();
            contents
        });
        for (
            Source {
                path, was_named, ..
            },
            contents,
        ) in files
        {
            match contents {
                Ok(Contents::Game(record, bytes)) => {
                    found.add(*record, bytes, archive.name_of(path));
                }
                Ok(Contents::Replay(games)) => found.add_replay(path, games),
                Err(cause) if *was_named => return Err(fault(path, cause)),
                Err(cause) => found.omit(fault(path, cause)),
            }
        }
        Ok(archive.identify_user(found))
    }
}

/// The error does not have the path.
fn read(source: &Source) -> Result<Contents, String> {
    let path = &source.path;
    if source.is_replay() {
        return source.read_replay().map(Contents::Replay);
    }
    let bytes = open_named(path)
        .and_then(|file| read_game(&file))
        .map_err(|error| cause(&error))?;
    match Record::read(path.into(), &bytes) {
        Ok(record) => Ok(Contents::Game(Box::new(record), bytes)),
        Err(_) if is_replay_text(&bytes) => games_in(&bytes).map(Contents::Replay),
        Err(fault) => Err(fault.to_string()),
    }
}
