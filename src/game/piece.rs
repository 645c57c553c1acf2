//! A tetromino at a place, and the ways that it moves.

use super::{HEIGHT, Kicks, Orientation, Rotation, Space, Spawn, Spin, Tetromino, WIDTH};

/// A square of the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    /// The column, from 0 on the left to 9.
    pub x: i32,
    /// The row, from 0 on the floor. The well has 20, and no ceiling.
    pub y: i32,
}

/// A [`Tetromino`] in an [`Orientation`] at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    pub(crate) kind: Tetromino,
    pub(crate) orientation: Orientation,
    /// The bottom left of its box.
    pub(crate) at: Cell,
}

/// How a piece came to be where it is, which decides a T-spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LastRotation {
    None,
    Rotated,
    FifthKick,
}

impl Piece {
    /// Its shape.
    pub fn kind(self) -> Tetromino {
        self.kind
    }

    /// The way that it faces.
    pub fn orientation(self) -> Orientation {
        self.orientation
    }

    /// The four squares that it covers, in no set order.
    #[inline(always)]
    pub fn cells(self) -> [Cell; 4] {
        let in_well = |cell: Cell| Cell {
            x: self.at.x + cell.x,
            y: self.at.y + cell.y,
        };
        let [a, b, c, d] = self.kind.shape(self.orientation);
        [in_well(a), in_well(b), in_well(c), in_well(d)]
    }

    /// The cells in order, so that two facings that cover the same squares compare equal.
    pub(crate) fn footprint(self) -> [Cell; 4] {
        let mut cells = self.cells();
        cells.sort_unstable();
        cells
    }

    pub(crate) fn lowest_row(self) -> i32 {
        self.cells()
            .iter()
            .fold(i32::MAX, |lowest, cell| lowest.min(cell.y))
    }

    /// A new piece as it enters play, or `None` if blocks are in its way.
    pub(crate) fn spawned(
        kind: Tetromino,
        orientation: Orientation,
        spawn: Spawn,
        space: &impl Space,
    ) -> Option<Self> {
        let at = Cell {
            x: (WIDTH - kind.box_size()) / 2,
            y: 0,
        };
        let piece = Self {
            kind,
            orientation,
            at,
        };
        match spawn {
            Spawn::InsideWell => piece.shifted(0, HEIGHT - kind.box_size(), space),
            Spawn::AboveWell => {
                let above = piece.shifted(0, HEIGHT - piece.lowest_row(), space)?;
                Some(above.shifted(0, -1, space).unwrap_or(above))
            }
        }
    }

    pub(crate) fn offset(self, dx: i32, dy: i32) -> Self {
        Self {
            at: Cell {
                x: self.at.x + dx,
                y: self.at.y + dy,
            },
            ..self
        }
    }

    pub(crate) fn shifted(self, dx: i32, dy: i32, space: &impl Space) -> Option<Self> {
        Some(self.offset(dx, dy)).filter(|&piece| space.fits(piece))
    }

    /// Where it comes to rest if it falls straight down.
    pub(crate) fn dropped(self, space: &impl Space) -> Self {
        let fall = (1..=self.lowest_row()).map_while(|rows| self.shifted(0, -rows, space));
        fall.last().unwrap_or(self)
    }

    /// The piece after a turn, at the first kick that fits.
    pub(crate) fn rotated(
        self,
        rotation: Rotation,
        kicks: Kicks,
        space: &impl Space,
    ) -> Option<(Self, LastRotation)> {
        let rotated = Self {
            orientation: self.orientation.rotated(rotation),
            ..self
        };
        let offsets = kicks.offsets(self.kind, self.orientation, rotation);
        offsets.iter().enumerate().find_map(|(index, &(dx, dy))| {
            let fifth = kicks == Kicks::Srs && index == 4;
            Some((
                rotated.shifted(dx, dy, space)?,
                if fifth {
                    LastRotation::FifthKick
                } else {
                    LastRotation::Rotated
                },
            ))
        })
    }

    /// The spin that locking here would be.
    pub(crate) fn spin(self, last_rotation: LastRotation, space: &impl Space) -> Spin {
        if self.kind != Tetromino::T || last_rotation == LastRotation::None {
            return Spin::None;
        }
        // Clockwise from the top left, so that a facing points between its own corner and the next.
        let corners = [(0, 2), (2, 2), (2, 0), (0, 0)].map(|(dx, dy)| {
            space.is_blocked(Cell {
                x: self.at.x + dx,
                y: self.at.y + dy,
            })
        });
        let orientation = self.orientation as usize;
        if corners.iter().filter(|&&blocked| blocked).count() < 3 {
            Spin::None
        } else if last_rotation == LastRotation::FifthKick
            || (corners[orientation] && corners[(orientation + 1) % 4])
        {
            Spin::Full
        } else {
            Spin::Mini
        }
    }
}
