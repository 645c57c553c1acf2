//! The Tumble screen: the box, the count of turns, the rules, hints and the result.

use std::cmp::Ordering;

use super::shared::card::{Card, Figure, draw_top_ten, top_ten_frame};
use crate::app::TumbleSession;
use crate::app::card_animation::CardAnimation;
use crate::app::screens::Tumble;
use crate::app::standing::Standing;
use crate::formats::text::counted;
use crate::records::RankedBy;
use crate::tumble::{Turn, Unsolved};
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::span::{Span, TextStyle};
use crate::view::text::wrap;
use crate::view::tumble_box::TumbleBox;

/// The scales to try, largest first, and the one for a window in which none of them fits.
const LARGER_SCALES: [i32; 3] = [8, 6, 4];
const MIN_SCALE: i32 = 2;
/// The border on both sides of the box.
const BORDERS: i32 = 2;
/// The columns between the box and the text beside it.
const GAP: i32 = 2;
/// The columns beside the box that every label of a stat fits in, and that the short ones fit in.
const FULL_MARGIN: i32 = 10;
const MIN_MARGIN: i32 = 8;
/// A label, its value, and a blank line.
const LINES_PER_STAT: usize = 3;
/// Three stats, without the last blank line.
const STATS_HEIGHT: i32 = 8;

const GOAL: &str = "Clear every block";
const RULES: &str = "Turn the box to make the blocks fall. A crusher ▼▼▼ eats the block under it \
                     if their colours match.";
const RULES_WIDTH: i32 = 17;
const CARD_WIDTH: i32 = 38;

pub fn draw(tumble: &Tumble, painter: &mut Painter) {
    let Some(session) = &tumble.session else {
        painter.paragraph(painter.centred_area(1, 1).y, "Dealing…", TextStyle::Plain);
        painter.footer();
        return;
    };
    if let Some(solved) = &tumble.solved {
        let standing = solved.standing.as_ref();
        return draw_result(session, standing, solved.animation, painter);
    }
    let area = draw_box(session, painter);
    let text_top = area.y + (area.height - STATS_HEIGHT) / 2;
    draw_stats(session, Point::new(area.x - GAP, text_top), painter);
    draw_rules(area, text_top, painter);
    draw_footer(session, painter);
}

/// Draws the box as large as fits, and returns its area, border included.
fn draw_box(session: &TumbleSession, painter: &mut Painter) -> Rect {
    let size = session.board().size() as i32;
    let width_at = |scale: i32| size * scale + BORDERS;
    let height_at = |scale: i32| size * scale / 2 + BORDERS;
    let body = painter.body();
    let fits = |&scale: &i32| {
        width_at(scale) + 2 * FULL_MARGIN <= body.width && height_at(scale) <= body.height
    };
    let scale = LARGER_SCALES.into_iter().find(fits).unwrap_or(MIN_SCALE);

    let mut area = painter.centred_area(width_at(scale), height_at(scale));
    area.x = area.x.max(MIN_MARGIN);
    painter.titled_border(area, "TUMBLE", TextStyle::Dim);

    let tumble_box = TumbleBox {
        top_left: Point::new(area.x + 1, area.y + 1),
        scale,
    };
    match session.frame() {
        Some(&frame) => tumble_box.draw_frame(frame, painter),
        None => tumble_box.draw_board(session.board(), painter),
    }
    area
}

fn draw_stats(session: &TumbleSession, top_right: Point, painter: &mut Painter) {
    let par = &session.deal.par;
    let par_label = if par.is_shortest && top_right.x + GAP >= FULL_MARGIN {
        "SHORTEST"
    } else {
        "PAR"
    };
    let stats = [
        ("TURNS", session.turns.len()),
        ("BLOCKS", session.board().blocks() as usize),
        (par_label, par.turns.len()),
    ];
    for (y, (label, value)) in (top_right.y..).step_by(LINES_PER_STAT).zip(stats) {
        painter.right_aligned(top_right.x, y, label, TextStyle::Dim);
        painter.right_aligned(top_right.x, y + 1, &value.to_string(), TextStyle::Bold);
    }
}

/// Draws the goal and the rules beside the box. With no room there, the goal goes on its floor.
fn draw_rules(area: Rect, top: i32, painter: &mut Painter) {
    let x = area.right() + GAP;
    if x + RULES_WIDTH > painter.window().width {
        let floor = area.bottom() - 1;
        let around = Rect {
            x: area.x - MIN_MARGIN,
            width: area.width + 2 * MIN_MARGIN,
            ..area
        };
        return painter.centred(around, floor, GOAL, TextStyle::Accent);
    }
    painter.text(x, top, GOAL, TextStyle::Accent);
    for (y, line) in (top + 2..).zip(wrap(RULES, RULES_WIDTH)) {
        painter.text(x, y, &line, TextStyle::Dim);
    }
}

/// Draws the card in place of the empty box, with the top ten beside it if there is room.
fn draw_result(
    session: &TumbleSession,
    standing: Option<&Standing>,
    animation: CardAnimation,
    painter: &mut Painter,
) {
    let (turns, par) = (session.turns.len(), session.deal.par.turns.len());
    let against_par = match turns.cmp(&par) {
        Ordering::Equal => "Right on par".to_owned(),
        _ => RankedBy::OverPar.format(turns as i64 - par as i64),
    };
    let headline = Span::new("SOLVED!", TextStyle::Good);
    let mut card = Card::new("tumble", headline, Figure::Count(turns as u64), animation);
    card.lines = vec![
        Span::new(
            format!("{}, par {par}", counted(turns as u64, "turn")),
            TextStyle::Plain,
        ),
        Span::new(against_par, TextStyle::Dim),
    ];
    let body = painter.body();
    let mut area = body.centred_columns(body.width.min(CARD_WIDTH));
    if let Some(standing) = standing {
        card.add_standing(standing);
        if standing.targets.is_some() && body.width >= 2 * CARD_WIDTH + GAP {
            area.x = (body.width + GAP) / 2;
            let left = Rect {
                width: area.x - GAP,
                ..body
            };
            draw_top_ten(
                standing,
                top_ten_frame(left, card.frame(area, painter)),
                painter,
            );
        }
    }
    painter.footer();
    painter.card(area, &card);
}

fn draw_footer(session: &TumbleSession, painter: &mut Painter) {
    if session.is_thinking() {
        painter.footer_message("Thinking…", TextStyle::Dim);
    } else if let Some(hint) = &session.hint {
        let message = hint_message(hint);
        painter.footer_message(&message.text, message.style);
    } else {
        painter.footer();
    }
}

/// The first turn of the solver's solution and its length, or why it has none.
fn hint_message(hint: &Result<Vec<Turn>, Unsolved>) -> Span {
    match hint {
        Ok(solution) => {
            let turn = match solution.first() {
                Some(Turn::Left) => "← Turn left",
                _ => "→ Turn right",
            };
            let text = format!("{turn} ({} to go)", solution.len());
            Span::new(text, TextStyle::Accent)
        }
        Err(Unsolved::Impossible) => Span::new("Stuck! Try rewinding", TextStyle::Warning),
        Err(Unsolved::GaveUp) => Span::new("No solution found. Try rewinding", TextStyle::Warning),
    }
}
