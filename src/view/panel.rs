//! Pop-up boxes, such as the countdown and "PAUSED".

use super::geometry::Rect;
use super::painter::Painter;
use super::span::{Span, TextStyle, wrap_spans};
use super::text::width_of;
use crate::app::key_table::KeyHint;

/// The border and a space, on both sides of the contents.
const SIDE_PADDING: i32 = 4;
/// The border above and below the contents.
const BORDER_LINES: i32 = 2;
/// Text may be this much wider than the area under the panel before it is wrapped.
const MAX_OVERHANG: i32 = 12;
/// Text over a narrower area is wrapped as if the area were this wide: a well at the usual scale.
const MIN_WRAP_BASE: i32 = 22;

/// The contents of a pop-up box: centred lines of text, and under them a table of key hints.
#[derive(Clone, Debug)]
pub struct Panel {
    pub lines: Vec<Span>,
    pub hints: Vec<KeyHint>,
}

impl Painter<'_> {
    /// Draws a panel over the middle of `over`. In a low window, lines are dropped before hints.
    pub fn panel(&mut self, over: Rect, panel: &Panel) {
        let body = self.body();
        let hints = HintTable::new(&panel.hints);
        let wrap_width = over.width.max(MIN_WRAP_BASE) + MAX_OVERHANG;
        let mut lines = wrap_spans(&panel.lines, wrap_width.min(body.width - SIDE_PADDING));

        let room_for_lines = (body.height - BORDER_LINES - hints.height()).max(0) as usize;
        let has_blank_line = !panel.hints.is_empty() && lines.len() < room_for_lines;
        lines.truncate(room_for_lines);
        let text_height = lines.len() as i32 + i32::from(has_blank_line);

        let inner_width = lines.iter().map(Span::width).fold(hints.width(), i32::max);
        let width = inner_width + SIDE_PADDING;
        let height = text_height + hints.height() + BORDER_LINES;
        let area = place(width, height, over, body);

        self.border(area);
        let inside = area.starting_at_line(area.y + 1);
        self.centred_lines(inside, &lines);
        hints.draw(inside.starting_at_line(inside.y + text_height), self);
    }
}

/// Centres a box of this size on `over`, and moves it as far as it must to stay within `body`.
fn place(width: i32, height: i32, over: Rect, body: Rect) -> Rect {
    // A box can be centred exactly only if the two widths are both odd or both even.
    let width = (width + (width + over.width) % 2).min(body.width);
    let x = over.centred_columns(width).x;
    let y = over.y + (over.height - height) / 2;
    Rect {
        x: x.clamp(0, body.width - width),
        y: y.min(body.height - height).max(0),
        width,
        height,
    }
}

/// Key hints, one to a line, with the keys and the descriptions in two aligned columns.
struct HintTable<'a> {
    hints: &'a [KeyHint],
    key_width: i32,
    description_width: i32,
}

impl<'a> HintTable<'a> {
    fn new(hints: &'a [KeyHint]) -> Self {
        let key_widths = hints.iter().map(|hint| width_of(&hint.key));
        let description_widths = hints.iter().map(|hint| width_of(hint.description));
        Self {
            hints,
            key_width: key_widths.max().unwrap_or(0),
            description_width: description_widths.max().unwrap_or(0),
        }
    }

    fn width(&self) -> i32 {
        self.key_width + 1 + self.description_width
    }

    fn height(&self) -> i32 {
        self.hints.len() as i32
    }

    /// Draws the table at the top of `area`, centred.
    fn draw(&self, area: Rect, painter: &mut Painter) {
        let keys_end = area.centred_columns(self.width()).x + self.key_width;
        for (y, hint) in (area.y..).zip(self.hints) {
            painter.right_aligned(keys_end, y, &hint.key, TextStyle::Bold);
            painter.text(keys_end + 1, y, hint.description, TextStyle::Dim);
        }
    }
}
