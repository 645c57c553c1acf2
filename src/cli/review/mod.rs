//! `tetroid review`: the review of one game or the report of many, on screen, as text or as JSON.

mod json;
mod text;

use std::path::PathBuf;

use clap::Args;

use super::filter_options::{FilterOptions, check_opponent};
use super::import::list_of_names;
use super::output::{self, CliResult, Failure, Progress};
use super::screen::{prepare, run_app};
use super::stored_game::{GameChoice, GameOrMatch};
use super::values;
use crate::app::screens::{ReportScreen, ReviewScreen};
use crate::cancel::CancelToken;
use crate::coach::Review;
use crate::records::{Filter, FoundGames, LoadedGame, Player, by_games_played};
use crate::runtime::store::{Archive, GameFiles, is_one_file};
use crate::runtime::{self, Services, terminal};
use json::{ReviewJson, SummaryJson};

/// The games that `tetroid review` is for.
#[derive(Args)]
pub struct ReviewChoice {
    /// A saved game, a TETR.IO replay, or "last" for your latest game. For a match, a folder or
    /// several files, you get one combined report
    #[arg(value_name = "FILE|FOLDER|last", required = true)]
    paths: Vec<PathBuf>,
    /// Review only this round of a TETR.IO replay. The first round is 1
    #[arg(long, value_name = "N", value_parser = values::number(1..=u32::MAX))]
    round: Option<u32>,
    /// The player to review in TETR.IO replays [default: you]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    games: FilterOptions,
}

impl ReviewChoice {
    fn single_file(&self) -> Option<&PathBuf> {
        match &self.paths[..] {
            [path] if is_one_file(path) => Some(path),
            _ => None,
        }
    }

    /// The filter options, which are ignored for a single file.
    fn filter(&self) -> Filter {
        self.single_file()
            .map_or_else(|| self.games.filter(), |_| Filter::default())
    }

    /// Reads the games. For a report, it also checks that `--player` and `--opponent` are in them.
    fn open(&self, archive: &Archive) -> Result<GameOrMatch, Failure> {
        let opened = match self.single_file() {
            Some(path) => {
                if self.games.filter() != Filter::default() {
                    output::remark(
                        "note: --games, --opponent and --since only apply when you review \
                         several files, so they are ignored",
                    );
                }
                let choice = GameChoice {
                    game: path.clone(),
                    round: self.round,
                    player: self.player.clone(),
                };
                GameOrMatch::open(archive, &choice)?
            }
            None if self.round.is_some() => {
                let cause = "--round only works with a single TETR.IO replay, not with a folder or \
                     several files";
                return Err(Failure::Usage(cause.into()));
            }
            None => {
                let files = GameFiles::find(&self.paths, &self.filter(), &CancelToken::new());
                let progress = Progress::new(files.count());
                let on_read = || progress.add(1);
                GameOrMatch::Match(progress.timing("files", || {
                    files.read(archive, &CancelToken::new(), on_read)
                })?)
            }
        };
        if let GameOrMatch::Match(found) = &opened {
            self.check_player(found)?;
            let players = found.players()?;
            let player = &players[Player::find(self.player.as_deref(), &players).unwrap_or(0)];
            check_opponent(&self.filter(), found.games_of(player))?;
        }
        Ok(opened)
    }

    fn check_player(&self, found: &FoundGames) -> CliResult {
        let players = found.players()?;
        let Some(name) = &self.player else {
            return Ok(());
        };
        if Player::find(Some(name), &players).is_some() {
            return Ok(());
        }
        if let Some(omission) = found.first_omission_of(name) {
            let cause = format!("none of {name}'s games can be reviewed: {omission}");
            return Err(Failure::Usage(cause));
        }
        let names = by_games_played(found.names());
        Err(Failure::Usage(if names.is_empty() {
            "--player only works with imported games, and these were all played in tetroid".into()
        } else {
            let names = list_of_names(&names);
            format!("there are no games by {name} to review, only those of {names}")
        }))
    }
}

/// How a review is printed.
#[derive(Clone, Copy)]
pub enum Format {
    Text,
    Json,
}

/// Opens the review on screen, or prints it as text if there is no terminal.
pub fn browse(choice: &ReviewChoice) -> CliResult {
    if !terminal::is_present() {
        return print(choice, Format::Text);
    }
    let services = Services::new();
    match choice.open(&services.store.archive)? {
        GameOrMatch::Game(game, note) => run_app(prepare()?, services, |context| {
            ReviewScreen::new(*game, context).with_note(note.0)
        }),
        GameOrMatch::Match(found) => run_app(prepare()?, services, |context| {
            ReportScreen::new(found, choice.player.clone(), choice.filter(), context)
        }),
    }
}

pub fn print(choice: &ReviewChoice, format: Format) -> CliResult {
    let archive = &Services::new().store.archive;
    match choice.open(archive)? {
        GameOrMatch::Game(game, note) => {
            note.print();
            let review = &reviews_of(archive, &[&game])[0];
            match format {
                Format::Text => output::line(text::review(&game, review)),
                Format::Json => output::json(&ReviewJson::new(&game, review)),
            }
        }
        GameOrMatch::Match(found) => print_report(
            archive,
            &found,
            choice.player.as_deref(),
            &choice.filter(),
            format,
        ),
    }
}

fn print_report(
    archive: &Archive,
    found: &FoundGames,
    name: Option<&str>,
    filter: &Filter,
    format: Format,
) -> CliResult {
    let players = found.players()?;
    let index = Player::find(name, &players);
    let chosen = found.choose(&players[index.unwrap_or(0)], filter, &CancelToken::new());
    if let (None, [_, _, ..], Some(taken)) = (index, players.as_slice(), &chosen.name) {
        let names = list_of_names(&by_games_played(found.names()));
        output::remark(format_args!(
            "tetroid doesn't know which player you are, so this report is about {taken}. Use \
             --player to choose from {names}."
        ));
    }
    if chosen.games.is_empty() {
        return Err(format!(
            "there are no games to report on, after leaving out {}",
            chosen.omissions.join("; ")
        )
        .into());
    }
    // The text report lists these itself. JSON goes to a program, so the user is told here.
    if let Format::Json = format {
        for omission in &chosen.omissions {
            output::remark(format_args!("left out {omission}"));
        }
    }

    let played: Vec<_> = chosen.games.iter().map(|chosen| &chosen.game).collect();
    let reviews = reviews_of(archive, &played);
    let games = chosen.with_reviews(&reviews);
    match format {
        Format::Text => output::line(text::report(&chosen, &games)),
        Format::Json => output::json(&SummaryJson::new(&chosen, &games)),
    }
}

/// Reviews each game, using the cache where it can, and caches the new reviews of stored games.
fn reviews_of(archive: &Archive, games: &[&LoadedGame]) -> Vec<Review> {
    let progress = Progress::new(games.iter().map(|game| game.history.pieces()).sum());
    let review_of = |game: &&LoadedGame| {
        let cached = archive
            .cached_review(game)
            .inspect(|cached| progress.add(cached.reviewed_pieces()));
        let review = cached.unwrap_or_else(|| {
            runtime::review(&game.history, &CancelToken::new(), |_| progress.add(1))
        });
        if let Err(cause) = archive.save_review(game, &review) {
            progress.erase();
            output::remark(format_args!("the review cannot be saved: {cause}"));
        }
        review
    };
    progress.timing("pieces", || games.iter().map(review_of).collect())
}
