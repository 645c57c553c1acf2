//! `tetroid records`: lists the stored games.

use std::borrow::Cow;

use jiff::tz::TimeZone;
use serde::Serialize;

use super::output::{self, CliResult, Failure};
use crate::formats::header::{Category, Game};
use crate::formats::text::counted;
use crate::game::{Gravity, Setup};
use crate::names::Named;
use crate::records::{Listing, MedalTargets, Record};
use crate::runtime::store::Archive;
use crate::runtime::{Services, wall_clock};

/// How many of the latest games the table shows.
const RECENT_GAMES: usize = 10;

/// Prints the best game of each category or the top ten of one, with their medals, and the latest
/// games that were not restarted.
pub fn print_table(category: Option<Category>) -> CliResult {
    let listing = list_of(category)?;
    if listing.records.is_empty() {
        return match category {
            Some(category) => output::line(format!("You have no {} games yet.", category.name())),
            None => output::line("You have no games yet. Run `tetroid` to play one!"),
        };
    }
    output::line(table(&listing, category))
}

/// Prints every game.
pub fn print_json(category: Option<Category>) -> CliResult {
    let listing = list_of(category)?;
    let records: Vec<_> = listing.records.iter().map(RecordJson::new).collect();
    output::json(&records)
}

/// Lists every stored game. Unreadable files are named on standard error.
pub fn list(archive: &Archive) -> Result<Listing, Failure> {
    let listing = archive.list();
    if let Some(fault) = listing.folder_fault {
        return Err(fault.into());
    }
    for fault in &listing.faults {
        output::remark(format_args!("skipped {fault}"));
    }
    Ok(listing)
}

/// The stored games of one category, or all.
fn list_of(category: Option<Category>) -> Result<Listing, Failure> {
    let mut listing = list(&Services::new().store.archive)?;
    if let Some(category) = category {
        listing.records.retain(|record| record.is_in(category));
    }
    Ok(listing)
}

fn table(listing: &Listing, category: Option<Category>) -> String {
    let mut lines = match category {
        Some(wanted) => top_tens(listing, wanted),
        None => bests(listing),
    };
    let (restarted, games): (Vec<_>, Vec<_>) = listing
        .rows()
        .into_iter()
        .partition(|row| row.first(listing).is_restarted());
    if !games.is_empty() {
        lines.push("Recent".to_owned());
        for row in games.iter().take(RECENT_GAMES) {
            lines.push(line(
                row.first(listing),
                row.describe(listing),
                &listing.time_zone,
            ));
        }
    }
    if !restarted.is_empty() {
        let runs = counted(restarted.len() as u64, "restarted run");
        lines.push(format!("Not shown: {runs}."));
    }
    let count = listing.records.len() as u64;
    lines.push(match category {
        Some(category) => format!(
            "You have {}. Add --json to list every game.",
            counted(count, &format!("{} game", category.name()))
        ),
        None => format!(
            "You have {} in all. Name a mode to see its top ten, or add --json to list every game.",
            counted(count, "game")
        ),
    });
    lines.join("\n")
}

/// The best game of each category, with its medal and the next target.
fn bests(listing: &Listing) -> Vec<String> {
    let mut lines = Vec::new();
    for best in listing.bests(wall_clock()) {
        let targets = MedalTargets::for_category(best.category());
        let next = targets.and_then(|targets| targets.next_after(best.figure()));
        let next = next.map_or(String::new(), |next| {
            format!("{} at {}", next.medal, next.result())
        });
        let line = format!(
            "{:<45} {:<8}  {next}",
            row(best, &listing.time_zone),
            medal_name(best)
        );
        lines.push(line.trim_end().to_owned());
    }
    if !lines.is_empty() {
        lines.insert(0, format!("{:<45} {:<8}  Next medal", "Best", "Medal"));
    }
    lines
}

/// The top ten and the medals of `wanted`, and of any other category in the listing, since dig has
/// one for each ranked number of rows.
fn top_tens(listing: &Listing, wanted: Category) -> Vec<String> {
    let mut lines = Vec::new();
    for &category in Category::ALL {
        let top_ten = listing.top_ten(category, wall_clock());
        let is_shown = category == wanted || top_ten.best().is_some();
        let Some(targets) = MedalTargets::for_category(category).filter(|_| is_shown) else {
            continue;
        };
        if top_ten.best().is_some() {
            lines.push(format!("Top ten in {}", category.name()));
        }
        for (place, game) in (1..).zip(top_ten.games()) {
            let started = game.header.started.date_and_time(&listing.time_zone);
            let line = format!(
                "  {place:>2}  {started}  {:<16} {}",
                game.result(),
                medal_name(game)
            );
            lines.push(line.trim_end().to_owned());
        }
        lines.push(format!("Medals in {}", category.name()));
        let held = targets.medal_for(top_ten.figure(0));
        for target in targets.all() {
            let state = if Some(target.medal) <= held {
                " (won)"
            } else {
                ""
            };
            lines.push(format!("  {:<9} {}{state}", target.medal, target.result()));
        }
    }
    lines
}

fn medal_name(record: &Record) -> &'static str {
    record.medal().map_or("", Named::name)
}

/// One game as a line of a table.
pub fn row(record: &Record, time_zone: &TimeZone) -> String {
    line(record, (record.result(), record.tags()), time_zone)
}

fn line(record: &Record, (result, tags): (String, String), time_zone: &TimeZone) -> String {
    let category = record.category().name();
    let started = record.header.started.date_and_time(time_zone);
    let mut row = format!("  {category:<9} {started}  {result}");
    if !tags.is_empty() {
        row += &format!(" ({tags})");
    }
    row
}

/// One game in the output of `--json`. docs/commands.md describes the fields.
#[derive(Serialize)]
pub struct RecordJson<'a> {
    mode: &'static str,
    started: String,
    status: &'static str,
    finished: bool,
    ranked: bool,
    marks: Vec<&'static str>,
    score: u64,
    lines: u32,
    pieces: u32,
    combo: u32,
    milliseconds: u64,
    file: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    medal: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    garbage: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#match: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    match_kind: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accuracy: Option<f64>,
}

impl<'a> RecordJson<'a> {
    pub fn new(record: &'a Record) -> Self {
        let summary = record.summary;
        let game = &record.header.game;
        Self {
            mode: game.mode_name(),
            started: record.header.started.rfc3339(),
            status: record.status_name(),
            finished: record.is_finished(),
            ranked: record.is_ranked(),
            marks: record.marks(),
            score: summary.totals.score,
            lines: summary.totals.lines,
            pieces: summary.totals.pieces,
            combo: summary.totals.combo,
            milliseconds: summary.totals.time,
            file: record.path.to_string_lossy(),
            medal: record.medal().map(Named::name),
            seed: game.setup().map(|setup| setup.seed),
            garbage: game.setup().and_then(Setup::dig_rows),
            speed: match game.setup().map(|setup| setup.rules().gravity) {
                Some(Gravity::Steady(speed)) => Some(speed.number()),
                _ => None,
            },
            opponent: record.stored_opponent(),
            r#match: record.match_id().map(|id| id.to_string()),
            match_kind: record.match_kind().map(Named::name),
            player: record.player(),
            round: record.round(),
            par: match game {
                Game::Tumble(deal) => Some(deal.par.turns.len()),
                _ => None,
            },
            accuracy: record.notes.as_ref().map(|notes| notes.accuracy),
        }
    }
}
