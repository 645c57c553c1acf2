//! Turns the difference between two canvases into as few bytes of ANSI output as it can.

use std::fmt::{self, Write};
use std::mem;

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
    let width = next.size.width as usize;
    let blank_row = vec![Glyph::BLANK; width];
    let mut changes = Vec::new();
    for (y, row) in next.glyphs.chunks_exact(width).enumerate() {
        let before = shown.map_or(&blank_row[..], |shown| &shown.glyphs[y * width..][..width]);
        for (x, (glyph, before)) in row.iter().zip(before).enumerate() {
            if glyph != before && glyph.symbol != WIDE_CONTINUATION {
                let at = Point::new(x as i32, y as i32);
                changes.push(Change { at, glyph: *glyph });
            }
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
        let mut style = glyph.style;
        // A space shows only its background, so its foreground need not be sent.
        if glyph.symbol == ' ' && !style.reversed {
            style.foreground = self.style.foreground;
        }
        self.set_style(style);
        self.output.push(glyph.symbol);
        self.cursor = Some(Point::new(at.x + char_width(glyph.symbol), at.y));
    }

    fn move_to(&mut self, to: Point) {
        match self.cursor {
            Some(from) if from == to => {}
            // A move to the right is shorter than an absolute position.
            Some(from) if from.y == to.y && from.x < to.x => {
                self.push(format_args!("\x1b[{}C", to.x - from.x))
            }
            _ => self.push(format_args!("\x1b[{};{}H", to.y + 1, to.x + 1)),
        }
    }

    /// Sends the SGR codes that change the current style into `to`.
    fn set_style(&mut self, to: Style) {
        const RESET: &str = "0;";
        const BOLD: &str = "1;";
        const REVERSED: &str = "7;";

        let mut from = mem::replace(&mut self.style, to);
        if from == to {
            return;
        }
        self.output.push_str("\x1b[");
        if (from.bold && !to.bold) || (from.reversed && !to.reversed) {
            self.output.push_str(RESET);
            from = Style::PLAIN;
        }
        if to.bold && !from.bold {
            self.output.push_str(BOLD);
        }
        if to.reversed && !from.reversed {
            self.output.push_str(REVERSED);
        }
        if to.foreground != from.foreground {
            self.push_colour(to.foreground, FOREGROUND_BASE);
        }
        if to.background != from.background {
            self.push_colour(to.background, BACKGROUND_BASE);
        }
        // Every code ends with a semicolon, which the last must not.
        self.output.pop();
        self.output.push('m');
    }

    /// Adds the SGR code for a colour. `base` is [`FOREGROUND_BASE`] or [`BACKGROUND_BASE`].
    fn push_colour(&mut self, colour: Colour, base: u8) {
        let extended = base + 8;
        let default = base + 9;
        let bright = base + 60;
        match colour {
            Colour::Default => self.push(format_args!("{default};")),
            Colour::Basic(number @ 0..8) => self.push(format_args!("{};", base + number)),
            Colour::Basic(number) => self.push(format_args!("{};", bright + number - 8)),
            Colour::Indexed(number) => self.push(format_args!("{extended};5;{number};")),
            Colour::Rgb(red, green, blue) => {
                self.push(format_args!("{extended};2;{red};{green};{blue};"))
            }
        }
    }

    fn push(&mut self, text: fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = self.output.write_fmt(text);
    }

    /// Leaves the terminal in the plain style, which the next frame assumes.
    fn finish(mut self) -> String {
        if self.style != Style::PLAIN {
            self.output.push_str(RESET_STYLE);
        }
        self.output + END_SYNCHRONIZED_UPDATE
    }
}
