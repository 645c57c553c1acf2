//! Digits and capital letters that are several lines high, for scores and announcements.
//!
//! As with blocks, a dot of the font at scale `n` is `n` columns wide and `n` half lines high. So
//! a digit takes 3 columns and 3 lines at scale 1, and 6 columns and 5 lines at scale 2.

use super::canvas::{Charset, Glyph, Style};
use super::geometry::{Point, Rect};
use super::painter::Painter;

/// The height of every character, in dots.
const ROWS: usize = 5;
const MAX_SCALE: i32 = 4;

/// The characters of the font, in the order in which [`FONT`] draws them.
const CHARACTERS: &str = "0123456789+-×.,:!? ABCDEFGHIJKLMNOPQRSTUVWXYZ";
const FONT: [&str; ROWS] = [
    "###|.#.|###|###|#.#|###|###|###|###|###|...|..|...|.|.|.|#|###|.|.#.|##.|.##|##.|###|###|.##|#.#|#|..#|#.#|#..|#...#|#..#|.#.|##.|.##.|##.|.##|###|#.#|#.#|#...#|#.#|#.#|###",
    "#.#|##.|..#|..#|#.#|#..|#..|..#|#.#|#.#|.#.|..|#.#|.|.|#|#|..#|.|#.#|#.#|#..|#.#|#..|#..|#..|#.#|#|..#|#.#|#..|##.##|##.#|#.#|#.#|#..#|#.#|#..|.#.|#.#|#.#|#...#|#.#|#.#|..#",
    "#.#|.#.|###|###|###|###|###|..#|###|###|###|##|.#.|.|.|.|#|.#.|.|###|##.|#..|#.#|##.|##.|#.#|###|#|..#|##.|#..|#.#.#|#.##|#.#|##.|#..#|##.|.#.|.#.|#.#|#.#|#.#.#|.#.|.#.|.#.",
    "#.#|.#.|#..|..#|..#|..#|#.#|..#|#.#|..#|.#.|..|#.#|.|#|#|.|...|.|#.#|#.#|#..|#.#|#..|#..|#.#|#.#|#|#.#|#.#|#..|#...#|#..#|#.#|#..|#.##|#.#|..#|.#.|#.#|#.#|##.##|#.#|.#.|#..",
    "###|###|###|###|..#|###|###|..#|###|###|...|..|...|#|#|.|#|.#.|.|#.#|##.|.##|##.|###|#..|.##|#.#|#|.#.|#.#|###|#...#|#..#|.#.|#..|.###|#.#|##.|.#.|###|.#.|#...#|#.#|.#.|###",
];

/// One line of big text.
#[derive(Clone, Debug)]
pub struct BigText {
    /// The dots, from left to right. Each column is listed from the top down.
    columns: Vec<[bool; ROWS]>,
    /// The width of a dot in columns.
    scale: i32,
    /// The height of a dot in half lines.
    dot_height: i32,
}

impl BigText {
    /// Returns `None` if the font lacks a character, or the terminal cannot draw at this scale.
    /// Odd scales need half blocks, which ASCII does not have.
    pub fn new(text: &str, scale: i32, charset: Charset) -> Option<Self> {
        if scale % 2 == 1 && charset == Charset::Ascii {
            return None;
        }
        let mut columns = Vec::new();
        // Between letters a hyphen needs no gaps, and without them "T-SPIN" fits in the usual well.
        let is_word = text.starts_with(char::is_alphabetic);
        let mut previous = None;
        for character in text.chars().map(|character| character.to_ascii_uppercase()) {
            if previous.is_some_and(|previous| !(is_word && [previous, character].contains(&'-'))) {
                columns.push([false; ROWS]);
            }
            let index = CHARACTERS.chars().position(|known| known == character)?;
            let rows = FONT.map(|row| row.split('|').nth(index).unwrap_or_default().as_bytes());
            columns.extend((0..rows[0].len()).map(|x| rows.map(|row| row[x] == b'#')));
            previous = Some(character);
        }
        Some(Self {
            columns,
            scale,
            dot_height: scale,
        })
    }

    /// Like [`Self::new`], but where there are no half blocks, scale 1 has dots a whole line high.
    pub fn or_taller(text: &str, scale: i32, charset: Charset) -> Option<Self> {
        Self::new(text, scale, charset).or_else(|| {
            let tall = Self::new(text, 2, charset).filter(|_| scale == 1)?;
            Some(Self { scale, ..tall })
        })
    }

    /// The text at the largest scale up to `max_scale` at which it is no wider than `width`.
    pub fn up_to(text: &str, max_scale: i32, width: i32, charset: Charset) -> Option<Self> {
        (1..=max_scale)
            .rev()
            .filter_map(|scale| Self::new(text, scale, charset))
            .find(|big| big.width() <= width)
    }

    /// The text at the largest scale that fits `area`, if any does.
    pub fn fit(text: &str, area: Rect, charset: Charset) -> Option<Self> {
        let max_scale = (2 * area.height / ROWS as i32).min(MAX_SCALE);
        Self::up_to(text, max_scale, area.width, charset)
    }

    /// Its width in columns.
    pub fn width(&self) -> i32 {
        self.columns.len() as i32 * self.scale
    }

    /// Its height in lines.
    pub fn height(&self) -> i32 {
        (ROWS as i32 * self.dot_height + 1) / 2
    }

    /// The lines that it takes, with a gap before whatever comes below.
    pub fn line_spacing(&self) -> i32 {
        ROWS as i32 * self.dot_height / 2 + 1
    }

    /// Draws the dots, and leaves what is between them as it was. `style_at` gives the style of
    /// each cell, counted from the text's top left, so that the text can have a gradient.
    pub fn draw(&self, top_left: Point, style_at: impl Fn(Point) -> Style, painter: &mut Painter) {
        for (at, symbol) in self.cells() {
            if let Some(symbol) = symbol {
                let glyph = Glyph::new(symbol, style_at(at));
                painter
                    .canvas
                    .put(top_left.x + at.x, top_left.y + at.y, glyph);
            }
        }
    }

    /// Each cell that the text covers, with its character unless it is between the dots.
    pub fn cells(&self) -> impl Iterator<Item = (Point, Option<char>)> {
        let line =
            move |y| (0..self.width()).map(move |x| (Point::new(x, y), self.symbol_at(x, y)));
        (0..self.height()).flat_map(line)
    }

    fn symbol_at(&self, x: i32, y: i32) -> Option<char> {
        let column = self.columns[(x / self.scale) as usize];
        let is_set =
            |half_line: i32| column.get((half_line / self.dot_height) as usize) == Some(&true);
        match (is_set(2 * y), is_set(2 * y + 1)) {
            (true, true) => Some('█'),
            (true, false) => Some('▀'),
            (false, true) => Some('▄'),
            (false, false) => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str, scale: i32) -> Vec<String> {
        let big = BigText::new(text, scale, Charset::Unicode).unwrap();
        let line = |y| {
            (0..big.width())
                .map(|x| big.symbol_at(x, y).unwrap_or(' '))
                .collect()
        };
        (0..big.height()).map(line).collect()
    }

    #[test]
    fn digits_are_drawn_with_half_blocks() {
        assert_eq!(
            lines("+42", 1),
            [" ▄  █ █ ▀▀█", "▀█▀ ▀▀█ █▀▀", "      ▀ ▀▀▀"]
        );
    }

    #[test]
    fn no_two_characters_look_alike() {
        let mut shapes: Vec<_> = CHARACTERS
            .chars()
            .map(|c| lines(&c.to_string(), 2))
            .collect();
        shapes.sort();
        shapes.dedup();
        assert_eq!(shapes.len(), CHARACTERS.chars().count());
    }
}
