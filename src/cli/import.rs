//! `tetroid import`: stores the games in TETR.IO replays, and learns which name is the player's.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::output::{self, CliResult, Failure, Progress};
use crate::app::settings::Settings;
use crate::cancel::CancelToken;
use crate::formats::profile::ProfileChange;
use crate::formats::text::counted;
use crate::import::ReplayHandling;
use crate::records::imports::{ImportOutcome, ImportReport};
use crate::records::{Record, by_games_played, is_same_name};
use crate::runtime::files::{abbreviated, fault};
use crate::runtime::store::import::import_files;
use crate::runtime::store::{Archive, FileTypes, Sources};
use crate::runtime::{Services, read_line, settings_file, terminal};

/// The most names that a question or a message lists.
const MAX_LISTED_NAMES: usize = 9;
const MAX_ANSWER_BYTES: usize = 1_000;

/// The arguments of `tetroid import`.
#[derive(Args)]
pub struct ImportOptions {
    /// The replays to import: .ttr or .ttrm files, or folders or zips that contain them
    #[arg(value_name = "FILE|FOLDER", required_unless_present = "player")]
    pub paths: Vec<PathBuf>,
    /// Your name in the replays, so that stats and drills use only your own games. You only need to
    /// say it once
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// Use your DAS, ARR and soft drop speed from the latest of these games
    #[arg(long, requires = "paths")]
    pub use_handling: bool,
    /// Print what happened to each game as JSON
    #[arg(long)]
    pub json: bool,
}

pub fn run(options: &ImportOptions) -> CliResult {
    let archive = &Services::new().store.archive;
    let report = import_with_progress(archive, &options.paths);
    // The name is saved before anything is printed, since the output may be closed early.
    let named = match &options.player {
        Some(name) => set_own_name(archive, name, &report),
        None => Ok(()),
    };
    if let [file] = &report.files[..]
        && let Err(cause) = &file.games
    {
        return Err(fault(&file.source, cause).into());
    }
    for file in &report.files {
        if let Err(cause) = &file.games {
            output::remark(format_args!("skipped {}", fault(&file.source, cause)));
        }
    }
    if options.json {
        print_json(&report)?;
        named?;
    } else {
        print_files(&report)?;
        named?;
        print_advice(archive, &report, options)?;
    }
    if options.use_handling {
        let own_name = archive.own_name()?;
        let own = report.own_handling(own_name.as_deref()).ok_or_else(|| {
            let cause = "none of these games has your handling. Say who you are with --player";
            format!("--use-handling: {cause}")
        })?;
        output::remark(use_handling(own)?);
    }
    match report.files.iter().filter(|file| file.has_failed()).count() {
        0 => Ok(()),
        failed => Err(format!("{} could not be imported", counted(failed as u64, "file")).into()),
    }
}

fn import_with_progress(archive: &Archive, paths: &[PathBuf]) -> ImportReport {
    let cancel = CancelToken::new();
    let sources = Sources::find(paths, FileTypes::Replays, &cancel);
    let progress = Progress::new(sources.files.len());
    progress.timing("files", || {
        import_files(archive, sources, &cancel, |done| progress.reach(done))
    })
}

/// Saves the player's name. It must be in the files or in an earlier import, to catch typos.
fn set_own_name(archive: &Archive, name: &str, report: &ImportReport) -> CliResult {
    let in_files = || report.games().map(|game| game.player.as_str());
    let stored = if in_files().any(|known| is_same_name(known, name)) {
        Vec::new()
    } else {
        archive.list().records
    };
    let names = by_games_played(in_files().chain(stored.iter().filter_map(Record::player)));
    match names.iter().find(|known| is_same_name(known, name)) {
        Some(name) => save_own_name(archive, name),
        None if names.is_empty() => Err(Failure::Usage(
            "you haven't imported any games yet. Name a replay file as well as --player".into(),
        )),
        None => Err(Failure::Usage(format!(
            "no imported game has a player called {name}. The players are {}",
            list_of_names(&names)
        ))),
    }
}

/// The player's saved name. A profile that can't be read is named on standard error.
pub fn own_name(archive: &Archive) -> Option<String> {
    archive.own_name().unwrap_or_else(|fault| {
        output::remark(format_args!("skipped {fault}"));
        None
    })
}

fn save_own_name(archive: &Archive, name: &str) -> CliResult {
    archive
        .save_profile(ProfileChange::Player(name.to_owned()))
        .map_err(|cause| format!("your name cannot be saved: {cause}").into())
}

/// Joins the first few names with commas, and says how many more there are.
pub fn list_of_names(names: &[String]) -> String {
    let shown = &names[..names.len().min(MAX_LISTED_NAMES)];
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

fn print_files(report: &ImportReport) -> CliResult {
    for file in report.files.iter().filter(|file| file.games.is_ok()) {
        output::line(format_args!(
            "{}: {}",
            file.source.display(),
            file.summary()
        ))?;
        for problem in file.problems() {
            output::line(format_args!("  {problem}"))?;
        }
    }
    if report.files.len() > 1 {
        output::line(format_args!("Total: {}.", report.summary()))?;
    }
    match report.other_files_note() {
        Some(note) => output::line(note),
        None => Ok(()),
    }
}

/// Says whose games count, asking first if that is not known, and then what to do next.
fn print_advice(archive: &Archive, report: &ImportReport, options: &ImportOptions) -> CliResult {
    if report.first_stored(None).is_none() && !report.files.is_empty() {
        return Ok(());
    }
    let names = report.names();
    let mut own_name = own_name(archive);
    let is_asking = own_name.is_none() && terminal::is_present();
    if is_asking {
        own_name = ask_own_name(&names)?;
        if let Some(name) = &own_name {
            save_own_name(archive, name)?;
        }
    }
    output::line(own_name_note(own_name.as_deref(), report))?;
    if !options.use_handling {
        offer_handling(report, own_name.as_deref(), is_asking)?;
    }
    match &options.paths[..] {
        [] => Ok(()),
        [path] if path.is_file() || path.is_dir() => output::line(format_args!(
            "You'll find the games under Records in the menu. To see a report on them, run:\n  \
             tetroid review {}",
            for_shell(path)
        )),
        _ => output::line(
            "You'll find the games under Records in the menu. Press Enter on a match to see its \
             report.",
        ),
    }
}

/// Offers to use the handling from the replays. It asks a question only if the player has just been
/// asked their name, so that a script never has to answer.
fn offer_handling(report: &ImportReport, own_name: Option<&str>, is_asking: bool) -> CliResult {
    let in_use = match settings_file::load() {
        Ok(settings) => settings.handling,
        Err(fault) => {
            output::remark(format_args!("skipped {fault}"));
            return Ok(());
        }
    };
    let Some(own) = report.handling_to_offer(own_name, in_use) else {
        return Ok(());
    };
    output::line(format_args!("In TETR.IO you have {own}."))?;
    output::line(format_args!(
        "Here you have {}.",
        ReplayHandling::from(in_use)
    ))?;
    if is_asking {
        output::line("Use your TETR.IO handling here too? [y/N]")?;
        if matches!(read_answer()?.to_lowercase().as_str(), "y" | "yes") {
            return output::line(use_handling(own)?);
        }
    }
    output::line("To use your TETR.IO handling, run this command again with --use-handling.")
}

/// Saves the handling in the settings, and returns a sentence that says so.
fn use_handling(own: ReplayHandling) -> Result<String, Failure> {
    let before = settings_file::load()?;
    let after = Settings {
        handling: own.applied_to(before.handling),
        ..before.clone()
    };
    settings_file::save(&before, &after)?;
    Ok(format!("You now have {own}."))
}

fn read_answer() -> Result<String, Failure> {
    let line = read_line(&mut io::stdin().lock(), MAX_ANSWER_BYTES)?.unwrap_or_default();
    Ok(String::from_utf8_lossy(&line).trim().to_owned())
}

fn own_name_note(own_name: Option<&str>, report: &ImportReport) -> String {
    let names = &report.names();
    let Some(own) = own_name else {
        return format!(
            "Which name is yours ({})? To count your games in stats and drills, run:\n  tetroid \
             import --player NAME",
            list_of_names(names)
        );
    };
    if names.is_empty() || names.iter().any(|name| report.is_user(own_name, name)) {
        format!("You are {own}, so stats and drills will use that player's games.")
    } else {
        format!(
            "You are {own}, but that name is in none of these games. You can change it with \
             --player NAME."
        )
    }
}

/// Asks until the answer is a name, its number, or nothing.
fn ask_own_name(names: &[String]) -> Result<Option<String>, Failure> {
    output::line("Which name is yours? Stats and drills will use only your own games.")?;
    for (number, name) in (1..=MAX_LISTED_NAMES).zip(names) {
        output::line(format_args!("  {number}  {name}"))?;
    }
    loop {
        output::line("Type a number or a name. If you are none of these, just press Enter.")?;
        let answer = &read_answer()?;
        if answer.is_empty() {
            return Ok(None);
        }
        for (number, name) in (1..).zip(names) {
            let is_its_number = number <= MAX_LISTED_NAMES && answer.parse() == Ok(number);
            if is_its_number || is_same_name(name, answer) {
                return Ok(Some(name.clone()));
            }
        }
    }
}

/// Quotes a path for pasting into a shell. A `~` must stay outside the quotes.
fn for_shell(path: &Path) -> String {
    let path = abbreviated(path.to_owned()).display().to_string();
    match path.strip_prefix("~/") {
        Some(inside) => format!("~/{}", shell_words::quote(inside)),
        None => shell_words::quote(&path).into_owned(),
    }
}

/// One side of one round in the output of `--json`. docs/commands.md describes the fields.
#[derive(Serialize)]
struct SideJson<'a> {
    source: Cow<'a, str>,
    round: u32,
    player: &'a str,
    exact: bool,
    pieces: u32,
    lines: u32,
    attack: u32,
    new: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'a str>,
}

fn print_json(report: &ImportReport) -> CliResult {
    let mut sides = Vec::new();
    for file in &report.files {
        for game in file.sides() {
            sides.push(SideJson {
                source: file.source.to_string_lossy(),
                round: game.round,
                player: &game.player,
                exact: !matches!(game.outcome, ImportOutcome::Inexact(_)),
                pieces: game.totals.pieces,
                lines: game.totals.lines,
                attack: game.totals.attack,
                new: matches!(game.outcome, ImportOutcome::Stored(_)),
                file: game.file().map(Path::to_string_lossy),
                cause: game.cause(),
            });
        }
    }
    if let Some(note) = report.other_files_note() {
        output::remark(note);
    }
    output::json(&sides)
}
