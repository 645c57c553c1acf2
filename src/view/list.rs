//! A list with a cursor, which scrolls where it does not fit.

use super::canvas::width_of;
use super::page::{Area, Page, Tone, cut, wrap};

pub struct Row {
    /// In the margin, where a group of rows starts.
    pub heading: &'static str,
    pub label: String,
    pub value: String,
}

impl Page<'_> {
    pub fn list(&mut self, area: Area, length: usize, cursor: usize, row: impl Fn(usize) -> Row) {
        let room = area.height.max(1) as usize;
        let first = cursor
            .saturating_sub(room / 2)
            .min(length.saturating_sub(room));
        let shown = first..length.min(first + room);
        for (y, index) in (area.y..).zip(shown.clone()) {
            let Row {
                heading,
                label,
                value,
            } = row(index);
            self.right(
                area.x - 1,
                y,
                if area.x > 9 { heading } else { "" },
                Tone::Accent,
            );
            let (label_tone, value_tone) = if index == cursor {
                (Tone::Selected, Tone::Selected)
            } else {
                (Tone::Plain, Tone::Dim)
            };
            self.text(area.x, y, &" ".repeat(area.width as usize - 1), label_tone);
            let marker = if index == cursor { '›' } else { ' ' };
            self.text(area.x, y, &format!("{marker}{label}"), label_tone);
            self.right(
                area.x + area.width - 2,
                y,
                &cut(&value, area.width - 4 - width_of(&label)),
                value_tone,
            );
        }
        for (y, arrow, is_more) in [
            (area.y, "↑", shown.start > 0),
            (area.y + area.height - 1, "↓", shown.end < length),
        ] {
            self.text(
                area.x + area.width - 1,
                y,
                if is_more { arrow } else { "" },
                Tone::Dim,
            );
        }
    }

    /// A whole screen: a title, a list, and a few words on the row under the cursor.
    pub fn menu(
        &mut self,
        title: &str,
        (length, cursor): (usize, usize),
        about: &str,
        row: impl Fn(usize) -> Row,
    ) {
        let about = wrap(about, self.size().width.min(78));
        let (margin, about_lines) = (
            i32::from(self.size().height > length as i32 + 5),
            if self.size().width < 76 { 3 } else { 1 },
        );
        let area = self.middle(42, length as i32 + 1 + about_lines + 2 * margin);
        self.centred(area, area.y, title, Tone::Accent);
        let height = area.height - 1 - about_lines - 2 * margin;
        self.list(
            Area {
                y: area.y + 1 + margin,
                height,
                ..area
            },
            length,
            cursor,
            row,
        );
        for (y, line) in (area.y + area.height - about_lines..area.y + area.height).zip(&about) {
            self.centred(self.area(), y, line, Tone::Good);
        }
    }
}
