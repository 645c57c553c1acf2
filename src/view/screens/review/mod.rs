//! The review screen: the player's line beside the engine's, and a panel that says why.

mod boards;
mod chart;
mod layout;
mod panel;

use crate::app::screens::ReviewScreen;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;
use layout::ReviewLayout;

pub fn draw(screen: &ReviewScreen, painter: &mut Painter) {
    painter.footer();

    if screen.history().pieces() == 0 {
        let body = painter.body();
        let text = "No piece was placed";
        return painter.centred(body, body.middle_line(), text, TextStyle::Dim);
    }
    let layout = ReviewLayout::fit(painter);
    let panel_bottom = panel::draw(screen, layout, painter);
    boards::draw(screen, layout.boards(panel_bottom), layout.scale, painter);
}
