//! The games that a summary may take, whose they are, and which of them it does take.

use std::cmp::Reverse;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use jiff::tz::TimeZone;

use super::matches::runs;
use super::{Opened, PlayedGame};
use super::{Record, is_same_name};
use crate::cancel::CancelToken;
use crate::coach::check_reviewable;
use crate::coach::diagnosis::{Diagnosis, Example, Played, Reference};
use crate::coach::summary::GameFacts;
use crate::formats::recording::Recording;
use crate::formats::text::counted;
use crate::import::ImportedGame;

/// A summary takes the latest games that are within both of these limits, and at least one.
pub const MAX_GAMES: usize = 100;
const MAX_PIECES: u32 = 10_000;

/// One player's side of a game, as the bytes of its file.
#[derive(Clone)]
struct FoundGame {
    record: Record,
    bytes: Arc<[u8]>,
    /// Its name in the data folder, if it is there.
    file: Option<String>,
}

/// Something that is not in the summary, and why.
#[derive(Clone)]
struct Omission {
    /// Whose game it is, if it is only one player's.
    player: Option<String>,
    text: String,
}

/// The games in some files, of all their players.
#[derive(Clone)]
pub struct FoundGames {
    games: Vec<FoundGame>,
    omissions: Vec<Omission>,
    /// The player's name in imported games, if they have said it.
    own_name: Option<String>,
    /// The player's own, in which dates are shown.
    time_zone: TimeZone,
}

/// Whose games a summary is of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// The games that were played here, and the imported ones with the player's own name.
    Own,
    Named(String),
}

/// A game of a summary, replayed.
#[derive(Clone)]
pub struct ChosenGame {
    pub record: Record,
    pub game: PlayedGame,
    pub facts: GameFacts,
}

/// The games of one player.
#[derive(Default)]
pub struct ChosenGames {
    /// Their name in imported games, if any of these is one.
    pub name: Option<String>,
    /// In the order of play.
    pub games: Vec<ChosenGame>,
    /// A sentence for each thing that is left out.
    pub omissions: Vec<String>,
    /// How many matches the rounds among them are of.
    pub matches: usize,
}

impl ChosenGame {
    /// It goes over every piece, so it is work for the thread pool.
    pub fn diagnose(games: &[Self], cancel: &CancelToken) -> Diagnosis {
        let played = games.iter().map(|one| Played {
            history: &one.game.history,
            mode: one.game.setup.mode,
            facts: &one.facts,
        });
        Diagnosis::of(&played.collect::<Vec<_>>(), &Reference::PUBLIC, cancel)
    }
}

impl ChosenGames {
    /// An example with its game and piece, such as "round 2, piece 31: covers a hole".
    pub fn describe(&self, Example { game, piece, words }: &Example) -> String {
        format!("{}, piece {}: {words}", self.name_of(*game), piece + 1)
    }

    /// What to call one of them. Within one match, whose date and opponent stand above, that is
    /// only its round.
    pub fn name_of(&self, index: usize) -> String {
        let game = &self.games[index].game;
        match game.round {
            Some(round) if self.is_one_match() => format!("round {round}"),
            _ => game.name().unwrap_or_default(),
        }
    }

    pub fn is_one_match(&self) -> bool {
        self.matches == 1 && self.games.iter().all(|game| game.record.is_round())
    }

    /// "2026-12-25", or the first date and the last.
    pub fn dates(&self) -> String {
        let date =
            |game: Option<&ChosenGame>| game.and_then(|one| one.game.date()).unwrap_or_default();
        match [self.games.first(), self.games.last()].map(date) {
            [first, last] if first == last => first,
            [first, last] => format!("{first} to {last}"),
        }
    }
}

impl FoundGames {
    pub fn new(own_name: Option<String>, time_zone: TimeZone) -> Self {
        Self {
            games: Vec::new(),
            omissions: Vec::new(),
            own_name,
            time_zone,
        }
    }

    /// A second copy of a game is the same game, and is taken once.
    pub fn add(&mut self, record: Record, bytes: Vec<u8>, file: Option<String>) {
        let is_copy = |known: &FoundGame| *known.bytes == *bytes;
        let Some(setup) = record.header.game.setup() else {
            let path = record.path.display();
            return self.omit(format!(
                "{path}: it is a game of Tumble, which has no pieces"
            ));
        };
        if let Err(cause) = check_reviewable(setup) {
            self.omit_game(&record.path, record.player().zip(record.round()), cause);
        } else if !self.games.iter().any(is_copy) {
            self.games.push(FoundGame {
                record,
                bytes: bytes.into(),
                file,
            });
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

    /// Why the first game with this name on it is left out, if any is.
    pub fn first_omission_of(&self, name: &str) -> Option<&str> {
        let is_theirs = |omission: &&Omission| {
            let player = omission.player.as_deref();
            player.is_some_and(|player| is_same_name(player, name))
        };
        Some(&self.omissions.iter().find(is_theirs)?.text)
    }

    /// Notes something that is left out, whoever's summary it is.
    pub fn omit(&mut self, text: String) {
        self.omissions.push(Omission { player: None, text });
    }

    /// Everybody who has a game: the player first, and then the others from the one with the most.
    /// Those with as many are in the order of their seats. With no games, it fails with the cause.
    pub fn players(&self) -> Result<Vec<Player>, String> {
        let mut players: Vec<Player> = Vec::new();
        for game in &self.games {
            let name = game.record.player();
            if !players.iter().any(|known| self.is_by(known, name)) {
                players.push(self.player_called(name));
            }
        }
        players.sort_by_cached_key(|player| {
            let games = self.games_of(player).count();
            (*player != Player::Own, Reverse(games))
        });
        match self.omissions.first() {
            _ if !players.is_empty() => Ok(players),
            Some(first) => Err(format!("no game can be reviewed: {}", first.text)),
            None => Err("there are no games to review".into()),
        }
    }

    /// Which of the players has this name in imported games. With none, which is the user.
    pub fn place_of(&self, name: Option<&str>, players: &[Player]) -> Option<usize> {
        players.iter().position(|player| self.is_by(player, name))
    }

    fn player_called(&self, name: Option<&str>) -> Player {
        match name {
            Some(name) if !self.is_by(&Player::Own, Some(name)) => Player::Named(name.into()),
            _ => Player::Own,
        }
    }

    /// The name on each imported game.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.games.iter().filter_map(|game| game.record.player())
    }

    /// Whether a game with this name on it, or none, is the player's.
    fn is_by(&self, player: &Player, name: Option<&str>) -> bool {
        match (player, name) {
            (Player::Own, None) => true,
            (Player::Own, Some(name)) => {
                let own_name = self.own_name.as_deref();
                own_name.is_some_and(|own| is_same_name(own, name))
            }
            (Player::Named(own), name) => name.is_some_and(|name| is_same_name(own, name)),
        }
    }

    fn games_of(&self, player: &Player) -> impl Iterator<Item = &FoundGame> {
        let is_theirs = move |game: &&FoundGame| self.is_by(player, game.record.player());
        self.games.iter().filter(is_theirs)
    }

    /// Replays the player's games that are within the limits, so it is work for the thread pool.
    pub fn choose(&self, player: &Player, cancel: &CancelToken) -> ChosenGames {
        let theirs: Vec<_> = self.games_of(player).collect();
        let records: Vec<_> = theirs.iter().map(|game| &game.record).collect();
        // Each game, with its number in its match.
        let mut games = Vec::new();
        for run in runs(&records) {
            games.extend(run.into_iter().map(|place| theirs[place]).zip(1..));
        }
        let pieces = games
            .iter()
            .rev()
            .map(|(game, _)| game.record.summary.totals.pieces);
        let taken = within_limits(pieces);

        let mut chosen = ChosenGames::default();
        if taken < games.len() {
            let earlier = counted((games.len() - taken) as u64, "earlier game");
            chosen.omissions.push(format!(
                "{earlier}: a summary takes at most {MAX_GAMES} games and {MAX_PIECES} pieces"
            ));
        }
        for &(game, round) in &games[games.len() - taken..] {
            if cancel.is_cancelled() {
                break;
            }
            chosen.name = game.record.player().map(String::from).or(chosen.name);
            let starts_match = game.record.is_round() && (round == 1 || chosen.games.is_empty());
            chosen.matches += usize::from(starts_match);
            match game.replayed(round, &self.time_zone) {
                Ok(game) => chosen.games.push(game),
                Err(cause) => {
                    let path = game.record.path.display();
                    chosen.omissions.push(format!("{path}: {cause}"));
                }
            }
        }
        for Omission { player: name, text } in &self.omissions {
            // A player who has no game left has no summary of their own to say so in.
            let has_summary = |name| self.names().any(|known| is_same_name(known, name));
            let name = name.as_deref();
            if self.is_by(player, name) || !name.is_some_and(has_summary) {
                chosen.omissions.push(text.clone());
            }
        }
        chosen
    }
}

/// How many games are taken, given the pieces in each from the latest back.
fn within_limits(pieces: impl Iterator<Item = u32>) -> usize {
    let mut taken = 0;
    let mut total: u32 = 0;
    for pieces in pieces.take(MAX_GAMES) {
        total = total.saturating_add(pieces);
        if taken > 0 && total > MAX_PIECES {
            break;
        }
        taken += 1;
    }
    taken
}

impl FoundGame {
    /// The file of a round that was played here does not have its number.
    fn replayed(&self, round: u32, time_zone: &TimeZone) -> Result<ChosenGame, String> {
        let opened = Opened {
            recording: Recording::read(&self.bytes).map_err(|fault| fault.to_string())?,
            file: self.file.clone(),
            time_zone: time_zone.clone(),
        };
        let mut game = PlayedGame::of(&opened).ok_or("it has no pieces")?;
        game.round = game.round.or(self.record.is_round().then_some(round));
        Ok(ChosenGame {
            facts: GameFacts::of(
                &game.history,
                self.record.summary.status,
                game.opponent.as_deref(),
            ),
            record: self.record.clone(),
            game,
        })
    }
}

#[cfg(test)]
mod tests {
    //! The limits of a summary.

    use super::*;

    #[test]
    fn the_latest_games_that_fit_are_taken_and_always_one() {
        assert_eq!(within_limits([1; 150].into_iter()), MAX_GAMES);
        assert_eq!(within_limits([6_000, 4_000, 1].into_iter()), 2);
        assert_eq!(within_limits([u32::MAX, 1].into_iter()), 1);
    }
}
