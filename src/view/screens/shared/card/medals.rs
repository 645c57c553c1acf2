//! A row of the five medals, with those that the player has won in colour, and the next target.

use super::picture::Picture;
use super::{next_medal, text_width};
use crate::app::card_animation::CardAnimation;
use crate::names::Named;
use crate::records::{Medal, MedalTarget};
use crate::view::canvas::Glyph;
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::palette::{Palette, ThemeColour};
use crate::view::span::{Span, TextStyle, wrap_spans};

/// Pictures in half blocks: `r` is the ribbon, `#` the rim, `o` the face and `*` a glint. A medal
/// that is still to be won shows only its rim.
const SMALL_PICTURE: Picture = Picture(&["r  r", " rr ", " ## ", "#*o#", "#oo#", " ## "]);
const LARGE_PICTURE: Picture = Picture(&[
    "rr   rr", " rr rr ", "  rrr  ", "  ###  ", " #*oo# ", "#*oooo#", "#ooooo#", "#ooooo#",
    " #ooo# ", "  ###  ",
]);
const MAX_BAR_WIDTH: i32 = 32;

/// The medals on a card.
pub struct MedalShelf {
    /// The highest that the player has.
    pub held: Option<Medal>,
    /// Whether this game won it.
    pub is_new: bool,
    pub next: Option<MedalTarget>,
    /// This game's result, which a bar compares with the next target.
    pub figure: Option<i64>,
}

/// How the medals are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ShelfSize {
    Large,
    Small,
    /// A character for each medal.
    Marks,
    /// One sentence, and no bar.
    TextOnly,
}

impl ShelfSize {
    /// This size or, where the terminal cannot draw pictures, the next one down.
    pub(super) fn for_terminal(self, palette: Palette) -> Self {
        match self {
            Self::Large | Self::Small if !palette.has_half_blocks() => Self::Marks,
            _ => self,
        }
    }

    /// The largest picture of which five fit in `width`, if this size has pictures.
    fn picture(self, width: i32) -> Option<Picture> {
        match self {
            Self::Large if LARGE_PICTURE.row_fits(Medal::ALL.len(), width) => Some(LARGE_PICTURE),
            Self::Large | Self::Small => Some(SMALL_PICTURE),
            Self::Marks | Self::TextOnly => None,
        }
    }

    fn row_height(self, width: i32) -> i32 {
        match self.picture(width) {
            Some(picture) => picture.height(),
            None => i32::from(self == Self::Marks),
        }
    }
}

impl MedalShelf {
    pub(super) fn height(&self, size: ShelfSize, width: i32) -> i32 {
        let bar = i32::from(self.progress(size).is_some());
        size.row_height(width) + self.lines(size, width).len() as i32 + bar
    }

    fn progress(&self, size: ShelfSize) -> Option<f64> {
        Some(self.next?.progress(self.figure?)).filter(|_| size != ShelfSize::TextOnly)
    }

    fn lines(&self, size: ShelfSize, width: i32) -> Vec<Span> {
        let mut lines = Vec::new();
        if let Some(medal) = self.held.filter(|_| self.is_new) {
            lines.push(Span::new(format!("You won {medal}!"), TextStyle::Good));
        }
        lines.push(Span::new(next_medal(self.next), TextStyle::Plain));
        if size == ShelfSize::Large {
            lines.insert(0, Span::new("", TextStyle::Plain));
        }
        wrap_spans(&lines, text_width(width))
    }

    /// Draws it at the top of `area`.
    pub(super) fn draw(
        &self,
        size: ShelfSize,
        area: Rect,
        animation: CardAnimation,
        painter: &mut Painter,
    ) {
        match size.picture(area.width) {
            Some(picture) => self.draw_pictures(picture, area, painter),
            None if size == ShelfSize::Marks => {
                let x = area.centred_columns(2 * Medal::ALL.len() as i32 - 1).x;
                medal_marks(self.held, Point::new(x, area.y), 2, painter);
            }
            None => {}
        }
        let lines = self.lines(size, area.width);
        let below = area.starting_at_line(area.y + size.row_height(area.width));
        painter.centred_lines(below, &lines);
        if let Some((progress, next)) = self.progress(size).zip(self.next) {
            let bar = below
                .centred_columns((area.width - 4).min(MAX_BAR_WIDTH))
                .with_lines(below.y + lines.len() as i32, 1);
            let progress = progress * animation.counted(painter.context);
            draw_bar(progress, next.medal, bar, painter);
        }
    }

    fn draw_pictures(&self, picture: Picture, area: Rect, painter: &mut Painter) {
        let colour = |index: usize, dot| {
            let medal = Medal::ALL[index];
            dot_colour(dot, (Some(medal) <= self.held).then(|| metal(medal)))
        };
        picture.draw_row(Medal::ALL.len(), area, colour, painter);
    }
}

/// The colour of one dot of a medal's picture. `metal` is `None` if the medal has not been won.
fn dot_colour(dot: char, metal: Option<ThemeColour>) -> Option<ThemeColour> {
    let Some(metal) = metal else {
        return (dot == '#').then_some(ThemeColour::BORDER);
    };
    match dot {
        'r' => Some(ThemeColour::RIBBON),
        '#' => Some(metal.darken(18)),
        'o' => Some(metal),
        '*' => Some(metal.blend(ThemeColour::BRIGHT, 49)),
        _ => None,
    }
}

fn draw_bar(progress: f64, medal: Medal, bar: Rect, painter: &mut Painter) {
    // Rounding down keeps the bar short of full until the medal is won.
    let filled = (progress * f64::from(bar.width)) as i32;
    for column in 0..bar.width {
        let glyph = if column < filled {
            Glyph::new('■', painter.foreground(metal(medal)))
        } else {
            Glyph::new('·', painter.style(TextStyle::Dim))
        };
        painter.canvas.put(bar.x + column, bar.y, glyph);
    }
}

/// Draws a character for each medal, `step` columns apart. Those up to `held` are solid.
pub fn medal_marks(held: Option<Medal>, at: Point, step: usize, painter: &mut Painter) {
    for (x, &medal) in (at.x..).step_by(step).zip(Medal::ALL) {
        let glyph = if Some(medal) <= held {
            medal_mark(medal, painter)
        } else {
            let empty = if painter.palette.has_half_blocks() {
                '○'
            } else {
                '·'
            };
            Glyph::new(empty, painter.style(TextStyle::Dim))
        };
        painter.canvas.put(x, at.y, glyph);
    }
}

/// A dot in the medal's colour or, where there is no colour, its initial.
pub fn medal_mark(medal: Medal, painter: &Painter) -> Glyph {
    if painter.palette.has_half_blocks() {
        return Glyph::new('●', painter.foreground(metal(medal)));
    }
    let initial = medal.name().as_bytes()[0].to_ascii_uppercase();
    let style = painter.foreground(metal(medal));
    Glyph::new(initial.into(), style.bold())
}

fn metal(medal: Medal) -> ThemeColour {
    match medal {
        Medal::Bronze => ThemeColour::BRONZE,
        Medal::Silver => ThemeColour::SILVER,
        Medal::Gold => ThemeColour::GOLD,
        Medal::Platinum => ThemeColour::PLATINUM,
        Medal::Diamond => ThemeColour::DIAMOND,
    }
}
