//! Turns the difference between two canvases into as few bytes of ANSI output as it can.

use super::canvas::{Canvas, Colour, Glyph, Style, WIDE_CONTINUATION};
use super::geometry::Point;
use super::text::char_width;

/// The terminal shows everything between these two at once, so a frame does not tear.
const BEGIN_SYNCHRONIZED_UPDATE: &str = "\x1b[?2026h";
const END_SYNCHRONIZED_UPDATE: &str = "\x1b[?2026l";
const RESET_STYLE_AND_CLEAR_SCREEN: &str = "\x1b[0m\x1b[2J";
const RESET_STYLE: &str = "\x1b[m";

/// The first SGR (Select Graphic Rendition) code for a foreground colour, and for a background.
const FOREGROUND_BASE: u8 = 30;
const BACKGROUND_BASE: u8 = 40;

/// The output that replaces `shown` with `next`. It is empty if they are the same.
///
/// If nothing is shown yet, or the size has changed, the screen is cleared and drawn in full.
pub fn write_changes(shown: Option<&Canvas>, next: &Canvas) -> String {
    let shown = shown.filter(|shown| shown.size == next.size);
    let mut changes = changes(shown, next);
    if changes.is_empty() && shown.is_some() {
        return String::new();
    }
    // Setting a colour takes more bytes than moving the cursor, so changes are grouped by style.
    changes.sort_by_key(|change| change.glyph.style);

    let mut writer = FrameWriter::begin();
    if shown.is_none() {
        writer.output.push_str(RESET_STYLE_AND_CLEAR_SCREEN);
    }
    for change in changes {
        writer.write(change);
    }
    writer.finish()
}

/// A cell that must be sent to the terminal.
struct Change {
    at: Point,
    glyph: Glyph,
}

/// The cells of `next` that differ from `shown`, or from a blank screen, in reading order.
fn changes(shown: Option<&Canvas>, next: &Canvas) -> Vec<Change> {
    let width = next.size.width;
    let mut changes = Vec::new();
    for (index, &glyph) in next.glyphs.iter().enumerate() {
        let before = shown.map_or(Glyph::BLANK, |shown| shown.glyphs[index]);
        if glyph != before && glyph.symbol != WIDE_CONTINUATION {
            let at = Point::new(index as i32 % width, index as i32 / width);
            changes.push(Change { at, glyph });
        }
    }
    changes
}

/// Builds the output for one frame. It tracks the terminal's cursor and style, so that it sends
/// each only when it changes.
struct FrameWriter {
    output: String,
    /// Unknown until the first move.
    cursor: Option<Point>,
    style: Style,
}

impl FrameWriter {
    fn begin() -> Self {
        Self {
            output: BEGIN_SYNCHRONIZED_UPDATE.to_owned(),
            cursor: None,
            style: Style::PLAIN,
        }
    }

    fn write(&mut self, Change { at, glyph }: Change) {
        self.move_to(at);
        self.set_style(glyph.style);
        self.output.push(glyph.symbol);
        self.cursor = Some(Point::new(at.x + char_width(glyph.symbol), at.y));
    }

    fn move_to(&mut self, to: Point) {
        let sequence = match self.cursor {
            Some(from) if from == to => return,
            // A move to the right is shorter than an absolute position.
            Some(from) if from.y == to.y && from.x < to.x => format!("\x1b[{}C", to.x - from.x),
            _ => format!("\x1b[{};{}H", to.y + 1, to.x + 1),
        };
        self.output.push_str(&sequence);
    }

    fn set_style(&mut self, style: Style) {
        if style != self.style {
            let codes = style_codes(self.style, style).join(";");
            self.output.push_str(&format!("\x1b[{codes}m"));
            self.style = style;
        }
    }

    /// Leaves the terminal in the plain style, which the next frame assumes.
    fn finish(mut self) -> String {
        if self.style != Style::PLAIN {
            self.output.push_str(RESET_STYLE);
        }
        self.output + END_SYNCHRONIZED_UPDATE
    }
}

/// The SGR codes that change one style into another.
fn style_codes(mut from: Style, to: Style) -> Vec<String> {
    const RESET: &str = "0";
    const BOLD: &str = "1";
    const REVERSED: &str = "7";

    let mut codes = Vec::new();
    if (from.bold && !to.bold) || (from.reversed && !to.reversed) {
        codes.push(RESET.to_owned());
        from = Style::PLAIN;
    }
    if to.bold && !from.bold {
        codes.push(BOLD.to_owned());
    }
    if to.reversed && !from.reversed {
        codes.push(REVERSED.to_owned());
    }
    if to.foreground != from.foreground {
        codes.push(colour_code(to.foreground, FOREGROUND_BASE));
    }
    if to.background != from.background {
        codes.push(colour_code(to.background, BACKGROUND_BASE));
    }
    codes
}

/// The SGR code for a colour. `base` is [`FOREGROUND_BASE`] or [`BACKGROUND_BASE`].
fn colour_code(colour: Colour, base: u8) -> String {
    let extended = base + 8;
    let default = base + 9;
    let bright = base + 60;
    match colour {
        Colour::Default => default.to_string(),
        Colour::Basic(number @ 0..8) => (base + number).to_string(),
        Colour::Basic(number) => (bright + number - 8).to_string(),
        Colour::Indexed(number) => format!("{extended};5;{number}"),
        Colour::Rgb(red, green, blue) => format!("{extended};2;{red};{green};{blue}"),
    }
}
