//! A failed exercise: the player's line beside the solution, why it failed, and where it is from.

use crate::app::screens::{CurrentExercise, SideBySide};
use crate::view::painter::Painter;
use crate::view::screens::side_by_side::{Arrangement, Layout, boards};
use crate::view::span::{Span, TextStyle, wrap_spans};

pub fn draw(
    current: &CurrentExercise,
    lines: &SideBySide,
    reason: Option<&str>,
    painter: &mut Painter,
) {
    let layout = Layout::fit(false, painter);
    let verdict = current.attempt.miss().map(|miss| &miss.text);
    let paragraphs = [
        Some(Span::new(
            current.attempt.exercise.goal.to_string(),
            TextStyle::Bold,
        )),
        verdict.map(|verdict| Span::new(verdict, TextStyle::Warning)),
        reason.map(|reason| Span::new(reason, TextStyle::Plain)),
        origin(current),
    ];
    let area = layout.panel;
    let mut y = area.y;
    for paragraph in paragraphs.into_iter().flatten() {
        for line in wrap_spans(&[paragraph], area.width) {
            if y < area.bottom() {
                painter.text(area.x, y, &line.text, line.style);
                y += 1;
            }
        }
        y += i32::from(layout.arrangement == Arrangement::PanelBeside);
    }
    // A tip must not be drawn over the boards.
    painter.has_drawn_tips = true;
    boards::draw(lines, None, layout.boards(y), layout.scale, painter);
    painter.footer();
}

pub fn origin(current: &CurrentExercise) -> Option<Span> {
    let origin = current.origin.as_ref()?;
    Some(Span::new(format!("From {origin}"), TextStyle::Dim))
}
