//! The analysis board: the pieces, the well, and a panel of text.

mod board;
mod engine;
mod panel;

use crate::app::input::{Action, SpareKey};
use crate::app::screens::analysis::{AnalysisScreen, Field, Focus};
use crate::view::key_hint::KeyHint;
use crate::view::painter::Painter;

pub fn draw(screen: &AnalysisScreen, painter: &mut Painter) {
    let geometry = screen.geometry(painter.context.size);
    let position = screen.shown_position();
    let well = board::draw(screen, &position, geometry, painter);
    if let Some(x) = geometry.pieces_x {
        board::draw_pieces(&position, x, well, geometry.scale, painter);
    }
    panel::draw(screen, &position, geometry, painter);

    // Esc gives the keys back to the piece before it leaves the screen.
    painter.can_go_back |= screen.focus != Focus::Play;
    painter.footer(&hints(screen, painter));
}

fn hints(screen: &AnalysisScreen, painter: &Painter) -> Vec<KeyHint> {
    let help = painter.key_hint(Action::Help, "help");
    match screen.focus {
        Focus::Play => vec![
            help,
            painter.key_hint(Action::Hint, "lines"),
            painter.spare_key_hint(SpareKey::Paint, "paint"),
            painter.spare_key_hint(SpareKey::Pieces, "queue"),
            painter.key_hint(Action::Rewind, "rewind"),
            painter.spare_key_hint(SpareKey::PlayOn, "play on"),
            painter.spare_key_hint(SpareKey::Copy, "fumen"),
        ],
        Focus::Line(_) => vec![
            KeyHint::new("←→", "step"),
            KeyHint::new("↑↓", "move"),
            KeyHint::new("Enter", "play it"),
            painter.spare_key_hint(SpareKey::PlayOn, "play on"),
            painter.spare_key_hint(SpareKey::Copy, "copy line"),
            help,
        ],
        Focus::Paint => vec![
            KeyHint::new("Space", "paint"),
            KeyHint::new("Tab", "colour"),
            KeyHint::new("Enter", "row"),
            KeyHint::new("Del", "clear"),
            painter.key_hint(Action::Rewind, "rewind"),
            help,
        ],
        Focus::Form(field) => vec![
            KeyHint::new("↑↓", "field"),
            match field {
                Field::Queue | Field::Hold => KeyHint::new("IOTSZJL", "type"),
                _ => KeyHint::new("←→", "change"),
            },
            KeyHint::new("Enter", "done"),
        ],
    }
}
