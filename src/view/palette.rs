//! The colours of each theme, and their nearest equivalents in terminals with fewer colours.
//!
//! Every colour is of medium brightness, so that it is legible on black and on white.

use super::canvas::{Charset, Colour};
use crate::app::settings::{Colours, Glyphs, Settings, Theme};
use crate::game::{Tetromino, Tile};
use crate::names::named;

named! {
    /// How many colours a terminal can show.
    pub enum Depth {
        TrueColour = "24-bit",
        Indexed = "256",
        Basic = "16",
        None = "none",
    }
}

/// What the terminal says that it can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub depth: Depth,
    pub charset: Charset,
}

/// The numbers of the basic ANSI colours that are used.
mod basic {
    pub const BLACK: u8 = 0;
    pub const RED: u8 = 1;
    pub const GREEN: u8 = 2;
    pub const YELLOW: u8 = 3;
    pub const BLUE: u8 = 4;
    pub const MAGENTA: u8 = 5;
    pub const CYAN: u8 = 6;
    pub const LIGHT_GREY: u8 = 7;
    pub const DARK_GREY: u8 = 8;
    pub const BRIGHT_YELLOW: u8 = 11;
    pub const WHITE: u8 = 15;
}

/// A colour as a theme defines it, before [`Palette::resolve`] adapts it to the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThemeColour {
    /// Red, green and blue.
    rgb: [u8; 3],
    /// Its substitute among the 16 basic colours, or `None` for the terminal's default colour.
    basic: Option<u8>,
}

impl ThemeColour {
    pub const GARBAGE: Self = Self::new(0x85_8A_92, basic::LIGHT_GREY);
    pub const MUTED: Self = Self::new(0x48_50_6A, basic::LIGHT_GREY);
    pub const GRID: Self = Self::grey(0x6A_6E_76);
    pub const BORDER: Self = Self::grey(0x5F_66_75);
    pub const GHOST: Self = Self::new(0x5F_66_75, basic::DARK_GREY);
    pub const DIM: Self = Self::grey(0x80_85_8E);
    pub const ACCENT: Self = Self::new(0x1E_9B_D7, basic::CYAN);
    pub const GOOD: Self = Self::new(0x22_A3_6B, basic::GREEN);
    pub const WARNING: Self = Self::new(0xC4_87_0A, basic::YELLOW);
    pub const BAD: Self = Self::new(0xE5_48_4D, basic::RED);
    /// Stands for a mixed colour where there is no room to mix one.
    pub const UNMIXED: Self = Self::GARBAGE;
    pub const BRIGHT: Self = Self::new(0xD8_DC_E4, basic::WHITE);
    const DARK: Self = Self::new(0x1C_1C_22, basic::BLACK);

    /// `hex` is 0xRRGGBB.
    const fn new(hex: u32, basic: u8) -> Self {
        Self {
            rgb: channels(hex),
            basic: Some(basic),
        }
    }

    /// A grey that becomes the default colour where there are only 16. In some colour schemes the
    /// one dark grey of the 16 is the same as the background.
    const fn grey(hex: u32) -> Self {
        Self {
            rgb: channels(hex),
            basic: None,
        }
    }

    /// A mix that has `percent` of the other colour.
    pub fn blend(self, other: Self, percent: u32) -> Self {
        let mix = |channel: usize| {
            let own = u32::from(self.rgb[channel]) * (100 - percent);
            let added = u32::from(other.rgb[channel]) * percent;
            ((own + added) / 100) as u8
        };
        let nearer = if percent < 50 { self } else { other };
        Self {
            rgb: std::array::from_fn(mix),
            basic: nearer.basic,
        }
    }

    pub fn darken(self, percent: u32) -> Self {
        self.blend(Self::DARK, percent)
    }
}

/// The pieces, in the order in which their colours make a rainbow.
pub const RAINBOW: [Tetromino; 7] = [
    Tetromino::Z,
    Tetromino::L,
    Tetromino::O,
    Tetromino::S,
    Tetromino::I,
    Tetromino::J,
    Tetromino::T,
];

/// With yellow, it makes orange.
pub const MIXED_IN: Colour = Colour::Basic(basic::RED);

/// The red, green and blue of 0xRRGGBB.
const fn channels(hex: u32) -> [u8; 3] {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// The colours and characters to draw with: the player's settings, or where those say "auto", the
/// terminal's capabilities.
#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub depth: Depth,
    pub charset: Charset,
    theme: Theme,
}

impl Palette {
    pub fn new(settings: &Settings, capabilities: Capabilities) -> Self {
        let depth = match settings.colours {
            Colours::Auto => capabilities.depth,
            Colours::TrueColour => Depth::TrueColour,
            Colours::Indexed => Depth::Indexed,
            Colours::Basic => Depth::Basic,
            Colours::None => Depth::None,
        };
        let charset = match settings.glyphs {
            Glyphs::Unicode => Charset::Unicode,
            Glyphs::Auto => capabilities.charset,
            Glyphs::Ascii => Charset::Ascii,
        };
        Self {
            depth,
            charset,
            theme: settings.theme,
        }
    }

    pub fn has_colour(self) -> bool {
        self.depth != Depth::None
    }

    /// Whether a character cell can show two blocks, one over the other, each in its colour.
    pub fn has_half_blocks(self) -> bool {
        self.has_colour() && self.charset != Charset::Ascii
    }

    /// With 16 colours, halves of characters cannot show every piece in its own.
    pub fn can_draw_at(self, scale: i32) -> bool {
        scale % 2 == 0 || (self.has_half_blocks() && self.depth != Depth::Basic)
    }

    /// Whether a block is drawn as [`MIXED_IN`] over its own colour. The 16 colours have no orange,
    /// and the Linux console shows both yellows alike as a background, so L would look like O.
    pub fn is_mixed(self, tile: Tile) -> bool {
        self.depth == Depth::Basic && tile == Tile::Piece(Tetromino::L)
    }

    /// The theme's colour for a block.
    pub fn tile_colour(self, tile: Tile) -> ThemeColour {
        match tile {
            Tile::Piece(kind) => {
                let hex = piece_colours(self.theme)[kind as usize];
                ThemeColour::new(hex, basic_piece_colour(kind))
            }
            Tile::Garbage => ThemeColour::GARBAGE,
        }
    }

    /// The nearest colour that the terminal can show.
    pub fn resolve(self, colour: ThemeColour) -> Colour {
        let [red, green, blue] = colour.rgb;
        match self.depth {
            Depth::TrueColour => Colour::Rgb(red, green, blue),
            Depth::Indexed => Colour::Indexed(nearest_of_256(colour.rgb)),
            Depth::Basic => colour.basic.map_or(Colour::Default, Colour::Basic),
            Depth::None => Colour::Default,
        }
    }
}

/// Each piece's colour as 0xRRGGBB, in the order I O T S Z J L.
fn piece_colours(theme: Theme) -> [u32; 7] {
    match theme {
        Theme::Standard | Theme::Ocean | Theme::Ember | Theme::Paper => [
            0x1F_C3_DE, 0xF2_C9_1D, 0xA9_52_DB, 0x4C_C2_4F, 0xE8_43_4B, 0x3B_6B_E8, 0xF2_8A_22,
        ],
        Theme::Pastel => [
            0x7F_D1_D8, 0xE6_CE_7A, 0xB9_9A_E0, 0x95_CE_8E, 0xEA_8F_98, 0x86_A3_E8, 0xEE_AE_7C,
        ],
        Theme::Neon => [
            0x00_E0_FF, 0xF5_DC_00, 0xE0_2B_FF, 0x1F_E0_3C, 0xFF_1F_5A, 0x33_55_FF, 0xFF_80_00,
        ],
        // After Okabe and Ito's set. The mirrored pairs, S and Z, J and L, are the furthest apart.
        Theme::ColourBlind => [
            0x56_B4_E9, 0xF0_E4_42, 0xCC_79_A7, 0x00_9E_73, 0xD5_5E_00, 0x00_72_B2, 0xE6_9F_00,
        ],
    }
}

/// A piece's colour where there are only 16, which is the same in every theme.
fn basic_piece_colour(kind: Tetromino) -> u8 {
    match kind {
        Tetromino::I => basic::CYAN,
        Tetromino::O => basic::BRIGHT_YELLOW,
        Tetromino::T => basic::MAGENTA,
        Tetromino::S => basic::GREEN,
        Tetromino::Z => basic::RED,
        Tetromino::J => basic::BLUE,
        Tetromino::L => basic::YELLOW,
    }
}

/// An index into xterm's 256 colours: from its ramp of 24 greys if the colour is nearly grey, or
/// else from its 6×6×6 cube.
fn nearest_of_256([red, green, blue]: [u8; 3]) -> u8 {
    const FIRST_OF_CUBE: u8 = 16;
    const FIRST_GREY: u8 = 232;
    /// A colour whose channels differ by no more than this counts as grey.
    const MAX_GREY_SPREAD: u8 = 27;

    let spread = red.max(green).max(blue) - red.min(green).min(blue);
    if spread <= MAX_GREY_SPREAD {
        FIRST_GREY + grey_level(green)
    } else {
        FIRST_OF_CUBE + 36 * cube_level(red) + 6 * cube_level(green) + cube_level(blue)
    }
}

/// The index of the nearest of the ramp's levels, which are 8, 18, 28 and so on to 238.
fn grey_level(channel: u8) -> u8 {
    (channel.saturating_sub(3) / 10).min(23)
}

/// The index of the nearest of the cube's levels, which are 0, 95, 135, 175, 215 and 255.
fn cube_level(channel: u8) -> u8 {
    match channel {
        0..48 => 0,
        48..115 => 1,
        _ => (channel - 35) / 40,
    }
}
