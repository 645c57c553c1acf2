//! The colours of a well's walls and inside, and the light that effects shine on its squares.

use crate::game::{Cell, HEIGHT, Piece, WIDTH};
use crate::view::blocks::Light;
use crate::view::palette::{Palette, ThemeColour};

/// How much of a well's colour is in its inside, and in its walls.
const INSIDE_PERCENT: u32 = 11;
const WALL_PERCENT: u32 = 80;

/// What a stretch of wall says, apart from its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WallStyle {
    Plain,
    /// The row beside it has just been cleared.
    Lit,
    /// The stack is near the top.
    Warning,
    /// It is part of the combo meter.
    Meter,
}

/// The wall on one side of one row.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    pub style: WallStyle,
    pub colour: ThemeColour,
}

/// The lighting of one row of a well.
#[derive(Clone, Copy, Debug)]
pub struct RowLighting {
    /// The colour behind its squares.
    pub backdrop: ThemeColour,
    /// Left, then right.
    pub walls: [Wall; 2],
    pub(super) lights: [Option<Light>; WIDTH as usize],
}

impl RowLighting {
    pub fn new(colour: ThemeColour, palette: Palette) -> Self {
        let well = palette.scheme.well;
        let wall = Wall {
            style: WallStyle::Plain,
            colour: well.blend(colour, WALL_PERCENT),
        };
        Self {
            backdrop: well.blend(colour, INSIDE_PERCENT),
            walls: [wall; 2],
            lights: [None; WIDTH as usize],
        }
    }
}

/// Everything about a well's look that is not a block. Effects work through this, which is why
/// they cannot hide one.
pub struct Lighting {
    /// Each row's lighting, from the floor up to the top of the walls.
    pub rows: [RowLighting; HEIGHT as usize],
    pub floor: ThemeColour,
}

impl Lighting {
    /// A well at rest, in the colours of a level.
    pub fn for_level(level: u32, palette: Palette) -> Self {
        let row = RowLighting::new(palette.level_colour(level), palette);
        Self {
            rows: [row; HEIGHT as usize],
            floor: row.walls[0].colour,
        }
    }

    /// `None` above the walls.
    pub fn row(&self, y: i32) -> Option<&RowLighting> {
        self.rows.get(y as usize)
    }

    pub fn row_mut(&mut self, y: i32) -> Option<&mut RowLighting> {
        self.rows.get_mut(y as usize)
    }

    /// Takes the light off the squares around a piece, where it might have the piece's own colour.
    pub fn shade_around(&mut self, piece: Piece) {
        for cell in piece.cells() {
            let columns = (cell.x - 1).max(0) as usize..(cell.x + 2).min(WIDTH) as usize;
            for y in cell.y - 1..=cell.y + 1 {
                if let Some(row) = self.row_mut(y) {
                    row.lights[columns.clone()].fill(None);
                }
            }
        }
    }

    /// Lights a square inside the walls, unless a stronger light is on it already.
    pub fn shine(&mut self, cell: Cell, light: Light) {
        if let Some(row) = self.row_mut(cell.y) {
            let lit = &mut row.lights[cell.x as usize];
            if light.percent > lit.map_or(0, |lit| lit.percent) {
                *lit = Some(light);
            }
        }
    }
}
