//! The colours of each theme.

use super::{ThemeColour, basic};
use crate::app::settings::Theme;

/// Every colour that a theme decides.
#[derive(Debug)]
pub struct Scheme {
    /// `None` keeps the terminal's own, and then the colours of text must suit black and white.
    pub screen: Option<ScreenColours>,
    pub dim: ThemeColour,
    pub border: ThemeColour,
    pub accent: ThemeColour,
    pub good: ThemeColour,
    pub warning: ThemeColour,
    pub bad: ThemeColour,
    /// The inside of a well, before the level tints it.
    pub well: ThemeColour,
    /// Text and outlines inside a well.
    pub ink: ThemeColour,
    /// The brightest part of a flash.
    pub flash: ThemeColour,
    /// Each piece's colour as 0xRRGGBB, in the order I O T S Z J L.
    pub(super) pieces: [u32; 7],
    /// The well's colour at each level, repeating. None is red, which means danger.
    pub(super) levels: [u32; 6],
}

/// The colours behind everything, and of plain text.
#[derive(Clone, Copy, Debug)]
pub struct ScreenColours {
    pub background: ThemeColour,
    pub text: ThemeColour,
}

impl Scheme {
    pub fn for_theme(theme: Theme) -> &'static Self {
        match theme {
            Theme::Standard => &STANDARD,
            Theme::Pastel => &PASTEL,
            Theme::Neon => &NEON,
            Theme::Ocean => &OCEAN,
            Theme::Ember => &EMBER,
            Theme::Paper => &PAPER,
            Theme::ColourBlind => &COLOUR_BLIND,
        }
    }
}

const STANDARD: Scheme = Scheme {
    screen: None,
    dim: ThemeColour::grey(0x80_85_8E),
    border: ThemeColour::BORDER,
    accent: ThemeColour::new(0x1E_9B_D7, basic::CYAN),
    good: ThemeColour::new(0x22_A3_6B, basic::GREEN),
    warning: ThemeColour::new(0xC4_87_0A, basic::YELLOW),
    bad: ThemeColour::BAD,
    well: ThemeColour::grey(0x0C_0E_14),
    ink: ThemeColour::grey(0xF0_F2_F8),
    flash: ThemeColour::grey(0xFF_FF_FF),
    pieces: [
        0x1F_C3_DE, 0xF2_C9_1D, 0xA9_52_DB, 0x4C_C2_4F, 0xE8_43_4B, 0x3B_6B_E8, 0xF2_8A_22,
    ],
    levels: [
        0x3D_84_F5, 0x2F_B0_5A, 0xD4_4F_C4, 0x14_AE_B8, 0xC9_9A_12, 0x8B_62_F2,
    ],
};

/// After Okabe and Ito's set. The mirrored pairs, S and Z, J and L, are the furthest apart. Good
/// and bad are blue and vermilion.
const COLOUR_BLIND: Scheme = Scheme {
    good: ThemeColour::new(0x2B_8F_D6, basic::CYAN),
    bad: ThemeColour::new(0xD5_5E_00, basic::RED),
    pieces: [
        0x56_B4_E9, 0xF0_E4_42, 0xCC_79_A7, 0x00_9E_73, 0xD5_5E_00, 0x00_72_B2, 0xE6_9F_00,
    ],
    levels: [
        0x2B_8F_D6, 0x00_9E_73, 0xCC_79_A7, 0x56_A4_C9, 0x8C_92_9C, 0x7C_6C_E0,
    ],
    ..STANDARD
};

const PASTEL: Scheme = Scheme {
    pieces: [
        0x7F_D1_D8, 0xE6_CE_7A, 0xB9_9A_E0, 0x95_CE_8E, 0xEA_8F_98, 0x86_A3_E8, 0xEE_AE_7C,
    ],
    levels: [
        0x9D_B0_F5, 0x9C_DB_B0, 0xEE_A6_DC, 0x8C_D9_DB, 0xEB_D5_92, 0xC0_A4_F2,
    ],
    ..Painted {
        background: 0x2A_25_3A,
        text: 0xEE_E6_F7,
        well: 0x19_16_24,
        dim: 0xA3_9A_BC,
        border: 0x6C_63_88,
        accent: 0xEE_A6_DC,
        good: 0x9C_DB_B0,
        warning: 0xEB_D5_92,
        bad: 0xF5_7F_8C,
    }
    .scheme()
};

const NEON: Scheme = Scheme {
    pieces: [
        0x00_E0_FF, 0xF5_DC_00, 0xE0_2B_FF, 0x1F_E0_3C, 0xFF_1F_5A, 0x33_55_FF, 0xFF_80_00,
    ],
    levels: [
        0xA0_4D_FF, 0x2B_F0_8C, 0xFF_3D_D8, 0x00_D5_FF, 0xE8_F0_2B, 0x4D_6B_FF,
    ],
    ..Painted {
        background: 0x13_04_26,
        text: 0xF4_EC_FF,
        well: 0x05_01_0C,
        dim: 0x9C_82_CF,
        border: 0x6A_30_B8,
        accent: 0xFF_4F_DC,
        good: 0x2B_F0_8C,
        warning: 0xFF_D8_2B,
        bad: 0xFF_3B_5C,
    }
    .scheme()
};

const OCEAN: Scheme = Scheme {
    pieces: [
        0x4F_E0_E6, 0xF5_D7_6E, 0xB0_84_F0, 0x52_D6_8E, 0xF7_6E_6E, 0x4A_8B_F5, 0xF7_A1_54,
    ],
    levels: [
        0x38_A8_F0, 0x3C_D6_9E, 0xB4_8C_F5, 0x3C_DC_E6, 0xE0_CC_82, 0x6E_86_FA,
    ],
    ..Painted {
        background: 0x09_26_38,
        text: 0xDC_F0_F7,
        well: 0x03_10_1A,
        dim: 0x7A_A6_BC,
        border: 0x32_6A_88,
        accent: 0x4F_D8_F0,
        good: 0x5C_E0_A4,
        warning: 0xF5_CC_66,
        bad: 0xFA_6E_6E,
    }
    .scheme()
};

const EMBER: Scheme = Scheme {
    pieces: [
        0x6C_C4_B8, 0xFA_C8_3C, 0xC8_78_B4, 0xA4_BC_3C, 0xF0_4E_3A, 0x5A_8C_C4, 0xFA_8A_28,
    ],
    levels: [
        0xE0_A0_38, 0x9C_B4_48, 0xD0_84_B4, 0x6C_B8_A8, 0xE8_D0_90, 0x8C_94_D0,
    ],
    ..Painted {
        background: 0x26_19_14,
        text: 0xF5_E4_CC,
        well: 0x11_0A_08,
        dim: 0xB0_94_7C,
        border: 0x78_58_44,
        accent: 0xFA_A0_3C,
        good: 0xB0_CC_50,
        warning: 0xFA_D0_50,
        bad: 0xFA_5C_48,
    }
    .scheme()
};

/// The one light theme. White would not show in its well, so its flash is gold.
const PAPER: Scheme = Scheme {
    flash: ThemeColour::grey(0xFF_C8_2E),
    pieces: [
        0x14_A4_BC, 0xE6_B0_0A, 0x96_4C_C4, 0x44_A4_44, 0xD8_3C_44, 0x32_60_D0, 0xE8_78_1C,
    ],
    levels: [
        0x32_68_C8, 0x2A_8C_4C, 0xB4_40_A0, 0x10_88_94, 0xA0_74_08, 0x70_4C_D0,
    ],
    ..Painted {
        background: 0xF2_EB_DA,
        text: 0x30_2A_24,
        well: 0xFF_FD_F6,
        dim: 0x74_6A_5A,
        border: 0xA8_9C_84,
        accent: 0x1C_64_B4,
        good: 0x18_74_42,
        warning: 0x8C_58_00,
        bad: 0xC4_2C_34,
    }
    .scheme()
};

/// The colours of a theme that paints the whole screen, each as 0xRRGGBB.
struct Painted {
    background: u32,
    text: u32,
    well: u32,
    dim: u32,
    border: u32,
    accent: u32,
    good: u32,
    warning: u32,
    bad: u32,
}

impl Painted {
    const fn scheme(self) -> Scheme {
        Scheme {
            screen: Some(ScreenColours {
                background: ThemeColour::grey(self.background),
                text: ThemeColour::grey(self.text),
            }),
            dim: ThemeColour::grey(self.dim),
            border: ThemeColour::grey(self.border),
            accent: ThemeColour::new(self.accent, basic::CYAN),
            good: ThemeColour::new(self.good, basic::GREEN),
            warning: ThemeColour::new(self.warning, basic::YELLOW),
            bad: ThemeColour::new(self.bad, basic::RED),
            well: ThemeColour::grey(self.well),
            ink: ThemeColour::grey(self.text),
            ..STANDARD
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::names::Named;

    /// The contrast ratio of two colours, as WCAG 2 defines it: from 1 to 21.
    fn contrast(first: ThemeColour, second: ThemeColour) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            value if value <= 0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        };
        let [first, second] = [first, second].map(|colour| {
            let [red, green, blue] = colour.rgb.map(linear);
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        first.max(second) / first.min(second)
    }

    #[test]
    fn text_is_legible_on_every_background_that_a_theme_can_have() {
        for &theme in Theme::ALL {
            let scheme = Scheme::for_theme(theme);
            let (backgrounds, min_contrast) = match scheme.screen {
                Some(screen) => (vec![screen.background], 4.4),
                None => ([0, 0xFF_FF_FF].map(ThemeColour::grey).to_vec(), 3.0),
            };
            for background in backgrounds {
                let Scheme {
                    dim,
                    accent,
                    good,
                    warning,
                    bad,
                    ..
                } = *scheme;
                for colour in [dim, accent, good, warning, bad] {
                    let contrast = contrast(colour, background);
                    assert!(contrast >= min_contrast, "{theme} {colour:?} {contrast}");
                }
            }
            assert!(contrast(scheme.ink, scheme.well) >= 7.0, "{theme}");
        }
    }
}
