//! A grid of styled character cells, which holds one frame.
//!
//! It replaces control characters, so no text that is drawn can act as an escape sequence.

use std::ops::Range;

use super::text::{char_width, is_drawing, width_of};
use crate::app::Size;
use crate::formats::text::is_terminal_control;

/// No real window is wider or higher, and one that claims to be must not exhaust memory.
const MAX_SIDE: i32 = 1_000;
/// The symbol of the cell that the right half of a wide character covers.
pub const WIDE_CONTINUATION: char = '\0';

/// A colour in the form in which it is sent to the terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colour {
    /// The terminal's own colour, which keeps the game legible on light and dark backgrounds.
    #[default]
    Default,
    /// One of the 16 ANSI colours.
    Basic(u8),
    /// One of the 256 xterm colours.
    Indexed(u8),
    Rgb(u8, u8, u8),
}

/// The colours and attributes of a cell. It is ordered so that changes can be sorted by style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub bold: bool,
    /// Whether the foreground and the background are swapped.
    pub reversed: bool,
    pub background: Colour,
    pub foreground: Colour,
}

impl Style {
    pub const PLAIN: Self = Self {
        bold: false,
        reversed: false,
        background: Colour::Default,
        foreground: Colour::Default,
    };

    pub fn foreground(foreground: Colour) -> Self {
        Self {
            foreground,
            ..Self::PLAIN
        }
    }

    pub fn background(background: Colour) -> Self {
        Self {
            background,
            ..Self::PLAIN
        }
    }

    pub fn on(self, background: Colour) -> Self {
        Self { background, ..self }
    }

    /// The same style, with the colours of `other` in place of any default ones.
    pub fn or(mut self, other: Self) -> Self {
        if self.foreground == Colour::Default {
            self.foreground = other.foreground;
        }
        if self.background == Colour::Default {
            self.background = other.background;
        }
        self
    }

    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub fn reversed(self) -> Self {
        Self {
            reversed: true,
            ..self
        }
    }
}

/// The contents of one character cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    pub style: Style,
}

impl Glyph {
    pub const BLANK: Self = Self::new(' ', Style::PLAIN);

    pub const fn new(symbol: char, style: Style) -> Self {
        Self { symbol, style }
    }

    /// A space with no background looks the same whatever its foreground is.
    fn looks_blank(self) -> bool {
        self.symbol == ' ' && self.style.background == Colour::Default && !self.style.reversed
    }
}

/// The characters that a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Unicode,
    /// The fonts of the old Windows console have whole and half blocks, but no finer ones.
    Console,
    Ascii,
}

impl Charset {
    /// The character, or the one most like it that can be shown.
    pub fn substitute(self, symbol: char) -> char {
        match (self, symbol) {
            (Self::Console, '▃' | '▅') => '▄',
            (Self::Console, '▆' | '▇') => '█',
            (Self::Console, '▁' | '▂') => '_',
            (Self::Console, '▔' | '━') => '─',
            (Self::Console, '▏' | '▕' | '┊') => '│',
            (Self::Console, '▘' | '▝') => '▀',
            (Self::Console, '╭') => '┌',
            (Self::Console, '╮') => '┐',
            (Self::Console, '╰') => '└',
            (Self::Console, '╯') => '┘',
            (Self::Console, '◆') => '♦',
            (Self::Ascii, _) if !symbol.is_ascii() => to_ascii(symbol),
            _ => symbol,
        }
    }
}

/// Where some words or a number were drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Label {
    line: i32,
    columns: Range<i32>,
}

/// One frame: a glyph for each cell of the window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    pub size: Size,
    /// Row by row, from the top left.
    pub glyphs: Vec<Glyph>,
    charset: Charset,
    labels: Vec<Label>,
}

impl Canvas {
    pub fn new(size: Size, charset: Charset) -> Self {
        let size = Size {
            width: size.width.clamp(1, MAX_SIDE),
            height: size.height.clamp(1, MAX_SIDE),
        };
        Self {
            size,
            glyphs: vec![Glyph::BLANK; (size.width * size.height) as usize],
            charset,
            labels: Vec::new(),
        }
    }

    /// `None` outside the canvas.
    pub fn get(&self, x: i32, y: i32) -> Option<Glyph> {
        let is_inside = (0..self.size.width).contains(&x) && (0..self.size.height).contains(&y);
        is_inside.then(|| self.glyphs[(y * self.size.width + x) as usize])
    }

    /// Draws one character, if all of it is on the canvas, and returns its width.
    #[inline]
    pub fn put(&mut self, x: i32, y: i32, glyph: Glyph) -> i32 {
        let glyph = Glyph::new(self.printable(glyph.symbol), glyph.style);
        let width = char_width(glyph.symbol);
        let fits = x >= 0 && x + width <= self.size.width && (0..self.size.height).contains(&y);
        if width > 0 && fits {
            overwrite(self.row_mut(y), x as usize, width as usize, glyph);
        }
        width
    }

    /// Draws text that starts at column `x`, and returns the column after it.
    ///
    /// Earlier words that it would cover in part are erased, so that no scrap of them is left.
    pub fn text(&mut self, mut x: i32, y: i32, text: &str, style: Style) -> i32 {
        let end = x + width_of(text);
        self.erase_labels(y, x..end);
        if text
            .chars()
            .any(|symbol| !is_drawing(symbol) && symbol.is_alphanumeric())
        {
            let start = end - width_of(text.trim_start());
            self.labels.push(Label {
                line: y,
                columns: start..start + width_of(text.trim()),
            });
        }
        for symbol in text.chars() {
            x += self.put(x, y, Glyph::new(symbol, style));
        }
        x
    }

    /// Erases the whole of each label that has a character in these columns of a line.
    pub fn erase_labels(&mut self, line: i32, columns: Range<i32>) {
        let is_covered = |label: &mut Label| {
            label.line == line
                && label.columns.start.max(columns.start) < label.columns.end.min(columns.end)
        };
        let covered: Vec<_> = self.labels.extract_if(.., is_covered).collect();
        for x in covered.into_iter().flat_map(|label| label.columns) {
            self.put(x, line, Glyph::BLANK);
        }
    }

    /// The characters without their styles, a line for each row.
    #[cfg(test)]
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for row in self.glyphs.chunks(self.size.width as usize) {
            let line: String = row
                .iter()
                .map(|glyph| glyph.symbol)
                .filter(|&symbol| symbol != WIDE_CONTINUATION)
                .collect();
            text.push_str(line.trim_end());
            text.push('\n');
        }
        text
    }

    /// The character, or a substitute if it is unsafe to send or the terminal cannot show it.
    #[inline]
    fn printable(&self, symbol: char) -> char {
        match symbol {
            ' '..='~' => symbol,
            _ if self.charset == Charset::Unicode && is_drawing(symbol) => symbol,
            _ if is_terminal_control(symbol) => '?',
            _ => self.charset.substitute(symbol),
        }
    }

    fn row_mut(&mut self, y: i32) -> &mut [Glyph] {
        let width = self.size.width as usize;
        let start = y as usize * width;
        &mut self.glyphs[start..start + width]
    }
}

/// Writes a glyph over `width` cells of a row, from `start`.
#[inline]
fn overwrite(row: &mut [Glyph], start: usize, width: usize, glyph: Glyph) {
    // Overwriting half of a wide character erases its other half.
    if row[start].symbol == WIDE_CONTINUATION {
        row[start - 1] = Glyph::BLANK;
    }
    if let Some(next) = row.get_mut(start + width)
        && next.symbol == WIDE_CONTINUATION
    {
        *next = Glyph::BLANK;
    }

    // All blanks are stored alike, so that one is not sent again when only its style changes.
    row[start] = if glyph.looks_blank() {
        Glyph::BLANK
    } else {
        glyph
    };
    if width > 1 {
        row[start + 1] = Glyph::new(WIDE_CONTINUATION, glyph.style);
    }
}

/// The ASCII character that looks most like this one.
fn to_ascii(symbol: char) -> char {
    match symbol {
        '←' | '‹' | '«' => '<',
        '→' | '›' | '»' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '─' | '━' | '▔' => '-',
        '│' | '┊' | '▏' | '▕' | '▐' | '▌' => '|',
        '╭' | '╮' | '╰' | '╯' | '└' | '┘' | '┌' | '┐' => '+',
        '·' | '☆' | '▂' | '▃' => '.',
        '░' | '▒' | '▓' => ':',
        '…' => '~',
        '★' => '*',
        '▁' => '_',
        '▀' => '"',
        '▄' | '▅' | '●' => 'o',
        '█' | '▇' | '▆' | '■' => '#',
        '◆' | '×' => 'x',
        _ => '?',
    }
}
