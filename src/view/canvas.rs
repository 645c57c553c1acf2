//! A screen of character cells. Whatever is put on it stays text.

use unicode_width::UnicodeWidthChar;

use crate::app::Size;
use crate::formats::text::is_hazardous;

/// No real window is larger, and one that claims to be must not exhaust memory.
const LARGEST: i32 = 1_000;
/// Stands in the right half of a wide character.
pub const COVERED: char = '\0';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colour {
    /// The terminal's own, which is why the game reads on light and dark alike.
    #[default]
    Default,
    Basic(u8),
    Indexed(u8),
    Rgb(u8, u8, u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub bold: bool,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph {
    pub symbol: char,
    pub style: Style,
}

impl Glyph {
    pub const BLANK: Self = Self {
        symbol: ' ',
        style: Style::PLAIN,
    };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Canvas {
    pub size: Size,
    pub glyphs: Vec<Glyph>,
    is_ascii: bool,
}

impl Canvas {
    pub fn new(size: Size, is_ascii: bool) -> Self {
        let size = Size {
            width: size.width.clamp(1, LARGEST),
            height: size.height.clamp(1, LARGEST),
        };
        Self {
            size,
            glyphs: vec![Glyph::BLANK; (size.width * size.height) as usize],
            is_ascii,
        }
    }

    /// Puts one character, if all of it is on the canvas, and returns its width.
    pub fn put(&mut self, x: i32, y: i32, symbol: char, style: Style) -> i32 {
        let symbol = match symbol {
            ' '..='~' => symbol,
            _ if is_hazardous(symbol) => '?',
            _ if self.is_ascii => in_ascii(symbol),
            _ => symbol,
        };
        let width = symbol.width().unwrap_or(0).min(2) as i32;
        if width == 0 || x < 0 || x + width > self.size.width || !(0..self.size.height).contains(&y)
        {
            return width;
        }
        let row = &mut self.glyphs[(y * self.size.width) as usize..][..self.size.width as usize];
        let (start, end) = (x as usize, (x + width) as usize);
        // Half of a wide character is none of it.
        if row[start].symbol == COVERED {
            row[start - 1] = Glyph::BLANK;
        }
        if let Some(next) = row.get_mut(end).filter(|next| next.symbol == COVERED) {
            *next = Glyph::BLANK;
        }
        row[end - 1] = Glyph {
            symbol: COVERED,
            style,
        };
        // A bare space looks the same in any ink, and so need not be sent again.
        let is_bare = symbol == ' ' && style.background == Colour::Default && !style.reversed;
        row[start] = if is_bare {
            Glyph::BLANK
        } else {
            Glyph { symbol, style }
        };
        width
    }

    /// Returns the column after the text.
    pub fn text(&mut self, x: i32, y: i32, text: &str, style: Style) -> i32 {
        text.chars()
            .fold(x, |x, symbol| x + self.put(x, y, symbol, style))
    }

    /// The characters alone, a line for each row.
    #[cfg(test)]
    pub fn to_text(&self) -> String {
        let line = |row: &[Glyph]| {
            row.iter()
                .map(|glyph| glyph.symbol)
                .filter(|&symbol| symbol != COVERED)
                .collect::<String>()
        };
        self.glyphs
            .chunks(self.size.width as usize)
            .map(|row| line(row).trim_end().to_owned() + "\n")
            .collect()
    }
}

pub fn width_of(text: &str) -> i32 {
    text.chars()
        .map(|symbol| symbol.width().unwrap_or(1).min(2) as i32)
        .sum()
}

fn in_ascii(symbol: char) -> char {
    match symbol {
        '←' | '‹' => '<',
        '→' | '›' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        '─' | '━' => '-',
        '│' | '┊' => '|',
        '╭' | '╮' | '╰' | '╯' | '└' | '┘' | '┌' | '┐' => '+',
        '·' | '▂' | '▃' => '.',
        '…' => '~',
        '▁' => '_',
        '▀' => '"',
        '▄' | '▅' | '●' => 'o',
        '█' | '▇' | '▆' | '■' => '#',
        '◆' | '×' => 'x',
        _ => '?',
    }
}
