//! The light of a clear. It flashes once and then only fades and moves outwards.

use super::clear_colour;
use crate::app::animation::{Strength, flash_duration};
use crate::game::{Cell, HEIGHT, Landing, Spin, WIDTH};
use crate::view::blocks::Light;
use crate::view::palette::Palette;
use crate::view::well::{Lighting, Wall, WallStyle};

/// The longest that the sweep takes, in milliseconds. A longer flash goes on with its wave.
const MAX_SWEEP: f32 = 440.0;
/// The squares behind the sweep's edge over which its glow dies away.
const GLOW_SQUARES: f32 = 3.5;
/// The middle of a row, in squares from its first.
const MIDDLE: f32 = (WIDTH - 1) as f32 / 2.0;

/// Lights the well for a clear whose flash has come as far as `progress`, from 0 to 1.
pub fn light(landing: Landing, progress: f32, palette: Palette, lighting: &mut Lighting) {
    let duration = flash_duration(landing.clear) as f32;
    let swept = progress * duration / duration.min(MAX_SWEEP);
    if swept < 1.0 {
        light_sweep(landing, swept, palette, lighting);
    }
    match Strength::from(landing.clear) {
        Strength::Perfect => light_rainbow(progress, palette, lighting),
        Strength::Great => light_ring(landing, HEIGHT + 4, progress, palette, lighting),
        _ if landing.clear.spin != Spin::None => {
            light_ring(landing, HEIGHT / 2, progress, palette, lighting)
        }
        _ => {}
    }
}

/// The cleared rows turn white, and then the white parts from the middle and leaves a glow.
fn light_sweep(landing: Landing, progress: f32, palette: Palette, lighting: &mut Lighting) {
    let colour = clear_colour(landing.clear, palette);
    let peak = match Strength::from(landing.clear) {
        Strength::Small => 0.7,
        Strength::Medium => 0.8,
        Strength::Large => 0.9,
        Strength::Great | Strength::Perfect => 1.0,
    };
    // In squares from the middle. It starts short of it, so that the whole row is lit at first.
    let edge = progress * (MIDDLE + GLOW_SQUARES + 1.0) - 0.5;
    for y in landing.cleared_rows() {
        for x in 0..WIDTH {
            let behind = edge - (x as f32 - MIDDLE).abs();
            let light = if behind <= 0.0 {
                let tinted = palette.scheme.flash.blend(colour, (progress * 45.0) as u32);
                Light::new(tinted, peak)
            } else {
                // Any stronger, and an empty square could be taken for a block.
                Light::new(colour, 0.55 * peak * (1.0 - behind / GLOW_SQUARES))
            };
            lighting.shine(Cell { x, y }, light);
        }
        if let Some(row) = lighting.row_mut(y) {
            let style = WallStyle::Lit;
            row.walls = [Wall { style, colour }; 2];
        }
    }
}

/// A ring spreads from the piece, and has faded by the time that it is `reach` squares away.
fn light_ring(
    landing: Landing,
    reach: i32,
    progress: f32,
    palette: Palette,
    lighting: &mut Lighting,
) {
    const THICKNESS: f32 = 2.6;
    let colour = clear_colour(landing.clear, palette);
    let cells = landing.piece.cells();
    let centre_x = cells.iter().map(|cell| cell.x).sum::<i32>() as f32 / 4.0;
    let centre_y = cells.iter().map(|cell| cell.y).sum::<i32>() as f32 / 4.0;
    let radius = 1.0 + progress * reach as f32;
    for cell in squares() {
        let distance = (cell.x as f32 - centre_x).hypot(cell.y as f32 - centre_y);
        let nearness = 1.0 - (distance - radius).abs() / THICKNESS;
        if nearness > 0.0 {
            lighting.shine(cell, Light::new(colour, 0.5 * nearness * (1.0 - progress)));
        }
    }
    for (y, row) in lighting.rows.iter_mut().enumerate() {
        if ((y as f32 - centre_y).abs() - radius).abs() < THICKNESS {
            row.walls.iter_mut().for_each(|wall| wall.colour = colour);
        }
    }
}

/// A rainbow rises through the well, which a perfect clear has left empty.
fn light_rainbow(progress: f32, palette: Palette, lighting: &mut Lighting) {
    const STRIPE_ROWS: f32 = 3.0;
    const STRIPES: f32 = 7.0;
    let length = STRIPES * STRIPE_ROWS;
    // It is fast at first, so that it is in the middle of the well for longer.
    let front = progress.sqrt() * (HEIGHT as f32 + length / 2.0);
    let strength = 0.62 * (2.5 * (1.0 - progress)).min(1.0);
    for cell in squares() {
        let behind = front - cell.y as f32 - (cell.x as f32 - MIDDLE).abs() * 0.7;
        if (0.0..length).contains(&behind) {
            let colour = palette.rainbow((behind / STRIPE_ROWS) as usize);
            lighting.shine(cell, Light::new(colour, strength));
            let walls = &mut lighting.rows[cell.y as usize].walls;
            if cell.x == 0 {
                walls.iter_mut().for_each(|wall| wall.colour = colour);
            }
        }
    }
}

fn squares() -> impl Iterator<Item = Cell> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Cell { x, y }))
}
