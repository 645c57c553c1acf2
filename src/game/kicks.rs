//! The offsets that a turn tries, in order.

use super::{Orientation, Tetromino};
use crate::names::named;

/// A rotation. Its value counts quarter turns clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rotation {
    Clockwise = 1,
    Flip = 2,
    Anticlockwise = 3,
}

named! {
    /// What happens to a turn that does not fit.
    pub(crate) enum Kicks {
        Srs = "srs",
        Sideways = "sideways",
        None = "none",
    }
}

type Offset = (i32, i32);
/// One row for each facing that a clockwise turn can leave.
type Table = [[Offset; 5]; 4];

const COMMON: Table = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const LONG: Table = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const COMMON_BACK: Table = reversed(COMMON);
const LONG_BACK: Table = reversed(LONG);
const FLIPS: [[Offset; 2]; 4] = [
    [(0, 0), (0, 1)],
    [(0, 0), (1, 0)],
    [(0, 0), (0, -1)],
    [(0, 0), (-1, 0)],
];
const IN_PLACE: &[Offset] = &[(0, 0)];
/// 0, -1, 1, -2, 2 and so on, across the well.
const SIDEWAYS: [Offset; 19] = {
    let mut offsets = [(0, 0); 19];
    let mut distance = 1;
    while distance < 10 {
        offsets[2 * distance - 1].0 = -(distance as i32);
        offsets[2 * distance].0 = distance as i32;
        distance += 1;
    }
    offsets
};

/// An anticlockwise turn tries the negated offsets of the clockwise turn that it undoes.
const fn reversed(table: Table) -> Table {
    let mut back = table;
    let mut index = 0;
    while index < 4 * 5 {
        let (from, kick) = (index / 5, index % 5);
        let (dx, dy) = table[from][kick];
        back[(from + 1) % 4][kick] = (-dx, -dy);
        index += 1;
    }
    back
}

/// The Super Rotation System, with a two-step flip.
pub(crate) const fn srs_offsets(
    kind: Tetromino,
    from: Orientation,
    rotation: Rotation,
) -> &'static [Offset] {
    let from = from as usize;
    match (kind, rotation) {
        (Tetromino::O, _) => IN_PLACE,
        (_, Rotation::Flip) => &FLIPS[from],
        (Tetromino::I, Rotation::Clockwise) => &LONG[from],
        (Tetromino::I, Rotation::Anticlockwise) => &LONG_BACK[from],
        (_, Rotation::Clockwise) => &COMMON[from],
        (_, Rotation::Anticlockwise) => &COMMON_BACK[from],
    }
}

impl Kicks {
    pub fn offsets(
        self,
        kind: Tetromino,
        from: Orientation,
        rotation: Rotation,
    ) -> &'static [Offset] {
        match self {
            Self::Srs => srs_offsets(kind, from, rotation),
            Self::Sideways => &SIDEWAYS,
            Self::None => IN_PLACE,
        }
    }
}
