//! Chooses the character and the colours for one part of a block.

use super::{BlockStyle, Light, Square, outline};
use crate::game::{Cell, Tile};
use crate::view::canvas::{Charset, Colour, Glyph, Style};
use crate::view::palette::{Depth, MIXED_IN, Palette, ThemeColour};

/// How much darker every other locked block is.
const CHEQUER_PERCENT: u32 = 9;
/// How much of its piece's colour a ghost has, where it is drawn in halves of characters.
const GHOST_PERCENT: u32 = 32;
/// How much of the ink's colour the grid's dots have.
const DOT_PERCENT: u32 = 20;
/// The most that a light changes a block's colour, so that the block stays plain to see.
const MAX_TINT_PERCENT: u32 = 45;
/// Where light is drawn with characters, these strengths get a heavy one and a fine one.
const HEAVY_LIGHT_PERCENT: u32 = 55;
const FINE_LIGHT_PERCENT: u32 = 28;

/// One square of a grid, ready to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub style: BlockStyle,
    /// The colour that fills it, if it is filled.
    pub fill: Option<Colour>,
    /// The colours that replace the terminal's default ones. It is plain if there is no backdrop.
    pub backdrop: Style,
    /// The colour of its dot, if it is empty.
    dot: Colour,
    /// The light on an empty square that has no backdrop to show it, and so needs characters.
    light: Option<Light>,
}

impl Block {
    pub fn new(square: Square, cell: Cell, scale: i32, palette: Palette) -> Self {
        let Square { style, light, .. } = square;
        let lit = |colour: ThemeColour, max_percent: u32| match light {
            Some(light) => colour.blend(light.colour, light.percent * max_percent / 100),
            None => colour,
        };
        let backdrop = square.backdrop.filter(|_| palette.can_blend());
        // A faint chequer shows where one locked block ends and the next begins.
        let is_darker = palette.depth == Depth::TrueColour && (cell.x + cell.y) % 2 == 0;
        let chequered = |colour: ThemeColour| colour.darken(CHEQUER_PERCENT * u32::from(is_darker));
        let fill = match style {
            // Half a character cannot be mixed from two colours, so such a piece is grey while it
            // falls. Once it locks it takes its base colour, since grey would look like garbage.
            BlockStyle::Active(tile) if palette.is_mixed(tile) && scale % 2 == 1 => {
                Some(ThemeColour::UNMIXED)
            }
            BlockStyle::Active(tile) => Some(palette.tile_colour(tile)),
            BlockStyle::Locked(tile) => {
                Some(lit(chequered(palette.tile_colour(tile)), MAX_TINT_PERCENT))
            }
            BlockStyle::Muted => Some(chequered(ThemeColour::MUTED)),
            BlockStyle::Ghost(tile) if palette.can_blend() => {
                let behind = backdrop.unwrap_or(palette.scheme.well);
                Some(behind.blend(palette.tile_colour(tile), GHOST_PERCENT))
            }
            BlockStyle::Ghost(_) => Some(ThemeColour::GHOST),
            BlockStyle::Bright => Some(ThemeColour::BRIGHT),
            // At full strength, it would look like a Z.
            BlockStyle::Marked if palette.can_blend() => {
                let behind = backdrop.unwrap_or(palette.scheme.well);
                Some(behind.blend(palette.scheme.bad, GHOST_PERCENT))
            }
            BlockStyle::Marked => Some(palette.scheme.bad),
            BlockStyle::Blank | BlockStyle::Grid | BlockStyle::Target => None,
        };
        let is_empty = style == BlockStyle::Grid;
        let backdrop = backdrop.map(|colour| if is_empty { lit(colour, 100) } else { colour });
        let ink = palette.scheme.ink;
        Self {
            style,
            fill: fill.map(|colour| palette.resolve(colour)),
            backdrop: backdrop.map_or(Style::PLAIN, |backdrop| {
                Style::foreground(palette.resolve(ink)).on(palette.resolve(backdrop))
            }),
            dot: backdrop.map_or(Colour::Default, |backdrop| {
                palette.resolve(backdrop.blend(ink, DOT_PERCENT))
            }),
            light: light.filter(|_| is_empty && backdrop.is_none()),
        }
    }

    /// The same square with nothing but its backdrop.
    pub fn emptied(self) -> Self {
        Self {
            style: BlockStyle::Blank,
            fill: None,
            ..self
        }
    }

    /// The colour of half a character, unless it is the screen's.
    pub fn half_colour(self) -> Option<Colour> {
        let has_backdrop = self.backdrop != Style::PLAIN;
        self.fill
            .or(has_backdrop.then_some(self.backdrop.background))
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
        BlockStyle::Grid => empty_glyph(block, offset, palette),
        BlockStyle::Blank | BlockStyle::Target => Glyph::BLANK,
        BlockStyle::Marked if palette.can_blend() => {
            let style = Style::foreground(palette.resolve(palette.scheme.bad));
            Glyph::new('×', style.on(block.fill.unwrap_or_default()))
        }
        BlockStyle::Marked => coloured('×', palette.scheme.bad, palette),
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
    if [upper.style, lower.style] == [BlockStyle::Marked; 2] {
        return whole_glyph(lower, offset, palette);
    }
    if lower.style == BlockStyle::Grid
        && upper.fill.is_none()
        && upper.backdrop.background == lower.backdrop.background
    {
        return empty_glyph(lower, offset, palette);
    }
    if palette.has_half_blocks() {
        two_colour_halves(upper.half_colour(), lower.half_colour())
    } else {
        one_colour_halves(upper, lower)
    }
}

/// A character of an empty square in the well: its dot, or the light on it.
fn empty_glyph(block: Block, offset: Offset, palette: Palette) -> Glyph {
    let dot = if offset.is_centre() { '·' } else { ' ' };
    let Some(light) = block.light else {
        // The space beside a dot has its style too, so that the two are sent in one run.
        return Glyph::new(dot, Style::foreground(block.dot));
    };
    // Without colour, the blocks are drawn with shades, so light has to use lines.
    let [heavy, fine] = match palette.charset {
        Charset::Ascii => ['=', '-'],
        _ if palette.has_colour() => ['▓', '▒'],
        _ => ['═', '─'],
    };
    let symbol = match light.percent {
        _ if light.is_streak && offset.is_middle_column() => '┊',
        _ if light.is_streak => ' ',
        HEAVY_LIGHT_PERCENT.. => heavy,
        FINE_LIGHT_PERCENT.. => fine,
        _ => dot,
    };
    coloured(symbol, light.colour, palette)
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

/// Shows both halves in one symbol, for a terminal without colour or without Unicode.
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

fn coloured(symbol: char, colour: ThemeColour, palette: Palette) -> Glyph {
    Glyph::new(symbol, Style::foreground(palette.resolve(colour)))
}
