//! One picture of the book: the pieces of a bag, and the blocks that they go on.
//!
//! Pictures keep their full rows. So a cell has one name for the whole of an opener, whenever its
//! rows happen to clear.

use std::collections::BTreeMap;

use crate::engine::Field;
use crate::game::{Cell, Tetromino, WIDTH};

/// The most rows that a picture can have.
const MAX_ROWS: usize = 16;

/// The place of one piece in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub kind: Tetromino,
    /// The cells are sorted, so they can be compared with a piece's footprint.
    pub cells: [Cell; 4],
    /// Whether it is the T that spins in.
    pub is_spin: bool,
}

/// One way to place a bag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    /// What the earlier bags filled.
    pub base: Field,
    pub slots: Vec<Slot>,
}

impl Picture {
    /// Reads rows from the top down.
    pub fn parse(rows: &[&str]) -> Result<Self, String> {
        if rows.len() > MAX_ROWS {
            return Err(format!("a picture has at most {MAX_ROWS} rows"));
        }
        let mut marks: BTreeMap<char, Vec<Cell>> = BTreeMap::new();
        for (y, row) in (0..).zip(rows.iter().rev()) {
            if row.len() != WIDTH as usize {
                return Err(format!("`{row}` is not {WIDTH} cells wide"));
            }
            for (x, mark) in (0..).zip(row.chars()).filter(|&(_, mark)| mark != '.') {
                marks.entry(mark).or_default().push(Cell { x, y });
            }
        }
        let base = filled(Field::default(), &marks.remove(&'#').unwrap_or_default());
        let mut slots = Vec::new();
        for (mark, cells) in marks {
            slots.push(Slot::parse(mark, &cells)?);
        }
        Ok(Self { base, slots })
    }

    /// All the blocks once the picture is built.
    pub fn whole(&self) -> Field {
        self.slots
            .iter()
            .fold(self.base, |field, slot| filled(field, &slot.cells))
    }

    pub fn has_spin(&self) -> bool {
        self.slots.iter().any(|slot| slot.is_spin)
    }
}

impl Slot {
    fn parse(mark: char, cells: &[Cell]) -> Result<Self, String> {
        let is_spin = mark == '*';
        let kind = Tetromino::from_letter(if is_spin { 'T' } else { mark })
            .ok_or_else(|| format!("`{mark}` is not a piece"))?;
        let mut cells: [Cell; 4] = cells
            .try_into()
            .map_err(|_| format!("`{mark}` has {} cells, not 4", cells.len()))?;
        cells.sort_unstable();
        Ok(Self {
            kind,
            cells,
            is_spin,
        })
    }

    /// The same place in a mirror, where S and Z change places, as do J and L.
    pub fn mirrored(self) -> Self {
        let kind = self.kind.mirrored();
        let mut cells = self.cells.map(|Cell { x, y }| Cell {
            x: WIDTH - 1 - x,
            y,
        });
        cells.sort_unstable();
        Self {
            kind,
            cells,
            ..self
        }
    }
}

/// The field with these cells filled, and no rows cleared.
pub fn filled(mut field: Field, cells: &[Cell]) -> Field {
    for cell in cells {
        field.0[cell.x as usize] |= 1 << cell.y;
    }
    field
}

/// The cells that these pieces fill.
pub fn cells_of<'a>(slots: impl IntoIterator<Item = &'a Slot>) -> Field {
    (slots.into_iter()).fold(Field::default(), |field, slot| filled(field, &slot.cells))
}

/// Whether every block of `part` is one of `whole`.
pub fn is_within(part: &Field, whole: &Field) -> bool {
    (part.0.iter().zip(whole.0)).all(|(part, whole)| part & !whole == 0)
}
