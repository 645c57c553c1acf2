//! The game's name, drawn in blocks with a piece's colour for each letter.

use crate::game::Tetromino;
use crate::view::canvas::{Charset, Style};
use crate::view::painter::Painter;
use crate::view::palette::RAINBOW;

const NAME: &str = "TETROID";
/// Each letter takes [`LETTER_WIDTH`] columns, with the gap after it.
const BLOCKS: [&str; 5] = [
    "### ### ### ##  ### ### ## ",
    " #  #    #  # # # #  #  # #",
    " #  ##   #  ##  # #  #  # #",
    " #  #    #  # # # #  #  # #",
    " #  ###  #  # # ### ### ## ",
];
const LETTER_WIDTH: usize = 4;

/// Every other block is darker by this percentage, so that the blocks can be told apart.
const SHADE: u32 = 14;

/// A size of the logo. Its number is the columns that a block takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logo {
    /// Two blocks to a character cell, or plain letters in ASCII.
    Small = 1,
    Medium = 2,
    Large = 4,
}

impl Logo {
    pub fn width(self) -> i32 {
        BLOCKS[0].len() as i32 * self as i32
    }

    /// A character cell is twice as high as it is wide.
    pub fn height(self) -> i32 {
        (BLOCKS.len() as i32 * self as i32 + 1) / 2
    }

    /// Draws it in the middle of the window's columns.
    pub fn draw(self, top: i32, painter: &mut Painter) {
        let left = (painter.window().width - self.width()) / 2;
        match (self, painter.palette.charset) {
            (Self::Small, Charset::Ascii) => draw_letters(left, top + 1, painter),
            (Self::Small, _) => draw_half_blocks(left, top, painter),
            _ => self.draw_whole_blocks(left, top, painter),
        }
    }

    fn draw_whole_blocks(self, left: i32, top: i32, painter: &mut Painter) {
        let scale = self as usize;
        for line in 0..self.height() as usize {
            let row = line * 2 / scale;
            for column in (0..BLOCKS[0].len()).filter(|&column| is_filled(column, row)) {
                let (pair, style) = block(column, row, painter);
                let x = left + (column * scale) as i32;
                let text = pair.repeat(scale / 2);
                painter.canvas.text(x, top + line as i32, &text, style);
            }
        }
    }
}

/// Two cells of a block, and their style.
fn block(column: usize, row: usize, painter: &Painter) -> (&'static str, Style) {
    let palette = painter.palette;
    if palette.has_colour() {
        let colour = palette.rainbow(column / LETTER_WIDTH);
        let shade = SHADE * ((column + row) % 2) as u32;
        (
            "  ",
            Style::background(palette.resolve(colour.darken(shade))),
        )
    } else if palette.charset != Charset::Ascii {
        ("██", Style::PLAIN)
    } else {
        ("[]", Style::PLAIN.bold())
    }
}

fn draw_half_blocks(left: i32, top: i32, painter: &mut Painter) {
    for (y, row) in (top..).zip((0..BLOCKS.len()).step_by(2)) {
        for (x, column) in (left..).zip(0..BLOCKS[0].len()) {
            let symbol = match (is_filled(column, row), is_filled(column, row + 1)) {
                (true, true) => "█",
                (true, false) => "▀",
                (false, true) => "▄",
                (false, false) => continue,
            };
            let style = piece_style(RAINBOW[column / LETTER_WIDTH], painter);
            painter.canvas.text(x, y, symbol, style);
        }
    }
}

fn draw_letters(left: i32, y: i32, painter: &mut Painter) {
    let mut x = left;
    for (letter, kind) in NAME.chars().zip(RAINBOW) {
        let style = piece_style(kind, painter).bold();
        x = painter.canvas.text(x, y, &format!("[{letter}] "), style);
    }
}

fn is_filled(column: usize, row: usize) -> bool {
    BLOCKS
        .get(row)
        .is_some_and(|line| line.as_bytes()[column] == b'#')
}

/// Text in a piece's colour.
pub fn piece_style(kind: Tetromino, painter: &Painter) -> Style {
    painter.foreground(painter.palette.piece_colour(kind))
}
