//! `tetroid stats`: totals, bests and trends, as the stats screen has them.

use serde_json::{Map, Value, json};

use super::output::{self, CliResult, Failure};
use super::records::{RecordJson, list, row};
use crate::app::progress::{Plot, Series, Statistics};
use crate::cancel::CancelToken;
use crate::formats::header::Category;
use crate::formats::text::counted;
use crate::names::Named;
use crate::runtime::{Services, terminal, wall_clock};

const CHART_WIDTH: usize = 60;
const CHART_LINES: usize = 5;

pub fn print_text(category: Option<Category>) -> CliResult {
    let statistics = sum_up(category)?;
    if statistics.totals.games == 0 {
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
    for series in &statistics.series {
        parts.extend(chart(series, &statistics));
    }
    if statistics.series.is_empty() {
        parts.push(Statistics::why_no_charts());
    }
    output::line(parts.join("\n\n"))
}

/// docs/commands.md describes the fields.
pub fn print_json(category: Option<Category>) -> CliResult {
    let statistics = sum_up(category)?;
    let mut bests = Map::new();
    for best in &statistics.bests {
        bests.insert(best.category().name().into(), json!(RecordJson::of(best)));
    }
    let mut trends = Map::new();
    for series in &statistics.series {
        trends.insert(series.metric.name().into(), trend_json(series));
    }
    let totals = statistics.totals;
    output::json(&json!({
        "games": totals.games,
        "restarted": totals.restarted,
        "milliseconds": totals.time,
        "pieces": totals.pieces,
        "lines": totals.lines,
        "bests": bests,
        "bots_beaten": statistics.ladder.beaten_numbers(),
        "daily_streak": statistics.daily_streak,
        "trends": trends,
    }))
}

/// Unreadable files are named on standard error.
fn sum_up(category: Option<Category>) -> Result<Statistics, Failure> {
    let archive = &Services::new().archive;
    let listing = list(archive)?;
    if listing.needs_own_name() {
        output::remark(
            "imported games are left out until you say which name is yours: \
             tetroid import --player NAME",
        );
    }
    let statistics = archive.sum_up(&listing, category, wall_clock(), &CancelToken::new());
    for fault in &statistics.faults {
        output::remark(format_args!("skipped {fault}"));
    }
    Ok(statistics)
}

fn overview(statistics: &Statistics) -> String {
    let totals = statistics.totals;
    let mut games = totals.games.to_string();
    if totals.restarted > 0 {
        games += &format!(" ({} restarted)", totals.restarted);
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
        ("Time played", totals.time_played()),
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
    let plot = Plot::of(series, CHART_WIDTH, CHART_LINES, &statistics.time_zone)?;
    let games = counted(series.samples.len() as u64, "game");
    let mut text = format!("{} ({games})\n", series.title());
    for row in &plot.rows {
        text += format!("  {}{}", row.axis, row.bars).trim_end();
        text.push('\n');
    }
    text += &format!(
        "  {}\n  {}: {}",
        plot.dates,
        series.verdict(),
        series.evidence()
    );
    if !terminal::capabilities().has_unicode {
        text = text.chars().map(to_ascii).collect();
    }
    Some(text)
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

fn trend_json(series: &Series) -> Value {
    series.trend().map_or(Value::Null, |trend| {
        json!({
            "games": trend.games,
            "latest": trend.latest,
            "before": trend.before,
            "direction": trend.direction.name(),
        })
    })
}
