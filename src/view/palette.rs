//! Themes, and what becomes of them in each kind of terminal.
//!
//! Every colour is a middle tone, so that it reads on a black background and on a white one.

use super::canvas::Colour;
use crate::app::settings::{Colours, Glyphs, Settings, Theme};
use crate::game::{Tetromino, Tile};
use crate::names::named;

named! {
    pub enum Depth {
        TrueColour = "24-bit",
        Indexed = "256",
        Basic = "16",
        None = "none",
    }
}

/// The pieces whose colours Tumble borrows.
pub const TUMBLE_COLOURS: [Tetromino; 4] = [Tetromino::Z, Tetromino::O, Tetromino::S, Tetromino::J];

/// What the terminal says that it can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub depth: Depth,
    pub has_unicode: bool,
}

/// A colour as 0xRRGGBB, with its stand-in among the basic sixteen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hue(u32, u8);

/// In place of a grey: in some schemes the one dark grey of the sixteen is the background.
const PLAIN: u8 = 16;

impl Hue {
    pub const GARBAGE: Self = Self(0x85_8A_92, 7);
    pub const GRID: Self = Self(0x6A_6E_76, PLAIN);
    pub const FRAME: Self = Self(0x5F_66_75, PLAIN);
    pub const SHADOW: Self = Self(0x5F_66_75, 8);
    pub const DIM: Self = Self(0x80_85_8E, PLAIN);
    pub const ACCENT: Self = Self(0x1E_9B_D7, 6);
    pub const GOOD: Self = Self(0x22_A3_6B, 2);
    pub const WARNING: Self = Self(0xC4_87_0A, 3);
    pub const BAD: Self = Self(0xE5_48_4D, 1);
    pub const FLASH: Self = Self(0xD8_DC_E4, 15);
    pub const DARK: Self = Self(0x1C_1C_22, 0);

    /// So many percent of the way to another colour.
    pub fn towards(self, other: Self, percent: u32) -> Self {
        let channel = |shift: u32| {
            (((self.0 >> shift & 0xFF) * (100 - percent) + (other.0 >> shift & 0xFF) * percent)
                / 100)
                << shift
        };
        Self(
            channel(16) | channel(8) | channel(0),
            if percent < 50 { self.1 } else { other.1 },
        )
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Palette {
    pub depth: Depth,
    pub has_unicode: bool,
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
        let has_unicode = settings.glyphs == Glyphs::Unicode
            || (settings.glyphs == Glyphs::Auto && capabilities.has_unicode);
        Self {
            depth,
            has_unicode,
            theme: settings.theme,
        }
    }

    pub fn has_colour(self) -> bool {
        self.depth != Depth::None
    }

    /// Whether a character cell can show two blocks, one over the other, each in its colour.
    pub fn has_half_blocks(self) -> bool {
        self.has_colour() && self.has_unicode
    }

    pub fn hue(self, tile: Tile) -> Hue {
        let Tile::Piece(kind) = tile else {
            return Hue::GARBAGE;
        };
        // In the order I O T S Z J L.
        let rgb = match self.theme {
            Theme::Standard => [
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
        };
        Hue(rgb[kind as usize], [6, 11, 5, 2, 1, 4, 3][kind as usize])
    }

    /// One of Tumble's four colours.
    pub fn tumble_hue(self, colour: u8) -> Hue {
        self.hue(Tile::Piece(TUMBLE_COLOURS[usize::from(colour)]))
    }

    pub fn colour(self, Hue(rgb, basic): Hue) -> Colour {
        let [_, red, green, blue] = rgb.to_be_bytes();
        match self.depth {
            Depth::TrueColour => Colour::Rgb(red, green, blue),
            Depth::Indexed => Colour::Indexed(nearest_of_256([red, green, blue])),
            Depth::Basic if basic != PLAIN => Colour::Basic(basic),
            Depth::Basic | Depth::None => Colour::Default,
        }
    }
}

/// From the ramp of greys if it is nearly grey, or else from the cube of six levels.
fn nearest_of_256([red, green, blue]: [u8; 3]) -> u8 {
    if red.max(green).max(blue) - red.min(green).min(blue) < 28 {
        return 232 + (green.saturating_sub(3) / 10).min(23);
    }
    let level = |channel: u8| {
        if channel < 48 {
            0
        } else {
            ((channel - 35) / 40).max(1)
        }
    };
    16 + 36 * level(red) + 6 * level(green) + level(blue)
}
