//! The countdown and pause panels.

use crate::app::input::Action;
use crate::timing::Clock;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::panel::Panel;
use crate::view::span::{Span, TextStyle};

/// Draws 3, 2 or 1 over the well, if the clock is about to start.
pub fn draw_countdown(clock: Clock, well: Rect, painter: &mut Painter) {
    let Some(count) = clock.count(painter.context.now) else {
        return;
    };
    let digit = count.number;
    let panel = Panel {
        lines: vec![Span::new(format!("  {digit}  "), TextStyle::Accent)],
        hints: Vec::new(),
    };
    painter.panel(well, &panel);
}

/// Draws the pause panel.
pub fn draw_paused(well: Rect, painter: &mut Painter) {
    let mut hints = painter.panel_hints();
    hints.push(painter.escape_hint());
    let panel = Panel {
        lines: vec![Span::new("PAUSED", TextStyle::Accent)],
        hints,
    };
    painter.panel(well, &panel);
}

/// Says on the well's floor that the game is paused, so that the player can still study the stack.
pub fn draw_paused_on_floor(well: Rect, painter: &mut Painter) {
    let text = format!(" PAUSED: press {} ", painter.key_label(Action::Pause));
    painter.centred(well, well.bottom() - 1, &text, TextStyle::Accent);
}
