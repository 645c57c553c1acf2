//! The games in the files that a report was asked for, and whose they are.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use jiff::tz::TimeZone;

use super::older_games::{find_copies, infer_matches};
use super::{Filter, OpenedFile, Player, Record, ReportGames, Selection, is_same_name};
use crate::cancel::CancelToken;
use crate::coach::check_reviewable;
use crate::formats::recording::Recording;
use crate::import::ImportedGame;
use crate::sorting::SortOn;

/// Collects games as their files are read.
#[derive(Default)]
pub struct GameCollector {
    pub records: Vec<Record>,
    /// The file of each record, in the same order.
    contents: Vec<Contents>,
    /// The bytes of every game so far, since one file can be reached by two paths.
    seen: HashSet<Arc<[u8]>>,
    omissions: Vec<Omission>,
}

/// A game's file, which is decoded only if the game is selected.
struct Contents {
    bytes: Arc<[u8]>,
    /// The file's name, if it is in the data folder.
    file: Option<String>,
}

/// Something that is not in the report, and why.
struct Omission {
    /// Whose game it is, if it is only one player's.
    player: Option<String>,
    text: String,
}

/// All the games in some files, whoever played them. Duplicates have been removed, and each round
/// has been assigned to a match.
pub struct FoundGames {
    records: Vec<Record>,
    contents: Vec<Contents>,
    omissions: Vec<Omission>,
    user: Player,
    /// The user's time zone, for showing dates.
    pub time_zone: TimeZone,
}

impl GameCollector {
    pub fn add(&mut self, record: Record, bytes: Vec<u8>, file: Option<String>) {
        let Some(setup) = record.header.game.setup() else {
            let path = record.path.display();
            return self.omit(format!(
                "{path}: it is a game of Tumble, which can't be reviewed"
            ));
        };
        let bytes = Arc::from(bytes);
        if let Err(cause) = check_reviewable(setup) {
            self.omit_game(&record.path, record.player().zip(record.round()), cause);
        } else if self.seen.insert(Arc::clone(&bytes)) {
            self.records.push(record);
            self.contents.push(Contents { bytes, file });
        }
    }

    pub fn add_replay(&mut self, path: &Path, games: Vec<ImportedGame>) {
        for game in games {
            let cause = match game.file {
                Ok(file) => match Record::read(path.into(), &file.bytes) {
                    Ok(record) => {
                        self.add(record, file.bytes, None);
                        continue;
                    }
                    Err(fault) => fault.to_string(),
                },
                Err(inexact) => inexact.to_string(),
            };
            let ImportedGame { player, round, .. } = game;
            self.omit_game(path, Some((&player, round)), cause);
        }
    }

    fn omit_game(&mut self, path: &Path, imported: Option<(&str, u32)>, cause: impl Display) {
        let path = path.display();
        let Some((player, round)) = imported else {
            return self.omit(format!("{path}: {cause}"));
        };
        self.omissions.push(Omission {
            text: format!("{path}, round {round}, {player}: {cause}"),
            player: Some(player.into()),
        });
    }

    /// Adds an omission that every player's report will mention.
    pub fn omit(&mut self, text: String) {
        self.omissions.push(Omission { player: None, text });
    }

    pub fn finish(self, user: Player, time_zone: TimeZone) -> FoundGames {
        let is_copy = find_copies(&self.records);
        let games = self.records.into_iter().zip(self.contents).zip(is_copy);
        let (mut records, contents): (Vec<_>, _) = games
            .filter_map(|(game, is_copy)| (!is_copy).then_some(game))
            .unzip();
        infer_matches(&mut records);
        FoundGames {
            records,
            contents,
            omissions: self.omissions,
            user,
            time_zone,
        }
    }
}

impl FoundGames {
    /// Why the first game with this name on it is left out, if any is.
    pub fn first_omission_of(&self, name: &str) -> Option<&str> {
        let is_theirs = |omission: &&Omission| {
            let player = omission.player.as_deref();
            player.is_some_and(|player| is_same_name(player, name))
        };
        Some(&self.omissions.iter().find(is_theirs)?.text)
    }

    /// Lists everybody who has a game: the user first, and then the others by their number of
    /// games. Ties keep the order of the files. If there are no games, the error says why.
    pub fn players(&self) -> Result<Vec<Player>, String> {
        let mut players: Vec<Player> = Vec::new();
        for game in &self.records {
            if !players.iter().any(|known| known.played(game)) {
                players.push(match game.player() {
                    Some(name) if !self.user.played(game) => Player::named(name, &[&self.records]),
                    _ => self.user.clone(),
                });
            }
        }
        players.sort_on(|player| (!player.is_user(), Reverse(self.games_of(player).count())));
        match self.omissions.first() {
            _ if !players.is_empty() => Ok(players),
            Some(first) => Err(format!(
                "none of these games can be reviewed: {}",
                first.text
            )),
            None => Err("there are no games to review".into()),
        }
    }

    /// The name on each imported game.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.records.iter().filter_map(Record::player)
    }

    pub fn games_of(&self, player: &Player) -> impl Iterator<Item = &Record> {
        self.records.iter().filter(|game| player.played(game))
    }

    /// Replays the player's games that pass the filter, so call it on the thread pool.
    pub fn choose(&self, player: &Player, filter: &Filter, cancel: &CancelToken) -> ReportGames {
        let selection = Selection::new(
            &self.records,
            &|game| player.played(game),
            filter,
            &self.time_zone,
        );
        let mut chosen =
            ReportGames::load(selection.or_fragments(), &|index| self.open(index), cancel);
        for Omission { player: name, text } in &self.omissions {
            // A player whose games were all left out has no report, so everyone else's mentions it.
            let has_report = |name| self.names().any(|known| is_same_name(known, name));
            let is_relevant = |name| player.is_called(name) || !has_report(name);
            if name.as_deref().is_none_or(is_relevant) {
                chosen.omissions.push(text.clone());
            }
        }
        chosen
    }

    fn open(&self, index: usize) -> Result<OpenedFile, String> {
        let Contents { bytes, file } = &self.contents[index];
        let path = self.records[index].path.display();
        Ok(OpenedFile {
            recording: Recording::read(bytes).map_err(|fault| format!("{path}: {fault}"))?,
            file: file.clone(),
            time_zone: self.time_zone.clone(),
        })
    }
}
