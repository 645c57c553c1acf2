//! `tetroid stats`: totals, bests and trends, as the stats screen has them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::filter_options::check_opponent;
use super::output::{self, CliResult, Failure};
use super::records::{RecordJson, list, row};
use crate::formats::header::Category;
use crate::formats::text::counted;
use crate::names::Named;
use crate::records::Filter;
use crate::records::stats::{Plot, Series, Statistics, Trend};
use crate::runtime::{Services, terminal, wall_clock};
use crate::view::Charset;

const CHART_WIDTH: usize = 60;
const CHART_LINES: usize = 5;

pub fn print_text(category: Option<Category>, filter: &Filter) -> CliResult {
    let statistics = sum_up(category, filter)?;
    if statistics.games == 0 {
        let games = category.map_or("games".into(), |category| {
            format!("{} games", category.name())
        });
        return output::line(format_args!(
            "No {games} yet. Play one, and your progress starts here."
        ));
    }
    let mut parts = vec![overview(&statistics)];
    if !statistics.bests.is_empty() {
        let rows = statistics
            .bests
            .iter()
            .map(|best| row(best, &statistics.time_zone));
        parts.push(format!("Bests\n{}", rows.collect::<Vec<_>>().join("\n")));
    }
    let source = |games| format!("The charts show {games}.");
    parts.extend(statistics.charted_games.as_ref().map(source));
    for series in &statistics.series {
        parts.extend(chart(series, &statistics));
    }
    if statistics.series.is_empty() {
        parts.push(statistics.why_no_charts());
    }
    output::line(parts.join("\n\n"))
}

/// The output of `--json`. docs/commands.md describes the fields.
#[derive(Serialize)]
struct StatsJson<'a> {
    games: u64,
    restarted: u64,
    milliseconds: u64,
    pieces: u32,
    lines: u32,
    bests: BTreeMap<&'static str, RecordJson<'a>>,
    bots_beaten: Vec<u32>,
    daily_streak: usize,
    selection: Option<&'a str>,
    trends: BTreeMap<&'static str, Option<Trend>>,
}

pub fn print_json(category: Option<Category>, filter: &Filter) -> CliResult {
    let statistics = sum_up(category, filter)?;
    let bests = statistics.bests.iter();
    let series = statistics.series.iter();
    output::json(&StatsJson {
        games: statistics.games,
        restarted: statistics.restarted,
        milliseconds: statistics.totals.time,
        pieces: statistics.totals.pieces,
        lines: statistics.totals.lines,
        bests: bests
            .map(|best| (best.category().name(), RecordJson::new(best)))
            .collect(),
        bots_beaten: statistics.ladder.beaten_numbers(),
        daily_streak: statistics.daily_streak,
        selection: statistics.charted_games.as_deref(),
        trends: series.map(|one| (one.key(), one.trend())).collect(),
    })
}

/// Unreadable files are named on standard error.
fn sum_up(category: Option<Category>, filter: &Filter) -> Result<Statistics, Failure> {
    let archive = &Services::new().store.archive;
    let listing = list(archive)?;
    if listing.needs_own_name() {
        output::remark(
            "note: your imported games won't count until you say which name is yours, \
             with `tetroid import --player NAME`",
        );
    }
    check_opponent(filter, listing.own())?;
    let statistics = archive.sum_up(&listing, category, filter, wall_clock());
    for fault in &statistics.faults {
        output::remark(format_args!("skipped {fault}"));
    }
    Ok(statistics)
}

fn overview(statistics: &Statistics) -> String {
    let totals = statistics.totals;
    let mut games = statistics.games.to_string();
    if statistics.restarted > 0 {
        games += &format!(" ({} restarted)", statistics.restarted);
    }
    let levels: Vec<_> = statistics
        .ladder
        .beaten()
        .map(|level| level.to_string())
        .collect();
    let bots = if levels.is_empty() {
        "none yet".to_owned()
    } else {
        format!("level {}", levels.join(", "))
    };
    let rows = [
        ("Games", games),
        ("Time played", statistics.time_played()),
        ("Pieces", totals.pieces.to_string()),
        ("Lines", totals.lines.to_string()),
        ("Bots beaten", bots),
        (
            "Daily streak",
            counted(statistics.daily_streak as u64, "day"),
        ),
    ];
    rows.map(|(label, value)| format!("{label:<14}{value}"))
        .join("\n")
}

fn chart(series: &Series, statistics: &Statistics) -> Option<String> {
    let plot = Plot::new(series, CHART_WIDTH, CHART_LINES, &statistics.time_zone)?;
    let games = series.count(series.samples.len(), "");
    let mut text = format!("{} ({games})\n", series.title());
    for row in &plot.rows {
        text += format!("  {}{}{}", row.axis, row.bars, row.rank).trim_end();
        text.push('\n');
    }
    text += &format!(
        "  {}\n  {}; {}",
        plot.dates,
        series.verdict(),
        series.evidence()
    );
    let charset = terminal::capabilities().charset;
    let substitute = |symbol| match charset {
        Charset::Ascii => to_ascii(symbol),
        _ => charset.substitute(symbol),
    };
    Some(text.chars().map(substitute).collect())
}

/// A substitute for each character that a chart is drawn with.
fn to_ascii(symbol: char) -> char {
    match symbol {
        '│' => '|',
        '└' => '+',
        '─' => '-',
        '▁'..='▃' => '_',
        '▄'..='█' => '#',
        _ => symbol,
    }
}
