//! Wall kicks: the offsets that a rotation tries, in order, until the piece fits.

use super::{Orientation, Tetromino, WIDTH};
use crate::names::named;

/// A way to rotate a piece. Its value is the clockwise angle, in units of 90°.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rotation {
    Clockwise = 1,
    /// A 180° rotation.
    Flip = 2,
    Anticlockwise = 3,
}

named! {
    /// The rotation system: what happens to a rotation that does not fit in place.
    pub(crate) enum Kicks {
        /// The Super Rotation System of modern games.
        Srs = "srs",
        /// TETR.IO's SRS+, with symmetric I kicks and more kicks for a 180° rotation.
        SrsPlus = "srs+",
        /// SRS with the 180° kicks of SRS+, but none for the I.
        Srs180 = "srs-180",
        /// The piece moves to the nearest column where it fits, and left on a tie.
        Sideways = "sideways",
        /// The rotation fails.
        None = "none",
    }
}

/// The columns to the right and the rows up by which a kick moves a piece.
type Offset = (i32, i32);
/// The five offsets of an SRS rotation, for each orientation that it can start from.
type Table = [[Offset; 5]; 4];

const JLSTZ_CLOCKWISE: Table = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_CLOCKWISE: Table = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const JLSTZ_ANTICLOCKWISE: Table = anticlockwise(JLSTZ_CLOCKWISE);
const I_ANTICLOCKWISE: Table = anticlockwise(I_CLOCKWISE);
/// The offsets of a 180° rotation, for each orientation that it can start from.
const FLIPS: [[Offset; 2]; 4] = [
    [(0, 0), (0, 1)],
    [(0, 0), (1, 0)],
    [(0, 0), (0, -1)],
    [(0, 0), (-1, 0)],
];
/// Of the rotations by 90°, SRS+ changes only the I's.
const PLUS_I_CLOCKWISE: Table = [
    [(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const PLUS_I_ANTICLOCKWISE: Table = [
    [(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)],
    [(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)],
];
/// The 180° rotations of SRS+, for every piece but the I and the O.
const PLUS_FLIPS: [[Offset; 6]; 4] = [
    [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];
const IN_PLACE: &[Offset] = &[(0, 0)];
/// 0, -1, 1, -2, 2 and so on, across the well.
const SIDEWAYS: [Offset; 2 * MAX_SIDEWAYS_KICK + 1] = {
    let mut offsets = [(0, 0); 2 * MAX_SIDEWAYS_KICK + 1];
    let mut distance = 1;
    while distance <= MAX_SIDEWAYS_KICK {
        offsets[2 * distance - 1] = (-(distance as i32), 0);
        offsets[2 * distance] = (distance as i32, 0);
        distance += 1;
    }
    offsets
};
const MAX_SIDEWAYS_KICK: usize = WIDTH as usize - 1;

/// An anticlockwise rotation tries the negated offsets of the clockwise rotation that it undoes.
const fn anticlockwise(clockwise: Table) -> Table {
    let mut table = clockwise;
    // A `const fn` cannot use `for`.
    let mut from = 0;
    while from < clockwise.len() {
        let to = (from + 1) % clockwise.len();
        let mut kick = 0;
        while kick < clockwise[from].len() {
            let (dx, dy) = clockwise[from][kick];
            table[to][kick] = (-dx, -dy);
            kick += 1;
        }
        from += 1;
    }
    table
}

impl Kicks {
    /// The offsets to try, in order. The first is always `(0, 0)`.
    pub const fn offsets(
        self,
        kind: Tetromino,
        from: Orientation,
        rotation: Rotation,
    ) -> &'static [Offset] {
        use Tetromino::{I, O};
        let from = from as usize;
        match (self, kind, rotation) {
            (Self::Sideways, _, _) => &SIDEWAYS,
            (Self::None, _, _) | (_, O, _) | (Self::Srs180, I, Rotation::Flip) => IN_PLACE,
            (Self::Srs, _, Rotation::Flip) | (_, I, Rotation::Flip) => &FLIPS[from],
            (_, _, Rotation::Flip) => &PLUS_FLIPS[from],
            (Self::SrsPlus, I, Rotation::Clockwise) => &PLUS_I_CLOCKWISE[from],
            (Self::SrsPlus, I, Rotation::Anticlockwise) => &PLUS_I_ANTICLOCKWISE[from],
            (_, I, Rotation::Clockwise) => &I_CLOCKWISE[from],
            (_, I, Rotation::Anticlockwise) => &I_ANTICLOCKWISE[from],
            (_, _, Rotation::Clockwise) => &JLSTZ_CLOCKWISE[from],
            (_, _, Rotation::Anticlockwise) => &JLSTZ_ANTICLOCKWISE[from],
        }
    }

    /// Whether it is SRS or a variant, in which the fifth kick makes any T-spin a full one.
    pub const fn is_srs(self) -> bool {
        matches!(self, Self::Srs | Self::SrsPlus | Self::Srs180)
    }
}
