//! Draws a game. Places and sizes are in cells, from the bottom left of the well, with y going up.

use eframe::egui::{Align2, Color32, Context, FontId, Key, LayerId, Painter, Pos2, Rect, vec2};
use tetroid::{Board, GameSession, GameState, Tetromino, Tile};

use crate::CONTROLS;
use crate::motion::Motion;

const WIDTH: f32 = Board::WIDTH as f32;
const HEIGHT: f32 = Board::HEIGHT as f32;
/// The width of the column on each side of the well, and the middle of each.
const SIDE: f32 = 6.0;
const LEFT: f32 = -1.0 - SIDE / 2.0;
const RIGHT: f32 = WIDTH - LEFT;

const BACKGROUND: Color32 = Color32::from_rgb(0x1C, 0x1C, 0x22);
const PANEL: Color32 = Color32::from_rgb(0x11, 0x11, 0x16);
const BORDER: Color32 = Color32::from_rgb(0x5F, 0x66, 0x75);
const DIM: Color32 = Color32::from_rgb(0x9A, 0x9F, 0xA8);
const BRIGHT: Color32 = Color32::from_rgb(0xF0, 0xF2, 0xF6);

fn colour(kind: Tetromino) -> Color32 {
    match kind {
        Tetromino::I => Color32::from_rgb(0x1F, 0xC3, 0xDE),
        Tetromino::O => Color32::from_rgb(0xF2, 0xC9, 0x1D),
        Tetromino::T => Color32::from_rgb(0xA9, 0x52, 0xDB),
        Tetromino::S => Color32::from_rgb(0x4C, 0xC2, 0x4F),
        Tetromino::Z => Color32::from_rgb(0xE8, 0x43, 0x4B),
        Tetromino::J => Color32::from_rgb(0x3B, 0x6B, 0xE8),
        Tetromino::L => Color32::from_rgb(0xF2, 0x8A, 0x22),
    }
}

/// Draws the whole window.
pub fn draw(context: &Context, session: &GameSession, motion: &Motion) {
    let canvas = Canvas::filling(context);
    let state = session.state();
    draw_well(&canvas);
    draw_landing(&canvas, motion);
    draw_blocks(&canvas, state, motion);
    draw_sides(&canvas, state);
    if state.status().is_over() {
        draw_banner(&canvas, "GAME OVER", "R to play again");
    } else if session.is_paused() {
        draw_banner(&canvas, "PAUSED", "P to resume");
    }
}

/// The empty well, with its columns shaded in turn to help with aiming.
fn draw_well(canvas: &Canvas) {
    canvas.fill(-0.12, -0.12, WIDTH + 0.24, HEIGHT, BORDER);
    canvas.fill(0.0, 0.0, WIDTH, HEIGHT, PANEL);
    for x in (1..Board::WIDTH).step_by(2) {
        canvas.fill(x as f32, 0.0, 1.0, HEIGHT, BACKGROUND.gamma_multiply(0.35));
    }
}

/// The streak of a hard drop, and the flash of each cleared row. They lie behind the blocks.
fn draw_landing(canvas: &Canvas, motion: &Motion) {
    let Some((landing, remaining)) = motion.landing() else {
        return;
    };
    let streak = colour(landing.piece.kind()).gamma_multiply(0.03 * remaining);
    for cell in landing.piece.cells() {
        // Layers of different lengths, so that it fades towards its tail.
        for layer in 1..=12 {
            let length = landing.fell as f32 * remaining * layer as f32 / 12.0;
            canvas.fill(cell.x as f32, cell.y as f32, 1.0, 1.0 + length, streak);
        }
    }
    for y in landing.cleared_rows() {
        let width = WIDTH * (1.0 - (1.0 - remaining).powi(2));
        let flash = BRIGHT.gamma_multiply(remaining);
        canvas.fill((WIDTH - width) / 2.0, y as f32 + 0.05, width, 0.9, flash);
    }
}

/// The stack, the ghost that rests on it, and the active piece.
fn draw_blocks(canvas: &Canvas, state: &GameState, motion: &Motion) {
    for (cell, tile) in state.board().blocks() {
        let colour = match tile {
            Tile::Piece(kind) => colour(kind),
            _ => BORDER,
        };
        let y = cell.y as f32 + motion.row_lift(cell.y);
        canvas.block(cell.x as f32, y, colour);
    }
    if let Some(ghost) = state.ghost() {
        for cell in ghost.cells() {
            let y = cell.y as f32 + motion.row_lift(cell.y);
            canvas.ghost_block(cell.x as f32, y, colour(ghost.kind()));
        }
    }
    if let Some(piece) = state.active_piece() {
        for cell in piece.cells() {
            let y = cell.y as f32 + motion.piece_lift();
            canvas.block(cell.x as f32, y, colour(piece.kind()));
        }
    }
}

/// Hold and the score on the left, the previews on the right, and the keys below them.
fn draw_sides(canvas: &Canvas, state: &GameState) {
    draw_panel(canvas, LEFT, 4.5, "HOLD");
    if let Some(kind) = state.held() {
        let fade = if state.can_hold() { 0.0 } else { 0.6 };
        let colour = colour(kind).lerp_to_gamma(PANEL, fade);
        draw_tetromino(canvas, LEFT, 17.3, kind, colour);
    }
    draw_panel(canvas, RIGHT, 16.5, "NEXT");
    for (row, kind) in state.previews().enumerate() {
        draw_tetromino(canvas, RIGHT, 17.3 - 3.0 * row as f32, kind, colour(kind));
    }
    draw_stat(canvas, 14.3, "SCORE", state.score());
    draw_stat(canvas, 11.9, "LINES", state.lines().into());
    draw_stat(canvas, 9.5, "LEVEL", state.level().into());

    for (row, (_, name, keys)) in CONTROLS.iter().rev().enumerate() {
        let keys: Vec<_> = keys.iter().map(|&key| key_name(key)).collect();
        let line = format!("{:>7}  {name:<9}", keys.join(" "));
        canvas.text(LEFT, 0.3 + 0.7 * row as f32, 0.48, &line, DIM);
    }
    canvas.text(RIGHT, 0.65, 0.5, "    R  restart\nEsc Q  quit", DIM);
}

fn draw_panel(canvas: &Canvas, x: f32, height: f32, title: &str) {
    canvas.fill(x - SIDE / 2.0, HEIGHT - height, SIDE, height, PANEL);
    canvas.text(x, HEIGHT - 0.7, 0.55, title, DIM);
}

fn draw_stat(canvas: &Canvas, y: f32, name: &str, value: u64) {
    canvas.text(LEFT, y, 0.55, name, DIM);
    canvas.text(LEFT, y - 0.9, 1.0, &value.to_string(), BRIGHT);
}

fn key_name(key: Key) -> &'static str {
    match key {
        Key::ArrowLeft => "←",
        Key::ArrowRight => "→",
        Key::ArrowUp => "↑",
        Key::ArrowDown => "↓",
        _ => key.name(),
    }
}

/// A piece outside the well, centred on a point.
fn draw_tetromino(canvas: &Canvas, x: f32, y: f32, kind: Tetromino, colour: Color32) {
    let cells = kind
        .cells()
        .map(|cell| Pos2::new(cell.x as f32, cell.y as f32));
    let centre = Rect::from_points(&cells).center() + vec2(0.5, 0.5);
    for cell in cells {
        canvas.block(x + cell.x - centre.x, y + cell.y - centre.y, colour);
    }
}

fn draw_banner(canvas: &Canvas, title: &str, hint: &str) {
    let veil = BACKGROUND.gamma_multiply(0.5);
    canvas.fill(0.0, 0.0, WIDTH, HEIGHT + 3.0, veil);
    canvas.fill(0.0, 8.5, WIDTH, 4.0, PANEL);
    canvas.text(WIDTH / 2.0, 11.0, 1.3, title, BRIGHT);
    canvas.text(WIDTH / 2.0, 9.6, 0.6, hint, DIM);
}

/// A painter that turns cells into the window's points.
struct Canvas {
    painter: Painter,
    /// Where the bottom left of the well is.
    origin: Pos2,
    cell_size: f32,
}

impl Canvas {
    /// Clears the window, and centres the game in it as large as fits.
    fn filling(context: &Context) -> Self {
        let window = context.content_rect();
        let painter = context.layer_painter(LayerId::background());
        painter.rect_filled(window, 0.0, BACKGROUND);
        // There is a margin all round, and room above the well, where pieces spawn.
        let cells = vec2(WIDTH + 2.0 * SIDE + 4.0, HEIGHT + 4.0);
        let cell_size = (window.size() / cells).min_elem().floor().max(2.0);
        let origin = (window.center() + vec2(-WIDTH / 2.0, HEIGHT / 2.0 + 1.0) * cell_size).round();
        Self {
            painter,
            origin,
            cell_size,
        }
    }

    fn point(&self, x: f32, y: f32) -> Pos2 {
        self.origin + vec2(x, -y) * self.cell_size
    }

    fn fill(&self, x: f32, y: f32, width: f32, height: f32, colour: Color32) {
        let rect = Rect::from_two_pos(self.point(x, y), self.point(x + width, y + height));
        self.painter.rect_filled(rect, self.cell_size / 8.0, colour);
    }

    /// One square of a piece, with a darker edge below it for depth.
    fn block(&self, x: f32, y: f32, colour: Color32) {
        let edge = colour.lerp_to_gamma(PANEL, 0.35);
        self.fill(x + 0.03, y + 0.03, 0.94, 0.94, edge);
        self.fill(x + 0.03, y + 0.17, 0.94, 0.8, colour);
    }

    fn ghost_block(&self, x: f32, y: f32, colour: Color32) {
        self.fill(x + 0.03, y + 0.03, 0.94, 0.94, colour.gamma_multiply(0.7));
        self.fill(x + 0.1, y + 0.1, 0.8, 0.8, PANEL.gamma_multiply(0.8));
    }

    /// Text centred on a point.
    fn text(&self, x: f32, y: f32, size: f32, text: &str, colour: Color32) {
        let font = FontId::monospace((size * self.cell_size).ceil());
        let at = self.point(x, y);
        self.painter
            .text(at, Align2::CENTER_CENTER, text, font, colour);
    }
}
