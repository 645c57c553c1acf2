//! The sparks that burst out of a well's sides when rows clear.

use super::clear_colour;
use crate::app::animation::Strength;
use crate::rng::SeededRng;
use crate::timing::Highlight;
use crate::view::canvas::Glyph;
use crate::view::painter::Painter;
use crate::view::well::Well;

/// A combo adds two sparks for each of its clears, up to this many clears.
const MAX_COMBO: u32 = 10;

/// Draws the sparks of a flash that has come as far as `progress`, on blank cells only.
pub fn draw(highlight: Highlight, progress: f32, well: Well, painter: &mut Painter) {
    let clear = highlight.landing.clear;
    let rows: Vec<_> = highlight.landing.cleared_rows().collect();
    if rows.is_empty() {
        return;
    }
    let strength = Strength::from(clear);
    // How many there are, and how many squares the fastest flies.
    let (count, reach) = match strength {
        Strength::Small => (6, 3.0),
        Strength::Medium => (12, 5.0),
        Strength::Large => (20, 7.0),
        Strength::Great => (44, 12.0),
        Strength::Perfect => (70, 14.0),
    };
    let scale = well.scale() as f32;
    let count = (count + 2 * clear.combo.min(MAX_COMBO)) * well.scale() as u32 / 2;
    let palette = painter.palette;
    // The same seed in every frame gives each spark the same path.
    let mut rng = SeededRng::new(highlight.at);
    for number in 0..count as usize {
        let row = rng.pick(&rows);
        let [speed, lift, life] = [(); 3].map(|()| (1 + rng.below(100)) as f32 / 100.0);
        let age = progress / (0.55 + 0.45 * life);
        if age >= 1.0 {
            continue;
        }
        // Air slows it, and gravity pulls it down. Both distances are in squares.
        let flown = 1.0 - (1.0 - age).powi(2);
        let out = reach * (0.1 + 0.9 * speed) * flown;
        let up = reach * (1.3 * lift * flown - 0.45 * age * age);
        let columns = (out * scale) as i32;
        let x = match number % 2 {
            0 => well.area.x - 1 - columns,
            _ => well.area.right() + columns,
        };
        let y = well.line_of_row(row) - (up * scale / 2.0).round() as i32;

        let symbol = match age {
            ..0.45 if palette.has_half_blocks() => '■',
            ..0.45 => '*',
            ..0.75 => '+',
            _ => '·',
        };
        let colour = match strength {
            Strength::Great | Strength::Perfect => palette.rainbow(number),
            _ => clear_colour(clear, palette),
        };
        let is_blank = |x| painter.canvas.get(x, y) == Some(Glyph::BLANK);
        // With blanks on both sides, it cannot be read as part of a word or a number.
        let is_clear = (x - 1..=x + 1).all(is_blank);
        if is_clear && y < painter.body().bottom() {
            let glyph = Glyph::new(symbol, painter.foreground(colour).bold());
            painter.canvas.put(x, y, glyph);
        }
    }
}
