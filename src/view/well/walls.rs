//! Draws the walls and the floor of a well.

use super::{Lighting, WallStyle, Well, WellContents};
use crate::game::{HEIGHT, WIDTH};
use crate::view::blocks::lines_for_rows;
use crate::view::canvas::{Charset, Glyph};
use crate::view::painter::Painter;

/// The characters that the walls and the floor are drawn with. Each pair is left, then right.
struct WallSymbols {
    plain: [char; 2],
    lit: [char; 2],
    warning: [char; 2],
    floor: &'static str,
    corners: [char; 2],
}

impl WallSymbols {
    const SOLID: Self = Self {
        plain: ['▐', '▌'],
        lit: ['█', '█'],
        warning: ['▐', '▌'],
        floor: "▀",
        corners: ['▝', '▘'],
    };
    const THIN: Self = Self {
        plain: ['│', '│'],
        lit: ['»', '«'],
        warning: ['!', '!'],
        floor: "─",
        corners: ['└', '┘'],
    };

    /// Solid walls touch the blocks, so they need a colour that no block has.
    fn for_terminal(painter: &Painter) -> &'static Self {
        if painter.palette.has_half_blocks() && painter.palette.can_blend() {
            &Self::SOLID
        } else {
            &Self::THIN
        }
    }

    fn wall(&self, style: WallStyle, side: usize) -> char {
        match style {
            WallStyle::Plain => self.plain[side],
            WallStyle::Lit => self.lit[side],
            WallStyle::Warning => self.warning[side],
            WallStyle::Meter => '█',
        }
    }
}

impl Well {
    pub(super) fn draw_walls(self, lighting: &Lighting, painter: &mut Painter) {
        let symbols = WallSymbols::for_terminal(painter);
        for y in self.wall_top()..self.floor_line() {
            let rows = self.rows_on_line(y).map(|row| row.min(HEIGHT - 1) as usize);
            for (side, x) in [self.area.x, self.area.right() - 1].into_iter().enumerate() {
                let [lower, upper] = rows.map(|row| lighting.rows[row].walls[side]);
                let wall = match lower.style {
                    WallStyle::Plain => upper,
                    _ => lower,
                };
                let symbol = symbols.wall(wall.style, side);
                let glyph = Glyph::new(symbol, painter.foreground(wall.colour));
                painter.canvas.put(x, y, glyph);
            }
        }
    }

    /// The left wall is also the garbage meter: it is red for as many rows as can rise, and above
    /// that shaded for those that are still on their way.
    pub(super) fn draw_garbage_meter(self, contents: &WellContents, painter: &mut Painter) {
        let scheme = painter.palette.scheme;
        let arrived = Glyph::new('█', painter.foreground(scheme.bad));
        let shade = match painter.palette.charset {
            Charset::Unicode | Charset::Console => '▒',
            Charset::Ascii => ':',
        };
        let travelling = Glyph::new(shade, painter.foreground(scheme.warning));
        let top_of = |rows| self.floor_line() - lines_for_rows(rows, self.scale);
        let arrived_top = top_of(contents.waiting_garbage - contents.travelling_garbage);
        let meter_top = top_of(contents.waiting_garbage).max(self.wall_top());
        for y in meter_top..self.floor_line() {
            let glyph = if y >= arrived_top {
                arrived
            } else {
                travelling
            };
            painter.canvas.put(self.area.x, y, glyph);
        }
    }

    /// The floor of a scrolled well is dotted, to show that there are rows below it.
    pub(super) fn draw_floor(self, lighting: &Lighting, painter: &mut Painter) {
        let symbols = WallSymbols::for_terminal(painter);
        let is_scrolled = self.lowest_row > 0;
        let floor = if is_scrolled { "·" } else { symbols.floor };
        let floor = floor.repeat((WIDTH * self.scale) as usize);
        let [left, right] = symbols.corners;
        let line = format!("{left}{floor}{right}");
        let style = painter.foreground(lighting.floor);
        let y = self.floor_line();
        painter.canvas.text(self.area.x, y, &line, style);
    }
}
