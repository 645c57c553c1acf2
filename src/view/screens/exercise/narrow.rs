//! The words and keys of an exercise, in a window that is too narrow for a panel.

use super::Role;
use super::keys::{CapSize, KeyCaps};
use crate::app::attempt::Attempt;
use crate::app::input::Code;
use crate::app::scale::COMPACT_SCALE;
use crate::game::HEIGHT;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::panel::Panel;
use crate::view::span::{Span, TextStyle, wrap_spans};
use crate::view::well::Well;

/// Text that has no room above the well starts at this row, below the new piece and the hold box.
const TEXT_ROW: i32 = HEIGHT - 5;
/// That text leaves this many rows of a low stack in view.
const STACK_ROWS: i32 = 6;

/// `sections` are the explanation, the goal and the status.
pub fn draw(
    attempt: &Attempt,
    role: Role,
    sections: [Vec<Span>; 3],
    well: Well,
    painter: &mut Painter,
) {
    let [explanation, goal, mut status] = sections;
    // Only a result gets more than one paragraph, and only where it would not hide the stack.
    if role != Role::Playing || attempt.outcome.is_none() || well.scale() == COMPACT_SCALE {
        status.truncate(1);
    }
    let caps = KeyCaps::new(attempt, CapSize::Small, 0, painter);
    let footer_line = painter.body().bottom();
    match role {
        Role::Reading => {
            draw_across(&[explanation, goal].concat(), attempt, well, painter);
            painter.footer();
        }
        Role::Watching => {
            draw_across(&[explanation, status].concat(), attempt, well, painter);
            let hint = format!("{} try", painter.key_label(Code::Enter));
            caps.draw_in_line(footer_line, &hint, painter);
        }
        Role::Playing if attempt.outcome.is_some() => {
            let panel = Panel {
                lines: status,
                hints: Vec::new(),
            };
            painter.panel(well.area.with_lines(well.area.y, 0), &panel);
            painter.footer();
        }
        Role::Playing => {
            let text = if attempt.wants_move() { status } else { goal };
            let lines = wrap_spans(&text, painter.window().width);
            if lines.len() as i32 <= well.area.y {
                draw_across(&text, attempt, well, painter);
            } else if attempt.exercise.clock.is_none() {
                // With a clock, the time and the score have the room beside the well.
                draw_beside(&text, well.area, painter);
            }
            let escape = painter.escape_hint();
            let hint = format!("{} {}", escape.key, escape.description);
            caps.draw_in_line(footer_line, &hint, painter);
        }
    }
}

/// Draws paragraphs above the well if they fit there. Otherwise they go over a part of the well
/// where nothing happens: between the new piece and the stack, or at the foot of a high stack.
fn draw_across(paragraphs: &[Span], attempt: &Attempt, well: Well, painter: &mut Painter) {
    let lines = wrap_spans(paragraphs, painter.window().width);
    let height = lines.len() as i32;
    let ending_at = |row| well.line_of_row(row) - height + 1;
    let top = match well.area.y - height {
        above @ 0.. => above,
        _ if attempt.exercise.start.state.board().height() > HEIGHT / 2 => ending_at(0),
        _ => well.line_of_row(TEXT_ROW).min(ending_at(STACK_ROWS)),
    };
    let top = top.max(0);
    let area = painter.window().with_lines(top, height);
    blank(area, painter);
    painter.centred_lines(area, &lines);
}

/// Draws paragraphs at the bottom of the margin on the left of the well.
fn draw_beside(paragraphs: &[Span], well: Rect, painter: &mut Painter) {
    let lines = wrap_spans(paragraphs, well.x);
    let top = (well.bottom() - lines.len() as i32).max(0);
    // A blank line sets the text apart from the stats.
    let margin = Rect {
        x: 0,
        width: well.x,
        ..well.starting_at_line((top - 1).max(0))
    };
    blank(margin, painter);
    painter.lines(margin.starting_at_line(top), &lines);
}

fn blank(area: Rect, painter: &mut Painter) {
    let spaces = " ".repeat(area.width.max(0) as usize);
    for y in area.y..area.bottom() {
        painter.text(area.x, y, &spaces, TextStyle::Plain);
    }
}
