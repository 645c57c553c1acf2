//! The counts of a combo and of back-to-backs, for as long as each is alive.

use crate::app::rule_sets::{Bonuses, counts_chain};
use crate::timing::TimedGame;
use crate::view::big_text::BigText;
use crate::view::effects::{back_to_backs, combo, combo_colour};
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::span::TextStyle;
use crate::view::text::width_of;
use crate::view::well::Well;

const BACK_TO_BACK: &str = "BACK-TO-BACK";

/// Whether a margin is wide enough for [`draw_counters`].
pub fn counters_fit(margin: Rect) -> bool {
    margin.width >= width_of(BACK_TO_BACK)
}

/// Draws each live streak in big digits, from the top of `margin`. Each has a place of its own, so
/// that one does not jump when the other ends.
pub fn draw_counters(game: &TimedGame, margin: Rect, well_scale: i32, painter: &mut Painter) {
    let palette = painter.palette;
    let combo = combo(&game.state);
    let streaks = [
        ("COMBO", combo, combo_colour(combo, palette)),
        (BACK_TO_BACK, back_to_backs(game), palette.scheme.warning),
    ];
    let digits_height = 1 + 2 * (well_scale / 2).min(2);
    let tops = (margin.y..).step_by(digits_height as usize + 2);
    for (y, (label, count, colour)) in tops.zip(streaks) {
        if count == 0 {
            continue;
        }
        let style = painter.foreground(colour).bold();
        painter.canvas.text(margin.x, y, label, style);
        let text = format!("×{count}");
        let room = margin.with_lines(y + 1, digits_height);
        match BigText::fit(&text, room, palette.charset) {
            Some(big) => big.draw(Point::new(room.x, room.y), |_| style, painter),
            None => drop(painter.canvas.text(room.x, room.y, &text, style)),
        }
    }
}

/// Writes the back-to-back count and any surge on the floor, which every layout has room for.
pub fn draw_chain(game: &TimedGame, well: Well, painter: &mut Painter) {
    let bonuses = Bonuses::from_state(&game.state);
    let (name, count) = if counts_chain(game.state.rules()) {
        ("B2B", bonuses.back_to_backs.unwrap_or(0))
    } else {
        ("back-to-back", back_to_backs(game))
    };
    if count == 0 {
        return;
    }
    let (long, short, style) = match bonuses.surge {
        Some(rows) => (
            format!(" {name} ×{count} surge {rows} "),
            format!("B2B×{count} +{rows}"),
            TextStyle::Good,
        ),
        None => (
            format!(" {name} ×{count} "),
            format!("B2B×{count}"),
            TextStyle::Warning,
        ),
    };
    let text = if width_of(&long) < well.area.width {
        long
    } else {
        short
    };
    painter.centred(well.area, well.floor_line(), &text, style);
}
