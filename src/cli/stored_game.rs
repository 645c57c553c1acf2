//! Opens the game that a `FILE|last` argument names: a stored one, or one in a TETR.IO replay.

use std::path::{Path, PathBuf};

use clap::Args;

use super::import::{list_of_names, own_name};
use super::output::{self, Failure};
use super::values;
use crate::app::Context;
use crate::coach::check_reviewable;
use crate::formats::text::counted;
use crate::import::ImportedGame;
use crate::records::{
    FoundGames, GameCollector, LoadedGame, OpenedFile, Player, Record, by_games_played,
    is_same_name,
};
use crate::runtime::files::fault;
use crate::runtime::store::{Archive, NamedFile};

/// The game that a command is for.
#[derive(Args)]
pub struct GameChoice {
    /// A saved game, a TETR.IO replay, or "last" for your latest game
    #[arg(value_name = "FILE|last")]
    pub game: PathBuf,
    /// The round to open in a TETR.IO replay [default: the first that can be replayed]
    #[arg(long, value_name = "N", value_parser = values::number(1..=u32::MAX))]
    pub round: Option<u32>,
    /// The player to follow in a TETR.IO replay [default: you]
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
}

/// A note that says which game of a replay was opened, and how to choose another. It is empty if
/// there was no choice.
#[derive(Default)]
pub struct ChoiceNote(pub Option<String>);

impl ChoiceNote {
    pub fn print(&self) {
        if let Some(note) = &self.0 {
            output::remark(note);
        }
    }

    pub fn show(&self, context: &mut Context) {
        if let Some(note) = &self.0 {
            context.notify(note);
        }
    }
}

/// Opens a game of any kind.
pub fn open(archive: &Archive, choice: &GameChoice) -> Result<(OpenedFile, ChoiceNote), Failure> {
    choose(archive, read(archive, choice, |_| true)?, choice)
}

/// Reads a file or, for `last`, the latest stored game that is wanted.
fn read(
    archive: &Archive,
    choice: &GameChoice,
    is_wanted: impl Fn(&Record) -> bool,
) -> Result<NamedFile, Failure> {
    if choice.game == Path::new("last") {
        Ok(NamedFile::Game(Box::new(open_last(archive, is_wanted)?)))
    } else {
        Ok(archive.open_named(&choice.game)?)
    }
}

/// The game in a file that the flags ask for.
fn choose(
    archive: &Archive,
    file: NamedFile,
    choice: &GameChoice,
) -> Result<(OpenedFile, ChoiceNote), Failure> {
    match file {
        NamedFile::Replay(games) => open_from_replay(archive, &games, choice),
        NamedFile::Game(_) if choice.round.is_some() || choice.player.is_some() => {
            let cause = "--round and --player only work with a TETR.IO replay, and this is a \
                 single tetroid game";
            Err(Failure::Usage(cause.into()))
        }
        NamedFile::Game(opened) => Ok((*opened, ChoiceNote::default())),
    }
}

/// Opens the latest game that is wanted. It takes another player's side only if the player has no
/// game of their own.
fn open_last(
    archive: &Archive,
    is_wanted: impl Fn(&Record) -> bool,
) -> Result<OpenedFile, Failure> {
    let own_name = own_name(archive);
    let is_own = archive.own_game_test(own_name.as_deref());
    let mut latest_of_others = None;
    for record in archive.records()? {
        match record {
            Ok(record) if !is_wanted(&record) => {}
            Ok(record) if is_own(&record) => {
                return Ok(archive.open(&record.path)?);
            }
            Ok(record) => latest_of_others = latest_of_others.or(Some(record)),
            Err(fault) => output::remark(format_args!("skipped {fault}")),
        }
    }
    let Some(record) = latest_of_others else {
        let cause = "there is no last game, because you haven't played one yet";
        return Err(Failure::Other(cause.into()));
    };
    let result = record.result();
    output::remark(format_args!(
        "tetroid doesn't know which player you are, so it opened the latest game ({result})"
    ));
    Ok(archive.open(&record.path)?)
}

/// Opens the first exact game that matches the flags, preferring the player's own side.
fn open_from_replay(
    archive: &Archive,
    games: &[ImportedGame],
    choice: &GameChoice,
) -> Result<(OpenedFile, ChoiceNote), Failure> {
    let record_of =
        |game: &ImportedGame| Record::read(PathBuf::new(), &game.file.as_ref().ok()?.bytes).ok();
    let records: Vec<_> = games.iter().filter_map(record_of).collect();
    let user = archive.user_among(&records).unwrap_or_else(|fault| {
        output::remark(format_args!("skipped {fault}"));
        Player::user(None, &[])
    });
    let best = games
        .iter()
        .filter(|game| choice.round.is_none_or(|round| round == game.round))
        .filter(|game| {
            choice
                .player
                .as_ref()
                .is_none_or(|name| is_same_name(name, &game.player))
        })
        .min_by_key(|game| (game.file.is_err(), !user.is_called(&game.player)));
    let Some(game) = best else {
        let cause = format!(
            "that round or player is not in this replay, which has {}",
            contents(games)
        );
        return Err(Failure::Usage(fault(&choice.game, cause)));
    };

    let side = format!("{}'s side of round {}", game.player, game.round);
    let file = game.file.as_ref().map_err(|cause| {
        fault(
            &choice.game,
            format_args!("{side} can't be replayed exactly: {cause}"),
        )
    })?;
    let mut opened = archive.decode(&choice.game, &file.bytes)?;
    // The replay's path is not the path of a stored game.
    opened.file = None;
    let was_told = choice.round.is_some() && choice.player.is_some();
    let note = (games.len() > 1 && !was_told).then(|| {
        let contents = contents(games);
        format!(
            "This is {side}. The replay has {contents}, so use --round and --player to see \
             another."
        )
    });
    Ok((opened, ChoiceNote(note)))
}

/// Describes a replay, as in "2 rounds played by ada, bo".
fn contents(games: &[ImportedGame]) -> String {
    let rounds = games.iter().map(|game| game.round).max().unwrap_or(0);
    let names = by_games_played(games.iter().map(|game| game.player.as_str()));
    format!(
        "{} played by {}",
        counted(rounds, "round"),
        list_of_names(&names)
    )
}

/// Opens a game for the commands that need pieces, and so cannot take Tumble.
pub fn open_played(
    archive: &Archive,
    choice: &GameChoice,
) -> Result<(LoadedGame, ChoiceNote), Failure> {
    choose_played(archive, read(archive, choice, has_pieces)?, choice)
}

fn choose_played(
    archive: &Archive,
    file: NamedFile,
    choice: &GameChoice,
) -> Result<(LoadedGame, ChoiceNote), Failure> {
    let (opened, note) = choose(archive, file, choice)?;
    match LoadedGame::from_file(&opened) {
        Some(game) => Ok((game, note)),
        None => Err(fault(
            &choice.game,
            "it is a game of Tumble, and this command only works on falling-block games",
        )
        .into()),
    }
}

fn has_pieces(record: &Record) -> bool {
    record.header.game.setup().is_some()
}

/// What to review: one game, or all the games of a replay if no round was chosen.
pub enum GameOrMatch {
    Game(Box<LoadedGame>, ChoiceNote),
    Match(FoundGames),
}

impl GameOrMatch {
    pub fn open(archive: &Archive, choice: &GameChoice) -> Result<Self, Failure> {
        match read(archive, choice, has_pieces)? {
            NamedFile::Replay(games) if games.len() > 1 && choice.round.is_none() => {
                let mut found = GameCollector::default();
                found.add_replay(&choice.game, games);
                Ok(Self::Match(archive.identify_user(found)))
            }
            file => {
                let (game, note) = choose_played(archive, file, choice)?;
                check_reviewable(&game.setup).map_err(|cause| fault(&choice.game, cause))?;
                Ok(Self::Game(Box::new(game), note))
            }
        }
    }
}
