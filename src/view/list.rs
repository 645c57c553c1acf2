//! A list with a cursor, which scrolls if it does not fit, and a whole screen built on one.

use std::ops::Range;

use super::geometry::Rect;
use super::painter::Painter;
use super::span::TextStyle;
use super::text::{truncate, width_of, wrap};

/// Headings are drawn only if this many columns are free to the left of the list.
const MIN_HEADING_MARGIN: i32 = 10;
/// A list with fewer lines than this has none to spare for saying that there are more rows.
const MIN_HEIGHT_FOR_MORE: usize = 3;
const MENU_WIDTH: i32 = 42;
/// From this width of window, a menu keeps one line for the description, and not three.
const WIDE_WINDOW: i32 = 76;

/// One row of a list: a label on the left, and a value on the right.
pub struct ListRow {
    /// Drawn in the left margin, where a group of rows starts.
    pub heading: Option<&'static str>,
    pub label: String,
    pub value: String,
}

impl ListRow {
    /// A row with no heading.
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            heading: None,
            label: label.into(),
            value: value.into(),
        }
    }
}

/// How many rows a list has, and which of them is selected.
#[derive(Clone, Copy, Debug)]
pub struct ListState {
    pub length: usize,
    pub cursor: usize,
}

impl ListState {
    /// The rows that are on show in `area`, and the line of the first. Where some are out of view,
    /// the top or bottom line is left free to say so.
    pub fn visible_rows(self, area: Rect) -> (i32, Range<usize>) {
        let room = area.height.max(1) as usize;
        let max_first = self.length.saturating_sub(room);
        let first = self.cursor.saturating_sub(room / 2).min(max_first);
        let end = self.length.min(first + room);
        if room < MIN_HEIGHT_FOR_MORE {
            return (area.y, first..end);
        }
        let [above, below] = [first > 0, end < self.length].map(usize::from);
        (area.y + above as i32, first + above..end - below)
    }

    fn style_of(self, index: usize) -> RowStyle {
        if index == self.cursor {
            RowStyle::SELECTED
        } else {
            RowStyle::NORMAL
        }
    }
}

/// The lines that `length` rows take with a blank line between each two.
pub fn spaced_height(length: usize) -> i32 {
    2 * length as i32 - 1
}

impl Painter<'_> {
    /// Draws every row, with a blank line between each two. It needs [`spaced_height`] lines.
    pub fn spaced_list(&mut self, area: Rect, state: ListState, row_at: impl Fn(usize) -> ListRow) {
        for (y, index) in (area.y..).step_by(2).zip(0..state.length) {
            self.list_row(row_line(area, y), &row_at(index), state.style_of(index));
        }
    }

    /// Draws the rows around the cursor. `row_at` is called only for those that are visible.
    pub fn list(&mut self, area: Rect, state: ListState, row_at: impl Fn(usize) -> ListRow) {
        let (top, visible) = state.visible_rows(area);
        for (y, index) in (top..).zip(visible.clone()) {
            self.list_row(row_line(area, y), &row_at(index), state.style_of(index));
        }
        if top > area.y {
            self.more_above(row_line(area, area.y), visible.start);
        }
        let below = top + visible.len() as i32;
        if visible.end < state.length && below < area.bottom() {
            self.more_below(row_line(area, below), state.length - visible.end);
        }
    }

    /// Says that there are `count` earlier rows.
    pub fn more_above(&mut self, line: Rect, count: usize) {
        self.scroll_hint(line, &format!("↑ {count} more"));
    }

    /// Says that there are `count` more rows. It takes a whole line, because an arrow at the end of
    /// a row looks like part of that row.
    pub fn more_below(&mut self, line: Rect, count: usize) {
        self.scroll_hint(line, &format!("↓ {count} more"));
    }

    fn scroll_hint(&mut self, line: Rect, hint: &str) {
        let blank = " ".repeat(line.width as usize);
        self.text(line.x, line.y, &blank, TextStyle::Plain);
        self.centred(line, line.y, hint, TextStyle::Dim);
    }

    fn list_row(&mut self, line: Rect, row: &ListRow, style: RowStyle) {
        if let Some(heading) = row.heading
            && line.x >= MIN_HEADING_MARGIN
        {
            self.right_aligned(line.x - 1, line.y, heading, TextStyle::Accent);
        }
        let background = " ".repeat(line.width as usize);
        self.text(line.x, line.y, &background, style.label);

        let label = truncate(&format!("{}{}", style.marker, row.label), line.width);
        self.text(line.x, line.y, &label, style.label);

        // The value has a space on each side, and gives way to a long label.
        let room = line.width - width_of(&label) - 2;
        if room > 0 {
            self.right_aligned(
                line.right() - 1,
                line.y,
                &truncate(&row.value, room),
                style.value,
            );
        }
    }

    /// Draws a whole screen: a title, a list, and a description of the selected row.
    pub fn menu(
        &mut self,
        title: &str,
        state: ListState,
        description: &str,
        row_at: impl Fn(usize) -> ListRow,
    ) {
        let window = self.window();
        let length = state.length as i32;
        let lines = wrap(description, self.paragraph_width());
        let usual_height = if window.width < WIDE_WINDOW { 3 } else { 1 };
        let description_height = (lines.len() as i32).clamp(usual_height, window.height / 2);
        // A blank line above and below the list, if the window has lines to spare.
        let margin = i32::from(window.height > length + 5);
        let other_lines = 1 + 2 * margin + description_height;
        let area = self.centred_area(MENU_WIDTH, length + other_lines);

        self.centred(area, area.y, title, TextStyle::Accent);
        let list_area = area.with_lines(area.y + 1 + margin, area.height - other_lines);
        self.list(list_area, state, row_at);

        for (y, line) in (area.bottom() - description_height..area.bottom()).zip(lines) {
            self.centred(window, y, &line, TextStyle::Good);
        }
    }
}

/// The line of a row. The last column is a margin, which matches that of the cursor's marker.
fn row_line(area: Rect, y: i32) -> Rect {
    Rect {
        width: area.width - 1,
        ..area.with_lines(y, 1)
    }
}

/// How a row is drawn, which depends on whether it is selected.
#[derive(Clone, Copy)]
struct RowStyle {
    /// Goes before the label.
    marker: char,
    label: TextStyle,
    value: TextStyle,
}

impl RowStyle {
    const NORMAL: Self = Self {
        marker: ' ',
        label: TextStyle::Plain,
        value: TextStyle::Dim,
    };
    const SELECTED: Self = Self {
        marker: '›',
        label: TextStyle::Selected,
        value: TextStyle::Selected,
    };
}
