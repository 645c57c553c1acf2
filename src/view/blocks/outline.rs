//! Draws the target of a hint or an exercise as one line round the whole piece.
//!
//! It has the colour of plain text, which is the one colour that no block has. Places are
//! given in columns from the left of the grid, and in half lines from its bottom.

use super::{Block, BlockGrid, BlockStyle};
use crate::game::Cell;
use crate::view::canvas::{Glyph, Style};
use crate::view::palette::Palette;

/// The blocks of a grid that are the target.
pub struct Outline {
    cells: Vec<Cell>,
    /// The blocks just above and below it that are not empty.
    filled: Vec<Cell>,
    scale: i32,
}

impl Outline {
    pub fn new(grid: BlockGrid, style_at: impl Fn(Cell) -> BlockStyle) -> Self {
        let cells: Vec<_> = (0..grid.rows)
            .flat_map(|y| (0..grid.columns).map(move |x| Cell { x, y }))
            .filter(|&cell| style_at(cell) == BlockStyle::Target)
            .collect();
        let is_filled =
            |style: BlockStyle| style.is_solid() || matches!(style, BlockStyle::Ghost(_));
        let filled = cells
            .iter()
            .flat_map(|&cell| [cell.y - 1, cell.y + 1].map(|y| Cell { y, ..cell }))
            .filter(|&cell| cell.y < 0 || is_filled(style_at(cell)))
            .collect();
        Self {
            cells,
            filled,
            scale: grid.scale,
        }
    }

    fn cell_at(&self, across: i32, up: i32) -> Cell {
        Cell {
            x: across.div_euclid(self.scale),
            y: up.div_euclid(self.scale),
        }
    }

    fn encloses(&self, across: i32, up: i32) -> bool {
        self.cells.contains(&self.cell_at(across, up))
    }

    /// The floor counts as filled.
    fn is_filled(&self, across: i32, up: i32) -> bool {
        self.filled.contains(&self.cell_at(across, up))
    }

    /// A character at an even scale, with any part of the line that runs through it.
    ///
    /// No character has both a side and a top, so the sides are drawn just inside the piece, and
    /// the top and the bottom just outside it.
    pub(super) fn drawn_over(
        &self,
        glyph: Glyph,
        block: Block,
        across: i32,
        up: i32,
        palette: Palette,
    ) -> Glyph {
        if self.cells.is_empty() {
            return glyph;
        }
        let is_inside = block.style == BlockStyle::Target;
        let symbol = if is_inside && !self.encloses(across - 1, up) {
            '▏'
        } else if is_inside && !self.encloses(across + 1, up) {
            '▕'
        } else if is_inside && !palette.has_colour() && self.is_filled(across, up - 1) {
            '▁'
        } else if is_inside && !palette.has_colour() && self.is_filled(across, up + 2) {
            '▔'
        } else if !is_inside && self.encloses(across, up - 1) {
            '▁'
        } else if !is_inside && self.encloses(across, up + 2) {
            '▔'
        } else {
            return glyph;
        };
        match block.fill {
            // Without colour the line would hide the block, so it has been drawn inside.
            Some(_) if !palette.has_colour() => glyph,
            fill => Glyph::new(symbol, Style::background(fill.unwrap_or_default()).bold()),
        }
    }

    /// Half a character at an odd scale, which is left empty if it is well inside the target, or
    /// inside one block of a ghost. So neither looks solid.
    pub(super) fn hollowed(&self, block: Block, across: i32, up: i32) -> Block {
        let is_surrounded =
            || (-1..=1).all(|dx| (-1..=1).all(|dy| self.encloses(across + dx, up + dy)));
        let is_inner = |position: i32| (1..self.scale - 1).contains(&(position % self.scale));
        let is_hollow = match block.style {
            BlockStyle::Target => is_surrounded(),
            BlockStyle::Ghost(_) => is_inner(across) && is_inner(up),
            _ => false,
        };
        if is_hollow { block.emptied() } else { block }
    }
}

/// The character at an odd scale, if either half is a target.
pub(super) fn target_halves(upper: Block, lower: Block, palette: Palette) -> Option<Glyph> {
    let (half_block, mark, other) = match (upper.style, lower.style) {
        (BlockStyle::Target, BlockStyle::Target) => ('█', 'X', lower),
        (BlockStyle::Target, _) => ('▀', '^', lower),
        (_, BlockStyle::Target) => ('▄', 'x', upper),
        _ => return None,
    };
    Some(if palette.has_half_blocks() {
        Glyph::new(
            half_block,
            Style::background(other.half_colour().unwrap_or_default()),
        )
    } else if other.style.is_solid() {
        Glyph::new(mark, Style::PLAIN.reversed())
    } else {
        Glyph::new(mark, Style::PLAIN.bold())
    })
}
