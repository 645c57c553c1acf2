//! The lights that run up the walls of a well, to celebrate without covering any of it.

use super::canvas::{Glyph, Style};
use super::painter::Painter;
use super::palette::RAINBOW;
use super::well::Well;
use crate::app::animation::CELEBRATION_FRAME;
use crate::game::{Millis, Tile};

/// Where there is no colour, stars run up the walls this many lines apart.
const STAR_SPACING: usize = 3;

impl Painter<'_> {
    /// Draws the frame of a celebration that has lasted `age`, over the walls of a well.
    pub fn celebrate(&mut self, well: Well, age: Millis) {
        if !self.context.settings.effects {
            return;
        }
        let frame = (age / CELEBRATION_FRAME) as usize;
        for (line, y) in (well.wall_top()..well.floor_line()).enumerate() {
            let step = line + frame;
            let light = if self.palette.has_half_blocks() {
                let tile = Tile::Piece(RAINBOW[step % RAINBOW.len()]);
                let style = self.foreground(self.palette.tile_colour(tile));
                ['▐', '▌'].map(|wall| Glyph::new(wall, style))
            } else if step.is_multiple_of(STAR_SPACING) {
                [Glyph::new('*', Style::PLAIN.bold()); 2]
            } else {
                continue;
            };
            self.canvas.put(well.area.x, y, light[0]);
            self.canvas.put(well.area.right() - 1, y, light[1]);
        }
    }
}
