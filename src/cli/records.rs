//! `tetroid records`: lists the stored games.

use std::borrow::Cow;

use jiff::tz::TimeZone;
use serde::Serialize;

use super::output::{self, CliResult, Failure};
use crate::formats::header::{Category, Game};
use crate::formats::text::counted;
use crate::game::{Gravity, Setup};
use crate::names::Named;
use crate::records::{Listing, Record};
use crate::runtime::store::Archive;
use crate::runtime::{Services, wall_clock};

/// How many of the latest games the table shows.
const RECENT_GAMES: usize = 10;

/// Prints the best game of each category, and the latest games that were not restarted.
pub fn print_table(category: Option<Category>) -> CliResult {
    let listing = list_of(category)?;
    if listing.records.is_empty() {
        return match category {
            Some(category) => output::line(format!("No {} games are stored yet.", category.name())),
            None => output::line("No games are stored yet."),
        };
    }
    output::line(table(&listing))
}

/// Prints every game.
pub fn print_json(category: Option<Category>) -> CliResult {
    let listing = list_of(category)?;
    let records: Vec<_> = listing.records.iter().map(RecordJson::of).collect();
    output::json(&records)
}

/// Every stored game. Unreadable files are named on standard error.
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

fn table(listing: &Listing) -> String {
    let now = wall_clock();
    let row = |record| row(record, &listing.time_zone);
    let bests: Vec<_> = listing.bests(now).collect();
    let mut lines = Vec::new();
    if !bests.is_empty() {
        lines.push("Best".to_owned());
        lines.extend(bests.into_iter().map(row));
    }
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
    lines.push(format!(
        "{} in all; times are local. --json lists every game with its file.",
        listing.records.len()
    ));
    lines.join("\n")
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
    pub fn of(record: &'a Record) -> Self {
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
            seed: game.setup().map(|setup| setup.seed),
            garbage: game.setup().and_then(Setup::dig_rows),
            speed: match game.setup().map(|setup| setup.rules().gravity) {
                Some(Gravity::Steady(speed)) => Some(speed.number()),
                _ => None,
            },
            opponent: record.opponent(),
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
