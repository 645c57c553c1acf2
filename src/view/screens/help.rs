//! The help screen: every action, and the keys that are bound to it.

use crate::app::input::{Action, Code};
use crate::app::screens::Help;
use crate::names::Named;
use crate::view::key_hint::KeyHint;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;
use crate::view::text::truncate;

const WIDTH: i32 = 36;
/// The column of keys is this wide, unless that would leave the descriptions too little.
const MAX_KEYS_WIDTH: i32 = 15;
const MIN_DESCRIPTION_WIDTH: i32 = 19;
/// The title and a blank line.
const LINES_ABOVE: i32 = 2;
/// A blank line and the aim of the game. A low window leaves them out.
const LINES_BELOW: i32 = 2;
/// The row for Shift follows those for left, right and soft drop, which it modifies.
const SHIFT_ROW_INDEX: usize = 3;

pub fn draw(help: &Help, painter: &mut Painter) {
    let rows = rows(painter);
    let full_height = LINES_ABOVE + rows.len() as i32 + LINES_BELOW;
    let area = painter.centred_area(WIDTH, full_height);
    painter.centred(area, area.y, "KEYS", TextStyle::Accent);

    let visible = ((area.height - LINES_ABOVE) as usize).min(rows.len());
    let first = help.scroll.min(rows.len() - visible);
    let keys_end = area.x + (area.width - MIN_DESCRIPTION_WIDTH).min(MAX_KEYS_WIDTH);
    for (y, row) in (area.y + LINES_ABOVE..).zip(&rows[first..first + visible]) {
        painter.right_aligned(keys_end, y, &truncate(&row.key, keys_end), TextStyle::Bold);
        painter.text(keys_end + 1, y, row.description, TextStyle::Plain);
    }

    if area.height == full_height {
        let aim = "Fill a row to clear it.";
        painter.centred(painter.window(), area.bottom() - 1, aim, TextStyle::Dim);
    }
    if visible < rows.len() {
        painter.footer(&[KeyHint::new("↑↓", "scroll")]);
    } else {
        painter.footer(&[]);
    }
}

fn rows(painter: &Painter) -> Vec<KeyHint> {
    let bindings = &painter.context.settings.bindings;
    let mut rows: Vec<_> = Action::ALL
        .iter()
        .map(|&action| KeyHint::new(bindings.labels(action), action.description()))
        .collect();
    let shift_is_taken =
        painter.context.has_modifier_keys && bindings.action(Code::Shift).is_some();
    if !shift_is_taken {
        let shift = KeyHint::new("Shift+←→↓", "to wall or floor");
        rows.insert(SHIFT_ROW_INDEX, shift);
    }
    rows
}
