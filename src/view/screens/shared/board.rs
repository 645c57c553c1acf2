//! A board as it stood at one moment, with no piece in play.

use crate::game::GameState;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::well::{MAX_VISIBLE_ROWS, Well, WellContents};

/// Draws as many rows as fit, from the top of `area` and in the middle of its columns.
pub fn draw_board(state: &GameState, area: Rect, scale: i32, painter: &mut Painter) {
    let rows = (1..=MAX_VISIBLE_ROWS).rfind(|&rows| Well::height(rows, scale) <= area.height);
    let top_left = Point::new(area.centred_columns(Well::width(scale)).x, area.y);
    let well = Well::new(top_left, scale, rows.unwrap_or(1));
    well.scrolled_to(state.board().height() - 1)
        .draw(&WellContents::from_stack(state), painter);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::Size;
    use crate::game::{Event, Mode, RuleSetName, Setup, update};
    use crate::view::Charset;
    use crate::view::painter::painted_text;

    #[test]
    fn a_still_board_tells_travelling_garbage_from_garbage_that_can_rise() {
        let start = GameState::new(&Setup::new(Mode::Versus, 0).under(RuleSetName::Tetrio));
        let events = [Event::Attack(2), Event::Arrive, Event::Attack(3)];
        let state = events.into_iter().fold(start, update);
        let size = Size {
            width: 30,
            height: 24,
        };
        let text = painted_text(size, Charset::Unicode, |painter| {
            draw_board(&state, painter.body(), 2, painter)
        });
        let rows = ['█', '▒'].map(|symbol| text.matches(symbol).count());
        assert_eq!(rows, [2, 3], "{text}");
    }
}
