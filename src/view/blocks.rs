//! Square blocks at any scale. A block of scale `n` is `n` columns wide and `n` half rows high.

use super::canvas::{Colour, Style};
use super::page::{Page, Tone};
use super::palette::{Depth, Hue};
use crate::game::{Orientation, Tetromino, Tile};

/// What one square shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Nothing,
    /// Empty, inside the well.
    Grid,
    Locked(Tile),
    Active(Tile),
    Ghost(Tile),
    /// Where the piece should go.
    Target,
    Flash,
    Trail(Tile),
}

impl Page<'_> {
    /// Draws `columns` by `rows` squares from the top left. `look` counts its rows from the bottom.
    pub fn blocks(
        &mut self,
        (left, top): (i32, i32),
        (columns, rows): (i32, i32),
        scale: i32,
        look: impl Fn(i32, i32) -> Look,
    ) {
        let lines = (rows * scale + 1) / 2;
        for line in 0..lines {
            let lower_half = 2 * (lines - 1 - line);
            let (upper_row, lower_row) = ((lower_half + 1) / scale, lower_half / scale);
            for column in 0..columns {
                let (upper, lower) = (
                    if upper_row < rows {
                        look(column, upper_row)
                    } else {
                        Look::Nothing
                    },
                    look(column, lower_row),
                );
                for across in 0..scale {
                    let (symbol, style) = match scale % 2 {
                        0 => self.whole(
                            lower,
                            (column, lower_row),
                            (across, lower_half % scale / 2),
                            scale,
                        ),
                        _ => self.halves(
                            [(upper, upper_row), (lower, lower_row)],
                            column,
                            across == scale / 2 && lower_half % scale <= 1,
                        ),
                    };
                    self.canvas
                        .put(left + column * scale + across, top + line, symbol, style);
                }
            }
        }
    }

    /// One character of a square, `across` and `up` from its bottom left.
    fn whole(
        &self,
        look: Look,
        square: (i32, i32),
        (across, up): (i32, i32),
        scale: i32,
    ) -> (char, Style) {
        let texture = |unicode: char, ascii: [char; 2]| {
            if self.palette.has_unicode {
                unicode
            } else {
                ascii[across as usize % 2]
            }
        };
        let is_middle = across == scale / 2 && up == (scale - 2) / 4;
        match look {
            Look::Grid if is_middle => ('·', self.foreground(Hue::GRID)),
            Look::Trail(tile) if across == scale / 2 => {
                ('┊', self.foreground(self.palette.hue(tile)))
            }
            Look::Nothing | Look::Grid | Look::Trail(_) => (' ', Style::PLAIN),
            Look::Flash => (' ', self.style(Tone::Selected)),
            Look::Ghost(tile) => (
                texture('░', [':', ':']),
                self.foreground(self.palette.hue(tile)),
            ),
            Look::Target => (outline(across, up, scale), self.style(Tone::Strong)),
            Look::Locked(_) | Look::Active(_) if self.palette.has_colour() => (
                ' ',
                Style::background(self.fill(look, square).unwrap_or_default()),
            ),
            Look::Locked(Tile::Garbage) => (texture('▒', ['X', 'X']), Style::PLAIN),
            Look::Locked(_) => (texture('▓', ['[', ']']), Style::PLAIN),
            Look::Active(_) => ('█', Style::PLAIN),
        }
    }

    /// One character that two squares share.
    fn halves(
        &self,
        [upper, lower]: [(Look, i32); 2],
        column: i32,
        may_dot: bool,
    ) -> (char, Style) {
        let is_solid = |(look, _)| matches!(look, Look::Locked(_) | Look::Active(_) | Look::Flash);
        let is_faint = |(look, _)| matches!(look, Look::Ghost(_) | Look::Target);
        let fills = [upper, lower].map(|(look, row)| self.fill(look, (column, row)));
        if upper.0 == Look::Target || lower.0 == Look::Target {
            // The terminal's own ink is the one colour that no block has.
            let (symbol, other) = if upper.0 == Look::Target {
                ('▀', fills[1])
            } else {
                ('▄', fills[0])
            };
            if self.palette.has_half_blocks() {
                return (
                    if upper.0 == lower.0 { '█' } else { symbol },
                    Style::background(other.unwrap_or_default()),
                );
            }
        }
        match fills {
            [None, None] if may_dot && matches!(lower.0, Look::Trail(_)) => {
                self.whole(lower.0, (column, lower.1), (1, 0), 2)
            }
            [None, None] if lower.0 == Look::Grid && may_dot && !is_faint(upper) => {
                ('·', self.foreground(Hue::GRID))
            }
            _ if !self.palette.has_half_blocks() => {
                let solid = [' ', '▄', '▀', '█']
                    [2 * usize::from(is_solid(upper)) + usize::from(is_solid(lower))];
                let faint = [' ', ',', '\'', ':']
                    [2 * usize::from(is_faint(upper)) + usize::from(is_faint(lower))];
                (
                    if solid == ' ' { faint } else { solid },
                    Style::foreground(fills[1].or(fills[0]).unwrap_or_default()),
                )
            }
            [None, None] => (' ', Style::PLAIN),
            [Some(upper), None] => ('▀', Style::foreground(upper)),
            [None, Some(lower)] => ('▄', Style::foreground(lower)),
            [Some(upper), Some(lower)] if upper == lower => (' ', Style::background(lower)),
            [Some(foreground), Some(background)] => (
                '▀',
                Style {
                    foreground,
                    background,
                    ..Style::PLAIN
                },
            ),
        }
    }

    /// The colour of a square that is drawn solid.
    fn fill(&self, look: Look, (x, y): (i32, i32)) -> Option<Colour> {
        let hue = match look {
            // A faint chequer shows where one locked block ends and the next begins.
            Look::Locked(tile) if self.palette.depth == Depth::TrueColour && (x + y) % 2 == 0 => {
                self.palette.hue(tile).towards(Hue::DARK, 9)
            }
            Look::Locked(tile) | Look::Active(tile) => self.palette.hue(tile),
            Look::Ghost(tile) => self.palette.hue(tile).towards(Hue::SHADOW, 72),
            Look::Flash => Hue::FLASH,
            Look::Nothing | Look::Grid | Look::Trail(_) | Look::Target => return None,
        };
        Some(self.palette.colour(hue))
    }

    /// A piece by itself, facing north, centred in a space four squares wide and two high.
    pub fn tetromino(&mut self, (left, top): (i32, i32), kind: Tetromino, scale: i32, look: Look) {
        let (cells, size) = (kind.shape(Orientation::North), kind.box_size());
        let lowest = cells.iter().fold(size, |lowest, cell| lowest.min(cell.y));
        let square = |x, y| {
            if cells.iter().any(|cell| (cell.x, cell.y - lowest) == (x, y)) {
                look
            } else {
                Look::Nothing
            }
        };
        self.blocks(
            (left + (4 - size) * scale / 2, top),
            (size, 2),
            scale,
            square,
        );
    }
}

fn outline(across: i32, up: i32, scale: i32) -> char {
    let column = usize::from(across > 0) + usize::from(across == scale - 1);
    match up {
        _ if scale == 2 => ['(', ')'][across as usize],
        0 => ['└', '─', '┘'][column],
        _ if up == scale / 2 - 1 => ['┌', '─', '┐'][column],
        _ => ['│', ' ', '│'][column],
    }
}
