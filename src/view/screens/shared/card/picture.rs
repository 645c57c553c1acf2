//! Small pictures in half blocks, which a card shows in a row: medals and stars.

use crate::view::canvas::Glyph;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::palette::ThemeColour;

/// Rows of dots from the top down, with one character for each dot. Two rows make a line of text.
#[derive(Clone, Copy)]
pub struct Picture(pub &'static [&'static str]);

impl Picture {
    fn width(self) -> i32 {
        self.0[0].len() as i32
    }

    /// Its height in lines.
    pub fn height(self) -> i32 {
        self.0.len() as i32 / 2
    }

    /// Whether `count` copies fit side by side in `width` columns.
    pub fn row_fits(self, count: usize, width: i32) -> bool {
        (self.width() + 1) * count as i32 <= width
    }

    /// Draws `count` copies across the top of `area`. `colour` takes a copy's index and a dot's
    /// character, and returns `None` to leave that dot blank.
    pub fn draw_row(
        self,
        count: usize,
        area: Rect,
        colour: impl Fn(usize, char) -> Option<ThemeColour>,
        painter: &mut Painter,
    ) {
        let copies = count as i32;
        let gap = ((area.width - copies * self.width()) / (copies + 1)).clamp(1, 3);
        let pitch = self.width() + gap;
        let left = area.centred_columns(copies * pitch - gap).x;
        for index in 0..count {
            for (y, rows) in (area.y..).zip(self.0.chunks(2)) {
                let dots = rows[0].chars().zip(rows[1].chars());
                for (x, (upper, lower)) in (left + index as i32 * pitch..).zip(dots) {
                    let glyph = half_blocks(colour(index, upper), colour(index, lower), painter);
                    painter.canvas.put(x, y, glyph);
                }
            }
        }
    }
}

fn half_blocks(upper: Option<ThemeColour>, lower: Option<ThemeColour>, painter: &Painter) -> Glyph {
    match (upper, lower) {
        (None, None) => Glyph::BLANK,
        (Some(upper), None) => Glyph::new('▀', painter.foreground(upper)),
        (None, Some(lower)) => Glyph::new('▄', painter.foreground(lower)),
        (Some(upper), Some(lower)) => {
            let (style, background) = (painter.foreground(upper), painter.palette.resolve(lower));
            if style.foreground == background {
                Glyph::new('█', style)
            } else {
                Glyph::new('▀', style.on(background))
            }
        }
    }
}
