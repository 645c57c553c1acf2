//! The seven shapes and their four facings.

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
        /// As it spawns.
        North = "north",
        /// A quarter turn clockwise from north.
        East = "east",
        /// Upside down.
        South = "south",
        /// A quarter turn anticlockwise from north.
        West = "west",
    }
}

impl Orientation {
    pub(crate) const CLOCKWISE: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub(crate) const fn rotated(self, rotation: Rotation) -> Self {
        Self::CLOCKWISE[(self as usize + rotation as usize) % 4]
    }
}

impl Tetromino {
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

    /// The side of the square box that a turn rotates.
    pub(crate) const fn box_size(self) -> i32 {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }

    /// Its cells, counted from the bottom left of its box.
    pub(crate) const fn shape(self, orientation: Orientation) -> [Cell; 4] {
        SHAPES[self as usize][orientation as usize]
    }

    const fn facing_north(self) -> [(i32, i32); 4] {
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

/// Every facing of every shape, made by rotating the box at compile time.
const SHAPES: [[[Cell; 4]; 4]; 7] = {
    let mut shapes = [[[Cell { x: 0, y: 0 }; 4]; 4]; 7];
    let mut index = 0;
    while index < 7 * 4 {
        let (kind, cell) = (Tetromino::ALL[index / 4], index % 4);
        let (mut x, mut y) = kind.facing_north()[cell];
        let mut orientation = 0;
        while orientation < 4 {
            shapes[kind as usize][orientation][cell] = Cell { x, y };
            (x, y) = (y, kind.box_size() - 1 - x);
            orientation += 1;
        }
        index += 1;
    }
    shapes
};
