//! `tetroid review`: the coach's review of one game or its summary of many, on screen or as JSON.

mod json;

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::import::list_of_names;
use super::output::{self, CliResult, Failure, Progress};
use super::screen::{prepare, run_app};
use super::stored_game::{GameChoice, GameOrMatch, PlayedGame};
use super::values;
use crate::app::screens::{ReviewScreen, SummaryScreen};
use crate::cancel::CancelToken;
use crate::coach::summary::ReviewedGame;
use crate::coach::{Opening, Review};
use crate::records::{FoundGames, by_games_played};
use crate::runtime::store::{Archive, GameFiles};
use crate::runtime::{self, Services};
use crate::timing::History;
use json::{ReviewJson, SummaryJson};

/// The games that `tetroid review` is for.
#[derive(Args)]
pub struct ReviewChoice {
    /// A game's file, a TETR.IO replay, or "last". A match, a folder or several get one summary.
    #[arg(value_name = "FILE|FOLDER|last", required = true)]
    paths: Vec<PathBuf>,
    /// In a TETR.IO replay: review only this round, from 1
    #[arg(long, value_name = "N", value_parser = values::number(1..=u32::MAX))]
    round: Option<u32>,
    /// In TETR.IO replays: whose side to take [default: yours]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
}

impl ReviewChoice {
    /// If it gives a match, that has a game of the player who was asked for.
    fn open(&self, archive: &Archive) -> Result<GameOrMatch, Failure> {
        let opened = match self.paths.as_slice() {
            [path] if !path.is_dir() => {
                let choice = GameChoice {
                    game: path.clone(),
                    round: self.round,
                    player: self.player.clone(),
                };
                GameOrMatch::open(archive, &choice)?
            }
            _ if self.round.is_some() => {
                let cause = "--round chooses within one TETR.IO replay, not a folder or several";
                return Err(Failure::Usage(cause.into()));
            }
            paths => {
                let files = GameFiles::of(paths);
                let progress = Progress::new(files.count());
                let on_read = || progress.step("files");
                GameOrMatch::Match(files.read(archive, &CancelToken::new(), on_read)?)
            }
        };
        if let GameOrMatch::Match(found) = &opened {
            self.check_player(found)?;
        }
        Ok(opened)
    }

    fn check_player(&self, found: &FoundGames) -> CliResult {
        let players = found.players()?;
        let Some(name) = &self.player else {
            return Ok(());
        };
        if found.place_of(Some(name), &players).is_some() {
            return Ok(());
        }
        if let Some(omission) = found.first_omission_of(name) {
            let cause = format!("no game of {name} can be reviewed: {omission}");
            return Err(Failure::Usage(cause));
        }
        let names = by_games_played(found.names());
        Err(Failure::Usage(if names.is_empty() {
            "--player chooses a side of imported games, and these were all played here".into()
        } else {
            let names = list_of_names(&names);
            format!("no game of {name} can be reviewed here, only those of {names}")
        }))
    }
}

pub fn browse(choice: &ReviewChoice) -> CliResult {
    let services = Services::new();
    match choice.open(&services.store.archive)? {
        GameOrMatch::Game(game) => run_app(prepare()?, services, |context| {
            ReviewScreen::new(game.setup, Arc::new(game.history), game.file, context)
                .played_by(game.imported)
                .with_note(game.note.0)
        }),
        GameOrMatch::Match(found) => run_app(prepare()?, services, |context| {
            SummaryScreen::new(found, choice.player.clone(), context)
        }),
    }
}

pub fn print_json(choice: &ReviewChoice) -> CliResult {
    let archive = &Services::new().store.archive;
    match choice.open(archive)? {
        GameOrMatch::Game(game) => print_review(archive, &game),
        GameOrMatch::Match(found) => print_summary(archive, &found, choice.player.as_deref()),
    }
}

fn print_review(archive: &Archive, game: &PlayedGame) -> CliResult {
    game.note.print();
    let history = &game.history;
    let progress = Progress::new(history.pieces());
    let review = review_and_save(archive, history, game.file.as_deref(), &progress);
    drop(progress);
    output::json(&ReviewJson::of(history, Opening::of(history), &review))
}

fn print_summary(archive: &Archive, found: &FoundGames, name: Option<&str>) -> CliResult {
    let players = found.players()?;
    let place = found.place_of(name, &players);
    let chosen = found.choose(&players[place.unwrap_or(0)], &CancelToken::new());
    if let (None, [_, _, ..], Some(taken)) = (place, players.as_slice(), &chosen.name) {
        let names = list_of_names(&by_games_played(found.names()));
        output::remark(format_args!(
            "No name here is known to be yours, so this is {taken}'s side. \
             --player chooses among {names}."
        ));
    }
    for omission in &chosen.omissions {
        output::remark(format_args!("left out {omission}"));
    }

    let progress = Progress::new(chosen.games.iter().map(|game| game.history.pieces()).sum());
    let mut reviews = Vec::new();
    for game in &chosen.games {
        let file = game.file.as_deref();
        reviews.push(review_and_save(archive, &game.history, file, &progress));
    }
    drop(progress);
    let mut games = Vec::new();
    for (game, review) in chosen.games.iter().zip(&reviews) {
        let facts = &game.facts;
        games.push(ReviewedGame { facts, review });
    }
    output::json(&SummaryJson::of(&chosen, &games))
}

/// For a game that has a `file` in the data folder, it also stores the totals.
fn review_and_save(
    archive: &Archive,
    history: &History,
    file: Option<&str>,
    progress: &Progress,
) -> Review {
    let review = runtime::review(history, &CancelToken::new(), |_| progress.step("pieces"));
    if let Some(file) = file
        && let Err(cause) = archive.save_notes(file, review.notes())
    {
        progress.erase();
        output::remark(format_args!("the review cannot be saved: {cause}"));
    }
    review
}
