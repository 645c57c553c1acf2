//! Chooses the character and the colours for one part of a block.

use super::{BlockStyle, outline};
use crate::game::{Cell, Tile};
use crate::view::canvas::{Charset, Colour, Glyph, Style};
use crate::view::palette::{Depth, MIXED_IN, Palette, ThemeColour};

/// How much darker every other locked block is.
const CHEQUER_PERCENT: u32 = 9;
/// How much of a ghost's colour is grey.
const GHOST_PERCENT: u32 = 72;

/// One square of a grid, ready to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub style: BlockStyle,
    /// The colour that fills it, if it is filled.
    pub fill: Option<Colour>,
}

impl Block {
    pub fn new(style: BlockStyle, cell: Cell, scale: i32, palette: Palette) -> Self {
        // A faint chequer shows where one locked block ends and the next begins.
        let is_darker = palette.depth == Depth::TrueColour && (cell.x + cell.y) % 2 == 0;
        let colour = match style {
            // Half a character cannot be mixed from two colours. Once locked, such a piece is left
            // its own, since it matters more then that it is unlike garbage.
            BlockStyle::Active(tile) if palette.is_mixed(tile) && scale % 2 == 1 => {
                Some(ThemeColour::UNMIXED)
            }
            BlockStyle::Locked(tile) if is_darker => {
                Some(palette.tile_colour(tile).darken(CHEQUER_PERCENT))
            }
            BlockStyle::Locked(tile) | BlockStyle::Active(tile) => Some(palette.tile_colour(tile)),
            BlockStyle::Muted if is_darker => Some(ThemeColour::MUTED.darken(CHEQUER_PERCENT)),
            BlockStyle::Muted => Some(ThemeColour::MUTED),
            BlockStyle::Ghost(tile) => {
                let colour = palette.tile_colour(tile);
                Some(colour.blend(ThemeColour::GHOST, GHOST_PERCENT))
            }
            BlockStyle::Bright => Some(ThemeColour::BRIGHT),
            BlockStyle::Blank
            | BlockStyle::Grid
            | BlockStyle::Sweep
            | BlockStyle::Trail(_)
            | BlockStyle::Target => None,
        };
        Self {
            style,
            fill: colour.map(|colour| palette.resolve(colour)),
        }
    }
}

/// The position of a character within its block, counted from the bottom left.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub column: i32,
    pub line: i32,
    /// The block's scale.
    pub scale: i32,
}

impl Offset {
    fn is_middle_column(self) -> bool {
        self.column == self.scale / 2
    }

    /// Whether this is the one character of the block that shows the grid's dot.
    fn is_centre(self) -> bool {
        self.is_middle_column() && self.is_middle_line()
    }

    fn is_middle_line(self) -> bool {
        self.line == (self.scale - 2) / 4
    }
}

/// A character that belongs to one block, as all do at an even scale.
pub(super) fn whole_glyph(block: Block, offset: Offset, palette: Palette) -> Glyph {
    // The two ASCII characters alternate from column to column.
    let texture = |unicode: char, ascii: [char; 2]| match palette.charset {
        Charset::Unicode | Charset::Console => unicode,
        Charset::Ascii => ascii[offset.column as usize % 2],
    };
    match block.style {
        BlockStyle::Grid if offset.is_centre() => grid_dot(palette),
        BlockStyle::Trail(tile) if offset.is_middle_column() => trail(tile, palette),
        BlockStyle::Sweep if offset.is_middle_line() => sweep(palette),
        BlockStyle::Blank
        | BlockStyle::Grid
        | BlockStyle::Sweep
        | BlockStyle::Trail(_)
        | BlockStyle::Target => Glyph::BLANK,
        BlockStyle::Bright => Glyph::new(' ', Style::PLAIN.reversed()),
        BlockStyle::Ghost(tile) => {
            coloured(texture('░', [':', ':']), palette.tile_colour(tile), palette)
        }
        BlockStyle::Locked(tile) | BlockStyle::Active(tile) if palette.is_mixed(tile) => {
            let style = Style::foreground(MIXED_IN).on(block.fill.unwrap_or_default());
            Glyph::new(texture('▒', ['#', '#']), style)
        }
        // The 16 colours have only one grey that shows in every scheme, and garbage has it.
        BlockStyle::Muted if palette.depth == Depth::Basic => {
            Glyph::new(texture('▒', ['[', ']']), Style::PLAIN)
        }
        BlockStyle::Locked(_) | BlockStyle::Muted | BlockStyle::Active(_)
            if palette.has_colour() =>
        {
            Glyph::new(' ', Style::background(block.fill.unwrap_or_default()))
        }
        BlockStyle::Locked(Tile::Garbage) => Glyph::new(texture('▒', ['X', 'X']), Style::PLAIN),
        BlockStyle::Locked(_) | BlockStyle::Muted => {
            Glyph::new(texture('▓', ['[', ']']), Style::PLAIN)
        }
        BlockStyle::Active(_) => Glyph::new('█', Style::PLAIN),
    }
}

/// A character whose halves may belong to two blocks, at an odd scale. `offset` is within `lower`.
pub(super) fn shared_glyph(upper: Block, lower: Block, offset: Offset, palette: Palette) -> Glyph {
    if let Some(glyph) = outline::target_halves(upper, lower, palette) {
        return glyph;
    }
    if upper.fill.is_none() && lower.style == BlockStyle::Sweep && offset.is_middle_line() {
        return sweep(palette);
    }
    if upper.fill.is_none() && offset.is_centre() {
        match lower.style {
            BlockStyle::Trail(tile) => return trail(tile, palette),
            BlockStyle::Grid if !upper.style.is_faint() => return grid_dot(palette),
            _ => {}
        }
    }
    if palette.has_half_blocks() {
        two_colour_halves(upper.fill, lower.fill)
    } else {
        one_colour_halves(upper, lower)
    }
}

fn two_colour_halves(upper: Option<Colour>, lower: Option<Colour>) -> Glyph {
    match (upper, lower) {
        (None, None) => Glyph::BLANK,
        (Some(upper), None) => Glyph::new('▀', Style::foreground(upper)),
        (None, Some(lower)) => Glyph::new('▄', Style::foreground(lower)),
        (Some(upper), Some(lower)) if upper == lower => Glyph::new(' ', Style::background(lower)),
        (Some(upper), Some(lower)) => Glyph::new('▀', Style::foreground(upper).on(lower)),
    }
}

/// For a terminal without colour or without Unicode, where the symbol must show both halves.
fn one_colour_halves(upper: Block, lower: Block) -> Glyph {
    let symbol = match (upper.style.is_solid(), lower.style.is_solid()) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => match (upper.style.is_faint(), lower.style.is_faint()) {
            (true, true) => ':',
            (true, false) => '\'',
            (false, true) => ',',
            (false, false) => ' ',
        },
    };
    let colour = lower.fill.or(upper.fill).unwrap_or_default();
    Glyph::new(symbol, Style::foreground(colour))
}

fn grid_dot(palette: Palette) -> Glyph {
    coloured('·', ThemeColour::GRID, palette)
}

fn sweep(palette: Palette) -> Glyph {
    coloured('─', ThemeColour::ACCENT, palette)
}

fn trail(tile: Tile, palette: Palette) -> Glyph {
    coloured('┊', palette.tile_colour(tile), palette)
}

fn coloured(symbol: char, colour: ThemeColour, palette: Palette) -> Glyph {
    Glyph::new(symbol, Style::foreground(palette.resolve(colour)))
}
