//! Confetti, which is shot from the bottom corners of the window and then flutters down.
//!
//! Each scrap's position is a function of its number and the time, so nothing is kept between
//! frames.

use crate::app::card_animation::CONFETTI;
use crate::game::Millis;
use crate::rng::SeededRng;
use crate::view::canvas::{Colour, Glyph};
use crate::view::geometry::Rect;
use crate::view::painter::Painter;

/// There is one scrap for this many cells of the window, up to a limit that keeps frames small.
const CELLS_PER_SCRAP: i32 = 8;
const MAX_SCRAPS: i32 = 320;
/// When each volley is fired, in seconds.
const VOLLEYS: [f64; 3] = [0.0, 0.35, 0.7];
/// The seconds in which the air takes most of a scrap's speed.
const DRAG_TIME: f64 = 0.25;

/// Draws the confetti at `age` on the empty cells of the window that are outside `card`.
pub fn draw(age: Millis, card: Rect, painter: &mut Painter) {
    let body = painter.body();
    let backgrounds = empty_backgrounds(painter);
    let is_empty = |Glyph { symbol, style }| {
        matches!(symbol, ' ' | '·') && !style.reversed && backgrounds.contains(&style.background)
    };
    let mut rng = SeededRng::new(0);
    for number in 0..(body.width * body.height / CELLS_PER_SCRAP).min(MAX_SCRAPS) as usize {
        let Some((across, down)) = Scrap::new(number, &mut rng).position(age) else {
            continue;
        };
        let x = (across * f64::from(body.width)).floor() as i32;
        let half_line = (down * f64::from(2 * body.height)).floor() as i32;
        let y = half_line.div_euclid(2);
        let is_on_card =
            (card.x..card.right()).contains(&x) && (card.y..card.bottom()).contains(&y);
        // A scrap right beside a word or a wall would look like part of it.
        let is_clear = (x - 1..=x + 1).all(|x| painter.canvas.get(x, y).is_some_and(is_empty));
        if is_on_card || !is_clear || y >= body.bottom() {
            continue;
        }
        let symbol = match (painter.palette.has_half_blocks(), number % 5) {
            (true, 0..3) if half_line % 2 == 0 => '▀',
            (true, 0..3) => '▄',
            (_, 0 | 3) => '*',
            (true, _) => '◆',
            (false, 1) => '+',
            (false, _) => 'o',
        };
        let style = painter.foreground(painter.palette.rainbow(number));
        let behind = painter.canvas.get(x, y).unwrap_or(Glyph::BLANK);
        painter
            .canvas
            .put(x, y, Glyph::new(symbol, style.on(behind.style.background)));
    }
}

/// The backgrounds of cells that have nothing in them: the window's own, and those of a well's
/// empty squares, which are known by the dots of its grid.
fn empty_backgrounds(painter: &Painter) -> Vec<Colour> {
    let mut backgrounds = vec![Colour::Default];
    for glyph in &painter.canvas.glyphs {
        if glyph.symbol == '·' && !backgrounds.contains(&glyph.style.background) {
            backgrounds.push(glyph.style.background);
        }
    }
    backgrounds
}

/// One scrap's flight. Distances are shares of the window's width or height, and times are seconds.
struct Scrap {
    is_from_left: bool,
    fired_at: f64,
    /// How far the shot carries it, across and up.
    reach: f64,
    rise: f64,
    sway_phase: f64,
    /// How long it takes to fall back to the bottom.
    flight_time: f64,
}

impl Scrap {
    fn new(number: usize, rng: &mut SeededRng) -> Self {
        let mut between =
            |low: f64, high: f64| low + (high - low) * rng.below(1000) as f64 / 1000.0;
        let fired_at = VOLLEYS[number % VOLLEYS.len()] + between(0.0, 0.1);
        Self {
            is_from_left: number.is_multiple_of(2),
            fired_at,
            reach: between(0.02, 0.62),
            rise: between(0.55, 1.2),
            sway_phase: between(0.0, std::f64::consts::TAU),
            flight_time: between(0.7, 1.0) * (CONFETTI as f64 / 1000.0 - fired_at),
        }
    }

    /// Where it is, from the top left. Returns `None` before it is fired and after it has landed.
    fn position(&self, age: Millis) -> Option<(f64, f64)> {
        let time = age as f64 / 1000.0 - self.fired_at;
        if !(0.0..self.flight_time).contains(&time) {
            return None;
        }
        let shot = 1.0 - (-time / DRAG_TIME).exp();
        let sway = 0.012 * (5.0 * time + self.sway_phase).sin();
        let out = (self.reach + sway) * shot;
        let fall = (time / self.flight_time).powf(1.6);
        let across = if self.is_from_left { out } else { 1.0 - out };
        Some((across, 1.0 - self.rise * (shot - fall)))
    }
}
