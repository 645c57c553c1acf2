//! The ways to cover a field's gaps with pieces, in a picture in which no row ever clears.
//!
//! In such a picture a piece may be split, with rows between its parts that had cleared by the
//! time that it was placed.

use super::{MAX_LINES, TooLarge};
use crate::cancel::CancelToken;
use crate::engine::COLUMNS;
use crate::engine::Field;
use crate::engine::shapes::distinct_orientations;
use crate::game::{Cell, Orientation, Piece, Tetromino, WIDTH};

/// A set of cells in the lowest rows: a byte for each column, with the floor in the lowest bit.
pub type Cells = u128;
/// A set of rows, with the floor in the lowest bit.
pub type Rows = u8;

pub const ROWS: usize = MAX_LINES as usize;
/// The most pieces that are tried in all, which takes a few seconds.
const MAX_STEPS: u64 = 300_000_000;
/// This many tilings take about 100 MB.
pub const MAX_TILINGS: usize = 1_500_000;

// These two are plain loops, since the dev profile does not inline an array's `map`.
#[inline]
pub fn cells_of(field: Field) -> Cells {
    let mut bytes = [0; size_of::<Cells>()];
    for (x, &column) in field.0.iter().enumerate() {
        bytes[x] = column as u8;
    }
    Cells::from_le_bytes(bytes)
}

#[inline]
pub fn field_of(cells: Cells) -> Field {
    let bytes = cells.to_le_bytes();
    let mut field = Field::default();
    for (x, column) in field.0.iter_mut().enumerate() {
        *column = bytes[x].into();
    }
    field
}

/// The empty cells in the lowest `lines` rows.
#[inline]
pub fn gaps_of(field: Field, lines: u32) -> Cells {
    /// The lowest bit of each column's byte.
    const FLOOR: Cells = ((1 << (COLUMNS * ROWS)) - 1) / Rows::MAX as Cells;
    (FLOOR * ((1 << lines) - 1)) & !cells_of(field)
}

/// The members of a set of rows, lowest first.
fn each_row(rows: Rows) -> impl Iterator<Item = usize> {
    (0..ROWS).filter(move |row| rows & (1 << row) != 0)
}

/// One piece in the picture.
#[derive(Clone, Copy, Debug)]
pub struct SplitPiece {
    /// The whole piece, in its columns and on the floor.
    on_floor: Piece,
    rows: Rows,
    pub cells: Cells,
}

impl SplitPiece {
    /// The piece spread over `rows`, which has one row for each row of the piece.
    fn new(piece: Piece, rows: Rows) -> Self {
        let on_floor = piece.offset(0, -piece.lowest_row());
        let picture_rows: Vec<_> = each_row(rows).collect();
        let mut cells = 0;
        for Cell { x, y } in on_floor.cells() {
            cells |= 1 << (x as usize * ROWS + picture_rows[y as usize]);
        }
        Self {
            on_floor,
            rows,
            cells,
        }
    }

    /// A piece that was placed on the board that is left once the rows in `cleared` are gone.
    pub fn placed(piece: Piece, cleared: Rows) -> Self {
        let picture_rows: Vec<_> = each_row(!cleared).collect();
        let mut rows = 0;
        for cell in piece.cells() {
            rows |= 1 << picture_rows[cell.y as usize];
        }
        Self::new(piece, rows)
    }

    pub fn kind(&self) -> Tetromino {
        self.on_floor.kind
    }

    /// The piece on the board that is left once `cleared` are gone. `None` if it is still split.
    pub fn on_board(&self, cleared: Rows) -> Option<Piece> {
        let below = (1 << self.rows.trailing_zeros()) - 1;
        let y = (below & !cleared).count_ones() as i32;
        (self.skipped_rows() & !cleared == 0).then(|| self.on_floor.offset(0, y))
    }

    /// The rows between its parts.
    fn skipped_rows(&self) -> Rows {
        let from_lowest = Rows::MAX << self.rows.trailing_zeros();
        let up_to_highest = Rows::MAX >> self.rows.leading_zeros();
        from_lowest & up_to_highest & !self.rows
    }

    /// Its cells in the picture.
    pub fn picture(&self) -> impl Iterator<Item = Cell> {
        let indices = (0..COLUMNS * ROWS).filter(|index| self.cells & (1 << index) != 0);
        indices.map(|index| Cell {
            x: (index / ROWS) as i32,
            y: (index % ROWS) as i32,
        })
    }
}

/// For each row, the rows that must clear before it can.
#[derive(Clone, Copy, Default)]
struct ClearOrder([Rows; ROWS]);

impl ClearOrder {
    /// A piece's own rows wait for those that it skips. `None` if a row would wait for itself.
    fn with(mut self, piece: &SplitPiece) -> Option<Self> {
        let skipped = piece.skipped_rows();
        if skipped == 0 {
            return Some(self);
        }
        let earlier = each_row(skipped).fold(skipped, |rows, row| rows | self.0[row]);
        for (row, waits_for) in self.0.iter_mut().enumerate() {
            if (*waits_for | 1 << row) & piece.rows != 0 {
                *waits_for |= earlier;
            }
        }
        (earlier & piece.rows == 0).then_some(self)
    }
}

/// Every exact cover of a field's gaps.
pub struct Tilings {
    /// Every piece that fits in the gaps, sorted by their first cell.
    pieces: Vec<SplitPiece>,
    /// Each tiling, as indices into `pieces`.
    found: Vec<Vec<u16>>,
}

/// A search for tilings in progress.
struct TilingSearch<'a> {
    pieces: &'a [SplitPiece],
    /// How many more there are of each tetromino.
    stock: [usize; 7],
    chosen: Vec<u16>,
    found: Vec<Vec<u16>>,
    steps: u64,
    cancel: &'a CancelToken,
}

impl Tilings {
    /// Finds the tilings of the lowest `lines` rows that use no more of any tetromino than `stock`
    /// has.
    pub fn find(
        field: Field,
        lines: u32,
        stock: [usize; 7],
        cancel: &CancelToken,
    ) -> Result<Self, TooLarge> {
        let gaps = gaps_of(field, lines);
        let mut pieces = every_piece(lines);
        pieces.retain(|piece| piece.cells & !gaps == 0);
        pieces.sort_by_key(|piece| piece.cells.trailing_zeros());
        let mut search = TilingSearch {
            pieces: &pieces,
            stock,
            chosen: Vec::new(),
            found: Vec::new(),
            steps: 0,
            cancel,
        };
        search.cover(gaps, ClearOrder::default())?;
        let found = search.found;
        Ok(Self { pieces, found })
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    pub fn get(&self, index: usize) -> Vec<SplitPiece> {
        self.found[index]
            .iter()
            .map(|&piece| self.pieces[usize::from(piece)])
            .collect()
    }
}

impl TilingSearch<'_> {
    /// Some piece must cover the first gap, so trying each that does finds every tiling once.
    fn cover(&mut self, gaps: Cells, clear_order: ClearOrder) -> Result<(), TooLarge> {
        if self.steps > MAX_STEPS || self.found.len() > MAX_TILINGS || self.cancel.is_cancelled() {
            return Err(TooLarge);
        }
        if gaps == 0 {
            self.found.push(self.chosen.clone());
            return Ok(());
        }
        let first_gap = gaps.trailing_zeros();
        let start = self
            .pieces
            .partition_point(|piece| piece.cells.trailing_zeros() < first_gap);
        for (index, piece) in self.pieces.iter().enumerate().skip(start) {
            if piece.cells.trailing_zeros() != first_gap {
                break;
            }
            self.steps += 1;
            let kind = piece.kind() as usize;
            if piece.cells & !gaps == 0
                && self.stock[kind] > 0
                && let Some(clear_order) = clear_order.with(piece)
            {
                self.stock[kind] -= 1;
                self.chosen.push(index as u16);
                self.cover(gaps & !piece.cells, clear_order)?;
                self.chosen.pop();
                self.stock[kind] += 1;
            }
        }
        Ok(())
    }
}

/// Each tetromino in each orientation, column and choice of the lowest `lines` rows.
pub fn every_piece(lines: u32) -> Vec<SplitPiece> {
    /// A piece's box can stick out of the well by this many columns.
    const OVERHANG: i32 = 2;
    let mut pieces = Vec::new();
    for kind in Tetromino::ALL {
        for &orientation in &Orientation::CLOCKWISE[..distinct_orientations(kind)] {
            for x in -OVERHANG..WIDTH {
                let piece = Piece {
                    kind,
                    orientation,
                    at: Cell { x, y: 0 },
                };
                if piece
                    .cells()
                    .iter()
                    .all(|cell| (0..WIDTH).contains(&cell.x))
                {
                    pieces.extend(every_split(piece, lines));
                }
            }
        }
    }
    pieces
}

fn every_split(piece: Piece, lines: u32) -> impl Iterator<Item = SplitPiece> {
    let own_rows: Rows = piece
        .cells()
        .iter()
        .fold(0, |rows, cell| rows | 1 << cell.y);
    (1..=Rows::MAX >> (MAX_LINES - lines))
        .filter(move |rows| rows.count_ones() == own_rows.count_ones())
        .map(move |rows| SplitPiece::new(piece, rows))
}
