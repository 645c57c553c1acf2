//! The records: a category's best, a chart of progress, and its games.

use super::fixed;
use crate::app::input::Action;
use crate::app::screens::{Metric, Records};
use crate::formats::text::counted;
use crate::names::Named;
use crate::view::list::Row;
use crate::view::page::{Area, Page, Tone};

pub fn draw(records: &Records, page: &mut Page) {
    let (area, games) = (page.middle(72, 34), records.games());
    page.centred(
        area,
        area.y,
        &format!("RECORDS  ‹ {} ›", records.category.name()),
        Tone::Accent,
    );
    page.footer(&[
        fixed("Enter", "replay"),
        fixed("←→", "mode"),
        fixed("↑↓", "game"),
        page.key(Action::Review, "review"),
        fixed("R", "resume"),
        fixed("Tab", "chart"),
    ]);
    let Some(listing) = &records.listing else {
        return;
    };
    if games.is_empty() {
        return page.centred(area, area.y + area.height / 2, "No games yet", Tone::Dim);
    }

    let best = listing.best(records.category, page.context.wall());
    let summary = [
        (
            best.map_or_else(
                || "no best yet".into(),
                |best| format!("best {}", best.result()),
            ),
            Tone::Strong,
        ),
        (
            format!(", {}", counted(games.len() as u64, "game")),
            Tone::Dim,
        ),
    ];
    page.spans(area, area.y + 1, &summary);
    let (margin, height) = (i32::from(area.height > 16), (area.height / 5).min(6));
    chart(
        records,
        Area {
            y: area.y + 2 + margin,
            height,
            ..area
        },
        page,
    );

    let top = area.y + 3 + height + 2 * margin;
    page.list(
        Area {
            y: top,
            height: area.y + area.height - top,
            ..area
        },
        games.len(),
        records.cursor,
        |index| {
            let (game, is_wide) = (games[index], area.width >= 60);
            let star = if best.is_some_and(|best| best.path == game.path) {
                "best"
            } else {
                ""
            };
            let date = &game.header.started.to_string()[if is_wide { 0 } else { 5 }..]
                [..if is_wide { 16 } else { 5 }];
            Row {
                heading: "",
                label: format!("{date}  {}", game.result()),
                value: game.remarks() + star,
            }
        },
    );
}

/// The latest games that have the figure, oldest on the left.
fn chart(records: &Records, area: Area, page: &mut Page) {
    let games = records.games();
    let valued = games
        .iter()
        .enumerate()
        .filter_map(|(index, game)| Some((index, records.metric.of(game)?)));
    let values: Vec<_> = valued.take(area.width as usize - 2).collect();
    let (low, high) = values
        .iter()
        .fold((f64::MAX, f64::MIN), |(low, high), &(_, value)| {
            (low.min(value), high.max(value))
        });
    let caption = match records.metric {
        Metric::Result if values.is_empty() => "no ranked result to chart".into(),
        metric if values.is_empty() => format!("{metric}: review a game first"),
        Metric::Result => format!("result, over {}", counted(values.len() as u64, "game")),
        metric => format!("{metric}: {low:.1} to {high:.1}"),
    };
    page.centred(area, area.y + area.height, &caption, Tone::Dim);

    let thickness = ((area.width as usize - 2) / values.len().max(1)).clamp(1, 3);
    let bars = values.iter().rev().flat_map(|&(index, value)| {
        let height = if high > low {
            0.15 + 0.85 * (value - low) / (high - low)
        } else {
            0.5
        };
        std::iter::repeat_n(
            (
                height,
                if index == records.cursor {
                    Tone::Warning
                } else {
                    Tone::Accent
                },
            ),
            thickness,
        )
    });
    page.bars(
        Area {
            x: area.x + (area.width - (values.len() * thickness) as i32) / 2,
            ..area
        },
        bars,
    );
}
