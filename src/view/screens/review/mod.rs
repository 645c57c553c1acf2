//! The review screen: the player's line beside the coach's, and a panel that says why.

mod chart;
mod panel;

use super::shared::board::draw_board;
use super::side_by_side::{Layout, boards};
use crate::app::screens::ReviewScreen;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;

pub fn draw(screen: &ReviewScreen, painter: &mut Painter) {
    painter.footer();

    if screen.history().pieces() == 0 {
        let body = painter.body();
        let text = "No piece was placed";
        return painter.centred(body, body.middle_line(), text, TextStyle::Dim);
    }
    let game = &screen.job.game;
    let layout = Layout::fit(game.opponent.is_some(), painter);
    if let (Some(history), Some(name), Some((column, scale))) =
        (&game.opponent, game.opponent_name(), layout.opponent)
    {
        let time = screen.history().at_start_of(screen.cursor + 1).time;
        painter.centred(column, column.y, name, TextStyle::Dim);
        // The line under the wells is for their totals.
        let room = column.with_lines(
            column.y + boards::LINES_ABOVE,
            column.height - boards::LINES_ABOVE - 1,
        );
        draw_board(
            &history.after(history.events_by(time)).state,
            room,
            scale,
            painter,
        );
    }
    let panel_bottom = panel::draw(screen, layout, painter);
    let player = game.header.imported.as_ref().map(|side| &*side.player);
    boards::draw(
        &screen.boards,
        player,
        layout.boards(panel_bottom),
        layout.scale,
        painter,
    );
}
