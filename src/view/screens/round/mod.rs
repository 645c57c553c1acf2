//! One round of a report: both boards and the figures, over a timeline.

mod timeline;

use super::shared::board::draw_board;
use super::shared::figures;
use crate::app::scale::USUAL_SCALE;
use crate::app::screens::RoundScreen;
use crate::game::HEIGHT;
use crate::records::statistic::{HEADLINE, LEAGUE};
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle, wrap_spans};
use crate::view::text::truncate;
use crate::view::well::Well;

const MAX_WIDTH: i32 = 120;
const MAX_HEIGHT: i32 = 44;
/// The columns after each board.
const GAP: i32 = 2;

pub fn draw(screen: &RoundScreen, painter: &mut Painter) {
    painter.footer();
    let area = painter.centred_area(MAX_WIDTH, MAX_HEIGHT);
    let name = screen.round.game.name().unwrap_or_default();
    let title = format!("{name}: {}", screen.round.record.status_name());
    painter.centred(area, area.y, &title, TextStyle::Accent);
    let area = area
        .starting_at_line(area.y + 1)
        .centred_columns(area.width - 2);
    let Some(report) = &screen.report else {
        return;
    };
    if screen.shows_all_figures {
        let table = figures::table(report, &LEAGUE, area.width);
        let width = table
            .iter()
            .map(Span::width)
            .max()
            .unwrap_or(0)
            .min(area.width);
        return draw_lines(&table, area.centred_columns(width), painter);
    }

    let boards_height = |scale| 1 + Well::height(HEIGHT, scale);
    let scale = painter.largest_scale(|scale| {
        scale <= USUAL_SCALE && boards_height(scale) + timeline::USUAL_HEIGHT <= area.height
    });
    let top = area.with_lines(
        area.y,
        boards_height(scale).min(area.height - timeline::MIN_HEIGHT),
    );
    let x = draw_boards(screen, top, scale, painter);
    let beside = Rect {
        x,
        width: area.right() - x,
        ..top
    };
    if beside.width >= figures::WIDTH {
        let mut lines = Vec::new();
        if !report.is_casual {
            lines = figures::table(report, &HEADLINE, beside.width);
        }
        let death = screen.death().map(|death| death.to_string());
        let verdict = [
            String::new(),
            death.or_else(|| report.attack_gap()).unwrap_or_default(),
        ];
        lines.extend(wrap_spans(
            &verdict.map(|text| Span::new(text, TextStyle::Plain)),
            beside.width,
        ));
        draw_lines(&lines, beside, painter);
    }
    timeline::draw(screen, area.starting_at_line(top.bottom()), painter);
}

/// Draws the boards, and returns the first free column to their right.
fn draw_boards(screen: &RoundScreen, area: Rect, scale: i32, painter: &mut Painter) -> i32 {
    let game = &screen.round.game;
    let own = (
        game.player(),
        &game.history,
        game.history.start_of(screen.cursor + 1),
    );
    let theirs = game.opponent_name().zip(game.opponent.as_ref());
    let theirs = theirs.map(|(name, history)| (name, history, history.events_by(screen.time())));
    let mut column = Rect {
        width: Well::width(scale),
        ..area
    };
    for (name, history, events) in [own].into_iter().chain(theirs) {
        painter.centred(column, column.y, name, TextStyle::Bold);
        draw_board(
            &history.after(events).state,
            column.starting_at_line(column.y + 1),
            scale,
            painter,
        );
        column.x += column.width + GAP;
    }
    column.x
}

fn draw_lines(lines: &[Span], area: Rect, painter: &mut Painter) {
    for (y, line) in (area.y..area.bottom()).zip(lines) {
        painter.text(area.x, y, &truncate(&line.text, area.width), line.style);
    }
}
