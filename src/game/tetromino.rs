//! The seven shapes and their four orientations.

use super::{Cell, Rotation};
use crate::names::named;

/// One of the seven shapes, named for the letter that it resembles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[allow(missing_docs, reason = "each letter is its own description")]
pub enum Tetromino {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

named! {
    /// The way that a piece faces. The values are in clockwise order.
    #[derive(PartialOrd, Ord)]
    pub enum Orientation {
        /// The orientation in which pieces usually spawn.
        North = "north",
        /// Rotated 90° clockwise from north.
        East = "east",
        /// Upside down.
        South = "south",
        /// Rotated 90° anticlockwise from north.
        West = "west",
    }
}

impl Orientation {
    /// All four, in clockwise order from north.
    pub(crate) const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(crate) const fn rotated(self, rotation: Rotation) -> Self {
        Self::CLOCKWISE[(self as usize + rotation as usize) % 4]
    }
}

impl Tetromino {
    /// The piece that it looks like in a mirror.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::S => Self::Z,
            Self::Z => Self::S,
            Self::J => Self::L,
            Self::L => Self::J,
            symmetric => symmetric,
        }
    }

    /// All seven.
    pub const ALL: [Self; 7] = [
        Self::I,
        Self::O,
        Self::T,
        Self::S,
        Self::Z,
        Self::J,
        Self::L,
    ];

    /// Its name, in upper case.
    pub const fn letter(self) -> char {
        b"IOTSZJL"[self as usize] as char
    }

    /// The shape that a letter names, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// Its cells as it spawns, to draw it in hold or as a preview. They are counted from the bottom
    /// left of the square in which it rotates.
    pub const fn cells(self) -> [Cell; 4] {
        self.shape(Orientation::North)
    }

    /// The side of its bounding box, the square in which it rotates.
    pub(crate) const fn box_size(self) -> i32 {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }

    /// Its cells, counted from the bottom left of its bounding box.
    pub(crate) const fn shape(self, orientation: Orientation) -> [Cell; 4] {
        SHAPES[self as usize][orientation as usize]
    }

    /// Its cells as it spawns, each as `(x, y)` in its bounding box.
    const fn north_shape(self) -> [(i32, i32); 4] {
        match self {
            Self::I => [(0, 2), (1, 2), (2, 2), (3, 2)],
            Self::O => [(0, 0), (1, 0), (0, 1), (1, 1)],
            Self::T => [(0, 1), (1, 1), (2, 1), (1, 2)],
            Self::S => [(0, 1), (1, 1), (1, 2), (2, 2)],
            Self::Z => [(1, 1), (2, 1), (0, 2), (1, 2)],
            Self::J => [(0, 1), (1, 1), (2, 1), (0, 2)],
            Self::L => [(0, 1), (1, 1), (2, 1), (2, 2)],
        }
    }
}

/// The cells of each tetromino in each orientation, calculated at compile time.
const SHAPES: [[[Cell; 4]; 4]; 7] = {
    let mut shapes = [[[Cell { x: 0, y: 0 }; 4]; 4]; 7];
    // A constant cannot use `for`.
    let mut kind = 0;
    while kind < shapes.len() {
        shapes[kind] = shapes_of(Tetromino::ALL[kind]);
        kind += 1;
    }
    shapes
};

/// A tetromino's cells in each orientation, found by rotating its bounding box clockwise.
const fn shapes_of(kind: Tetromino) -> [[Cell; 4]; 4] {
    let north = kind.north_shape();
    let mut shapes = [[Cell { x: 0, y: 0 }; 4]; 4];
    let mut index = 0;
    while index < north.len() {
        let (x, y) = north[index];
        let mut cell = Cell { x, y };
        let mut orientation = 0;
        while orientation < shapes.len() {
            shapes[orientation][index] = cell;
            cell = Cell {
                x: cell.y,
                y: kind.box_size() - 1 - cell.x,
            };
            orientation += 1;
        }
        index += 1;
    }
    shapes
}
