//! The mouse, which the terminal reports only while a screen asks for it.

/// What the left button did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press,
    /// The mouse moved while it was down.
    Drag,
    Release,
}

/// One report of the mouse, at a character cell counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub gesture: Gesture,
    pub column: i32,
    pub line: i32,
}
