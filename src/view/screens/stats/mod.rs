//! The stats screen: totals, charts of progress, bests, the bots beaten and the daily's streak.
//!
//! A large enough window shows them together. A small one has a page for each.

mod dashboard;
mod pages;
mod parts;

use crate::app::screens::Stats;
use crate::names::Named;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;

const MAX_WIDTH: i32 = 124;
const MAX_HEIGHT: i32 = 43;
/// The least room in which everything shows at once.
const MIN_DASHBOARD_WIDTH: i32 = 76;
const MIN_DASHBOARD_HEIGHT: i32 = 22;
/// The maximum size of one page in a small window.
const MAX_PAGE_WIDTH: i32 = 60;
const MAX_PAGE_HEIGHT: i32 = 18;

pub fn draw(stats: &Stats, painter: &mut Painter) {
    let body = painter.body();
    let is_dashboard = body.width >= MIN_DASHBOARD_WIDTH && body.height >= MIN_DASHBOARD_HEIGHT;
    let area = if is_dashboard {
        painter.centred_area(MAX_WIDTH.min(body.width - 2), MAX_HEIGHT)
    } else {
        painter.centred_area(MAX_PAGE_WIDTH, MAX_PAGE_HEIGHT)
    };
    let name = stats.category.map_or("all modes", Named::name);
    painter.centred(
        area,
        area.y,
        &format!("STATS  ‹ {name} ›"),
        TextStyle::Accent,
    );

    let mut pages = 1;
    let middle = area.middle_line() - 1;
    match (&stats.folder_fault, stats.statistics()) {
        (Some(fault), _) => {
            painter.paragraph(area.y + 2, fault, TextStyle::Warning);
        }
        (None, None) => painter.centred(area, middle, "Counting…", TextStyle::Dim),
        (None, Some(statistics)) if statistics.games == 0 => {
            painter.centred(area, middle, "No games yet", TextStyle::Bold);
            let invitation = "Play one, and your progress starts here.";
            painter.paragraph(middle + 1, invitation, TextStyle::Dim);
        }
        (None, Some(statistics)) => {
            if let Some(games) = &statistics.charted_games {
                let text = format!("Charts of {games}");
                painter.centred(area, area.y + 1, &text, TextStyle::Dim);
            }
            let area = area.starting_at_line(area.y + 2);
            pages = if is_dashboard {
                dashboard::draw(statistics, stats.page, area, painter)
            } else {
                pages::draw(statistics, stats.page, area, painter)
            };
        }
    }
    stats.pages.set(pages);
    painter.footer();
}
