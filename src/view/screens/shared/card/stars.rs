//! The stars of a lesson, as pictures that fill one after another, or as marks in a line of text.

use super::picture::Picture;
use crate::coach::course::MAX_STARS;
use crate::view::geometry::Rect;
use crate::view::painter::Painter;
use crate::view::palette::ThemeColour;

/// Pictures in half blocks: `#` is the star, and `*` a glint on it.
const SMALL_PICTURE: Picture = Picture(&[
    "   #   ", "  ###  ", "###*###", " ##### ", " ## ## ", " #   # ",
]);
const LARGE_PICTURE: Picture = Picture(&[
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
]);

/// Such as "★★☆".
pub fn star_marks(stars: u32) -> String {
    let mark = |index| if index < stars { '★' } else { '☆' };
    (0..MAX_STARS).map(mark).collect()
}

/// A row of pictures of stars.
pub(super) struct StarRow {
    picture: Picture,
    /// How many are gold.
    won: u32,
}

impl StarRow {
    /// Returns `None` if the terminal cannot draw pictures in colour, or `scale` is 0.
    pub fn new(won: u32, scale: i32, width: i32, painter: &Painter) -> Option<Self> {
        let fits = |picture: Picture| picture.row_fits(MAX_STARS as usize, width);
        let picture = match scale {
            2.. if fits(LARGE_PICTURE) => LARGE_PICTURE,
            _ => SMALL_PICTURE,
        };
        (scale > 0 && fits(picture) && painter.palette.has_half_blocks())
            .then_some(Self { picture, won })
    }

    pub fn height(&self) -> i32 {
        self.picture.height()
    }

    pub fn draw(&self, area: Rect, painter: &mut Painter) {
        let colour = |index: usize, dot: char| match dot {
            ' ' => None,
            _ if index >= self.won as usize => Some(ThemeColour::BORDER.darken(35)),
            '*' => Some(ThemeColour::GOLD.blend(ThemeColour::BRIGHT, 49)),
            _ => Some(ThemeColour::GOLD),
        };
        self.picture
            .draw_row(MAX_STARS as usize, area, colour, painter);
    }
}
