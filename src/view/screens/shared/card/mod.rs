//! The card that ends a game or a match: a headline, one result in big digits, and what it means.
//!
//! A screen fills in a [`Card`], and [`Painter::card`] draws it as large as its area allows.

mod confetti;
mod medals;
mod picture;
mod standing;
mod stars;
#[cfg(test)]
mod tests;
mod top_ten;

pub use medals::{MedalShelf, medal_mark, medal_marks};
pub use standing::next_medal;
pub use stars::star_marks;
pub use top_ten::{draw_top_ten, top_ten_frame};

use crate::app::card_animation::{CardAnimation, Mood};
use crate::game::Millis;
use crate::view::big_text::BigText;
use crate::view::canvas::{Charset, Glyph, Style};
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::palette::{RAINBOW, ThemeColour};
use crate::view::span::{Span, TextStyle, wrap_spans};
use crate::view::text::width_of;
use medals::ShelfSize;
use stars::StarRow;

/// The width of a card with a six-digit score, border included.
const MIN_WIDTH: i32 = 28;
/// A card is never wider than this.
pub const MAX_CARD_WIDTH: i32 = 52;
/// The rainbow of a celebration has bands this many columns wide, and moves a column in this time.
const RAINBOW_BAND: i32 = 6;
const RAINBOW_STEP: Millis = 50;

/// The contents of a card, from the top down.
pub struct Card {
    /// The title is written in the top border.
    pub title: String,
    /// Such as "GAME OVER" or "NEW BEST!".
    pub headline: Span,
    pub figure: Figure,
    /// Labels with a value under each, side by side. Three fit.
    pub stats: Vec<(&'static str, String)>,
    /// Sentences, which are wrapped.
    pub lines: Vec<Span>,
    pub medals: Option<MedalShelf>,
    /// Advice for the next game. There is always room for a sentence of it.
    pub tip: Option<String>,
    pub animation: CardAnimation,
    /// A card with less to say is padded to this height, to line up with what is beside it.
    pub min_height: i32,
}

/// What a card shows in big digits.
pub enum Figure {
    /// It counts up from zero. It has no commas, which would look like points at this size.
    Count(u64),
    /// Such as a time, or "3-1".
    Text(String),
    /// The stars of a lesson, which fill one after another.
    Stars(u32),
}

impl Figure {
    /// The text once this share of the count is done.
    fn text(&self, share: f64) -> String {
        match self {
            Self::Count(count) if share < 1.0 => ((*count as f64 * share) as u64).to_string(),
            Self::Count(count) => count.to_string(),
            Self::Text(text) => text.clone(),
            Self::Stars(stars) => star_marks((f64::from(*stars) * share) as u32),
        }
    }
}

/// One way to lay a card out. A scale of 0 stands for ordinary text.
#[derive(Clone, Copy)]
struct Design {
    headline_scale: i32,
    max_figure_scale: i32,
    shelf: ShelfSize,
    /// The blank lines between two parts, and those inside the border.
    gap: i32,
    padding: i32,
}

/// From the roomiest to the tightest. The first one that fits is used.
const DESIGNS: [Design; 9] = [
    Design::new(1, 3, ShelfSize::Large, 2, 1),
    Design::new(1, 2, ShelfSize::Large, 1, 1),
    Design::new(0, 2, ShelfSize::Small, 1, 1),
    Design::new(0, 1, ShelfSize::Small, 1, 1),
    Design::new(0, 1, ShelfSize::Small, 1, 0),
    Design::new(0, 1, ShelfSize::Marks, 1, 0),
    Design::new(0, 1, ShelfSize::Marks, 0, 0),
    Design::new(0, 1, ShelfSize::TextOnly, 0, 0),
    Design::new(0, 0, ShelfSize::TextOnly, 0, 0),
];

impl Design {
    const fn new(
        headline_scale: i32,
        max_figure_scale: i32,
        shelf: ShelfSize,
        gap: i32,
        padding: i32,
    ) -> Self {
        Self {
            headline_scale,
            max_figure_scale,
            shelf,
            gap,
            padding,
        }
    }
}

/// A part of a card that has been fitted to its width.
enum Part<'a> {
    Lines(Vec<Span>),
    Big(BigText, Ink),
    Stars(StarRow),
    Stats(&'a [(&'static str, String)]),
    Medals(&'a MedalShelf, ShelfSize),
}

/// The colour of big text.
#[derive(Clone, Copy)]
enum Ink {
    Text(TextStyle),
    /// It follows the card's mood.
    Figure,
}

impl Part<'_> {
    fn height(&self, width: i32) -> i32 {
        match self {
            Self::Lines(lines) => lines.len() as i32,
            Self::Big(text, _) => text.height(),
            Self::Stars(row) => row.height(),
            Self::Stats(_) => 2,
            Self::Medals(shelf, size) => shelf.height(*size, width),
        }
    }
}

impl Card {
    /// A card with only a headline and a figure. The other fields can be filled in afterwards.
    pub fn new(title: &str, headline: Span, figure: Figure, animation: CardAnimation) -> Self {
        Self {
            title: title.to_owned(),
            headline,
            figure,
            stats: Vec::new(),
            lines: Vec::new(),
            medals: None,
            tip: None,
            animation,
            min_height: 0,
        }
    }

    /// The width that it needs to show its figure in big digits.
    pub fn min_width(&self, painter: &Painter) -> i32 {
        let figure = BigText::or_taller(&self.figure.text(1.0), 1, painter.palette.charset);
        figure.map_or(MIN_WIDTH, |big| MIN_WIDTH.max(big.width() + 3))
    }

    /// The area that it takes when it is drawn in the middle of `area`.
    pub fn frame(&self, area: Rect, painter: &Painter) -> Rect {
        self.lay_out(area, painter).0
    }

    fn lay_out(&self, area: Rect, painter: &Painter) -> (Rect, Design, Vec<Part<'_>>) {
        let area = area.centred_columns(area.width.min(MAX_CARD_WIDTH));
        let width = area.width - 2;
        let mut designs = DESIGNS.into_iter().peekable();
        loop {
            let mut design = designs.next().expect("the last design is always taken");
            let parts = self.parts(design, width, painter);
            let contents: i32 = parts.iter().map(|part| part.height(width)).sum();
            let gaps = design.gap * (parts.len() as i32 - 1);
            let height = contents + gaps + 2 * (design.padding + 1);
            if height <= area.height || designs.peek().is_none() {
                let padded = height.max(self.min_height).min(area.height);
                design.padding += (padded - height).max(0) / 2;
                let height = padded;
                let frame = area.with_lines(area.y + (area.height - height) / 2, height);
                return (frame, design, parts);
            }
        }
    }

    fn parts(&self, design: Design, width: i32, painter: &Painter) -> Vec<Part<'_>> {
        let charset = painter.palette.charset;
        // Small digits may come closer to the border than large ones.
        let largest_scale = |text: &str, max_scale| {
            (1..=max_scale).rfind(|&scale| {
                BigText::or_taller(text, scale, charset)
                    .is_some_and(|big| big.width() + scale <= width)
            })
        };
        let big_or_plain = |span: Span, scale: Option<i32>, ink| match scale
            .and_then(|scale| BigText::or_taller(&span.text, scale, charset))
        {
            Some(big) => Part::Big(big, ink),
            None => Part::Lines(wrap_spans(&[span], width)),
        };
        let headline_scale = largest_scale(&self.headline.text, design.headline_scale);
        let figure_scale = largest_scale(&self.figure.text(1.0), design.max_figure_scale);
        let share = self.animation.counted(painter.context);
        let figure = self.figure.text(share);
        let stars = match self.figure {
            Figure::Stars(stars) => {
                let won = (f64::from(stars) * share) as u32;
                StarRow::new(won, design.max_figure_scale, width, painter)
            }
            _ => None,
        };
        // The figure must be the largest thing on the card.
        let headline_scale =
            headline_scale.filter(|&scale| Some(scale) <= figure_scale || stars.is_some());
        let mut parts = vec![
            big_or_plain(
                self.headline.clone(),
                headline_scale,
                Ink::Text(self.headline.style),
            ),
            big_or_plain(
                Span::new(figure, TextStyle::Bold),
                figure_scale,
                Ink::Figure,
            ),
        ];
        if let Some(row) = stars {
            parts[1] = Part::Stars(row);
        }
        if !self.stats.is_empty() {
            parts.push(Part::Stats(&self.stats));
        }
        if !self.lines.is_empty() {
            parts.push(Part::Lines(wrap_spans(&self.lines, text_width(width))));
        }
        if let Some(shelf) = &self.medals {
            parts.push(Part::Medals(
                shelf,
                design.shelf.for_terminal(painter.palette),
            ));
        }
        if let Some(tip) = &self.tip {
            let tip = Span::new(tip, TextStyle::Accent);
            parts.push(Part::Lines(wrap_spans(&[tip], text_width(width))));
        }
        parts
    }
}

/// The columns for sentences inside a border. A narrow card cannot spare a margin.
fn text_width(inside: i32) -> i32 {
    if inside > MIN_WIDTH {
        inside - 4
    } else {
        inside
    }
}

impl Painter<'_> {
    /// Draws a card in the middle of `area`, and its confetti on whatever is still empty around
    /// it. So call this after drawing the rest of the screen.
    pub fn card(&mut self, area: Rect, card: &Card) {
        let (frame, design, parts) = card.lay_out(area, self);
        self.card_border(frame, card);
        let mut rest = Rect {
            x: frame.x + 1,
            y: frame.y + 1 + design.padding,
            width: frame.width - 2,
            height: frame.height - 2 - design.padding,
        };
        for part in parts {
            let height = part.height(rest.width);
            match part {
                Part::Lines(lines) => self.centred_lines(rest, &lines),
                _ if height > rest.height => break,
                Part::Big(text, ink) => self.card_big_text(&text, ink, rest, card.animation),
                Part::Stars(row) => row.draw(rest, self),
                Part::Stats(stats) => self.card_stats(stats, rest),
                Part::Medals(shelf, size) => shelf.draw(size, rest, card.animation, self),
            }
            rest = rest.starting_at_line(rest.y + height + design.gap);
        }
        if let Some(age) = card.animation.celebration_age(self.context) {
            confetti::draw(age, frame, self);
        }
    }

    fn card_border(&mut self, frame: Rect, card: &Card) {
        self.border(frame);
        if card.animation.mood == Mood::Triumph {
            for y in frame.y..frame.bottom() {
                let is_edge = y == frame.y || y == frame.bottom() - 1;
                let step = if is_edge { 1 } else { frame.width - 1 };
                for x in (frame.x..frame.right()).step_by(step.max(1) as usize) {
                    let style = self.triumph_style(Point::new(x, y), card.animation);
                    if let Some(Glyph { symbol, .. }) = self.canvas.get(x, y) {
                        self.canvas.put(x, y, Glyph::new(symbol, style));
                    }
                }
            }
        }
        self.border_title(frame, &card.title, TextStyle::Accent);
    }

    /// Gold or, during a celebration, a rainbow that drifts across the card.
    fn triumph_style(&self, at: Point, animation: CardAnimation) -> Style {
        let Some(age) = animation.celebration_age(self.context) else {
            return self.foreground(ThemeColour::GOLD);
        };
        let position = at.x + 2 * at.y - (age / RAINBOW_STEP) as i32;
        let band = position.div_euclid(RAINBOW_BAND);
        let stripe = band.rem_euclid(RAINBOW.len() as i32) as usize;
        self.foreground(self.palette.rainbow(stripe))
    }

    fn card_big_text(&mut self, text: &BigText, ink: Ink, area: Rect, animation: CardAnimation) {
        let top_left = Point::new(area.centred_columns(text.width()).x, area.y);
        for (cell, symbol) in text.cells() {
            let at = Point::new(top_left.x + cell.x, top_left.y + cell.y);
            let style = match (ink, animation.mood) {
                (Ink::Text(style), _) => self.style(style),
                (Ink::Figure, Mood::Calm) => self.style(TextStyle::Bold),
                (Ink::Figure, Mood::Triumph) => self.triumph_style(at, animation),
            };
            let glyph = match (symbol, self.palette.charset) {
                (None, _) => continue,
                // A reversed space is solid, and so is easier to read than a '#'.
                (Some(_), Charset::Ascii) => Glyph::new(' ', style.reversed()),
                (Some(symbol), _) => Glyph::new(symbol, style),
            };
            self.canvas.put(at.x, at.y, glyph);
        }
    }

    /// Spreads the stats over the width of `area`, with equal space around each.
    fn card_stats(&mut self, stats: &[(&'static str, String)], area: Rect) {
        let width = |(label, value): &(&str, String)| width_of(label).max(width_of(value));
        let used: i32 = stats.iter().map(width).sum();
        let count = stats.len() as i32;
        let space = ((area.width - used) / (count + 1)).max(1);
        let mut x = area.centred_columns(used + space * (count - 1)).x;
        for stat @ (label, value) in stats {
            let width = width(stat);
            let column = Rect { x, width, ..area };
            self.centred(column, area.y, label, TextStyle::Dim);
            self.centred(column, area.y + 1, value, TextStyle::Bold);
            x += width + space;
        }
    }
}
