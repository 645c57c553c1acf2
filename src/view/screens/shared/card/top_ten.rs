//! The player's top ten, in a box that goes with a result card.

use super::medals::medal_mark;
use crate::app::standing::Standing;
use crate::formats::text::counted;
use crate::formats::time::Timestamp;
use crate::records::{RankedBy, Record, TopTen};
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::span::TextStyle;

/// Longer rows would put a result too far from its date.
const MAX_ROW_WIDTH: i32 = 32;

/// The frame for a top ten at the right of `area`, as large as a card and level with it.
pub fn top_ten_frame(area: Rect, card: Rect) -> Rect {
    let width = area.width.min(card.width);
    let height = card.height.max(TopTen::LENGTH as i32 + 2);
    Rect {
        x: area.right() - width,
        y: (card.y - (height - card.height) / 2).max(0),
        width,
        height,
    }
}

/// Draws the box over all of `frame`, with this game's row highlighted.
pub fn draw_top_ten(standing: &Standing, frame: Rect, painter: &mut Painter) {
    let Some(targets) = standing.targets else {
        return;
    };
    let is_daily = standing.top_ten.best().is_some_and(Record::is_daily);
    let title = if is_daily {
        "YOUR TOP TEN TODAY"
    } else {
        "YOUR TOP TEN"
    };
    painter.titled_border(frame, title, TextStyle::Dim);
    let places = TopTen::LENGTH as i32;
    let spacing = ((frame.height - 5) / (places - 1)).clamp(1, 3);
    let top = frame.y + ((frame.height - spacing * (places - 1)) / 2).max(1);
    let rows = frame.centred_columns(MAX_ROW_WIDTH.min(frame.width - 2));

    let mut games = standing.top_ten.games();
    let lines = (top..frame.bottom() - 1).step_by(spacing as usize);
    for (index, y) in (0..TopTen::LENGTH).zip(lines) {
        let line = rows.with_lines(y, 1);
        let place = format!("{:>2}", index + 1);
        match games.next() {
            Some(game) => {
                let is_this_game = standing.index() == Some(index);
                draw_row(&place, game, is_this_game, targets.ranked_by, line, painter);
            }
            None => {
                painter.text(line.x, y, &format!("{place}   -"), TextStyle::Dim);
            }
        }
    }
}

fn draw_row(
    place: &str,
    game: &Record,
    is_this_game: bool,
    ranked_by: RankedBy,
    line: Rect,
    painter: &mut Painter,
) {
    let result = ranked_by.format(game.figure().unwrap_or_default());
    let x = painter.text(line.x, line.y, place, TextStyle::Dim) + 1;
    if let Some(medal) = game.medal() {
        let mark = medal_mark(medal, painter);
        painter.canvas.put(x, line.y, mark);
    }
    let (when, [strong, weak]) = if is_this_game {
        let bar = " ".repeat((line.right() - x - 2) as usize);
        painter.text(x + 2, line.y, &bar, TextStyle::Selected);
        ("this game".into(), [TextStyle::Selected; 2])
    } else {
        let when = time_ago(game.header.started, painter.context.wall());
        (when, [TextStyle::Bold, TextStyle::Dim])
    };
    let end = painter.text(x + 3, line.y, &result, strong);
    if end + (when.len() as i32) < line.right() - 1 {
        painter.right_aligned(line.right() - 1, line.y, &when, weak);
    }
}

/// Such as "5 min ago". It is at most 10 characters long.
fn time_ago(then: Timestamp, now: Timestamp) -> String {
    let minutes = now.0.saturating_sub(then.0) / 60_000;
    let (hours, days) = (minutes / 60, minutes / (24 * 60));
    match (minutes, hours, days) {
        (0, ..) => "just now".into(),
        (_, 0, _) => format!("{minutes} min ago"),
        (.., 0) => format!("{hours} h ago"),
        (.., 1..10) => format!("{} ago", counted(days, "day")),
        (.., 10..60) => format!("{} wk ago", days / 7),
        (.., 60..365) => format!("{} mo ago", days / 30),
        _ => format!("{} yr ago", days / 365),
    }
}
