//! The effects on a board: flashes, pop-ups, sparks, meters, the danger warning and the ending.
//!
//! Each is a function of the game and the time, so none can hold up a key, and a replay has them
//! all. [`animation`](crate::app::animation) says how long they last.

mod flash;
mod popup;
mod sparks;

pub use popup::Reward;

use super::blocks::{BlockStyle, Light};
use super::painter::Painter;
use super::palette::{Palette, ThemeColour};
use super::well::{Lighting, RowLighting, Wall, WallStyle, Well, WellContents};
use crate::app::animation::{ENDING, LEVEL_UP, Strength, TRAIL, flash_duration, popup_duration};
use crate::game::{
    Cell, Clear, GameState, HEIGHT, Hazard, Landing, Millis, Spin, Status, Tetromino, Tile, WIDTH,
};
use crate::timing::{Highlight, TimedGame};

/// A stack of this height gets the first, faintest warning, and each row more strengthens it.
const DANGER_HEIGHT: i32 = 14;
const DANGER_STEPS: i32 = 4;
/// How far down from the top of the well the warning reaches.
const DANGER_ROWS: i32 = 9;
/// The rows of the right wall that each clear of a combo fills.
const ROWS_PER_COMBO: usize = 2;
/// The longest trail behind a hard drop.
const TRAIL_ROWS: i32 = 8;

/// The effects of one game at one moment.
#[derive(Clone, Copy)]
pub struct Effects<'a> {
    pub game: &'a TimedGame,
    /// Without a time, only the effects that stand still are shown.
    pub time: Option<Millis>,
    pub palette: Palette,
}

impl Effects<'_> {
    /// Lights the well. The ending also turns the stack grey.
    pub fn light(self, contents: &mut WellContents, lighting: &mut Lighting) {
        let state = &self.game.state;
        self.light_level_up(lighting);
        match state.status() {
            Status::Lost => self.light_top_out(contents, lighting),
            Status::Won => self.light_win(lighting),
            Status::Playing | Status::Paused => {
                self.light_danger(contents, lighting);
                self.light_streaks(lighting);
            }
        }
        if let Some(landing) = state.last_landing()
            && let Some(progress) = self.progress(self.game.locked_at, TRAIL)
        {
            self.light_hard_drop(landing, progress, contents, lighting);
        }
        if let Some((highlight, progress)) = self.flash() {
            flash::light(highlight.landing, progress, self.palette, lighting);
        }
    }

    pub fn draw_sparks(self, well: Well, painter: &mut Painter) {
        if let Some((highlight, progress)) = self.flash() {
            sparks::draw(highlight, progress, well, painter);
        }
    }

    /// Draws any pop-up in the empty squares of a well that has been drawn.
    pub fn draw_popup(
        self,
        well: Well,
        contents: &WellContents,
        reward: Reward,
        painter: &mut Painter,
    ) {
        if let Some(highlight) = self.game.highlights.latest
            && let Some(progress) = self.progress(highlight.at, popup_duration(highlight))
        {
            let lines = popup::lines(highlight, self.game, reward, self.palette);
            popup::draw(&lines, highlight, progress, well, contents, painter);
        }
    }

    /// How far an effect that began at `start` has come, from 0 to 1, while it lasts.
    fn progress(self, start: Millis, duration: Millis) -> Option<f32> {
        let age = self.time?.saturating_sub(start);
        (age < duration).then(|| age as f32 / duration as f32)
    }

    fn flash(self) -> Option<(Highlight, f32)> {
        let highlight = self.game.highlights.flashed?;
        let duration = flash_duration(highlight.landing.clear);
        Some((highlight, self.progress(highlight.at, duration)?))
    }

    /// The new level's colour rises from the floor, behind a bright edge.
    fn light_level_up(self, lighting: &mut Lighting) {
        let rose_at = self.game.highlights.level_rose_at;
        let Some(progress) = rose_at.and_then(|at| self.progress(at, LEVEL_UP)) else {
            return;
        };
        let level = self.game.state.level();
        let old = RowLighting::new(self.palette.level_colour(level - 1), self.palette);
        let edge = light_rising_edge(self.palette.level_colour(level), progress, lighting);
        for row in lighting.rows.iter_mut().skip(edge + 1) {
            *row = old;
        }
    }

    /// The colour drains out of the well and the stack, from the floor up.
    fn light_top_out(self, contents: &mut WellContents, lighting: &mut Lighting) {
        let progress = self.progress(self.game.time, ENDING);
        let edge = progress.map_or(usize::MAX, rising_edge);
        let grey = RowLighting::new(self.palette.scheme.border, self.palette);
        let red = RowLighting::new(self.palette.scheme.bad, self.palette);
        for (y, row) in lighting.rows.iter_mut().enumerate() {
            *row = if y < edge { grey } else { red };
        }
        lighting.floor = grey.walls[0].colour;
        contents.turn_grey(edge);
        if let Some(progress) = progress {
            light_rising_edge(self.palette.scheme.bad, progress, lighting);
        }
    }

    fn light_win(self, lighting: &mut Lighting) {
        if let Some(progress) = self.progress(self.game.time, ENDING) {
            light_rising_edge(self.palette.scheme.good, progress, lighting);
        }
    }

    /// The top of the well glows red as the stack nears it. The glow is steady, so it needs no
    /// frames of its own.
    fn light_danger(self, contents: &WellContents, lighting: &mut Lighting) {
        // The sides of the four-wide well are stacked high from the start.
        if self.game.state.rules().hazard == Hazard::FourWide {
            return;
        }
        let height = contents.stack_height() + contents.waiting_garbage;
        let step = (height + 1 - DANGER_HEIGHT).min(DANGER_STEPS);
        if step <= 0 {
            return;
        }
        let red = self.palette.scheme.bad;
        let top_rows = lighting.rows.iter_mut().rev();
        for (depth, row) in (0..DANGER_ROWS).zip(top_rows) {
            let nearness = DANGER_ROWS - depth;
            let percent = (16 + 7 * step) * nearness / DANGER_ROWS;
            row.backdrop = row.backdrop.blend(red, percent as u32);
            for wall in &mut row.walls {
                let percent = (nearness * (12 + 4 * step)).min(100);
                wall.colour = wall.colour.blend(red, percent as u32);
                if depth < 2 * step {
                    wall.style = WallStyle::Warning;
                }
            }
        }
    }

    /// A combo climbs the right wall and gets hotter, and a back-to-back turns the floor gold.
    fn light_streaks(self, lighting: &mut Lighting) {
        let rows = ROWS_PER_COMBO * combo(&self.game.state) as usize;
        for (y, row) in lighting.rows.iter_mut().take(rows).enumerate() {
            row.walls[1] = Wall {
                style: WallStyle::Meter,
                colour: combo_colour((y / ROWS_PER_COMBO) as u32 + 1, self.palette),
            };
        }
        if back_to_backs(self.game) > 0 {
            lighting.floor = self.palette.scheme.warning;
        }
    }

    /// A dropped piece glints, and leaves a streak that shrinks towards it.
    fn light_hard_drop(
        self,
        landing: Landing,
        progress: f32,
        contents: &WellContents,
        lighting: &mut Lighting,
    ) {
        if landing.fell == 0 {
            return;
        }
        let left = 1.0 - progress;
        let colour = self.palette.piece_colour(landing.piece.kind);
        let length = landing.fell.min((TRAIL_ROWS as f32 * left) as i32);
        for cell in landing.piece.cells() {
            // After a clear, or when garbage has risen, the piece is no longer where it landed.
            let own_block = BlockStyle::Locked(Tile::Piece(landing.piece.kind));
            if landing.clear.lines == 0 && contents.get(cell) == own_block {
                lighting.shine(cell, Light::new(self.palette.scheme.flash, 0.8 * left));
            }
            for distance in 1..=length {
                let y = cell.y + distance;
                let strength = 0.3 * (1.0 - (distance - 1) as f32 / length as f32);
                lighting.shine(Cell { y, ..cell }, Light::streak(colour, strength));
            }
        }
    }
}

/// The row that a rising edge has reached. It goes on past the top, so that its glow leaves too.
fn rising_edge(progress: f32) -> usize {
    (progress * (HEIGHT + 4) as f32) as usize
}

/// Lights a band that rises through the well, and returns its highest row.
fn light_rising_edge(colour: ThemeColour, progress: f32, lighting: &mut Lighting) -> usize {
    const STRENGTHS: [f32; 4] = [0.55, 0.36, 0.22, 0.1];
    let edge = rising_edge(progress);
    for (y, strength) in (0..=edge as i32).rev().zip(STRENGTHS) {
        for x in 0..WIDTH {
            lighting.shine(Cell { x, y }, Light::new(colour, strength));
        }
    }
    if let Some(row) = lighting.row_mut(edge as i32) {
        let style = WallStyle::Lit;
        row.walls = [Wall { style, colour }; 2];
    }
    edge
}

/// The combo that a game is on. It is 0 under rules that give nothing for one.
pub fn combo(state: &GameState) -> u32 {
    let counts = state.rules().scores_bonuses();
    let landing = state.last_landing().filter(|_| counts);
    landing.map_or(0, |landing| landing.clear.combo)
}

/// The run of back-to-backs that a game is on. It is 0 under rules that give nothing for one.
pub fn back_to_backs(game: &TimedGame) -> u32 {
    game.figures.back_to_backs() * u32::from(game.state.rules().scores_bonuses())
}

/// A longer combo has a hotter colour.
pub fn combo_colour(combo: u32, palette: Palette) -> ThemeColour {
    match combo {
        0..=2 => palette.scheme.good,
        3..=4 => palette.scheme.warning,
        5..=6 => palette.piece_colour(Tetromino::L),
        7..=8 => palette.scheme.bad,
        _ => palette.piece_colour(Tetromino::T),
    }
}

/// A spin and a quad have the colour of their piece, and smaller clears warm up with their lines.
fn clear_colour(clear: Clear, palette: Palette) -> ThemeColour {
    let kind = match (Strength::from(clear), clear.lines) {
        (Strength::Perfect, _) => Tetromino::O,
        _ if clear.spin != Spin::None => clear.spun.unwrap_or(Tetromino::T),
        (_, 1) => Tetromino::S,
        (_, 2) => Tetromino::O,
        (_, 3) => Tetromino::L,
        _ => Tetromino::I,
    };
    palette.piece_colour(kind)
}
