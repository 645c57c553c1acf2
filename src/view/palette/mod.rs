//! The colours to draw with, and their nearest equivalents in terminals with fewer colours.

mod themes;

use super::canvas::{Charset, Colour, Style};
use crate::app::settings::{Colours, Glyphs, Settings};
use crate::game::{Tetromino, Tile};
use crate::names::named;
use themes::Scheme;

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

/// These are of medium brightness, so that they show on any background.
impl ThemeColour {
    pub const GARBAGE: Self = Self::new(0x85_8A_92, basic::LIGHT_GREY);
    pub const MUTED: Self = Self::new(0x48_50_6A, basic::LIGHT_GREY);
    pub const BORDER: Self = Self::grey(0x5F_66_75);
    pub const GHOST: Self = Self::new(0x5F_66_75, basic::DARK_GREY);
    pub const BAD: Self = Self::new(0xE5_48_4D, basic::RED);
    /// Stands for a mixed colour where there is no room to mix one.
    pub const UNMIXED: Self = Self::GARBAGE;
    pub const BRIGHT: Self = Self::new(0xD8_DC_E4, basic::WHITE);
    pub const BRONZE: Self = Self::new(0xB8_6F_30, basic::RED);
    pub const SILVER: Self = Self::new(0xA4_AB_B8, basic::LIGHT_GREY);
    pub const GOLD: Self = Self::new(0xE0_AA_14, basic::YELLOW);
    pub const PLATINUM: Self = Self::new(0x3C_C4_C4, basic::CYAN);
    pub const DIAMOND: Self = Self::new(0xB0_78_F0, basic::MAGENTA);
    /// Among the 16 colours it is blue, since bronze is red there.
    pub const RIBBON: Self = Self::new(0xE5_48_4D, basic::BLUE);
    const DARK: Self = Self::new(0x1C_1C_22, basic::BLACK);

    /// `hex` is 0xRRGGBB.
    const fn new(hex: u32, basic: u8) -> Self {
        Self {
            rgb: channels(hex),
            basic: Some(basic),
        }
    }

    /// A neutral colour, which becomes the terminal's default where there are only 16. In some
    /// colour schemes the one dark grey of the 16 is the same as the background.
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

/// The colour that is mixed with yellow to make orange.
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
    pub scheme: &'static Scheme,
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
            Glyphs::Console => Charset::Console,
            Glyphs::Ascii => Charset::Ascii,
        };
        Self {
            depth,
            charset,
            scheme: Scheme::for_theme(settings.theme),
        }
    }

    pub fn has_colour(self) -> bool {
        self.depth != Depth::None
    }

    /// Whether there are enough colours for shades and fades, and so for painted backgrounds.
    pub fn can_blend(self) -> bool {
        matches!(self.depth, Depth::TrueColour | Depth::Indexed)
    }

    /// The style of plain text on the theme's background, if it has one that can be shown.
    pub fn screen_style(self) -> Option<Style> {
        let screen = self.scheme.screen.filter(|_| self.can_blend())?;
        Some(Style::foreground(self.resolve(screen.text)).on(self.resolve(screen.background)))
    }

    /// The colour of the well at a level.
    pub fn level_colour(self, level: u32) -> ThemeColour {
        // The basic blue is too dark to see on black, so the default colour stands in for it.
        const BASIC: [Option<u8>; 6] = [
            None,
            Some(basic::GREEN),
            Some(basic::MAGENTA),
            Some(basic::CYAN),
            Some(basic::YELLOW),
            Some(basic::MAGENTA),
        ];
        let index = level.saturating_sub(1) as usize % BASIC.len();
        ThemeColour {
            rgb: channels(self.scheme.levels[index]),
            basic: BASIC[index],
        }
    }

    /// Whether a character cell can show two blocks, one over the other, each in its colour.
    pub fn has_half_blocks(self) -> bool {
        self.has_colour() && self.charset != Charset::Ascii
    }

    /// An odd scale draws halves of characters, which 16 colours are too few for.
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
            Tile::Piece(kind) => self.piece_colour(kind),
            Tile::Garbage => ThemeColour::GARBAGE,
        }
    }

    pub fn piece_colour(self, kind: Tetromino) -> ThemeColour {
        ThemeColour::new(self.scheme.pieces[kind as usize], basic_piece_colour(kind))
    }

    /// The colour of one stripe of a rainbow, which starts again after its last stripe.
    pub fn rainbow(self, stripe: usize) -> ThemeColour {
        self.piece_colour(RAINBOW[stripe % RAINBOW.len()])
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

/// An index into xterm's 256 colours: the nearer of the best from its ramp of 24 greys and the
/// best from its 6×6×6 cube.
fn nearest_of_256(rgb: [u8; 3]) -> u8 {
    const FIRST_OF_CUBE: u8 = 16;
    const FIRST_GREY: u8 = 232;
    const CUBE_VALUES: [u8; 6] = [0, 95, 135, 175, 215, 255];

    let distance = |other: [u8; 3]| -> u32 {
        let squared = |channel: usize| u32::from(rgb[channel].abs_diff(other[channel])).pow(2);
        (0..3).map(squared).sum()
    };
    let grey = grey_level((rgb.into_iter().map(u32::from).sum::<u32>() / 3) as u8);
    let cube = rgb.map(cube_level);
    if distance([8 + 10 * grey; 3]) <= distance(cube.map(|level| CUBE_VALUES[level as usize])) {
        FIRST_GREY + grey
    } else {
        FIRST_OF_CUBE + 36 * cube[0] + 6 * cube[1] + cube[2]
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
