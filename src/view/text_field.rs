//! Draws a text field, with its cursor in view.

use super::geometry::Rect;
use super::painter::Painter;
use super::span::{Span, TextStyle};
use super::text::char_width;
use crate::app::TextField;

impl Painter<'_> {
    /// Draws a field in centred lines from the top of `area`, and returns the line below it.
    pub fn text_field(&mut self, area: Rect, field: &TextField) -> i32 {
        let (lines, cursor_line) = lay_out(field, area.width);
        let hidden = (cursor_line + 1).saturating_sub(area.height.max(1) as usize);
        for (y, line) in (area.y..area.bottom()).zip(&lines[hidden..]) {
            self.centred_spans(area, y, line);
        }
        (area.y + (lines.len() - hidden) as i32).min(area.bottom())
    }
}

/// Returns the spans of each line, and the index of the line with the cursor. Lines break anywhere,
/// since a space that was dropped at a break could not show the cursor.
fn lay_out(field: &TextField, width: i32) -> (Vec<Vec<Span>>, usize) {
    let (mut lines, mut line, mut used) = (Vec::new(), Vec::<Span>::new(), 0);
    let mut cursor_line = 0;
    let end = (field.text().len(), '\n');
    for (index, character) in field.text().char_indices().chain([end]) {
        let is_cursor = index == field.cursor();
        let shown = match character {
            '\n' if is_cursor => Some(('_', TextStyle::Bold)),
            '\n' => None,
            _ if is_cursor => Some((character, TextStyle::Selected)),
            _ => Some((character, TextStyle::Bold)),
        };
        if let Some((symbol, style)) = shown {
            if used + char_width(symbol) > width {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            used += char_width(symbol);
            match line.last_mut().filter(|span| span.style == style) {
                Some(span) => span.text.push(symbol),
                None => line.push(Span::new(symbol, style)),
            }
        }
        if is_cursor {
            cursor_line = lines.len();
        }
        if character == '\n' {
            lines.push(std::mem::take(&mut line));
            used = 0;
        }
    }
    (lines, cursor_line)
}
