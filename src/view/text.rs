//! Measures, truncates and wraps text by its width in terminal columns.

use unicode_width::UnicodeWidthChar;

/// The most columns that one character takes.
const MAX_CHAR_WIDTH: i32 = 2;

/// The columns that a character takes. A control character is drawn as `?`, so it takes one.
#[inline]
pub fn char_width(symbol: char) -> i32 {
    if symbol.is_ascii() || is_drawing(symbol) {
        return 1;
    }
    (symbol.width().unwrap_or(1) as i32).min(MAX_CHAR_WIDTH)
}

/// Whether it is the grid's dot, a line or a block. Most of a frame is, so it pays to spare these
/// a search of Unicode's tables.
#[inline]
pub fn is_drawing(symbol: char) -> bool {
    matches!(symbol, '·' | '─'..='▟')
}

/// The columns that the text takes.
pub fn width_of(text: &str) -> i32 {
    text.chars().map(char_width).sum()
}

/// The text, or as much of it as fits with an ellipsis.
pub fn truncate(text: &str, width: i32) -> String {
    if width_of(text) <= width {
        text.to_owned()
    } else {
        format!("{}…", prefix_that_fits(text, width - 1))
    }
}

/// Breaks at spaces and line breaks, and within a word only if it is longer than a line.
pub fn wrap(text: &str, width: i32) -> Vec<String> {
    // Every line must have room for a character, or the loop would not end.
    let width = width.max(MAX_CHAR_WIDTH);
    let mut lines = Vec::new();
    for mut rest in text.split('\n') {
        while width_of(rest) > width {
            let (line, after) = rest.split_at(line_break(rest, width));
            lines.push(line.to_owned());
            rest = after.trim_start();
        }
        lines.push(rest.to_owned());
    }
    lines
}

/// The byte index at which to end the first line of a text that is wider than `width`.
fn line_break(text: &str, width: i32) -> usize {
    let prefix = prefix_that_fits(text, width);
    if text[prefix.len()..].starts_with(' ') {
        return prefix.len();
    }
    match prefix.rfind(' ') {
        Some(space) if space > 0 => space,
        _ => prefix.len(),
    }
}

/// The longest start of the text that is at most `width` columns wide.
fn prefix_that_fits(text: &str, width: i32) -> &str {
    let mut used = 0;
    for (index, symbol) in text.char_indices() {
        used += char_width(symbol);
        if used > width {
            return &text[..index];
        }
    }
    text
}
