//! Positions and rectangles on the screen, in character cells.

/// A character cell. The origin is the top left of the window, so `y` grows downwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

/// A rectangle of character cells, whose top left cell is at `x`, `y`.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    /// The first column after the rectangle.
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    /// The first line below the rectangle.
    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn middle_line(self) -> i32 {
        self.y + self.height / 2
    }

    /// The same columns, for `height` lines from line `y`.
    pub fn with_lines(self, y: i32, height: i32) -> Self {
        Self { y, height, ..self }
    }

    /// The part from line `y` down.
    pub fn starting_at_line(self, y: i32) -> Self {
        self.with_lines(y, self.bottom() - y)
    }

    /// The same lines, for `width` columns in the middle.
    pub fn centred_columns(self, width: i32) -> Self {
        Self {
            x: self.x + (self.width - width) / 2,
            width,
            ..self
        }
    }
}
