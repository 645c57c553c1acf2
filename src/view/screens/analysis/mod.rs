//! The analysis board: the pieces, the well, and a panel of text.

mod board;
mod engine;
mod panel;
mod text;

use crate::app::screens::analysis::AnalysisScreen;
use crate::view::painter::Painter;

pub fn draw(screen: &AnalysisScreen, painter: &mut Painter) {
    let geometry = screen.geometry(painter.context.size);
    let position = screen.shown_position();
    let well = board::draw(screen, &position, geometry, painter);
    if let Some(x) = geometry.pieces_x {
        board::draw_pieces(&position, x, well, geometry.scale, painter);
    }
    text::draw(screen, &position, geometry, painter);
    painter.footer();
}
