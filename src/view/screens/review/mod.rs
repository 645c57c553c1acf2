//! The review screen: the player's line beside the engine's, and a panel that says why.

mod boards;
mod chart;
mod layout;
mod panel;

use crate::app::input::SpareKey;
use crate::app::screens::ReviewScreen;
use crate::view::key_hint::KeyHint;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;
use layout::ReviewLayout;

pub fn draw(screen: &ReviewScreen, painter: &mut Painter) {
    let mut hints = Vec::new();
    if screen.boards.steps() > 1 {
        hints.push(KeyHint::new("Space", "step"));
    }
    if !screen.review().key_moments().is_empty() {
        hints.push(KeyHint::new("Tab", "moment"));
    }
    hints.extend([
        KeyHint::new("←→", "piece"),
        KeyHint::new("Enter", "take over"),
        painter.spare_key_hint(SpareKey::Analyse, "analyse"),
        KeyHint::new("↑↓", "mistakes"),
    ]);
    painter.footer(&hints);

    if screen.history().pieces() == 0 {
        let body = painter.body();
        let text = "No piece was placed";
        return painter.centred(body, body.middle_line(), text, TextStyle::Dim);
    }
    let layout = ReviewLayout::fit(painter);
    let panel_bottom = panel::draw(screen, layout, painter);
    boards::draw(screen, layout.boards(panel_bottom), layout.scale, painter);
}
