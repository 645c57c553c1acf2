//! The stars of a lesson, as pictures that fill one after another, or as marks in a line of text.

use super::medals::half_blocks;
use crate::coach::course::MAX_STARS;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::palette::ThemeColour;

/// Pictures in half blocks: `#` is the star, and `*` a glint on it.
const SMALL_PICTURE: &[&str] = &[
    "   #   ", "  ###  ", "###*###", " ##### ", " ## ## ", " #   # ",
];
const LARGE_PICTURE: &[&str] = &[
    "      #      ",
    "     ###     ",
    "     #*#     ",
    "    ##*##    ",
    "#####**######",
    " ###*####### ",
    "  #########  ",
    "   #######   ",
    "   #######   ",
    "  #### ####  ",
    "  ###   ###  ",
    "  #       #  ",
];

/// Such as "★★☆".
pub fn star_marks(stars: u32) -> String {
    let mark = |index| if index < stars { '★' } else { '☆' };
    (0..MAX_STARS).map(mark).collect()
}

/// A row of pictures of stars.
pub(super) struct StarRow {
    picture: &'static [&'static str],
    /// How many are gold.
    won: u32,
}

impl StarRow {
    /// Returns `None` if the terminal cannot draw pictures in colour, or `scale` is 0.
    pub fn new(won: u32, scale: i32, width: i32, painter: &Painter) -> Option<Self> {
        let fits = |picture: &[&str]| (picture[0].len() as i32 + 1) * MAX_STARS as i32 <= width;
        let picture = match scale {
            2.. if fits(LARGE_PICTURE) => LARGE_PICTURE,
            _ => SMALL_PICTURE,
        };
        (scale > 0 && fits(picture) && painter.palette.has_half_blocks())
            .then_some(Self { picture, won })
    }

    pub fn height(&self) -> i32 {
        self.picture.len() as i32 / 2
    }

    pub fn draw(&self, area: Rect, painter: &mut Painter) {
        let (width, count) = (self.picture[0].len() as i32, MAX_STARS as i32);
        let gap = ((area.width - count * width) / (count + 1)).clamp(1, 3);
        let left = area.centred_columns(count * (width + gap) - gap).x;
        for index in 0..count {
            let colour = |dot| match dot {
                ' ' => None,
                _ if index >= self.won as i32 => Some(ThemeColour::BORDER.darken(35)),
                '*' => Some(ThemeColour::GOLD.blend(ThemeColour::BRIGHT, 49)),
                _ => Some(ThemeColour::GOLD),
            };
            for (y, rows) in (area.y..).zip(self.picture.chunks(2)) {
                let dots = rows[0].chars().zip(rows[1].chars());
                for (x, (upper, lower)) in (left + index * (width + gap)..).zip(dots) {
                    let glyph = half_blocks(colour(upper), colour(lower), painter);
                    painter.canvas.put(x, y, glyph);
                }
            }
        }
    }
}
