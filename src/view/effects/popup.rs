//! The name and the points of a clear, which float up in the empty part of the well.

use super::{back_to_backs, clear_colour, combo_colour};
use crate::app::animation::Strength;
use crate::game::HEIGHT;
use crate::timing::{Highlight, TimedGame};
use crate::view::big_text::BigText;
use crate::view::canvas::{Glyph, Style};
use crate::view::geometry::{Point, Rect};
use crate::view::painter::Painter;
use crate::view::palette::{Palette, ThemeColour};
use crate::view::text::width_of;
use crate::view::well::{Well, WellContents};

/// A pop-up stays below the rows in which the next piece appears.
const HIGHEST_ROW: i32 = HEIGHT - 3;
/// A pop-up starts this far above the stack if it can, to keep clear of the ghost.
const GHOST_ROWS: i32 = 2;
/// How much of the ink's colour is mixed into a line's own, so that it stands out from the light.
const INK_PERCENT: u32 = 22;
/// How many rows a pop-up floats up.
const RISE: f32 = 2.9;
/// The share of a pop-up's time that passes before it starts to fade.
const FADE_START: f32 = 0.7;

/// What a clear earns, in the game that is being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    Points,
    /// Rows of garbage for an opponent.
    Attack,
    /// The lines themselves, as in a sprint.
    Lines,
}

/// One line of a pop-up.
pub struct PopupLine {
    text: String,
    colour: ThemeColour,
    size: LetterSize,
}

/// How large a line is, if there is room.
#[derive(Clone, Copy)]
enum LetterSize {
    Plain,
    /// It gets big letters, but only in a large well.
    Large,
    Huge,
}

/// What the pop-up says, from the top down.
pub fn lines(
    highlight: Highlight,
    game: &TimedGame,
    reward: Reward,
    palette: Palette,
) -> Vec<PopupLine> {
    let Highlight {
        landing, new_level, ..
    } = highlight;
    let clear = landing.clear;
    let ink = palette.scheme.ink;
    let mut lines = Vec::new();
    let mut add = |text: &str, colour: ThemeColour, size| {
        lines.push(PopupLine {
            text: text.to_uppercase(),
            colour: colour.blend(ink, INK_PERCENT),
            size,
        })
    };

    let strength = Strength::from(clear);
    let size = match strength {
        Strength::Perfect => LetterSize::Huge,
        _ if new_level.is_some() => LetterSize::Plain,
        Strength::Great => LetterSize::Huge,
        _ => LetterSize::Large,
    };
    let name = clear.name().unwrap_or_default();
    let colour = clear_colour(clear, palette);
    if clear.perfect {
        add("all", ink, size);
        add("clear", ink, size);
        if let Some(level) = new_level {
            add(&format!("level {level}"), ink, LetterSize::Plain);
        }
    } else {
        if let Some(level) = new_level {
            add("level", palette.level_colour(level), LetterSize::Huge);
            add(&level.to_string(), ink, LetterSize::Huge);
        }
        match name.rsplit_once(' ') {
            Some((spin, lines)) if strength == Strength::Great => {
                add(spin, colour, size);
                add(lines, colour, LetterSize::Plain);
            }
            _ if strength == Strength::Small => {}
            _ => add(&name, colour, size),
        }
    }
    match reward {
        Reward::Points if landing.points > 0 => add(&format!("+{}", landing.points), ink, size),
        Reward::Attack if landing.attack > 0 => add(
            &format!("+{} attack", landing.attack),
            ink,
            LetterSize::Plain,
        ),
        _ => {}
    }
    if clear.back_to_back && back_to_backs(game) > 0 {
        add("back-to-back", palette.scheme.warning, LetterSize::Plain);
    }
    if clear.combo > 0 && game.state.rules().scores_bonuses() {
        let colour = combo_colour(clear.combo, palette);
        add(
            &format!("combo ×{}", clear.combo),
            colour,
            LetterSize::Plain,
        );
    }
    lines
}

/// Draws the lines above the stack, as large as there is room for. Blocks stay in front of them.
pub fn draw(
    lines: &[PopupLine],
    highlight: Highlight,
    progress: f32,
    well: Well,
    contents: &WellContents,
    painter: &mut Painter,
) {
    let above_flash = highlight.landing.cleared_rows().last().unwrap_or(0) + 1;
    let top = well.line_of_row(HIGHEST_ROW);
    let bottom = well.line_of_row(highlight.stack_height.max(above_flash));
    let room = Rect {
        x: well.area.x + 1,
        y: top,
        width: well.area.width - 2,
        height: bottom - top,
    };
    // Where there is no room, it is laid out as it would be in a smaller well.
    let Some(laid_out) = (1..=well.scale())
        .rev()
        .map(|scale| lay_out(lines, scale, room.width, painter.palette))
        .find(|laid_out| height(laid_out) <= room.height)
    else {
        return;
    };
    let risen = ((GHOST_ROWS as f32 + progress * RISE) * well.scale() as f32 / 2.0) as i32;
    let mut y = (bottom - height(&laid_out) - risen).max(top);
    let faded = ((progress - FADE_START) / (1.0 - FADE_START)).max(0.0);
    for (line, big) in laid_out {
        let mut colour = line.colour;
        if painter.palette.can_blend() {
            colour = colour.blend(painter.palette.scheme.well, (faded * 80.0) as u32);
        }
        let style = painter.foreground(colour).bold();
        let mut put = |x, y, symbol| {
            if well.is_empty_at(Point::new(x, y), contents) {
                put_on_backdrop(x, y, symbol, style, painter);
            }
        };
        let width = big.as_ref().map_or(width_of(&line.text), BigText::width);
        let x = room.centred_columns(width).x;
        match &big {
            Some(big) => {
                for (at, symbol) in big.cells() {
                    put(x + at.x, y + at.y, symbol.unwrap_or(' '));
                }
            }
            None => {
                for (x, symbol) in (x - 1..).zip(format!(" {} ", line.text).chars()) {
                    put(x, y, symbol);
                }
            }
        }
        y += line_height(big.as_ref());
    }
}

/// Each line that fits the width, with its big letters if those do too.
fn lay_out(
    lines: &[PopupLine],
    well_scale: i32,
    width: i32,
    palette: Palette,
) -> Vec<(&PopupLine, Option<BigText>)> {
    let big = |line: &PopupLine| {
        let max_scale = match line.size {
            LetterSize::Plain => 0,
            LetterSize::Large => (well_scale - 1) / 2,
            LetterSize::Huge => well_scale / 2,
        };
        BigText::up_to(&line.text, max_scale, width, palette.charset)
    };
    let fitting = lines.iter().filter(|line| width_of(&line.text) <= width);
    fitting.map(|line| (line, big(line))).collect()
}

fn height(laid_out: &[(&PopupLine, Option<BigText>)]) -> i32 {
    let heights = laid_out.iter().map(|(_, big)| line_height(big.as_ref()));
    heights.sum()
}

fn line_height(big: Option<&BigText>) -> i32 {
    big.map_or(1, BigText::line_spacing)
}

/// Draws a character without changing the colour behind it.
fn put_on_backdrop(x: i32, y: i32, symbol: char, style: Style, painter: &mut Painter) {
    if let Some(under) = painter.canvas.get(x, y) {
        let glyph = Glyph::new(symbol, style.on(under.style.background));
        painter.canvas.put(x, y, glyph);
    }
}
