//! A tetromino at a position: how it spawns, moves and rotates.

use super::{HEIGHT, Movement, Orientation, Rotation, Space, Spawn, Tetromino, WIDTH};

/// The index of the last of the five offsets of an SRS rotation by 90°.
pub(crate) const FIFTH_KICK: usize = 4;
/// A clutch lifts a blocked new piece by at most this many rows. See [`Movement::clutch`].
const MAX_CLUTCH_LIFT: i32 = 18;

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
    /// The bottom left of its bounding box, the square in which it rotates.
    pub(crate) at: Cell,
}

/// Whether a piece's last move was a rotation, which decides a T-spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LastRotation {
    /// It has not rotated, or has moved since.
    None,
    /// It rotated in place, or with any kick but the fifth of SRS.
    Rotated,
    /// It rotated with the fifth SRS kick, which makes a mini T-spin a full one.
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

    /// The four squares that it covers, in no particular order.
    #[inline]
    pub fn cells(self) -> [Cell; 4] {
        let in_well = |cell: Cell| Cell {
            x: self.at.x + cell.x,
            y: self.at.y + cell.y,
        };
        let [a, b, c, d] = self.kind.shape(self.orientation);
        [in_well(a), in_well(b), in_well(c), in_well(d)]
    }

    /// The cells, sorted, so that two orientations that cover the same squares compare equal.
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
    ///
    /// If the rules have a clutch and the last lock cleared a line, a blocked piece spawns in the
    /// lowest free position above the well instead.
    pub(crate) fn spawned(
        kind: Tetromino,
        orientation: Orientation,
        movement: &Movement,
        follows_clear: bool,
        space: &impl Space,
    ) -> Option<Self> {
        let usual = Self::centred(kind, orientation).at_spawn(movement.spawn, space);
        if usual.is_some() || !(movement.clutch && follows_clear) {
            return usual;
        }
        let piece = Self::centred(kind, Orientation::North);
        let to_top = HEIGHT - piece.lowest_row();
        (1..=MAX_CLUTCH_LIFT).find_map(|lift| piece.shifted(0, to_top + lift, space))
    }

    /// A piece from [`Self::centred`], raised to the rows in which pieces appear.
    fn at_spawn(self, spawn: Spawn, space: &impl Space) -> Option<Self> {
        let to_top = HEIGHT - self.lowest_row();
        match spawn {
            Spawn::TopRows => self.shifted(0, HEIGHT - self.kind.box_size(), space),
            Spawn::HighAboveWell => self.shifted(0, to_top + 1, space),
            Spawn::AboveWell => {
                let above = self.shifted(0, to_top, space)?;
                Some(above.shifted(0, -1, space).unwrap_or(above))
            }
        }
    }

    fn centred(kind: Tetromino, orientation: Orientation) -> Self {
        let x = (WIDTH - kind.box_size()) / 2;
        Self {
            kind,
            orientation,
            at: Cell { x, y: 0 },
        }
    }

    /// The piece moved right by `dx` and up by `dy`, whether or not it fits there.
    #[inline]
    pub(crate) fn offset(self, dx: i32, dy: i32) -> Self {
        Self {
            at: Cell {
                x: self.at.x + dx,
                y: self.at.y + dy,
            },
            ..self
        }
    }

    /// The piece moved right by `dx` and up by `dy`, if it fits there.
    pub(crate) fn shifted(self, dx: i32, dy: i32, space: &impl Space) -> Option<Self> {
        let shifted = self.offset(dx, dy);
        space.fits(shifted).then_some(shifted)
    }

    /// Where it comes to rest if it falls straight down.
    pub(crate) fn dropped(self, space: &impl Space) -> Self {
        let mut piece = self;
        for _ in 0..self.lowest_row() {
            match piece.shifted(0, -1, space) {
                Some(lower) => piece = lower,
                None => break,
            }
        }
        piece
    }

    /// The piece after a rotation, at the first kick that fits.
    pub(crate) fn rotated(
        self,
        rotation: Rotation,
        movement: &Movement,
        space: &impl Space,
    ) -> Option<(Self, LastRotation)> {
        if rotation == Rotation::Flip && !movement.flips {
            return None;
        }
        let kicks = movement.kicks;
        let rotated = Self {
            orientation: self.orientation.rotated(rotation),
            ..self
        };
        let offsets = kicks.offsets(self.kind, self.orientation, rotation);
        for (index, &(dx, dy)) in offsets.iter().enumerate() {
            if let Some(kicked) = rotated.shifted(dx, dy, space) {
                let last_rotation = if kicks.is_srs() && index == FIFTH_KICK {
                    LastRotation::FifthKick
                } else {
                    LastRotation::Rotated
                };
                return Some((kicked, last_rotation));
            }
        }
        None
    }

    /// Whether it can move neither left, right nor up.
    pub(crate) fn is_immobile(self, space: &impl Space) -> bool {
        let steps = [(-1, 0), (1, 0), (0, 1)];
        !steps
            .into_iter()
            .any(|(dx, dy)| space.fits(self.offset(dx, dy)))
    }
}
