//! `tetroid records`.

use serde::Serialize;

use super::output::{self, CliResult};
use crate::app::records::{Listing, Record};
use crate::formats::header::{Category, Game};
use crate::names::Named;
use crate::runtime::{Services, wall_clock};

const RECENT: usize = 10;

pub fn run(category: Option<Category>, json: bool) -> CliResult {
    let mut listing = Services::new().archive.list();
    listing
        .faults
        .iter()
        .for_each(|fault| output::remark(format_args!("skipped {fault}")));
    listing
        .records
        .retain(|record| category.is_none_or(|category| record.category() == category));
    match json {
        true => output::json(
            &listing
                .records
                .iter()
                .map(RecordJson::of)
                .collect::<Vec<_>>(),
        ),
        false if listing.records.is_empty() => output::line("No games are stored yet."),
        false => output::line(table(&listing)),
    }
}

fn table(listing: &Listing) -> String {
    let row = |record: &Record| {
        let (category, started, result) = (
            record.category().name(),
            record.header.started,
            record.result(),
        );
        let remarks = Some(record.remarks())
            .filter(|remarks| !remarks.is_empty())
            .map(|remarks| format!(" ({remarks})"))
            .unwrap_or_default();
        format!("  {category:<9} {started}  {result}{remarks}\n")
    };
    let bests: String = Category::ALL
        .iter()
        .filter_map(|&category| listing.best(category, wall_clock()))
        .map(row)
        .collect();
    let bests = if bests.is_empty() {
        bests
    } else {
        format!("Best\n{bests}")
    };
    let recent: String = listing.records.iter().take(RECENT).map(row).collect();
    format!(
        "{bests}Recent\n{recent}{} in all; times are UTC. --json lists every game with its file.",
        listing.records.len()
    )
}

#[derive(Serialize)]
struct RecordJson<'a> {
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
    file: std::borrow::Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    accuracy: Option<f64>,
}

impl<'a> RecordJson<'a> {
    fn of(record: &'a Record) -> Self {
        let (summary, game) = (record.summary, &record.header.game);
        Self {
            mode: record.category().name(),
            started: record.header.started.rfc3339(),
            status: summary.status.name(),
            finished: record.is_finished(),
            ranked: record.is_ranked(),
            marks: record.marks().collect(),
            score: summary.score,
            lines: summary.lines,
            pieces: summary.pieces,
            combo: summary.combo,
            milliseconds: summary.time,
            file: record.path.to_string_lossy(),
            seed: game.setup().map(|setup| setup.seed),
            opponent: if let Game::Round { opponent, .. } = game {
                Some(opponent)
            } else {
                None
            },
            par: if let Game::Tumble(deal) = game {
                Some(deal.par.turns.len())
            } else {
                None
            },
            accuracy: record.notes.as_ref().map(|notes| notes.accuracy),
        }
    }
}
