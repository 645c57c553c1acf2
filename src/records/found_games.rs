//! The games that a summary may take, whose they are, and which of them it does take.

use std::cmp::Reverse;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use super::{Record, is_same_name};
use crate::cancel::CancelToken;
use crate::coach::check_reviewable;
use crate::coach::summary::GameFacts;
use crate::formats::header::{Game, Imported};
use crate::formats::recording::Recording;
use crate::formats::text::counted;
use crate::game::{Setup, Side};
use crate::import::ImportedGame;
use crate::timing::History;

/// A summary takes the latest games that are within both of these limits, and at least one.
const MAX_GAMES: usize = 100;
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
#[derive(Clone, Default)]
pub struct FoundGames {
    games: Vec<FoundGame>,
    omissions: Vec<Omission>,
    /// The player's name in imported games, if they have said it.
    own_name: Option<String>,
}

/// Whose games a summary is of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    /// The games that were played here, and the imported ones with the player's own name.
    Own,
    Named(String),
}

/// A game of a summary, replayed.
pub struct ChosenGame {
    pub record: Record,
    pub setup: Setup,
    pub history: Arc<History>,
    pub facts: GameFacts,
    /// Its name in the data folder, if it is there.
    pub file: Option<String>,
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
}

impl FoundGames {
    pub fn new(own_name: Option<String>) -> Self {
        Self {
            own_name,
            ..Self::default()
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
            self.omit_game(&record.path, record.header.imported.as_ref(), cause);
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
            self.omit_game(path, Some(&Imported { player, round }), cause);
        }
    }

    fn omit_game(&mut self, path: &Path, imported: Option<&Imported>, cause: impl Display) {
        let path = path.display();
        let Some(Imported { player, round }) = imported else {
            return self.omit(format!("{path}: {cause}"));
        };
        self.omissions.push(Omission {
            text: format!("{path}, round {round}, {player}: {cause}"),
            player: Some(player.clone()),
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
        let mut games: Vec<_> = self.games_of(player).collect();
        games.sort_by_key(|game| game.record.header.started);
        let pieces = games
            .iter()
            .rev()
            .map(|game| game.record.summary.totals.pieces);
        let taken = within_limits(pieces);

        let mut chosen = ChosenGames::default();
        if taken < games.len() {
            let earlier = counted((games.len() - taken) as u64, "earlier game");
            chosen.omissions.push(format!(
                "{earlier}: a summary takes at most {MAX_GAMES} games and {MAX_PIECES} pieces"
            ));
        }
        for game in &games[games.len() - taken..] {
            if cancel.is_cancelled() {
                break;
            }
            chosen.name = game.record.player().map(String::from).or(chosen.name);
            match game.replayed() {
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
    fn replayed(&self) -> Result<ChosenGame, String> {
        let recording = Recording::read(&self.bytes).map_err(|fault| fault.to_string())?;
        let game = &recording.header.game;
        let setup = game.setup().ok_or("it has no pieces")?;
        let history = recording.history(setup, Side::Home);
        let is_round = matches!(game, Game::Round { .. });
        let opponent = is_round.then(|| recording.history(setup, Side::Away));
        Ok(ChosenGame {
            facts: GameFacts::of(&history, self.record.summary.status, opponent.as_ref()),
            record: self.record.clone(),
            setup: setup.clone(),
            history: Arc::new(history),
            file: self.file.clone(),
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
